package js

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// scriptFrames returns the frames of a stack that are in scripts, and not in Go or the prelude.
func scriptFrames(frames []goja.StackFrame) []goja.StackFrame {
	return slices.DeleteFunc(slices.Clone(frames), func(f goja.StackFrame) bool {
		return f.Position().Line == 0 || f.SrcName() == preludeName
	})
}

// callerSearchDepth is how many frames callerPlace looks through. That of the Go function comes first, and those of
// built-ins such as map may follow.
const callerSearchDepth = 4

// callerPlace returns the place of the script that has called into Go, or the zero Place if there is none.
func (v *vm) callerPlace() vmkit.Place {
	for _, frame := range v.runtime.CaptureCallStack(callerSearchDepth, nil) {
		if line := frame.Position().Line; line > 0 && frame.SrcName() != preludeName {
			return vmkit.Place{File: frame.SrcName(), Line: line}
		}
	}
	return vmkit.Place{}
}

// setPlace sets a failure's file, line and stack from the frames of scripts, innermost first.
func setPlace(failure *script.Error, frames []goja.StackFrame) {
	if len(frames) == 0 {
		return
	}
	failure.File, failure.Line = frames[0].SrcName(), frames[0].Position().Line
	for _, frame := range frames[:min(len(frames), vmkit.MaxStackLines)] {
		if frame.FuncName() != wrapperName {
			failure.Stack += vmkit.StackLine(frame.SrcName(), frame.Position().Line)
		}
	}
}

// placeInterrupt is setPlace for a stop, which can come between any two instructions. goja has no position for a function that
// it is just entering, or suspending at an await or a yield, and gives the start of the file. The await or the caller is named instead.
func (v *vm) placeInterrupt(failure *script.Error, frames []goja.StackFrame) {
	await := v.awaitPlace
	v.awaitPlace = vmkit.Place{} // that await will never begin
	unplaced := len(frames) > 0 && frames[0].Position().Line == 1 && frames[0].Position().Column == 1
	switch {
	case unplaced && await.Line > 0:
		placeAt(failure, await)
	case unplaced && len(frames) > 1:
		setPlace(failure, frames[1:])
	default:
		setPlace(failure, frames)
	}
}

// placeAt is setPlace for a failure that came while no script was running. It does nothing for a place with no line.
func placeAt(failure *script.Error, place vmkit.Place) {
	if place.Line > 0 {
		failure.File, failure.Line = place.File, place.Line
		failure.Stack = vmkit.StackLine(place.File, place.Line)
	}
}

// dropConstructorFrames drops the calls of a thrown error's own constructors. Its stack is taken inside them, so an error
// of the script's own class would otherwise be placed where the class is declared.
//
// goja gives a constructor's frame no name. So one nameless frame goes for each of the error's classes that has one.
func dropConstructorFrames(thrown goja.Value, frames []goja.StackFrame) []goja.StackFrame {
	object, ok := thrown.(*goja.Object)
	if !ok || object.ClassName() != "Error" {
		return frames
	}
	for prototype := object.Prototype(); prototype != nil && len(frames) > 1; prototype = prototype.Prototype() {
		class := prototype.Get("constructor")
		nameless := frames[0].FuncName() == "<anonymous>"
		if class != nil && nameless && declaresConstructor(class.String()) {
			frames = frames[1:]
		}
	}
	return frames
}

// declaresConstructor reports whether code is that of a class with a constructor of its own.
func declaresConstructor(code string) bool {
	tree, err := parser.ParseFile(nil, "", "("+code+")", 0, parser.WithDisableSourceMaps)
	if err != nil {
		return false
	}
	class, ok := expressionOf(tree.Body[0]).(*ast.ClassLiteral)
	return ok && slices.ContainsFunc(class.Body, isConstructor)
}

func isConstructor(element ast.ClassElement) bool {
	method, ok := element.(*ast.MethodDefinition)
	if !ok || method.Static || method.Computed {
		return false
	}
	key, ok := method.Key.(*ast.StringLiteral)
	return ok && key.Value == "constructor"
}
