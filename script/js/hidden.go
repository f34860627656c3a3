package js

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// The code that is added to a source's tree uses these variables. No script can spell their names, so none can see or
// shadow them.
const (
	stepName        = "%step"        // counts one step of the budget
	powerName       = "%power"       // the operator **
	propertyKeyName = "%propertyKey" // converts a value to a property's key
	targetName      = "%target"      // holds the left side of a **= for a moment
	guardWithName   = "%guardWith"   // keeps these names from the object of a with statement
	joinedName      = "%joined"      // checks the result of a + against the memory limit
	writableName    = "%writable"    // refuses a write to a frozen library

	// These are for snapshots, and expose.go describes them.
	topName           = "%top"
	probeName         = "%probe"
	visitName         = "%visit"
	objectName        = "%object"
	registerClassName = "%registerClass"
	noteAwaitName     = "%noteAwait"
)

// hiddenPrefix starts the name of every hidden variable.
const hiddenPrefix = "%"

// sharedPrefix makes of a hidden variable's name that of the constant, in the VM's global scope, that holds its value.
const sharedPrefix = "%shared"

// defineHidden gives a hidden variable its value, for every source that is compiled later.
func (v *vm) defineHidden(name string, value goja.Value) error {
	// Only a program can declare a global constant, and only a global property can carry the value to it.
	const carrier = "%carrier"
	global := v.runtime.GlobalObject()
	if err := global.Set(carrier, value); err != nil {
		return err
	}
	declaration := declare(token.CONST, sharedPrefix+name, variable(carrier, startOfFile))
	tree := &ast.Program{File: file.NewFile(preludeName, "", startOfFile), Body: []ast.Statement{declaration}}
	compiled, err := goja.CompileAST(tree, true)
	if err != nil {
		return err
	}
	if _, err := v.runtime.RunProgram(compiled); err != nil {
		return err
	}
	v.hiddenNames = append(v.hiddenNames, name)
	return global.Delete(carrier)
}

// declareHidden puts a tree's statements in a block that declares the hidden variables. goja finds a block's variable
// by its index, but a global by its name, which is slower.
func (v *vm) declareHidden(tree *ast.Program) {
	statements := []ast.Statement{declare(token.LET, targetName, nil)}
	for _, name := range v.hiddenNames {
		statements = append(statements, declare(token.CONST, name, variable(sharedPrefix+name, startOfFile)))
	}
	start := countDirectives(tree.Body)
	statements = append(statements, tree.Body[start:]...)
	tree.Body = append(tree.Body[:start], block(statements...))
}

// instrument changes a tree to follow the VM's limits and maths, and to report its awaits.
func (v *vm) instrument(tree *ast.Program) {
	noteAwaits(tree)
	guardWiths(tree)
	if v.budget.stepped {
		countSteps(tree)
	}
	if v.config.MaxMemory > 0 {
		checkJoins(tree)
	}
	if !v.config.PlatformMath {
		replacePowers(tree)
	}
}

// The functions below build syntax. A position is where an error in that syntax is reported.

// startOfFile is the position of a source's first byte.
const startOfFile = 1

func variable(name string, at file.Idx) *ast.Identifier {
	return &ast.Identifier{Name: unistring.NewFromString(name), Idx: at}
}

func callOf(name string, at file.Idx, args ...ast.Expression) *ast.CallExpression {
	return &ast.CallExpression{Callee: variable(name, at), LeftParenthesis: at, ArgumentList: args, RightParenthesis: at}
}

func assign(left, right ast.Expression) ast.Expression {
	return &ast.AssignExpression{Operator: token.ASSIGN, Left: left, Right: right}
}

func integer(n int) ast.Expression { return &ast.NumberLiteral{Idx: startOfFile, Value: int64(n)} }

func itemOf(list ast.Expression, index int) ast.Expression {
	return &ast.BracketExpression{Left: list, Member: integer(index), LeftBracket: list.Idx0()}
}

func statementOf(expression ast.Expression) ast.Statement {
	return &ast.ExpressionStatement{Expression: expression}
}

func block(statements ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{LeftBrace: startOfFile, List: statements}
}

// declare returns a let or a const. value may be nil for a let.
func declare(kind token.Token, name string, value ast.Expression) ast.Statement {
	binding := &ast.Binding{Target: variable(name, startOfFile), Initializer: value}
	return &ast.LexicalDeclaration{Idx: startOfFile, Token: kind, List: []*ast.Binding{binding}}
}

// prepend adds statements to the start of a function's body, but after its directives, which work only there.
func prepend(body *ast.BlockStatement, statements ...ast.Statement) {
	body.List = slices.Insert(body.List, countDirectives(body.List), statements...)
}

// blockBodyOf returns an arrow function's body, which it first makes a block if it is an expression.
func blockBodyOf(arrow *ast.ArrowFunctionLiteral) *ast.BlockStatement {
	if body, ok := arrow.Body.(*ast.ExpressionBody); ok {
		arrow.Body = block(&ast.ReturnStatement{Return: arrow.Start, Argument: body.Expression})
	}
	body, _ := arrow.Body.(*ast.BlockStatement)
	return body
}
