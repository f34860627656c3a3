package lua

import (
	"errors"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// returnPrefix makes a statement of a list of expressions. It has no line break, so line numbers hold.
const returnPrefix = "return "

// CompileExpression makes the VM a [script.ExpressionCompiler]. The expression becomes the result of a function, whose
// parameters are the variables. That is put together as a tree, so no text can reach outside it.
func (v *vm) CompileExpression(name, src string, variables []string) (script.Func, []string, error) {
	v.fileNames[name] = true
	expression, err := parseExpression(name, src)
	if err != nil {
		return nil, nil, err
	}
	limitToOneValue(expression)
	body := []ast.Stmt{at(expression, &ast.ReturnStmt{Exprs: []ast.Expr{expression}})}
	used := mentionedIn(body, variables)
	fn := at(expression, &ast.FunctionExpr{ParList: &ast.ParList{Names: used}, Stmts: body})
	chunk, err := v.generateCode(name, []ast.Stmt{at(fn, &ast.ReturnStmt{Exprs: []ast.Expr{fn}})})
	if err != nil {
		return nil, nil, err
	}
	proto := chunk.FunctionPrototypes[0]
	if err := v.checkGlobals(proto, variables); err != nil {
		return nil, nil, err
	}
	return v.newHandle(v.root.NewFunctionFromProto(proto), nil, nil), used, nil
}

// parseExpression returns the tree of a source that is one expression. Nothing can follow a return in Lua, so the chunk
// has no other statement.
func parseExpression(name, src string) (ast.Expr, error) {
	chunk, err := parseChunk(name, []byte(returnPrefix+src))
	if failure, ok := errors.AsType[*script.Error](err); ok {
		failure.Message = strings.Replace(failure.Message, "the end of the file", "the end of the expression", 1)
	}
	if err != nil {
		return nil, err
	}
	statement, ok := chunk[0].(*ast.ReturnStmt)
	if !ok || len(statement.Exprs) != 1 {
		return nil, &script.Error{File: name, Line: 1, Message: vmkit.NotOneExpressionMessage}
	}
	return statement.Exprs[0], nil
}

// mentionedIn returns those of some variables that statements mention, in the order given.
func mentionedIn(statements []ast.Stmt, variables []string) []string {
	o := outliner{mentioned: map[string]bool{}}
	for _, statement := range statements {
		o.readMentions(statement, "")
	}
	return slices.DeleteFunc(slices.Clone(variables), func(name string) bool { return !o.mentioned[name] })
}

// checkGlobals refuses a function that reads a global which the VM lacks, or assigns to any. It reads the bytecode, where
// the compiler has told globals from locals. variables are for the hint.
func (v *vm) checkGlobals(proto *glua.FunctionProto, variables []string) error {
	for pc, word := range proto.Code {
		var message string
		switch code := instruction(word); code.operation() {
		case glua.OP_SETGLOBAL:
			message = vmkit.AssignmentMessage
		case glua.OP_GETGLOBAL:
			if name := proto.Constants[code.bx()].String(); v.root.G.Global.RawGetString(name) == glua.LNil {
				message = vmkit.UnknownName(name, slices.Concat(variables, v.globalNames()))
			}
		}
		if message != "" {
			return &script.Error{File: proto.SourceName, Line: proto.DbgSourcePositions[pc], Message: message}
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		if err := v.checkGlobals(inner, variables); err != nil {
			return err
		}
	}
	return nil
}

func (v *vm) globalNames() []string {
	var names []string
	v.root.G.Global.ForEach(func(key, _ glua.LValue) {
		if name, ok := key.(glua.LString); ok {
			names = append(names, string(name))
		}
	})
	return names
}
