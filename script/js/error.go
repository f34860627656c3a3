package js

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// throw raises an error in the script. One of goja's own goes on as it is.
func (v *vm) throw(err error) {
	switch err.(type) { //nolint:errorlint // one that Go code has wrapped is that code's error
	case *goja.Exception, *goja.InterruptedError, *goja.StackOverflowError:
		panic(err)
	}
	// NewGoError would hand the script the Go value and all its methods, and uses the text as a format.
	thrown, failed := v.runtime.New(v.errorType, v.runtime.ToValue(err.Error()))
	if failed != nil {
		panic(failed)
	}
	_ = thrown.DefineDataPropertySymbol(v.causeKey, v.runtime.ToValue(cause{err}), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	panic(thrown)
}

// panicError describes a panic that goja has let through.
func panicError(recovered any) error {
	if err, ok := recovered.(error); ok {
		return err
	}
	return fmt.Errorf("panic: %v", recovered)
}

// cause is a Go error inside a thrown Error, where scripts cannot reach into it.
type cause struct{ err error }

func scriptFrames(frames []goja.StackFrame) []goja.StackFrame {
	return slices.DeleteFunc(slices.Clone(frames), func(f goja.StackFrame) bool {
		return f.Position().Line == 0 || f.SrcName() == preludeName
	})
}

func (v *vm) describe(err error) *script.Error {
	failure := &script.Error{}
	var frames []goja.StackFrame
	switch err := err.(type) { //nolint:errorlint // goja returns these bare
	case *script.Error:
		return err
	case *goja.InterruptedError:
		failure.Message, failure.Err, frames = script.ErrTimeout.Error(), script.ErrTimeout, err.Stack()
	case *goja.StackOverflowError:
		failure.Message, frames = vmkit.Overflow, err.Stack()
	case *goja.Exception:
		failure.Message, frames = vmkit.NoText, scriptFrames(err.Stack())
		v.tryToRead(func() {
			v.readThrown(err.Value(), failure)
			frames = outsideConstructors(err.Value(), frames)
		})
		failure.Message = v.missed.explain(failure.Message)
	default:
		failure.Message, failure.Err = err.Error(), err
	}
	frames = scriptFrames(frames)
	for i, frame := range frames[:min(len(frames), vmkit.MaxTrace)] {
		place := vmkit.StackLine(frame.SrcName(), frame.Position().Line)
		if i == 0 {
			failure.File, failure.Line = frame.SrcName(), frame.Position().Line
		}
		if frame.FuncName() != wrapperName {
			failure.Stack += place
		}
	}
	if inner, ok := failure.Err.(*script.Error); ok && inner.Line > 0 { //nolint:errorlint // a module that does not compile
		failure.File, failure.Line, failure.Message = inner.File, inner.Line, inner.Message
	}
	return failure
}

// tryToRead runs the script's own getters and toString, which may fail in any way.
func (v *vm) tryToRead(read func()) {
	defer func() { _ = recover() }()
	_ = v.try(read)
}

// outsideConstructors drops the calls of an error's own constructors. Its stack is taken inside them, so an error
// of the script's own class would be placed where the class is declared.
func outsideConstructors(thrown goja.Value, frames []goja.StackFrame) []goja.StackFrame {
	object, ok := thrown.(*goja.Object)
	if !ok || object.ClassName() != "Error" {
		return frames
	}
	for p := object.Prototype(); p != nil && len(frames) > 1; p = p.Prototype() {
		class := p.Get("constructor")
		if class != nil && frames[0].FuncName() == "<anonymous>" && declaresConstructor(class.String()) {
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

func (v *vm) readThrown(value goja.Value, failure *script.Error) {
	object, ok := value.(*goja.Object)
	if !ok {
		if !goja.IsUndefined(value) && !goja.IsNull(value) {
			failure.Message = value.String()
		}
		return
	}
	if held := object.GetSymbol(v.causeKey); held != nil {
		if held, ok := held.Export().(cause); ok {
			failure.Err = held.err
		}
	}
	if message := object.Get("message"); message != nil && object.ClassName() != "Error" {
		failure.Message = message.String()
	} else {
		failure.Message = strings.TrimPrefix(v.display(object), "Error: ")
	}
}
