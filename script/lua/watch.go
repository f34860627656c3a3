package lua

import (
	"unsafe"

	glua "github.com/yuin/gopher-lua"
)

// maxRedirections is how many __newindex tables gopher-lua follows before it gives up.
const maxRedirections = 100

// watchedThread is the context of a thread in a VM that has frozen libraries or a memory limit. It looks at each assignment
// to a table before gopher-lua makes it. So the libraries stay plain tables, the code and its count of steps stay as they are,
// and other VMs pay nothing.
type watchedThread struct{ *thread }

// Done is called by gopher-lua before each instruction.
func (w watchedThread) Done() <-chan struct{} {
	w.thread.Done()
	fn, next := runningCode(w.l)
	switch code := instruction(fn.Proto.Code[next-1]); code.operation() {
	case glua.OP_SETGLOBAL:
		w.vm.checkAssignment(w.l, fn.Env, fn.Proto.Constants[code.bx()])
	case glua.OP_SETTABLE, glua.OP_SETTABLEKS:
		w.vm.checkAssignment(w.l, w.l.Get(code.a()+1), operand(w.l, fn, code.b()))
	}
	return nil
}

// runningCode returns the function that a thread is in, and the index of its next instruction. It does what currentFrame
// does, without the cost of reflection.
func runningCode(l *glua.LState) (fn *glua.LFunction, next int) {
	frame := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(l), currentFrameField.Offset))
	return *(**glua.LFunction)(unsafe.Add(frame, functionField.Offset)), *(*int)(unsafe.Add(frame, counterField.Offset))
}

// operand returns the value of an operand that is either a constant or a register.
func operand(l *glua.LState, fn *glua.LFunction, index int) glua.LValue {
	if index&constantFlag != 0 {
		return fn.Proto.Constants[index&^constantFlag]
	}
	return l.Get(index + 1)
}

// checkAssignment checks "target[key] = value", in the table that __newindex leads it to. The way there may pass through a
// userdata from newproxy. A __newindex function is code like any other, and is checked as it runs.
func (v *vm) checkAssignment(l *glua.LState, target, key glua.LValue) {
	for range maxRedirections {
		table, isTable := target.(*glua.LTable)
		if isTable {
			v.refuseFrozen(l, table, key)
		}
		redirect := l.GetMetaField(target, "__newindex")
		if isTable && (redirect == glua.LNil || table.RawGet(key) != glua.LNil) {
			v.reservePosition(l, table, key)
			return
		}
		if redirect == glua.LNil || redirect.Type() == glua.LTFunction {
			return
		}
		target = redirect
	}
}

// openWatches sets up the frozen libraries and the memory limit, if the Config asks for them. It runs last.
func (v *vm) openWatches() error {
	if v.config.FrozenLibraries {
		v.freezeLibraries()
	}
	if v.config.MaxMemory > 0 {
		return v.limitMemory()
	}
	return nil
}

// before has one of the library's Go functions call check first.
func before(function glua.LValue, check func(*glua.LState)) {
	fn, _ := function.(*glua.LFunction)
	original := fn.GFunction
	fn.GFunction = func(l *glua.LState) int {
		check(l)
		return original(l)
	}
}

// libraryFunction returns a member of one of the libraries, before any script has run.
func (v *vm) libraryFunction(library, name string) glua.LValue {
	return v.root.GetField(v.root.GetGlobal(library), name)
}

// beginWatching is called as a call from Go begins, in a VM that has a memory limit or a profiler.
func (v *vm) beginWatching() {
	if v.nesting > 1 {
		v.sample(nil) // the time so far is that of the Go function that makes this call
	} else {
		v.sampler.Begin()
	}
	if v.memory != nil {
		v.memory.Resume()
	}
	if v.sampler.Active() || v.memory != nil && v.memory.IsDue() {
		v.meter.checkAfter(0)
	}
}

// endWatching is called as an outermost call ends, in such a VM.
func (v *vm) endWatching() {
	if v.sampler.Active() {
		v.sampler.End()
		v.unsampled.Store(0)
	}
	if v.memory != nil {
		v.memory.Pause()
	}
}
