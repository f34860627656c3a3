package js

import (
	"errors"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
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
	argsPrefix    = `(function ` + wrapperName + `(module,exports,state,args){"use strict";return[(()=>{`
	wrapperEnd    = `})(),()=>state]})`
)

// The keys of the list that a wrapper returns.
const (
	resultKey      = "0"
	topKey         = "1" // the accessor of the source's variables, which exposeTopLevel puts in
	stateReaderKey = "2" // absent if the source cannot assign to state
)

// plainParameters is how many parameters a wrapper with no args is written with.
const plainParameters = 3

// The names of some of the wrapper's parameters.
const (
	argsName    = "args"
	stateName   = "state"
	exportsName = "exports"
)

// wrapped holds the parts of a wrapped source's tree.
type wrapped struct {
	wrapper    *ast.FunctionLiteral
	returned   *ast.ArrayLiteral         // by the wrapper
	inner      *ast.ArrowFunctionLiteral // whose body is the source
	statements []ast.Statement           // the source's own
}

// errUnopenedBracket is for a source that parses only because it closes the brackets of the wrapper.
var errUnopenedBracket = errors.New("a bracket is closed that was never opened")

// compileWrapped returns the wrapper of a source, which starts with prefix. result is an expression to evaluate in the
// source's scope once the source has run, or "". inspect, unless it is nil, is shown the source's own top-level statements.
func (v *vm) compileWrapped(name string, src []byte, prefix, result string, inspect func([]ast.Statement)) (goja.Callable, error) {
	s, err := v.newSource(name, src)
	if err != nil {
		return nil, err
	}
	s.prefix = prefix
	s.suffix = "\n;return " + result + wrapperEnd
	compiled, err := s.compile(func(tree *ast.Program) error {
		w, err := unwrap(tree)
		if err != nil {
			return err
		}
		if inspect != nil {
			inspect(w.statements)
		}
		if isInPackage(name) {
			w.adaptPackage()
		}
		if !mayUseState(w.statements) {
			w.returned.Value = w.returned.Value[:1] // the closure that reads state would cost each instance memory
		}
		v.instrument(tree)
		w.exposeTopLevel(tree.File)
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

// unwrap finds the parts of a wrapped source's tree.
func unwrap(tree *ast.Program) (wrapped, error) {
	wrapper, ok := expressionOf(tree.Body[0]).(*ast.FunctionLiteral)
	if !ok {
		return wrapped{}, errUnopenedBracket
	}
	returnStatement, ok := wrapper.Body.List[1].(*ast.ReturnStatement) // after "use strict"
	if !ok {
		return wrapped{}, errUnopenedBracket
	}
	returned, ok := returnStatement.Argument.(*ast.ArrayLiteral)
	if !ok {
		return wrapped{}, errUnopenedBracket
	}
	inner := calledArrow(returned.Value[0])
	if inner == nil {
		return wrapped{}, errUnopenedBracket
	}
	body, ok := inner.Body.(*ast.BlockStatement)
	closingBrace := tree.File.Base() + len(tree.File.Source()) - len(wrapperEnd)
	if !ok || int(body.RightBrace) != closingBrace {
		return wrapped{}, errUnopenedBracket
	}
	statements := body.List[:len(body.List)-1] // without "return RESULT"
	return wrapped{wrapper: wrapper, returned: returned, inner: inner, statements: statements}, nil
}

// calledArrow returns the function of an expression like (() => {...})(), and nil for any other.
func calledArrow(expression ast.Expression) *ast.ArrowFunctionLiteral {
	call, ok := expression.(*ast.CallExpression)
	if !ok {
		return nil
	}
	arrow, _ := call.Callee.(*ast.ArrowFunctionLiteral)
	return arrow
}

// exposeTopLevel adds the accessors that snapshots use. That of the top level is made before the source runs, since the
// source may return early. It goes in an extra parameter of the wrapper, and from there into the returned list.
func (w wrapped) exposeTopLevel(f *file.File) {
	body := blockBodyOf(w.inner)
	given := []string{stateName, exportsName, "module", thisName, argumentsName}
	if len(w.wrapper.ParameterList.List) > plainParameters {
		given = append(given, argsName)
	}
	accessor := exposeVariables(f, body.List, w.inner.DeclarationList, given...)
	top := variable(topName, startOfFile)
	prepend(body, statementOf(assign(top, accessor)))
	w.wrapper.ParameterList.List = append(w.wrapper.ParameterList.List, &ast.Binding{Target: top})
	w.returned.Value = slices.Insert(w.returned.Value, 1, ast.Expression(top))
}

// mayUseState reports whether statements name the variable state, or eval, whose code might.
func mayUseState(statements []ast.Statement) bool {
	for name := range variablesIn(&ast.BlockStatement{List: statements}) {
		if name == stateName || name == "eval" {
			return true
		}
	}
	return false
}
