package lua

import (
	"reflect"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// Parking needs a few facts of gopher-lua's private record of a call in progress. They are only read.
var (
	currentFrameField, _ = reflect.TypeFor[glua.LState]().FieldByName("currentFrame")
	parentField, _       = currentFrameField.Type.Elem().FieldByName("Parent")
	functionField, _     = currentFrameField.Type.Elem().FieldByName("Fn")
	counterField, _      = currentFrameField.Type.Elem().FieldByName("Pc")
	depthField, _        = currentFrameField.Type.Elem().FieldByName("Idx")
	tailCallsField, _    = currentFrameField.Type.Elem().FieldByName("TailCall")
	resultCountField, _  = currentFrameField.Type.Elem().FieldByName("NRet")
)

// callFrame is gopher-lua's record of a call in progress, or of none.
type callFrame struct{ record reflect.Value }

func currentFrame(l *glua.LState) callFrame {
	return callFrame{reflect.ValueOf(l).Elem().FieldByIndex(currentFrameField.Index).Elem()}
}

func (f callFrame) exists() bool { return f.record.IsValid() }

func (f callFrame) parent() callFrame {
	return callFrame{f.record.FieldByIndex(parentField.Index).Elem()}
}

// code returns the call's function, and the index of its next instruction.
func (f callFrame) code() (fn *glua.LFunction, next int) {
	fn = (*glua.LFunction)(f.record.FieldByIndex(functionField.Index).UnsafePointer())
	return fn, int(f.record.FieldByIndex(counterField.Index).Int())
}

// operation returns that of the instruction which the call has reached. ok is false for a call of a Go function.
func (f callFrame) operation() (operation int, ok bool) {
	fn, next := f.code()
	if fn.IsG {
		return 0, false
	}
	return instruction(fn.Proto.Code[next-1]).operation(), true
}

// hasCalls reports whether any call is in progress on the thread.
func (t *thread) hasCalls() bool { return currentFrame(t.l).exists() }

// canYield reports whether the Go function that the thread is running was reached by plain calls alone. gopher-lua cannot
// yield from a metamethod, an iterator or a library function's callback, because it runs those on Go's stack.
func (t *thread) canYield() bool {
	for frame := currentFrame(t.l).parent(); frame.exists(); frame = frame.parent() {
		operation, ok := frame.operation()
		if !ok || operation != glua.OP_CALL && operation != glua.OP_TAILCALL {
			return false
		}
	}
	return true
}

// callSite is what gopher-lua forgets about a call of a Go function when that yields.
type callSite struct {
	resultCount int         // how many the caller takes, or glua.MultRet for all
	tailCallAt  vmkit.Place // if it is a tail call, whose caller is forgotten too
}

// currentSite describes the call of the Go function that the thread is running.
func (t *thread) currentSite() callSite {
	frame := currentFrame(t.l)
	site := callSite{resultCount: int(frame.record.FieldByIndex(resultCountField.Index).Int())}
	if caller := frame.parent(); caller.exists() {
		if operation, _ := caller.operation(); operation == glua.OP_TAILCALL {
			site.tailCallAt = t.place()
		}
	}
	return site
}
