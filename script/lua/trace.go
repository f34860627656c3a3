package lua

import (
	"fmt"
	"iter"

	glua "github.com/yuin/gopher-lua"
)

// frames yields the calls in progress, innermost first, through pcall and coroutines back to Go. It leaves out the
// prelude's. The frame of a library function has no line.
func (t *thread) frames() iter.Seq[*glua.Debug] {
	return func(yield func(*glua.Debug) bool) {
		for ; t != nil; t = t.caller {
			if at := t.site.tailCallAt; at.Line > 0 && !yield(&glua.Debug{Source: at.File, CurrentLine: at.Line}) {
				return
			}
			for level := 0; ; level++ {
				frame, ok := frameAt(t.l, level)
				if !ok {
					break
				}
				if frame.Source != preludeName && !yield(frame) {
					return
				}
				// This is the bottom of the stack. GetStack would give it again for each call that a tail call replaced.
				if frame.What == "main" {
					break
				}
			}
		}
	}
}

// frameAt returns the call that many levels up l's stack, with its source and line filled in.
func frameAt(l *glua.LState, level int) (*glua.Debug, bool) {
	frame, ok := l.GetStack(level)
	if !ok {
		return nil, false
	}
	_, err := l.GetInfo("Sl", frame, glua.LNil)
	return frame, err == nil
}

// callerOf returns the file and line of the nearest script code. The line is 0 if there is none.
func callerOf(l *glua.LState) (file string, line int) {
	for frame := range threadOf(l).frames() {
		if frame.CurrentLine > 0 {
			return frame.Source, frame.CurrentLine
		}
	}
	return "", 0
}

// positionPrefix returns "file:line: " for the call that many levels above the running library function, or "" if that
// is not script code.
func positionPrefix(l *glua.LState, level int) string {
	for frame := range threadOf(l).frames() {
		if isHelper(l, frame) { // it stands for an operator, which is no call in the source
			continue
		}
		if level > 0 {
			level--
			continue
		}
		if frame.CurrentLine <= 0 {
			return ""
		}
		return formatPosition(frame.Source, frame.CurrentLine)
	}
	return ""
}

// isHelper reports whether a call is of one of the Go functions that rewritten code calls.
func isHelper(l *glua.LState, frame *glua.Debug) bool {
	if frame.CurrentLine > 0 {
		return false
	}
	fn, _ := l.GetInfo("f", frame, glua.LNil)
	for _, helper := range threadOf(l).vm.helpers {
		if fn == helper {
			return true
		}
	}
	return false
}

// formatPosition returns what Lua puts at the start of an error message.
func formatPosition(file string, line int) string { return fmt.Sprintf("%s:%d: ", file, line) }
