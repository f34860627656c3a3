package js

import (
	_ "embed"
	"reflect"
	"slices"
	"weak"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

//go:embed memory.js
var memoryCode string

// memoryLimit is what a VM keeps for [script.WithMaxMemory]. In any other VM it is zero.
type memoryLimit struct {
	memory      *vmkit.Memory // nil until the library is complete
	outOfMemory bool          // the calls in progress have been stopped for it

	hostPromises []weak.Pointer[goja.Promise] // that Go will settle: only its closures lead to the code that awaits one
	thenHandlers []goja.Value                 // of the call of then that is about to make a reaction
}

// guardAllocations has the library and the operator + ask before they allocate much, if there is a memory limit.
func (v *vm) guardAllocations() error {
	if v.config.MaxMemory == 0 {
		return nil
	}
	if _, err := v.runLibraryCode(memoryCode, v.runtime.ToValue(v.reserveArgument)); err != nil {
		return err
	}
	for _, method := range []string{"slice", "substring", "substr", "trim", "trimStart", "trimEnd"} {
		if err := v.copyPieces(method); err != nil {
			return err
		}
	}
	return v.defineHidden(joinedName, v.runtime.ToValue(v.checkJoined))
}

// copyPieces has a method of strings give a copy of a small piece, which would otherwise keep the whole string alive unseen.
func (v *vm) copyPieces(method string) error {
	prototype := propertyOf(v.runtime.Get("String"), "prototype").ToObject(v.runtime)
	original := builtinOf(prototype.Get(method))
	return v.replaceFunc(prototype, method, func(call goja.FunctionCall) goja.Value {
		piece, _ := original(call).(goja.String)
		if whole, ok := call.This.(goja.String); !ok || !vmkit.IsSmallPiece(piece.Length(), whole.Length()) {
			return piece
		}
		var copied goja.StringBuilder
		copied.WriteString(piece)
		return copied.String()
	})
}

// limitMemory starts the memory limit, if there is one. It runs last, so that the library is not counted.
func (v *vm) limitMemory() error {
	if v.config.MaxMemory == 0 {
		return nil
	}
	err := checkPrivateFields("script.WithMaxMemory",
		privateField{path: []string{"vm", "stack"}, kind: reflect.Slice},
		privateField{path: []string{"vm", "sp"}, kind: reflect.Int})
	if err != nil {
		return err
	}
	fixed := map[uintptr]bool{}
	for object := range v.frozen {
		fixed[reflect.ValueOf(object).Pointer()] = true
	}
	v.memory = vmkit.NewMemory(v.config.MaxMemory, vmkit.Heap{
		Package: reflect.TypeFor[goja.Runtime]().PkgPath(),
		// A stopped call leaves its values in the first two. The tracker and the templates are shared with other goroutines.
		Ignored:   []string{"vm.stack", "vm.curAsyncRunner", "vm.profTracker", "templatedObject.tmpl"},
		Roots:     v.memoryRoots,
		WeakRoots: v.weakMemoryRoots,
		Fixed:     fixed,
		Deferred:  unjoinedLength,
	})
	return nil
}

// memoryRoots lists the globals, the calls in progress, the instances, the modules, the timers, console's labels and the
// rejections that have yet to be reported.
func (v *vm) memoryRoots() []any {
	stack, _ := reflect.TypeAssert[[]goja.Value](v.machineField("stack").Convert(reflect.TypeFor[[]goja.Value]()))
	inUse := min(int(v.machineField("sp").Int()), len(stack))
	roots := []any{v.runtime, stack[:inUse:inUse], v.timers.pending, v.console.counts, v.console.starts}
	for _, in := range v.instances {
		if !in.closed {
			roots = append(roots, in.state, in.top, in.entryValues)
		}
	}
	for _, loaded := range v.modules.Loaded {
		roots = append(roots, loaded.object, loaded.top)
	}
	for _, t := range v.timers.pending {
		roots = append(roots, t.callback, t.args)
	}
	for _, r := range v.rejected {
		roots = append(roots, r.promise)
	}
	return roots
}

// weakMemoryRoots lists the functions and the promises that Go may hold, and the handlers of promises that have yet to run.
func (v *vm) weakMemoryRoots() []any {
	var roots []any
	for _, f := range v.heldFunctions() {
		roots = append(roots, f.value, f.boundArg)
	}
	for _, pointer := range v.hostPromises {
		if !isSettled(pointer) {
			roots = append(roots, pointer.Value())
		}
	}
	for _, pointer := range v.reactions {
		if r := pointer.Value(); r != nil && !r.hasRun {
			roots = append(roots, r.handlers)
		}
	}
	return roots
}

// noteHostPromise lets the memory limit find the code that awaits a promise which Go will settle.
func (v *vm) noteHostPromise(promise *goja.Promise) {
	if v.memory == nil {
		return
	}
	if len(v.hostPromises) == cap(v.hostPromises) {
		v.hostPromises = slices.DeleteFunc(v.hostPromises, isSettled)
		v.hostPromises = slices.Grow(v.hostPromises, len(v.hostPromises))
	}
	v.hostPromises = append(v.hostPromises, weak.Make(promise))
}

// noteHandlers lets the memory limit find the handlers of a call of then, which goja keeps only in Go closures. beginReaction
// takes them.
func (v *vm) noteHandlers(then goja.FunctionCall) {
	if v.memory != nil {
		v.thenHandlers = []goja.Value{then.Argument(0), then.Argument(1)}
	}
}

// isSettled reports whether a promise has settled, or has been collected.
func isSettled(pointer weak.Pointer[goja.Promise]) bool {
	promise := pointer.Value()
	return promise == nil || promise.State() != goja.PromiseStatePending
}

// unjoinedLength returns the length of a string that goja has yet to join from its two halves, and 0 for anything else.
func unjoinedLength(value reflect.Value) int64 {
	if value.Type().Name() != "concatString" || value.FieldByName("right").IsNil() {
		return 0
	}
	return value.FieldByName("length").Int()
}

// reserve stops the script, if the VM has a memory limit that leaves no room for so many bytes.
func (v *vm) reserve(bytes int64) {
	if v.memory != nil && (v.outOfMemory || !v.memory.Reserve(bytes)) {
		v.outOfMemory = true
		v.runtime.Interrupt(script.ErrMemory)
	}
}

// reserveArgument is reserve for our own JavaScript, which goja then interrupts at its next instruction.
func (v *vm) reserveArgument(call goja.FunctionCall) goja.Value {
	v.reserve(call.Argument(0).ToInteger())
	return goja.Undefined()
}

// checkJoined returns its argument, and stops the script if that is a string that is longer than the limit. goja joins strings
// only when the result is read. So a loop can double one to any length with no memory, and then ask for it all at once.
func (v *vm) checkJoined(call goja.FunctionCall) goja.Value {
	if text, ok := call.Argument(0).(goja.String); ok && int64(text.Length()) > v.config.MaxMemory {
		v.reserve(int64(text.Length()))
	}
	return call.Argument(0)
}

// checkJoins passes the result of every +, += and template that could double a string through checkJoined.
func checkJoins(tree *ast.Program) {
	for node := range descendants(tree) {
		call, isCall := node.(*ast.CallExpression)
		if !isCall || identifierName(call.Callee) != joinedName {
			replaceExpressions(node, withJoinChecked)
		}
	}
}

func withJoinChecked(expression ast.Expression) ast.Expression {
	switch e := expression.(type) {
	case *ast.BinaryExpression:
		if e.Operator == token.PLUS && !isLiteral(e.Left) && !isLiteral(e.Right) {
			return callOf(joinedName, e.Right.Idx0(), e)
		}
	case *ast.AssignExpression:
		if e.Operator == token.PLUS && !isLiteral(e.Right) {
			return callOf(joinedName, e.Idx0(), e)
		}
	case *ast.TemplateLiteral:
		if e.Tag == nil && len(e.Expressions) > 1 {
			return callOf(joinedName, e.Idx0(), e)
		}
	}
	return expression
}

func isLiteral(expression ast.Expression) bool {
	switch expression.(type) {
	case *ast.NumberLiteral, *ast.StringLiteral:
		return true
	}
	return false
}
