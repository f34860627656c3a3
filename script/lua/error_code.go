package lua

import (
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// causeField is the field of a coded error's metatable that holds its codedCause.
const causeField = "cause"

// codedCause is the Go error that a table was made from, and where it was raised.
type codedCause struct {
	err   error
	place vmkit.Place
}

// newCodedError makes the table that a script catches for a Go error with a code. It also serves as its message does,
// so that code which takes every error for a string goes on working.
func (v *vm) newCodedError(code string, cause codedCause) *glua.LTable {
	metatable := v.hiddenMetatable(functions{
		"__tostring": func(l *glua.LState) int { return push(l, glua.LString(checkString(l, 1))) },
		"__len":      stringLen,
		"__concat":   v.concatMessage,
	})
	metatable.RawSetString("__index", v.stringMetatable.RawGetString("__index"))
	metatable.RawSetString(causeField, &glua.LUserData{Value: cause, Metatable: glua.LNil})
	table := v.root.CreateTable(0, 2)
	table.RawSetString("code", glua.LString(code))
	table.RawSetString("message", glua.LString(cause.err.Error()))
	table.Metatable = metatable
	return table
}

// concatMessage is a coded error's __concat.
func (v *vm) concatMessage(l *glua.LState) int {
	l.Replace(1, glua.LString(checkString(l, 1)))
	l.Replace(2, glua.LString(checkString(l, 2)))
	return v.concat(l)
}

// causeOf returns the cause of a value that newCodedError made.
func causeOf(value glua.LValue) (cause codedCause, ok bool) {
	table, isTable := value.(*glua.LTable)
	if !isTable {
		return cause, false
	}
	metatable, hasMetatable := table.Metatable.(*glua.LTable)
	if !hasMetatable {
		return cause, false
	}
	return held[codedCause](metatable.RawGetString(causeField))
}

// messageOf returns the message of a value that newCodedError made, which a script may have changed.
func messageOf(value glua.LValue) (string, bool) {
	if _, isCoded := causeOf(value); !isCoded {
		return "", false
	}
	return fieldText(value, "message")
}

// fieldText returns a table's own field, if that is a string or a number.
func fieldText(value glua.LValue, name string) (string, bool) {
	if table, ok := value.(*glua.LTable); ok {
		return asText(table.RawGetString(name))
	}
	return "", false
}

// addCode gives a failure the code of what was thrown, or else of its cause. A coded error from Go has its own cause and
// place, however often it has been caught and thrown again.
func addCode(failure *script.Error, thrown glua.LValue) {
	if cause, ok := causeOf(thrown); ok {
		failure.Err = cause.err
		if cause.place.Line > 0 {
			failure.File, failure.Line = cause.place.File, cause.place.Line
		}
	}
	code, hasOwn := fieldText(thrown, "code")
	if !hasOwn {
		code = script.CodeOf(failure.Err)
	}
	failure.Code = code
}
