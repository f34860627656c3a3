package script

import (
	"context"
	"errors"
	"fmt"
)

// ContextFunc is an optional interface of a [Func] that can be called under a context. [CallContext] uses it.
type ContextFunc interface {
	// InvokeContext is [Func].Invoke under a context, as [CallContext] describes.
	InvokeContext(ctx context.Context, args []Value, result *Value) error
}

// ContextVM is an optional interface of a [VM] that can load sources under a context. [LoadContext] uses it.
type ContextVM interface {
	// RunContext calls work and returns its error. Every call that work makes into the VM, such as Load, Reload or an
	// instance's Run, is under ctx. The async functions that are still in flight when work returns are cancelled.
	RunContext(ctx context.Context, work func() error) error
}

var errNoContexts = fmt.Errorf("the script backend takes no context: %w", errors.ErrUnsupported)

// CallContext is [Call] under a context.
//
// When ctx ends the script is stopped, which it cannot catch. The error then wraps ctx's, and the VM goes on working.
// Go functions that take a context are given this one, also in the calls that they make back into the VM.
//
// CallContext waits for the script's result: for the promise that a JavaScript function returns, and for the async Go
// functions that a Lua one calls. Those still in flight when it returns are cancelled, and not waited for. The VM's timeout
// and budget are for the whole call, waiting included.
func CallContext[R any](ctx context.Context, fn Func, args ...any) (result R, err error) {
	var value Value
	if err := invokeContext(ctx, fn, args, &value); err != nil {
		return result, err
	}
	return decodeResult[R](registryOf(fn), value)
}

// DoContext is [Do] under a context, as [CallContext] describes.
func DoContext(ctx context.Context, fn Func, args ...any) error {
	return invokeContext(ctx, fn, args, nil)
}

// LoadContext is [VM].Load under a context, as [CallContext] describes.
func LoadContext(ctx context.Context, vm VM, name string, src []byte) error {
	runner, ok := vm.(ContextVM)
	if !ok {
		return errNoContexts
	}
	return runner.RunContext(ctx, func() error { return vm.Load(name, src) })
}

func invokeContext(ctx context.Context, fn Func, args []any, result *Value) error {
	values, err := argumentsFor(fn, args)
	if err != nil {
		return err
	}
	contextFunc, ok := fn.(ContextFunc)
	if !ok {
		return errNoContexts
	}
	return contextFunc.InvokeContext(ctx, values, result)
}
