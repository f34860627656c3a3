package lua

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// raise throws a Go error in the script, as a string that starts with the script's position, or as a table if it has a code.
// Like gopher-lua's Error, RaiseError and ArgError, it panics and so never returns.
func (v *vm) raise(l *glua.LState, err error) {
	v.lastGoError = err
	file, line := callerOf(l)
	if code := script.CodeOf(err); code != "" {
		l.Error(v.newCodedError(code, codedCause{err: err, place: vmkit.Place{File: file, Line: line}}), 0)
	}
	message := err.Error()
	if line > 0 {
		message = formatPosition(file, line) + message
	}
	l.Error(glua.LString(message), 0)
}

// thrownValue returns the Lua value that a panic carries. A panic of Go's own becomes a string.
func thrownValue(recovered any) glua.LValue {
	if err, ok := recovered.(*glua.ApiError); ok && err.Object != nil {
		return err.Object
	}
	return glua.LString(fmt.Sprint("panic: ", recovered))
}

// throwInfo is what can be learnt about an error only while the failed calls are still on their stack.
type throwInfo struct {
	thrown glua.LValue
	file   string
	line   int
	stack  string
}

// inspectThrow reads the calls of a thread that has just failed. If the thread only passed on what a coroutine threw,
// it returns what was read from the coroutine.
func (v *vm) inspectThrow(t *thread, thrown glua.LValue) *throwInfo {
	if v.coroutineThrow != nil && v.coroutineThrow.thrown == thrown {
		return v.coroutineThrow
	}
	info := &throwInfo{thrown: thrown}
	calls := 0
	for frame := range t.frames() {
		if frame.CurrentLine <= 0 {
			continue
		}
		if calls == 0 {
			info.file, info.line = frame.Source, frame.CurrentLine
		}
		info.stack += vmkit.StackLine(frame.Source, frame.CurrentLine)
		calls++
		if calls == vmkit.MaxStackLines {
			break
		}
	}
	return info
}

// toError turns what a failed thread threw into an error for Go.
func (v *vm) toError(t *thread, thrown glua.LValue) error {
	info := v.inspectThrow(t, thrown)
	v.coroutineThrow = nil
	thrown = withoutView(thrown)
	cause := v.lastGoError // read first, because thrownText may run a script
	failure := &script.Error{File: info.file, Line: info.line, Stack: info.stack, Message: v.thrownText(thrown)}
	v.lastGoError = nil

	v.movePositionOutOfMessage(failure)
	if failure.Message == "registry overflow" { // gopher-lua's words for a full stack of values
		failure.Message = vmkit.StackOverflowMessage
	}
	// The script may have caught the last Go error and thrown something else, so it is the cause only if its text is here.
	if cause != nil && strings.Contains(failure.Error(), cause.Error()) {
		failure.Err = cause
	}
	if numberAgainstUserdata.MatchString(failure.Message) {
		failure.Message += compareHint
	}
	addCode(failure, thrown)
	return failure
}

// numberAgainstUserdata matches gopher-lua's error for an operator such as < between the two.
var numberAgainstUserdata = regexp.MustCompile(`^attempt to compare (number with userdata|userdata with number)`)

// positionedMessage matches "file:line: message".
var positionedMessage = regexp.MustCompile(`(?s)^(.+?):(\d+): (.*)$`)

// movePositionOutOfMessage makes the position that starts the message the error's own, if it names a known file.
func (v *vm) movePositionOutOfMessage(failure *script.Error) {
	parts := positionedMessage.FindStringSubmatch(failure.Message)
	if parts == nil {
		return
	}
	file, line, message := parts[1], parts[2], parts[3]
	if !v.fileNames[file] && file != failure.File {
		return
	}
	failure.File = file
	failure.Line, _ = strconv.Atoi(line)
	failure.Message = message
}

// thrownText returns the message for a thrown value, which Lua allows to be of any type.
func (v *vm) thrownText(thrown glua.LValue) string {
	if text, ok := asText(thrown); ok {
		return text
	}
	if handle, ok := held[script.Handle](thrown); ok {
		return handle.Class().Name
	}
	if thrown.Type() == glua.LTBool {
		return thrown.String()
	}
	if table, ok := thrown.(*glua.LTable); ok {
		if text, ok := v.tryToString(table); ok {
			return text
		}
		if text, ok := asText(table.RawGetString("message")); ok {
			return text
		}
		if text, err := v.encodeJSON(table, 0); err == nil {
			return text
		}
	}
	return vmkit.NoTextMessage
}

// tryToString returns the text that a table's __tostring gives, if it has one and that succeeds.
func (v *vm) tryToString(table *glua.LTable) (string, bool) {
	method := v.root.GetMetaField(table, "__tostring")
	if method == glua.LNil || v.nesting >= vmkit.MaxNesting {
		return "", false
	}
	t := v.acquireThread()
	push(t.l, method, table)
	if t.tryCall(1, 1) != nil {
		return "", false
	}
	return asText(pop(t.l))
}
