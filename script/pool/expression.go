package pool

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/jengine-go/jengine/script"
)

// maxExpressions is how many compiled expressions a VM keeps.
const maxExpressions = 1000

// expressionKey tells compiled expressions apart.
type expressionKey struct {
	name, src string
	goType    reflect.Type
}

// Eval evaluates an expression such as "price * count > 100" over the fields of a struct, on a free VM, as [Call] calls a
// function. [script.CompileExpression] has the rules, and name is for errors.
//
// Each VM compiles an expression when it first meets it, and keeps up to 1,000. To find a mistake sooner, compile it in
// [Config].Warm or inside [Pool.Use].
func Eval[R, Env any](ctx context.Context, p *Pool, name, src string, env Env) (result R, err error) {
	key := expressionKey{name: name, src: src, goType: reflect.TypeFor[*script.Expression[Env, R]]()}
	err = p.lend(ctx, func(w *worker) (err error) {
		expression, isKept := w.expressions[key].(*script.Expression[Env, R])
		if !isKept {
			expression, err = script.CompileExpression[Env, R](dataOnlyCompiler{VM: w.vm, pool: p}, name, src)
			if err != nil {
				return err
			}
			w.makeRoomForExpression()
			w.expressions[key] = expression
		}
		result, err = expression.Eval(ctx, env)
		return err
	})
	return result, err
}

// makeRoomForExpression drops one at random if there are too many.
func (w *worker) makeRoomForExpression() {
	for key := range w.expressions {
		if len(w.expressions) < maxExpressions {
			return
		}
		delete(w.expressions, key)
	}
}

// dataOnlyCompiler is a VM whose expressions are each a dataOnlyFunc.
type dataOnlyCompiler struct {
	script.VM
	pool *Pool
}

// Registry makes the VM a [script.RegistryUser].
func (c dataOnlyCompiler) Registry() *script.Registry { return c.pool.opener.config.Registry }

// CompileExpression makes the VM a [script.ExpressionCompiler].
func (c dataOnlyCompiler) CompileExpression(name, src string, variables []string) (fn script.Func, used []string, err error) {
	compiler, ok := c.VM.(script.ExpressionCompiler)
	if !ok {
		return nil, nil, fmt.Errorf("the script backend compiles no expressions: %w", errors.ErrUnsupported)
	}
	fn, used, err = compiler.CompileExpression(name, src, variables)
	if err != nil {
		return nil, nil, err
	}
	return c.pool.dataOnly(fn), used, nil
}
