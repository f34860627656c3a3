package js

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
	"github.com/jengine-go/jengine/script/vmkit"
)

// goja cannot read a function's variables or an object's #private fields, but code in their scope can. So this file adds
// such code to a source's tree, for snapshots. An accessor shows each variable to Go, and assigns what Go returns:
//
//	(%visit, %object) => {
//		try { count = %visit(0, count, LABEL) } catch {}   // it throws if the declaration has not run
//		try { %visit(1, limit, LABEL) } catch {}           // a const
//	}
//
// The top level keeps its accessor in %top. A class registers its accessors as it is made. A function makes one only when
// a snapshot probes it, so that closures cost no more to create:
//
//	function () { if (%probe[0]) { %probe[0] = ACCESSOR; return } ... }
//
// closure.go is the other half, which runs this code.

// topIndex is the index under which an accessor shows %top, if its function uses the top level's variables.
const topIndex = -1

// exposer adds accessors to the tree of one source.
type exposer struct{ file *file.File }

// exposeVariables adds accessors to the functions and classes in statements, and returns that of their scope, top.
// implicit names the variables around the source, which the accessor includes only if the source uses them.
func exposeVariables(f *file.File, statements []ast.Statement, vars []*ast.VariableDeclaration, implicit ...string) ast.Expression {
	top := &scope{}
	top.declareBody(statements, vars)
	declared := len(top.bindings)
	for _, name := range implicit {
		top.declare(name, startOfFile, name != thisName)
	}
	e := exposer{file: f}
	for _, s := range findClosures(statements, top) {
		switch n := s.closure.(type) {
		case *ast.FunctionLiteral:
			n.Source = e.exposeFunction(s, n.ParameterList, n.Body, n.Generator) + n.Source
		case *ast.ArrowFunctionLiteral:
			n.Source = e.exposeFunction(s, n.ParameterList, blockBodyOf(n), false) + n.Source
		case *ast.ClassLiteral:
			e.exposeClass(s, n)
		}
	}
	used := slices.DeleteFunc(top.bindings[declared:], func(b *binding) bool { return !b.used })
	return accessorOf(e.visitVariables(slices.Concat(top.bindings[:declared], used), false))
}

// exposeFunction lets a function be probed, if it captures anything. It returns the mark for the function's text.
func (e exposer) exposeFunction(s *scope, parameters *ast.ParameterList, body *ast.BlockStatement, isGenerator bool) string {
	if len(s.captures) == 0 && !s.usesTop && !s.inWith {
		return ""
	}
	if s.inWith || !acceptsBlanks(parameters) {
		return markOf(unreadable, e.label("", parameters.Opening))
	}
	probe := itemOf(variable(probeName, parameters.Opening), 0)
	accessor := accessorOf(e.visitVariables(s.captures, s.usesTop))
	answer := block(statementOf(assign(probe, accessor)), &ast.ReturnStatement{Return: parameters.Opening})
	prepend(body, &ast.IfStatement{If: parameters.Opening, Test: probe, Consequent: answer})
	if isGenerator {
		return markOf(probedByNext, "")
	}
	return markOf(probedByCall, "")
}

// acceptsBlanks reports whether binding the parameters runs none of the script's code when a probe fills them with
// blanks. A blank is never undefined, nor is any part of it, so no default value is evaluated.
func acceptsBlanks(parameters *ast.ParameterList) bool {
	isName := func(rest ast.Expression) bool { return rest == nil || identifierName(rest) != "" }
	if len(parameters.List) > blankCount || !isName(parameters.Rest) {
		return false
	}
	var pending []ast.Expression
	for _, parameter := range parameters.List {
		pending = append(pending, parameter.Target)
	}
	for i := 0; i < len(pending); i++ { // the list grows as patterns are opened
		switch p := pending[i].(type) {
		case *ast.ArrayPattern:
			if len(p.Elements) > blankCount || !isName(p.Rest) {
				return false
			}
			pending = append(pending, p.Elements...)
		case *ast.ObjectPattern:
			for _, property := range p.Properties {
				pending = append(pending, property)
			}
		case *ast.PropertyKeyed:
			if p.Computed {
				return false
			}
			pending = append(pending, p.Value)
		case *ast.AssignExpression: // a target with a default value
			pending = append(pending, p.Left)
		}
	}
	return true
}

