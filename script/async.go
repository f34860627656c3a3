package script

import (
	"context"
	"errors"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

var (
	errCallbackInAsync = errors.New("an async function runs on another goroutine, so it cannot take a script's function")
	errGoexit          = errors.New("its goroutine ended without returning")
)

// AsyncCall is a script's call of an async function. Only those who give [WithAsyncRunner] need it.
type AsyncCall struct {
	Func *GoFunc
	Args []Value
	// Abandoned reports whether the script no longer waits: its instance has been closed, or a snapshot restored.
	// Call it on the VM's goroutine.
	Abandoned func() bool
	// Finish resumes the script, unless the call is abandoned. Call it once, on the VM's goroutine, while no script runs.
	Finish func(result Value, err error)
}

// Check refuses arguments that cannot go to another goroutine.
func (c AsyncCall) Check() error {
	isCallback := func(handle plaindata.Opaque) bool {
		_, isFunc := handle.(Func)
		return isFunc
	}
	for i, arg := range c.Args {
		if codec.FindOpaque(arg.Plain(), isCallback) != nil {
			return c.Func.BadArgument(i, errCallbackInAsync)
		}
	}
	return nil
}

// Go runs the Go function on a new goroutine, and there hands its outcome to done.
func (c AsyncCall) Go(ctx context.Context, done func(result Value, err error)) {
	go func() {
		var result Value
		err := c.Func.wrap(errGoexit) // which stands only if the call below never returns
		defer func() { done(result, err) }()
		err = c.Func.InvokeContext(ctx, c.Args, &result)
	}()
}
