package js

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// linePrefix starts every line that is evaluated, so that a lone string is not taken for a directive such as "use strict".
const linePrefix = "void 0;"

var (
	importStatement = regexp.MustCompile(`^\s*import\b\s*[^\s(.]`)
	awaitWord       = regexp.MustCompile(`\bawait\b`)
)

// line is a compiled piece of what someone has typed. Its program's value is that of its last statement.
type line struct {
	program       *goja.Program
	top           topLevel
	last          ast.Expression // its last statement, if that is an expression
	givesAPromise bool           // of that value, since the line may await
	isEmpty       bool           // a Transform has left no statement of it
}

// Evaluate makes the VM a [script.Evaluator]. A line's variables become globals, as those of a loaded source do.
func (v *vm) Evaluate(ctx context.Context, name, src string) (shown string, err error) {
	if importStatement.MatchString(src) { // a Transform would drop it, or keep its names to this one line
		return "", &script.Error{File: name, Line: 1, Message: `a line cannot import: write const util = require("./util")`}
	}
	l, err := v.compileLine(name, src)
	if err != nil {
		return "", err
	}
	if l.isEmpty {
		l = cmp.Or(v.compileConstant(name, src), l)
	}
	err = v.RunContext(ctx, func() error {
		return v.run(nil, func() error {
			value, err := v.runLine(l)
			if err != nil || !l.shows(value) {
				return err
			}
			return v.try(func() { shown = v.show(value) })
		})
	})
	if err != nil {
		return "", err
	}
	return shown, nil
}

// runLine returns a line's value. If the line awaits something that comes only between calls, that is a pending promise.
func (v *vm) runLine(l *line) (goja.Value, error) {
	deadline := v.deadline()
	maps.Copy(v.globalPlaces, l.top.varPlaces)
	if err := v.try(func() { v.prepareGlobals(l.top, v.newModule()) }); err != nil {
		return nil, err
	}
	value, err := v.runtime.RunProgram(l.program)
	if err != nil || !l.givesAPromise {
		return value, err
	}
	promise := asPromise(value)
	if err := v.await(promise, deadline); err != nil {
		return nil, err
	}
	if promise.State() == goja.PromiseStateFulfilled {
		return promise.Result(), nil
	}
	return value, nil
}

// shows reports whether a line's value is worth showing. undefined is, for a variable, but not for a call of a command.
func (l *line) shows(value goja.Value) bool {
	switch last := l.last.(type) {
	case nil:
		return false
	case *ast.CallExpression, *ast.AwaitExpression:
		return !goja.IsUndefined(value)
	case *ast.UnaryExpression:
		return last.Operator != token.VOID
	}
	return true
}

// compileLine tries each way to read a line, and takes the first that compiles. If none does, the line is incomplete if any
// reading is, and otherwise the error is that of the last.
func (v *vm) compileLine(name, src string) (l *line, err error) {
	plain := snippet{name: name, prefix: linePrefix, code: src}
	mayAwait := awaitWord.MatchString(src)
	if mayAwait {
		plain.prefix, plain.suffix = "(async()=>{"+linePrefix, "})()"
	}
	readings := []snippet{plain}
	if strings.HasPrefix(strings.TrimSpace(src), "{") { // more likely an object than a block
		readings = slices.Insert(readings, 0, snippet{name: name, prefix: plain.prefix + "(", code: src, suffix: ")" + plain.suffix})
	}
	var incomplete error
	for _, reading := range readings {
		l = &line{top: topLevel{transformed: v.transform != nil, varPlaces: map[string]vmkit.Place{}}, givesAPromise: mayAwait}
		l.program, err = v.compileSnippet(reading, func(tree *ast.Program) error { return v.rewriteLine(l, tree) })
		if err == nil {
			return l, nil
		}
		if errors.Is(err, script.ErrIncomplete) {
			incomplete = err
		}
	}
	switch {
	case incomplete == nil:
		return nil, err
	case mayAwait && v.closesItsFunction(plain):
		return nil, &script.Error{File: name, Line: strings.Count(src, "\n") + 1, Message: errUnopenedBracket.Error()}
	}
	return nil, incomplete
}

// compileConstant compiles a line such as "-1" or "1 === 1", which esbuild works out and then drops, as a statement with no
// effect. It keeps one that is inside a list. The result is nil if the line is no expression, as a type's declaration is not.
func (v *vm) compileConstant(name, src string) *line {
	l, _ := v.compileLine(name, "[("+strings.TrimRight(src, "; \t\r\n")+"\n)][0]") // l is nil with any error
	return l
}

// closesItsFunction reports whether a line that may await ends with a brace too many. The parser then fails in the suffix, as it
// does for a line that is incomplete.
func (v *vm) closesItsFunction(s snippet) bool {
	s.suffix = strings.TrimPrefix(s.suffix, "}")
	_, err := v.compileSnippet(s, func(*ast.Program) error { return nil })
	return err == nil
}

// rewriteLine changes a line's tree as Load does a source's, and notes its last statement.
func (v *vm) rewriteLine(l *line, tree *ast.Program) error {
	l.isEmpty = len(tree.Body) == 0
	if l.givesAPromise {
		if err := l.exposeAsyncBody(tree); err != nil {
			return err
		}
	} else if len(tree.Body) > 0 {
		l.last = expressionOf(tree.Body[len(tree.Body)-1])
	}
	v.guardWrites(tree)
	v.instrument(tree)
	if err := l.top.moveIntoBlock(tree); err != nil {
		return err
	}
	v.declareHidden(tree)
	return nil
}

// exposeAsyncBody is for a line that is the body of an async function. It makes globals of that function's variables, and has
// it return its last expression.
func (l *line) exposeAsyncBody(tree *ast.Program) error {
	arrow := calledArrow(expressionOf(tree.Body[len(tree.Body)-1])) // a Transform may have put helpers before it
	if arrow == nil || !arrow.Async {
		return errorAt(tree, startOfFile, errUnopenedBracket.Error())
	}
	body := blockBodyOf(arrow)
	if end := len(body.List) - 1; end >= 0 && expressionOf(body.List[end]) != nil {
		l.last = expressionOf(body.List[end])
		body.List[end] = &ast.ReturnStatement{Return: l.last.Idx0(), Argument: l.last}
	}
	var statements []ast.Statement
	for _, statement := range body.List {
		accessors, err := globalAccessors(namesDeclaredBy(statement), statement)
		if err != nil {
			return err
		}
		statements = append(append(statements, statement), accessors...)
	}
	body.List = statements
	return nil
}

// namesDeclaredBy is lexicalNamesOf for any kind of declaration.
func namesDeclaredBy(statement ast.Statement) []string {
	switch s := statement.(type) {
	case *ast.FunctionDeclaration:
		return []string{identifierName(s.Function.Name)}
	case *ast.VariableStatement:
		return declaredBy(s.List)
	}
	return lexicalNamesOf(statement)
}
