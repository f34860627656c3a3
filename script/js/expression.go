package js

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// An expression is compiled as the result of a function, whose parameters are its variables.
const (
	expressionPrefix = `(function(){"use strict";return`
	expressionSuffix = `})`
)

// CompileExpression makes the VM a [script.ExpressionCompiler].
//
// The source is parsed twice, in square brackets and then in round ones. Text that closes the bracket around it, such as
// "1) + (2", can get past only one of the two.
func (v *vm) CompileExpression(name, src string, variables []string) (script.Func, []string, error) {
	asList := snippet{name: name, prefix: expressionPrefix + "[", code: src, suffix: "]" + expressionSuffix}
	if _, err := v.compileSnippet(asList, checkOneItem); err != nil {
		return nil, nil, err
	}
	var used []string
	asResult := snippet{name: name, prefix: expressionPrefix + "(", code: src, suffix: ")" + expressionSuffix}
	compiled, err := v.compileSnippet(asResult, func(tree *ast.Program) (err error) {
		used, err = v.addParameters(tree, variables)
		if err != nil {
			return err
		}
		v.instrument(tree)
		exposeVariables(tree.File, tree.Body, nil)
		v.declareHidden(tree)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	var value goja.Value
	err = v.run(nil, func() (err error) {
		value, err = v.runtime.RunProgram(compiled)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	return v.funcOf(value, nil), used, nil
}

// expressionParts returns the function in an expression's tree, and its result. Both are nil if the tree has another form.
func expressionParts(tree *ast.Program) (*ast.FunctionLiteral, ast.Expression) {
	if len(tree.Body) != 1 {
		return nil, nil
	}
	fn, ok := expressionOf(tree.Body[0]).(*ast.FunctionLiteral)
	if !ok || len(fn.Body.List) != 2 {
		return nil, nil
	}
	statement, ok := fn.Body.List[1].(*ast.ReturnStatement) // after "use strict"
	if !ok {
		return nil, nil
	}
	return fn, statement.Argument
}

// checkOneItem refuses an expression's tree unless its result is a list of one item.
func checkOneItem(tree *ast.Program) error {
	_, result := expressionParts(tree)
	if list, ok := result.(*ast.ArrayLiteral); !ok || len(list.Value) != 1 {
		return notOneExpression(tree)
	}
	return nil
}

func notOneExpression(tree *ast.Program) error {
	return &script.Error{File: tree.File.Name(), Line: 1, Message: vmkit.NotOneExpressionMessage}
}

func errorAt(tree *ast.Program, at file.Idx, message string) error {
	place := placeOf(tree.File, at)
	return &script.Error{File: place.File, Line: place.Line, Message: message}
}

// addParameters gives an expression's function a parameter for each variable that it uses, and returns their names.
// It refuses an expression that assigns, or that has a name which is neither a variable nor a global.
func (v *vm) addParameters(tree *ast.Program, variables []string) (used []string, err error) {
	fn, result := expressionParts(tree)
	if fn == nil {
		return nil, notOneExpression(tree)
	}
	free, assignment := outsideUses(result)
	if assignment != nil {
		return nil, errorAt(tree, assignment.Idx0(), vmkit.AssignmentMessage)
	}
	known := slices.Concat(variables, v.runtime.GlobalObject().GetOwnPropertyNames())
	for _, identifier := range free {
		name := identifier.Name.String()
		switch {
		case !slices.Contains(known, name):
			return nil, errorAt(tree, identifier.Idx, vmkit.UnknownName(name, known))
		case slices.Contains(variables, name) && !slices.Contains(used, name):
			used = append(used, name)
			fn.ParameterList.List = append(fn.ParameterList.List, &ast.Binding{Target: variable(name, fn.Function)})
		}
	}
	return used, nil
}

// outsideUses finds what an expression asks of the code around it. free has each mention of a variable that it does not
// declare, in the source's order. assignment is a node that assigns to one of those, or that assigns outside any function.
func outsideUses(expression ast.Expression) (free []*ast.Identifier, assignment ast.Node) {
	top := &scope{}
	f := closureFinder{pending: []scopedNode{{node: expression, scope: top}}}
	for len(f.pending) > 0 {
		last := len(f.pending) - 1
		node, s := f.pending[last].node, f.pending[last].scope
		f.pending = f.pending[:last]
		isFree := func(identifier *ast.Identifier) bool { return !s.sees(identifier.Name.String()) }
		if target := assignedBy(node); target != nil && (s == top || slices.ContainsFunc(appendBound(nil, target), isFree)) {
			return nil, node
		}
		switch n := node.(type) {
		case *ast.Identifier:
			if isFree(n) {
				free = append(free, n)
			}
		case *ast.LabelledStatement: // a label is an identifier too, but no variable
			f.pending = append(f.pending, scopedNode{node: n.Statement, scope: s})
		case *ast.BranchStatement, *ast.MetaProperty:
		default:
			f.visit(node, s)
		}
	}
	slices.SortFunc(free, func(a, b *ast.Identifier) int { return cmp.Compare(a.Idx, b.Idx) })
	return free, nil
}

// sees reports whether a scope, or one around it, declares a name.
func (s *scope) sees(name string) bool {
	for ; s != nil; s = s.outer {
		if s.byName[name] != nil {
			return true
		}
	}
	return false
}

// assignedBy returns what a node assigns to or deletes, or nil if it does neither.
func assignedBy(node ast.Node) ast.Expression {
	switch n := node.(type) {
	case *ast.AssignExpression:
		return n.Left
	case *ast.ForIntoExpression:
		return n.Expression
	case *ast.UnaryExpression:
		if n.Operator == token.INCREMENT || n.Operator == token.DECREMENT || n.Operator == token.DELETE {
			return n.Operand
		}
	}
	return nil
}
