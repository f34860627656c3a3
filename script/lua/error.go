package lua

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// frames yields the calls in progress, innermost first, through pcall and coroutines back to Go.
// A library function has no line.
func (t *thread) frames() iter.Seq[*glua.Debug] {
	return func(yield func(*glua.Debug) bool) {
		for ; t != nil; t = t.caller {
			for level := 0; ; level++ {
				frame, ok := t.l.GetStack(level)
				if !ok {
					break
				}
				if _, err := t.l.GetInfo("Sl", frame, glua.LNil); err != nil {
					break
				}
				if frame.Source != preludeName && !yield(frame) {
					return
				}
				if frame.What == "main" { // the bottom, which GetStack also gives for a call lost to a tail call
					break
				}
			}
		}
	}
}

// callerOf returns the file and line of the nearest script code.
func callerOf(l *glua.LState) (file string, line int) {
	for frame := range threadOf(l).frames() {
		if frame.CurrentLine > 0 {
			return frame.Source, frame.CurrentLine
		}
	}
	return "", 0
}

// where returns "file:line: " for the call that many levels above the running library function.
func where(l *glua.LState, level int) string {
	for frame := range threadOf(l).frames() {
		if level--; level >= 0 {
			continue
		}
		if frame.CurrentLine > 0 {
			return fmt.Sprintf("%s:%d: ", frame.Source, frame.CurrentLine)
		}
		break
	}
	return ""
}

// raise throws a Go error in the script, as a string that starts with the script's place.
func (v *vm) raise(l *glua.LState, err error) {
	v.cause = err
	message := err.Error()
	if file, line := callerOf(l); line > 0 {
		message = fmt.Sprintf("%s:%d: %s", file, line, message)
	}
	l.Error(glua.LString(message), 0)
}

func baseError(l *glua.LState) int {
	thrown, level := l.Get(1), optInt(l, 2, 1)
	if text, ok := asText(thrown); ok && level > 0 {
		thrown = glua.LString(where(l, level) + text)
	}
	l.Error(thrown, 0)
	return 0
}

func thrownValue(recovered any) glua.LValue {
	if err, ok := recovered.(*glua.ApiError); ok && err.Object != nil {
		return err.Object
	}
	return glua.LString(fmt.Sprint("panic: ", recovered))
}

var position = regexp.MustCompile(`(?s)^(.+?):(\d+): (.*)$`)

// fall is where something was thrown.
type fall struct {
	thrown  glua.LValue
	place   script.Error // with no message
	culprit string
}

// fallOf reads the calls of a thread that has just failed, unless it only passed on what a coroutine threw.
func (v *vm) fallOf(t *thread, thrown glua.LValue) *fall {
	if v.fallen != nil && v.fallen.thrown == thrown {
		return v.fallen
	}
	f, calls := &fall{thrown: thrown}, 0
	for frame := range t.frames() {
		if frame.CurrentLine <= 0 {
			continue
		}
		if calls++; calls == 1 {
			f.place.File, f.place.Line = frame.Source, frame.CurrentLine
		}
		if f.place.Stack += fmt.Sprintf("%s:%d\n", frame.Source, frame.CurrentLine); calls == vmkit.MaxTrace {
			break
		}
	}
	text, _ := asText(thrown)
	f.culprit = culprit(t, strings.TrimPrefix(text, fmt.Sprintf("%s:%d: ", f.place.File, f.place.Line)))
	return f
}

// describe turns what a failed thread threw into an error.
func (v *vm) describe(t *thread, thrown glua.LValue) error {
	fell := v.fallOf(t, thrown)
	failure := &fell.place
	v.fallen = nil
	cause := v.cause
	failure.Message, v.cause = v.thrownText(thrown), nil
	if parts := position.FindStringSubmatch(failure.Message); parts != nil && (v.sources[parts[1]] || parts[1] == failure.File) {
		failure.File, failure.Message = parts[1], parts[3]
		failure.Line, _ = strconv.Atoi(parts[2])
	}
	if failure.Message == "registry overflow" {
		failure.Message = vmkit.Overflow
	}
	if m := v.missed; m.file == failure.File && m.line == failure.Line && strings.HasPrefix(failure.Message, "attempt to call") {
		failure.Message += ": " + vmkit.Missing(m.namespace, m.name)
	} else {
		failure.Message += fell.culprit
	}
	if cause != nil && strings.Contains(failure.Error(), cause.Error()) {
		failure.Err = cause
	}
	return failure
}

func (v *vm) thrownText(thrown glua.LValue) string {
	if text, ok := asText(thrown); ok {
		return text
	}
	if thrown.Type() == glua.LTBool {
		return thrown.String()
	}
	if table, ok := thrown.(*glua.LTable); ok {
		if show := v.root.GetMetaField(table, "__tostring"); show != glua.LNil && v.nesting < vmkit.MaxNesting {
			t := v.acquire()
			push(t.l, show, table)
			if t.try(1, 1) == nil {
				text, ok := asText(t.l.Get(-1))
				if t.l.Pop(1); ok {
					return text
				}
			}
		}
		if text, ok := asText(table.RawGetString("message")); ok {
			return text
		}
		if text, err := v.encodeJSON(table, 0); err == nil {
			return text
		}
	}
	return "a value that has no text was thrown"
}

func unusableResult(fn *glua.LFunction, err error) error {
	failure := &script.Error{Message: "result: " + err.Error(), Err: err}
	if fn.Proto != nil {
		failure.File, failure.Line = fn.Proto.SourceName, fn.Proto.LineDefined
	}
	return failure
}
