package js

import (
	"iter"
	"reflect"

	"github.com/dop251/goja/ast"
)

// descendants yields a node and every node below it, in no fixed order. It leaves out the names of properties, so an
// identifier that it yields is a variable or a label.
//
// It keeps a stack of its own: a long chain such as a+b+c+... makes a tree deep enough to overflow Go's.
func descendants(root ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		pending := []ast.Node{root}
		for len(pending) > 0 {
			last := len(pending) - 1
			node := pending[last]
			if !yield(node) {
				return
			}
			pending = appendChildren(pending[:last], node)
		}
	}
}

// appendChildren adds the nodes directly below parent. goja has no visitor. Finding them by reflection means that
// syntax which a later goja learns is not silently skipped.
func appendChildren(nodes []ast.Node, parent ast.Node) []ast.Node {
	switch parent := parent.(type) {
	case *ast.DotExpression:
		return append(nodes, parent.Left)
	case *ast.PrivateIdentifier:
		return nodes
	case *ast.VariableDeclaration: // a function's index of its vars, which are also in its body
		return nodes
	}
	fields := reflect.ValueOf(parent).Elem()
	for i := range fields.NumField() {
		nodes = appendNodesIn(nodes, fields.Field(i))
	}
	return nodes
}

// appendNodesIn adds the nodes that one field of a node holds, if any.
func appendNodesIn(nodes []ast.Node, field reflect.Value) []ast.Node {
	switch field.Kind() {
	case reflect.Slice:
		for i := range field.Len() {
			nodes = appendNodesIn(nodes, field.Index(i))
		}
	case reflect.Interface:
		return appendNodesIn(nodes, field.Elem())
	case reflect.Struct:
		return appendNodesIn(nodes, field.Addr())
	case reflect.Pointer:
		if node, ok := field.Interface().(ast.Node); ok && !field.IsNil() {
			return append(nodes, node)
		}
	}
	return nodes
}

// replaceExpressions puts in the place of each expression directly below parent what replace returns for it.
func replaceExpressions(parent ast.Node, replace func(ast.Expression) ast.Expression) {
	fields := reflect.ValueOf(parent).Elem()
	for i := range fields.NumField() {
		switch field := fields.Field(i).Addr().Interface().(type) {
		case *ast.Expression:
			*field = replace(*field)
		case *[]ast.Expression:
			for j, expression := range *field {
				(*field)[j] = replace(expression)
			}
		}
	}
}

// variablesIn yields the name of a variable each time that a node declares or uses one.
func variablesIn(root ast.Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for node := range descendants(root) {
			if identifier, ok := node.(*ast.Identifier); ok && !yield(identifier.Name.String()) {
				return
			}
		}
	}
}

// identifierName returns the name of an expression that is a bare identifier, and "" for any other.
func identifierName(expression ast.Expression) string {
	if identifier, ok := expression.(*ast.Identifier); ok {
		return identifier.Name.String()
	}
	return ""
}

// expressionOf returns the expression of a statement that is only an expression, and nil for any other.
func expressionOf(statement ast.Statement) ast.Expression {
	if statement, ok := statement.(*ast.ExpressionStatement); ok {
		return statement.Expression
	}
	return nil
}

// countDirectives returns how many of the first statements have the form of "use strict".
func countDirectives(statements []ast.Statement) int {
	for i, statement := range statements {
		if _, ok := expressionOf(statement).(*ast.StringLiteral); !ok {
			return i
		}
	}
	return len(statements)
}

// declaredBy returns the names that the bindings of one var, let or const declare.
func declaredBy(bindings []*ast.Binding) []string {
	var names []string
	for _, binding := range bindings {
		for _, identifier := range appendBound(nil, binding.Target) {
			names = append(names, identifier.Name.String())
		}
	}
	return names
}

// appendBound adds the names that a pattern binds, such as a and c for {a, b: [c]}.
func appendBound(names []*ast.Identifier, pattern ast.Expression) []*ast.Identifier {
	switch p := pattern.(type) {
	case *ast.Identifier:
		return append(names, p)
	case *ast.PropertyShort:
		return appendBound(names, &p.Name)
	case *ast.PropertyKeyed:
		return appendBound(names, p.Value)
	case *ast.AssignExpression: // a target with a default value
		return appendBound(names, p.Left)
	case *ast.ArrayPattern:
		for _, element := range p.Elements {
			names = appendBound(names, element)
		}
		return appendBound(names, p.Rest)
	case *ast.ObjectPattern:
		for _, property := range p.Properties {
			names = appendBound(names, property)
		}
		return appendBound(names, p.Rest)
	}
	return names
}
