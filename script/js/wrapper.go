package js

import (
	"errors"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

// A module, or the source of a Program, is compiled as the body of a function, so that each run has its own variables:
//
//	(function $top(module, exports, state) {
//		"use strict"
//		return [(() => { SOURCE; return RESULT })(), () => state]
//	})
//
// It is strict because an undeclared variable would otherwise be shared by every script. The inner function lets the
// source declare module, exports or state itself.
//
// The wrapper is added as text, before parsing, because a CommonJS module may use return at its top level and the
// parser allows that only inside a function.
const (
	wrapperName   = "$top" // stack traces leave it out
	wrapperPrefix = `(function ` + wrapperName + `(module,exports,state){"use strict";return[(()=>{`
	wrapperEnd    = `})(),()=>state]})`
)

// The keys of the list that a wrapper returns.
const (
	resultKey      = "0"
	stateReaderKey = "1" // absent if the source cannot assign to state
)

// errUnopenedBracket is for a source that parses only because it closes the brackets of the wrapper.
var errUnopenedBracket = errors.New("a bracket is closed that was never opened")

// compileWrapped returns the wrapper of a source. result is an expression to evaluate in the source's scope once the
// source has run, or "". inspect, unless it is nil, is shown the source's own top-level statements.
func (v *vm) compileWrapped(name string, src []byte, result string, inspect func([]ast.Statement)) (goja.Callable, error) {
	s, err := v.newSource(name, src)
	if err != nil {
		return nil, err
	}
	s.prefix = wrapperPrefix
	s.suffix = "\n;return " + result + wrapperEnd
	compiled, err := s.compile(func(tree *ast.Program) error {
		returned, statements, err := unwrap(tree)
		if err != nil {
			return err
		}
		if inspect != nil {
			inspect(statements)
		}
		if !mayUseState(statements) {
			returned.Value = returned.Value[:1] // the closure that reads state would cost each instance memory
		}
		v.instrument(tree)
		v.declareHidden(tree)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var wrapper goja.Callable
	err = v.run(nil, func() error {
		value, err := v.runtime.RunProgram(compiled)
		wrapper, _ = goja.AssertFunction(value)
		return err
	})
	return wrapper, err
}

// unwrap finds, in the tree of a wrapped source, the list that the wrapper returns and the source's own statements.
func unwrap(tree *ast.Program) (returned *ast.ArrayLiteral, statements []ast.Statement, err error) {
	wrapper, ok := expressionOf(tree.Body[0]).(*ast.FunctionLiteral)
	if !ok {
		return nil, nil, errUnopenedBracket
	}
	returnStatement, ok := wrapper.Body.List[1].(*ast.ReturnStatement) // after "use strict"
	if !ok {
		return nil, nil, errUnopenedBracket
	}
	returned, ok = returnStatement.Argument.(*ast.ArrayLiteral)
	if !ok {
		return nil, nil, errUnopenedBracket
	}
	body := bodyOfCalledArrow(returned.Value[0])
	closingBrace := tree.File.Base() + len(tree.File.Source()) - len(wrapperEnd)
	if body == nil || int(body.RightBrace) != closingBrace {
		return nil, nil, errUnopenedBracket
	}
	return returned, body.List[:len(body.List)-1], nil // without "return RESULT"
}

// bodyOfCalledArrow returns the block of an expression like (() => {...})(), and nil for any other.
func bodyOfCalledArrow(expression ast.Expression) *ast.BlockStatement {
	call, ok := expression.(*ast.CallExpression)
	if !ok {
		return nil
	}
	arrow, ok := call.Callee.(*ast.ArrowFunctionLiteral)
	if !ok {
		return nil
	}
	body, _ := arrow.Body.(*ast.BlockStatement)
	return body
}

// mayUseState reports whether statements name the variable state, or eval, whose code might.
func mayUseState(statements []ast.Statement) bool {
	for name := range variablesIn(&ast.BlockStatement{List: statements}) {
		if name == "state" || name == "eval" {
			return true
		}
	}
	return false
}
