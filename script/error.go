package script

import (
	"errors"
	"fmt"
)

// ErrClosed is the result of calling a function whose VM or instance has been closed.
var ErrClosed = errors.New("the script has been closed")

// ErrTimeout is the cause of an [*Error] for a call that ran past the limit of [WithTimeout].
var ErrTimeout = errors.New("the script ran for too long and was stopped")

// ErrBudget is the cause of an [*Error] for a call that did more work than [WithBudget] allows. It is an [ErrTimeout] too.
var ErrBudget = fmt.Errorf("%w", ErrTimeout)

// ErrUndefined is the result of [Call] or [Do] on a function that the script does not define.
var ErrUndefined = errors.New("the script does not define that function")

// Error is a fault in a script. It unwraps to the Go error that caused it, if one did.
type Error struct {
	File    string
	Line    int // 0 if unknown
	Message string
	Stack   string // the script's calls, innermost first, one to a line
	Err     error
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
