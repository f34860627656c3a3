package script

import (
	"cmp"
	"errors"
	"fmt"
)

// ErrClosed is the result of calling a function whose VM or instance has been closed.
var ErrClosed = errors.New("the script has been closed")

// ErrNilContext is the result of a call that is given nil for its context. Nothing has run.
var ErrNilContext = errors.New("the context is nil: pass the request's, or context.Background()")

// ErrTimeout is the cause of an [*Error] for a call that ran past the limit of [WithTimeout].
var ErrTimeout = errors.New("the script ran for too long and was stopped")

// ErrBudget is the cause of an [*Error] for a call that did more work than [WithBudget] allows. It is an [ErrTimeout] too.
var ErrBudget = fmt.Errorf("%w: it used up its budget of steps", ErrTimeout)

// ErrMemory is the cause of an [*Error] for a call that took more memory than [WithMaxMemory] allows.
var ErrMemory = errors.New("the script used too much memory and was stopped")

// ErrStuck is the cause of an [*Error] for a call under a context that waits for something, when no async function is in
// flight that could end the wait.
var ErrStuck = errors.New("the script waits for something that can never happen")

// ErrUndefined is the result of [Call] or [Do] on a function that the script does not define.
var ErrUndefined = errors.New("the script does not define that function")

// Error is a fault in a script. It unwraps to the Go error that caused it, if one did.
type Error struct {
	File    string
	Line    int // 0 if unknown
	Message string
	Stack   string // the script's calls, innermost first, one to a line
	Err     error
	Code    string // that of the Go error, or the field "code" of what the script threw; see [Coded]
}

func (e *Error) Error() string {
	switch {
	case e.Line > 0:
		return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
	case e.File != "":
		return e.File + ": " + e.Message
	}
	return e.Message
}

func (e *Error) Unwrap() error { return e.Err }

// Coded gives an error a code, such as "not_found", that a script can branch on: it catches a value with the fields code and
// message. If err is nil, so is the result.
func Coded(code string, err error) error {
	if err == nil {
		return nil
	}
	return &codedError{code: code, err: err}
}

// CodeOf returns the code that [Coded] gave an error, or that a script threw it with. It is "" if there is none.
func CodeOf(err error) string {
	if coder, ok := errors.AsType[codeHolder](err); ok {
		return coder.errorCode()
	}
	return ""
}

// codeHolder is an error that may have a code.
type codeHolder interface {
	error
	errorCode() string
}

func (e *Error) errorCode() string { return cmp.Or(e.Code, CodeOf(e.Err)) }

type codedError struct {
	code string
	err  error
}

func (e *codedError) Error() string     { return e.err.Error() }
func (e *codedError) Unwrap() error     { return e.err }
func (e *codedError) errorCode() string { return e.code }
