package lua

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// runAndShow gives a function that runs a line and shows its values. It is Lua, so that the line can wait as any function can.
const runAndShow = "local show, line; return function() return (show(line())) end"

// keptLocals are the top-level locals of the lines that have been evaluated, by name. Only later lines see them, and a
// snapshot holds one only if a function that uses it can be reached.
type keptLocals map[string]*glua.Upvalue

// Evaluate makes the VM a [script.Evaluator].
func (v *vm) Evaluate(ctx context.Context, name, src string) (string, error) {
	v.fileNames[name] = true
	statements, err := parseLine(name, src)
	if err != nil {
		return "", err
	}
	line, err := v.compileLine(name, statements)
	if err != nil {
		return "", err
	}
	runner, err := v.compileString(preludeName, runAndShow)
	if err != nil {
		return "", err
	}
	parts := keptLocals{"show": newUpvalue(v.root.NewFunction(showArguments)), "line": newUpvalue(line)}
	var shown script.Value
	fn := &function{vm: v, fn: v.closureOver(runner.FunctionPrototypes[0], parts)}
	err = fn.InvokeContext(ctx, nil, &shown)
	return shown.Text, err
}

// parseLine reads a line as expressions to return, or else as statements.
func parseLine(name, src string) ([]ast.Stmt, error) {
	statements, asExpressions := parse.Parse(strings.NewReader(returnPrefix+src), name)
	if asExpressions == nil {
		return statements, nil
	}
	statements, asStatements := parse.Parse(strings.NewReader(src), name)
	if asStatements == nil {
		return statements, nil
	}
	if endsTooSoon(asExpressions) || endsTooSoon(asStatements) {
		lastLine := strings.Count(strings.TrimRight(src, "\r\n"), "\n") + 1
		return nil, &script.Error{File: name, Line: lastLine, Message: "syntax error at the end of the input", Err: script.ErrIncomplete}
	}
	// The reading that got further is the one that was meant.
	if comparePlaces(placeOfError(asExpressions, len(returnPrefix)), placeOfError(asStatements, 0)) > 0 {
		return nil, syntaxError(name, src, asExpressions)
	}
	return nil, syntaxError(name, src, asStatements)
}

// endsTooSoon reports whether the parser has failed at the end of the source. A string in quotes cannot go on in another line.
func endsTooSoon(err error) bool {
	failure, ok := errors.AsType[*parse.Error](err)
	return ok && failure.Pos.Line == parse.EOF && failure.Message != "unterminated string"
}

// placeOfError returns where the parser has failed, not counting a prefix of the first line.
func placeOfError(err error, prefixLength int) ast.Position {
	failure, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return ast.Position{}
	}
	place := failure.Pos
	switch place.Line {
	case 1:
		place.Column -= prefixLength
	case parse.EOF:
		place.Line = math.MaxInt
	}
	return place
}

func comparePlaces(a, b ast.Position) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

// compileLine makes a function of a line, whose upvalues are the kept locals. "local x = 1" becomes an assignment to one:
//
//	local x; return function() x = 1 end
func (v *vm) compileLine(name string, statements []ast.Stmt) (*glua.LFunction, error) {
	locals := keptLocals{}
	maps.Copy(locals, v.keptLocals)
	for i, statement := range statements {
		declaration, ok := statement.(*ast.LocalAssignStmt)
		if !ok {
			continue
		}
		statements[i] = asAssignment(declaration)
		for _, name := range declaration.Names {
			if locals[name] == nil { // it starts as the global that it hides, which "local print = print" reads
				locals[name] = newUpvalue(v.root.G.Global.RawGetString(name))
			}
		}
	}
	first := &ast.Node{}
	first.SetLine(1)
	line := at(first, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: statements})
	chunk := []ast.Stmt{at(first, &ast.ReturnStmt{Exprs: []ast.Expr{line}})}
	if used := mentionedIn(statements, slices.Sorted(maps.Keys(locals))); len(used) > 0 {
		chunk = slices.Insert(chunk, 0, ast.Stmt(at(first, &ast.LocalAssignStmt{Names: used})))
	}
	proto, err := v.compileChunk(name, chunk)
	if err != nil {
		return nil, err
	}
	v.keptLocals = locals
	return v.closureOver(proto.FunctionPrototypes[0], locals), nil
}

// asAssignment returns a declaration without its "local".
func asAssignment(declaration *ast.LocalAssignStmt) ast.Stmt {
	assignment := at(declaration, &ast.AssignStmt{Rhs: declaration.Exprs})
	for _, name := range declaration.Names {
		assignment.Lhs = append(assignment.Lhs, at(declaration, &ast.IdentExpr{Value: name}))
	}
	if len(assignment.Rhs) == 0 {
		assignment.Rhs = []ast.Expr{at(declaration, &ast.NilExpr{})}
	}
	return assignment
}

// closureOver makes a function whose upvalues are taken from some locals, by their names.
func (v *vm) closureOver(proto *glua.FunctionProto, locals keptLocals) *glua.LFunction {
	fn := v.root.NewFunctionFromProto(proto)
	for i := range fn.Upvalues {
		fn.Upvalues[i] = locals[upvalueName(proto, i)]
	}
	return fn
}

func newUpvalue(value glua.LValue) *glua.Upvalue {
	upvalue := &glua.Upvalue{}
	upvalue.SetValue(value)
	return upvalue
}
