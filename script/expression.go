package script

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// ExpressionCompiler is an optional interface of a [VM] that compiles expressions. [CompileExpression] uses it.
type ExpressionCompiler interface {
	// CompileExpression compiles exactly one expression, in which variables and the VM's globals can be read. Any other name
	// is an [*Error], and so is anything but one expression. used lists the variables that it mentions, and fn takes their
	// values in that order. name is for errors.
	CompileExpression(name, src string, variables []string) (fn Func, used []string, err error)
}

// Expression is a compiled expression over the fields of a struct Env, with a result of type R. It belongs to its VM's goroutine.
type Expression[Env, R any] struct {
	name     string
	fn       Func
	registry *Registry
	used     []plaindata.Field
}

// CompileExpression compiles an expression such as "price * count > 100", in the VM's language. Its variables are the fields of
// Env, by their keys. It can also use the VM's globals; any other name is an error now, rather than at each evaluation.
// So are terms that nest or chain about 1,000 deep.
func CompileExpression[Env, R any](vm VM, name, src string) (*Expression[Env, R], error) {
	compiler, ok := vm.(ExpressionCompiler)
	if !ok {
		return nil, fmt.Errorf("the script backend compiles no expressions: %w", errors.ErrUnsupported)
	}
	env := reflect.TypeFor[Env]()
	if env.Kind() != reflect.Struct {
		return nil, fmt.Errorf("%s: an expression's variables are the fields of a struct, and %s is none", name, env)
	}
	registry := registryOf(vm)
	fields := registry.codec.Fields(env)
	variables := make([]string, len(fields))
	for i, f := range fields {
		variables[i] = f.Key
	}
	fn, used, err := compiler.CompileExpression(name, string(plaindata.Text([]byte(src))), variables)
	if err != nil {
		return nil, err
	}
	expression := &Expression[Env, R]{name: name, fn: fn, registry: registry}
	for _, key := range used {
		expression.used = append(expression.used, fields[slices.Index(variables, key)])
	}
	return expression, nil
}

// Eval evaluates the expression as [CallContext] calls a function. Only the fields that it mentions are converted.
func (e *Expression[Env, R]) Eval(ctx context.Context, env Env) (result R, err error) {
	fields := reflect.ValueOf(&env).Elem()
	args := make([]any, len(e.used))
	for i, f := range e.used {
		args[i], err = e.registry.valueOf(fields.FieldByIndex(f.Index), nil)
		if err != nil {
			return result, e.failure(plaindata.At(f.Key, err))
		}
	}
	var value Value
	if err := invokeContext(ctx, e.fn, args, &value); err != nil {
		return result, err
	}
	result, err = decodeResult[R](e.registry, value)
	if err != nil {
		return result, e.failure(err)
	}
	return result, nil
}

// failure names the expression in the error for a value that cannot cross.
func (e *Expression[Env, R]) failure(cause error) *Error {
	return &Error{File: e.name, Message: cause.Error(), Err: cause}
}
