package js

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// hiddenCause holds a Go error inside a thrown Error. Its field is private, so scripts cannot call the error's methods.
type hiddenCause struct {
	err   error
	place vmkit.Place // of the async call that failed, whose Error has no stack to tell it by; otherwise zero
}

// throw raises an error in the script, and does not return. One of goja's own errors goes on as it is.
func (v *vm) throw(err error) {
	switch err.(type) { //nolint:errorlint // one that Go code has wrapped is that code's error
	case *goja.Exception, *goja.InterruptedError, *goja.StackOverflowError:
		panic(err)
	}
	panic(v.newError(hiddenCause{err: err}))
}

// newError makes the Error that a script catches for a Go error. goja's NewGoError would hand the script the Go value and
// all its methods, and uses the text as a format.
func (v *vm) newError(cause hiddenCause) *goja.Object {
	thrown := v.construct(v.errorClass, v.runtime.ToValue(cause.err.Error()))
	_ = thrown.DefineDataPropertySymbol(v.causeKey, v.runtime.ToValue(cause), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	if code := script.CodeOf(cause.err); code != "" {
		_ = defineProperty(thrown, "code", v.runtime.ToValue(code))
	}
	return thrown
}

// panicError describes a panic that goja has let through.
func panicError(recovered any) error {
	if err, ok := recovered.(error); ok {
		return err
	}
	return fmt.Errorf("panic: %v", recovered)
}

// toScriptError gives an error from goja its message, its place and its Go cause.
func (v *vm) toScriptError(err error) *script.Error {
	var failure *script.Error
	switch err := err.(type) { //nolint:errorlint // goja returns these bare
	case *script.Error:
		return err
	case *goja.InterruptedError:
		failure = &script.Error{Message: script.ErrTimeout.Error(), Err: err.Unwrap()} // ErrTimeout or ErrBudget
		if errors.Is(err, script.ErrMemory) {
			failure.Message = script.ErrMemory.Error()
		}
		v.placeInterrupt(failure, scriptFrames(err.Stack()))
	case *goja.StackOverflowError:
		failure = &script.Error{Message: vmkit.StackOverflowMessage}
		setPlace(failure, scriptFrames(v.budget.overflowFrames(err.Stack())))
	case *goja.Exception:
		failure = v.exceptionError(err)
	default:
		failure = &script.Error{Message: err.Error(), Err: err}
	}
	return failure
}

// exceptionError describes what a script threw.
func (v *vm) exceptionError(exception *goja.Exception) *script.Error {
	v.noteReading()
	failure := &script.Error{Message: vmkit.NoTextMessage}
	frames := scriptFrames(exception.Stack())
	v.ignoreFailure(func() {
		v.readThrown(exception.Value(), failure)
		frames = dropConstructorFrames(exception.Value(), frames)
	})
	failure.Code = script.CodeOf(failure.Err)
	v.ignoreFailure(func() { readCode(exception.Value(), failure) })
	failure.Message = v.lastMissing.explain(failure.Message)
	setPlace(failure, frames)

	// A cause with a place of its own, such as a required module that does not compile, is where the mistake is.
	if inner, ok := failure.Err.(*script.Error); ok && inner.Line > 0 { //nolint:errorlint // a wrapped one has more to say
		failure.File, failure.Line = inner.File, inner.Line
		failure.Message = inner.Message
	}
	return failure
}

// ignoreFailure runs code that calls the script's own getters and toString, which may throw, overflow or time out.
func (v *vm) ignoreFailure(read func()) {
	defer func() { _ = recover() }()
	_ = v.try(read)
}

// readCode sets a failure's code from a thrown value's, if that is a string or a number. It may throw.
func readCode(thrown goja.Value, failure *script.Error) {
	if code := propertyOf(thrown, "code"); goja.IsString(code) || goja.IsNumber(code) {
		failure.Code = code.String()
	}
}

// readThrown sets a failure's message and Go cause from a thrown value. It may throw.
func (v *vm) readThrown(value goja.Value, failure *script.Error) {
	object, ok := value.(*goja.Object)
	if !ok {
		if !isAbsent(value) {
			failure.Message = value.String()
		}
		return
	}
	if held := object.GetSymbol(v.causeKey); held != nil {
		if cause, ok := held.Export().(hiddenCause); ok {
			failure.Err = cause.err
			placeAt(failure, cause.place)
		}
	}
	if message := object.Get("message"); message != nil && object.ClassName() != "Error" {
		failure.Message = message.String()
		return
	}
	failure.Message = strings.TrimPrefix(v.display(object), "Error: ") // a kind such as "TypeError: " is worth keeping
}
