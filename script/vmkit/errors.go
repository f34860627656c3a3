package vmkit

import (
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Texts for the Message of a [script.Error].
const (
	// StackOverflowMessage is for calls that nest past [MaxNesting], or past the MaxDepth of the [script.Config].
	StackOverflowMessage = "stack overflow"
	// NoTextMessage is for a thrown value that cannot be shown: nil, or one whose conversion to text fails.
	NoTextMessage = "a value that has no text was thrown"
)

// ErrTooLarge is the error for data that holds more than [MaxValues].
var ErrTooLarge = fmt.Errorf("the value holds more than %d items", MaxValues)

// ErrBadWait is what wait throws if its argument is negative, NaN or not a number.
var ErrBadWait = errors.New("wait: want a number of seconds, zero or more")

// NoTimers returns what wait, or a function such as setTimeout, throws under [script.WithoutTimers].
func NoTimers(function string) error {
	return fmt.Errorf("%s would never end, since the program does not advance its scripts' time: "+
		"to pause, call an async Go function that sleeps", function)
}

// StringTooLong returns the error for a string that would pass limit, the MaxString of the [script.Config].
// Throw it before the memory is allocated.
func StringTooLong(limit int) error {
	return fmt.Errorf("the string would be longer than the limit of %d", limit)
}

// UnknownInNamespace returns the message for calling a name that a namespace lacks, as in
// `Shop has no "by"; did you mean "buy"?`.
func UnknownInNamespace(namespace script.Namespace, name string) string {
	names := make([]string, len(namespace.Members))
	for i, member := range namespace.Members {
		names[i] = member.Name
	}
	for _, constant := range namespace.Constants {
		names = append(names, constant.Name)
	}
	return fmt.Sprintf("%s has no %q%s", namespace.Name, name, plaindata.Hint(name, names))
}

// BadResult returns the error for a function whose result cannot be converted for Go, for the reason in cause.
// Set its File and Line to the function's, if they are known.
func BadResult(cause error) *script.Error {
	return &script.Error{Message: "result: " + cause.Error(), Err: cause}
}

// StackLine returns the line for one call in the Stack of a [script.Error], with its line break.
func StackLine(file string, line int) string {
	return fmt.Sprintf("%s:%d\n", file, line)
}

// Place is a line of a script. Line is 0 if only the file is known.
type Place struct {
	File string
	Line int
}

// CannotSnapshot returns the error with which a [script.Snapshotter] refuses something, such as "a pending wait".
func CannotSnapshot(place Place, what string) *script.Error {
	return &script.Error{File: place.File, Line: place.Line, Message: "a snapshot cannot hold " + what}
}
