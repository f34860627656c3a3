package pool

import (
	"context"
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

var errFunctionInResult = errors.New("the result holds a function, which cannot leave its VM: call it inside Pool.Use")

// Call calls a global function on a free VM, as [script.CallContext] does. ctx also bounds the wait for the VM: see [ErrBusy].
//
// A Go function that a script has called should not call the same pool: if every VM did so, none could come free.
func Call[R any](ctx context.Context, p *Pool, name string, args ...any) (result R, err error) {
	err = p.lend(ctx, func(w *worker) error {
		fn, err := w.global(name)
		if err != nil {
			return err
		}
		result, err = script.CallContext[R](ctx, p.dataOnly(fn), args...)
		return naming(name, err)
	})
	return result, err
}

// Do is [Call] for a function whose result is ignored.
func Do(ctx context.Context, p *Pool, name string, args ...any) error {
	return p.lend(ctx, func(w *worker) error {
		fn, err := w.global(name)
		if err != nil {
			return err
		}
		return naming(name, script.DoContext(ctx, fn, args...))
	})
}

// naming starts an error with the function's name, unless it has a line of a script. One for an argument or a result has none.
func naming(function string, err error) error {
	if failure, inScript := errors.AsType[*script.Error](err); err == nil || inScript && failure.Line > 0 {
		return err
	}
	return fmt.Errorf("%s: %w", function, err)
}

func (w *worker) global(name string) (script.Func, error) {
	fn := w.vm.Global(name)
	if fn == nil {
		return nil, fmt.Errorf("%s: %w", name, script.ErrUndefined)
	}
	return fn, nil
}

// dataOnlyFunc is a script's function whose result is refused if it holds a function. It looks before the result is decoded,
// so the type that the caller asks for does not matter.
type dataOnlyFunc struct {
	script.Func
	registry *script.Registry
}

func (p *Pool) dataOnly(fn script.Func) script.Func {
	return dataOnlyFunc{Func: fn, registry: p.opener.config.Registry}
}

// Registry makes the function a [script.RegistryUser].
func (f dataOnlyFunc) Registry() *script.Registry { return f.registry }

// InvokeContext makes the function a [script.ContextFunc].
func (f dataOnlyFunc) InvokeContext(ctx context.Context, args []script.Value, result *script.Value) error {
	fn, ok := f.Func.(script.ContextFunc)
	if !ok {
		return fmt.Errorf("the script backend takes no context: %w", errors.ErrUnsupported)
	}
	if err := fn.InvokeContext(ctx, args, result); err != nil {
		return err
	}
	if result.Kind == script.KindData && codec.FindOpaque(result.Data, isFunction) != nil {
		return errFunctionInResult
	}
	return nil
}

func isFunction(handle plaindata.Opaque) bool {
	_, is := handle.(script.Func)
	return is
}
