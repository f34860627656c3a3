package script

import (
	"errors"
	"fmt"
)

// Backend is a script language. script/lua and script/js each provide one.
type Backend interface {
	// Extensions lists the file extensions that it runs, such as ".lua".
	Extensions() []string
	// Open starts a VM in which every function of the registry can be called.
	Open(reg *Registry, opts ...Option) (VM, error)
}

// VM runs scripts. It belongs to one goroutine at a time. A mistake in a script comes back as an [*Error].
type VM interface {
	// Load runs a source whose top-level functions and variables become globals. name is for errors.
	Load(name string, src []byte) error
	// Global returns a global function, or nil if there is none of that name.
	Global(name string) Func
	// Compile prepares a source to be run many times, each with top-level variables of its own.
	// entries names the top-level functions that [Instance].Func will be asked for.
	Compile(name string, src []byte, entries []string) (Program, error)
	// Batch runs fn, and makes the calls into the VM inside it cheaper.
	Batch(fn func())
	// Advance counts seconds off every wait, and resumes the scripts whose waits are over, earliest first.
	// One that then fails goes to the handler of [WithErrorHandler].
	Advance(seconds float64)
	// Reload runs a required module again, and the modules that require it. It returns every file that
	// requires it, directly or not, for the caller to run again. On an error the old modules stay.
	Reload(name string) (users []string, err error)
	// Close releases the VM. Its functions then return [ErrClosed].
	Close()
}

// Program is a compiled source.
type Program interface {
	// NewInstance returns a copy of the program that has not run yet.
	NewInstance() Instance
	// Successor is NewInstance, but shares the state table of an instance from the same VM, open or closed.
	Successor(old Instance) Instance
}

// Instance is one running copy of a [Program], with its own top-level variables and its own state table.
type Instance interface {
	// Run runs the top level.
	Run() error
	// Func returns one of the program's entries, or nil if the script does not define it.
	Func(name string) Func
	// Close ends the instance. Its waits are dropped, and the functions that it owns return [ErrClosed].
	Close()
}

// Func is a script's function, held by Go. [Call] is the typed way to call it.
type Func interface {
	// Invoke calls the function and returns its first result. args is not kept.
	Invoke(args []Value) (Value, error)
	// Bind returns a function that passes first ahead of its arguments, and whose result is dropped.
	// It suits a function called every frame: first is converted only once.
	Bind(first Value) Func
	// Owner returns the instance that was running when Go was given the function, or nil.
	Owner() Instance
	// Opaque marks the function as a handle, which crosses inside data without being copied.
	Opaque()
}

// ErrClosed is the result of calling a function whose VM or instance has been closed.
var ErrClosed = errors.New("the script has been closed")

// ErrTimeout is the cause of an [*Error] for a call that ran past the limit of [WithTimeout].
var ErrTimeout = errors.New("the script ran for too long and was stopped")

// ErrUndefined is the result of [Call] on a function that the script does not define.
var ErrUndefined = errors.New("the script does not define that function")

// Call calls a script's function and decodes its result strictly. Use any for R to accept whatever comes.
func Call[R any](fn Func, args ...any) (result R, err error) {
	if fn == nil {
		return result, ErrUndefined
	}
	values := make([]Value, len(args))
	for i, arg := range args {
		if values[i], err = ValueOf(arg); err != nil {
			return result, fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	value, err := fn.Invoke(values)
	if err != nil {
		return result, err
	}
	if err := Decode(value.Plain(), &result); err != nil {
		return result, fmt.Errorf("result: %w", err)
	}
	return result, nil
}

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