// exposeClass has a class register two accessors: one for what it captures and its static #fields, and one for the
// #fields of an instance. A class cannot be probed, since its field initialisers would run.
func (e exposer) exposeClass(s *scope, class *ast.ClassLiteral) {
	captures := slices.DeleteFunc(s.captures, func(b *binding) bool { // only extends and keys use these, and just once
		return b.name == thisName || b.name == argumentsName
	})
	ofClass := e.visitVariables(captures, s.usesTop)
	var ofInstance []ast.Statement
	for _, element := range class.Body {
		field, ok := element.(*ast.FieldDefinition)
		if !ok {
			continue
		}
		key, ok := field.Key.(*ast.PrivateIdentifier)
		if !ok {
			continue
		}
		target := &ast.PrivateDotExpression{Left: variable(objectName, field.Idx), Identifier: *key}
		label := e.label("#"+key.Name.String(), field.Idx)
		if field.Static {
			ofClass = append(ofClass, visitOf(len(ofClass), target, label, true))
		} else {
			ofInstance = append(ofInstance, visitOf(len(ofInstance), target, label, true))
		}
	}
	if len(ofClass) == 0 && len(ofInstance) == 0 {
		return
	}
	args := []ast.Expression{&ast.ThisExpression{Idx: class.Class}, accessorOf(ofClass)}
	if len(ofInstance) > 0 {
		args = append(args, accessorOf(ofInstance))
	}
	register := &ast.ClassStaticBlock{Static: class.Class, Block: block(statementOf(callOf(registerClassName, class.Class, args...)))}
	class.Body = slices.Insert(class.Body, 0, ast.ClassElement(register))
}

// visitVariables returns the statements of an accessor.
func (e exposer) visitVariables(bindings []*binding, usesTop bool) []ast.Statement {
	var statements []ast.Statement
	for i, b := range bindings {
		var target ast.Expression = variable(b.name, b.at)
		if b.name == thisName {
			target = &ast.ThisExpression{Idx: b.at}
		}
		statements = append(statements, visitOf(i, target, e.label(b.name, b.at), b.changeable))
	}
	if usesTop {
		statements = append(statements, visitOf(topIndex, variable(topName, startOfFile), "", false))
	}
	return statements
}

func (e exposer) label(name string, at file.Idx) string {
	return origin{name: name, place: placeOf(e.file, at)}.label()
}

// placeOf returns the file and line of a position in a tree.
func placeOf(f *file.File, at file.Idx) vmkit.Place {
	return vmkit.Place{File: f.Name(), Line: f.Position(max(int(at)-f.Base(), 0)).Line}
}

// visitOf returns the statement of an accessor for one variable or field.
func visitOf(index int, target ast.Expression, label string, changeable bool) ast.Statement {
	text := &ast.StringLiteral{Idx: startOfFile, Value: unistring.NewFromString(label)}
	var visit ast.Expression = callOf(visitName, startOfFile, integer(index), target, text)
	if changeable {
		visit = assign(target, visit)
	}
	return &ast.TryStatement{Try: startOfFile, Body: block(statementOf(visit)), Catch: &ast.CatchStatement{Catch: startOfFile, Body: block()}}
}

func accessorOf(statements []ast.Statement) ast.Expression {
	parameters := []*ast.Binding{{Target: variable(visitName, startOfFile)}, {Target: variable(objectName, startOfFile)}}
	return &ast.ArrowFunctionLiteral{Start: startOfFile, ParameterList: &ast.ParameterList{List: parameters}, Body: block(statements...)}
}

// noteAwaits has each await tell the VM where it is. goja has left the function by the time that it reports the await.
func noteAwaits(tree *ast.Program) {
	for node := range descendants(tree) {
		if await, ok := node.(*ast.AwaitExpression); ok {
			await.Argument = callOf(noteAwaitName, await.Await, await.Argument)
		}
	}
}
