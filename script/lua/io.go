package lua

import (
	"io"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// newIOLibrary makes the part of Lua's io library that writes text. Standard output is where print writes, and standard error is
// the log. Neither keeps a buffer, which a snapshot would have to hold.
func (v *vm) newIOLibrary() *glua.LTable {
	write := func(text string) { _, _ = io.WriteString(v.config.Output, text) }
	warn := func(text string) {
		if line := strings.TrimRight(text, "\r\n"); line != "" {
			v.config.Logger.Warn(line)
		}
	}
	library := v.newLibrary(functions{"flush": succeed, "open": ioOpen, "write": v.writer(1, write)})
	library.RawSetString("stderr", v.newLibrary(functions{"flush": succeed, "setvbuf": succeed, "write": v.writer(2, warn)}))
	library.RawSetString("stdout", v.newLibrary(functions{"flush": succeed, "setvbuf": succeed, "write": v.writer(2, write)}))
	return library
}

// writer makes a function that joins its arguments, from the first given on, and hands them to write.
func (v *vm) writer(first int, write func(text string)) glua.LGFunction {
	return func(l *glua.LState) int {
		if first > 1 {
			l.CheckTable(1) // the stream, which a dot in place of the colon leaves out
		}
		var text strings.Builder
		for arg := first; arg <= l.GetTop(); arg++ {
			v.writeLimited(l, &text, checkString(l, arg))
		}
		write(text.String())
		v.afterGoCall(l)
		return succeed(l)
	}
}

func succeed(l *glua.LState) int { return push(l, glua.LTrue) }

// ioOpen is io.open(name). It fails as Lua's does for a file that it may not open, which libraries are ready for.
func ioOpen(l *glua.LState) int {
	return push(l, glua.LNil, glua.LString(checkString(l, 1)+": scripts cannot open files"))
}
