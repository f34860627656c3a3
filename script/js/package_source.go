package js

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// adaptPackage gives the source of an installed package the three things that packages expect of Node or of a bundler.
func (w wrapped) adaptPackage() {
	// CommonJS is strict only if it says so itself.
	if !slices.ContainsFunc(w.statements, isESBuildExports) {
		w.wrapper.Body.List[0] = &ast.EmptyStatement{Semicolon: startOfFile}
	}
	// The name global means globalThis. It is declared around the source, which may declare its own.
	global := &ast.Binding{Target: variable("global", startOfFile), Initializer: variable("globalThis", startOfFile)}
	declaration := &ast.LexicalDeclaration{Idx: startOfFile, Token: token.LET, List: []*ast.Binding{global}}
	w.wrapper.Body.List = slices.Insert(w.wrapper.Body.List, 1, ast.Statement(declaration))

	// process.env.NODE_ENV is "production". There is still no process, or packages would take this for Node.
	for node := range descendants(w.inner) {
		if dot, ok := node.(*ast.DotExpression); ok && dot.Identifier.Name == nodeEnvKey && isProcessEnv(dot.Left) {
			dot.Left = productionEnv(dot.Left.Idx0())
		}
	}
}

const nodeEnvKey = "NODE_ENV"

func isESBuildExports(statement ast.Statement) bool {
	_, ok := esbuildExports(statement)
	return ok
}

func isProcessEnv(expression ast.Expression) bool {
	dot, ok := expression.(*ast.DotExpression)
	return ok && dot.Identifier.Name == "env" && identifierName(dot.Left) == "process"
}

// productionEnv returns the syntax of {NODE_ENV: "production"}.
func productionEnv(at file.Idx) ast.Expression {
	property := &ast.PropertyKeyed{
		Kind:  ast.PropertyKindValue,
		Key:   &ast.StringLiteral{Idx: at, Value: nodeEnvKey},
		Value: &ast.StringLiteral{Idx: at, Value: unistring.String("production")},
	}
	return &ast.ObjectLiteral{LeftBrace: at, RightBrace: at, Value: []ast.Property{property}}
}
