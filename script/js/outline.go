package js

import (
	"slices"

	"github.com/dop251/goja/ast"
)

// outline gathers a source's top-level functions, and the variables that its code mentions.
type outline struct {
	functions []string // in the source's order
	mentioned map[string]bool
}

// unusedFunctions returns the top-level functions that no code outside their own declaration mentions. A function is
// a function declaration, or a variable whose first value is a function or an arrow function.
//
// Only a variable of the same name counts as a mention: a property, a string or a comment cannot reach the function.
// transformed says that the statements may hold esbuild's code for export.
func unusedFunctions(statements []ast.Statement, transformed bool) []string {
	o := outline{mentioned: map[string]bool{}}
	for _, statement := range statements {
		if exports, ok := esbuildExports(statement); ok && transformed {
			o.addExports(statement, exports)
		} else {
			o.addStatement(statement)
		}
	}
	return slices.DeleteFunc(o.functions, func(name string) bool { return o.mentioned[name] })
}

// addExports counts an export as a mention only if it gives the variable another name, as "export {tick as update}"
// does. "export function f" names f just once in the source as written.
func (o *outline) addExports(statement ast.Statement, exports []export) {
	if call, ok := expressionOf(statement).(*ast.CallExpression); ok {
		o.addMentions(call.Callee, "") // esbuild's helper is a top-level function too
	}
	for _, e := range exports {
		if !e.isUnderOwnName() {
			o.mentioned[e.variable] = true
		}
	}
}

func (o *outline) addStatement(statement ast.Statement) {
	switch s := statement.(type) {
	case *ast.FunctionDeclaration:
		o.addFunction(identifierName(s.Function.Name), s)
	case *ast.VariableStatement:
		o.addBindings(s.List)
	case *ast.LexicalDeclaration:
		o.addBindings(s.List)
	default:
		o.addMentions(statement, "")
	}
}

func (o *outline) addBindings(bindings []*ast.Binding) {
	for _, binding := range bindings {
		if name := identifierName(binding.Target); name != "" && isFunction(binding.Initializer) {
			o.addFunction(name, binding)
		} else {
			o.addMentions(binding, "")
		}
	}
}

func (o *outline) addFunction(name string, declaration ast.Node) {
	if !slices.Contains(o.functions, name) {
		o.functions = append(o.functions, name)
	}
	o.addMentions(declaration, name)
}

// addMentions notes every variable in a node, other than the one named except.
func (o *outline) addMentions(node ast.Node, except string) {
	for name := range variablesIn(node) {
		if name != except {
			o.mentioned[name] = true
		}
	}
}

func isFunction(expression ast.Expression) bool {
	switch expression.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return true
	}
	return false
}
