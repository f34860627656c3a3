package lua

import (
	"context"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// gopher-lua allocates a thread's whole stack of calls at once. So only the threads of the outermost protected calls
// are deep, with room for the configured MaxDepth. The others, and coroutines, are shallow.
const (
	deepThreads      = 8        // levels of nesting that get a deep thread
	shallowCallDepth = 200      // calls
	shallowStackStep = 128      // values that a thread's stack starts with, and that a shallow one grows by
	deepStackStep    = 16 << 10 // values that a deep thread's stack grows by; each growth copies the stack
	maxStackValues   = 1 << 20  // on any one thread
)

// thread is a Lua stack: a coroutine, or the one that a protected call runs on. A protected call is one whose errors
// are caught: a call from Go, or a pcall. An error makes gopher-lua close every upvalue of its stack, so each protected
// call needs a stack to itself.
//
// A thread is also its LState's context, because the context's Done is the only hook that gopher-lua runs before each
// instruction. See limit.go.
type thread struct {
	context.Context
	vm     *vm
	l      *glua.LState
	caller *thread // the thread that called or resumed it, while it runs; nil if Go called it

	isCoroutine  bool
	hasErrorHook bool // see installErrorHook
	yielded      bool // it has asked to yield since it was last resumed
	waiting      bool // it is in wait, so only Advance may resume it

	// What a snapshot needs to refuse a coroutine.
	serial           uint64 // lower for an older one
	madeAt           vmkit.Place
	snapshotAttempts uint // see captureObjects
}

// attachThread makes the thread for a new LState, which threadOf then finds.
func (v *vm) attachThread(l *glua.LState) *thread {
	t := &thread{Context: context.Background(), vm: v, l: l}
	l.SetContext(t)
	return t
}

func threadOf(l *glua.LState) *thread {
	t, _ := l.Context().(*thread)
	return t
}

// acquireThread returns the thread for one more protected call, which tryCall must then make. The caller has checked
// that the nesting is below its limit.
func (v *vm) acquireThread() *thread {
	if v.nesting >= len(v.pool) || v.pool[v.nesting] == nil {
		v.addPoolThread()
	}
	v.nesting++
	return v.pool[v.nesting-1]
}

// addPoolThread makes the pool's thread for the present level of nesting.
func (v *vm) addPoolThread() {
	// A new thread copies its parent's options, and there is no other way to give it any.
	rootOptions := v.root.Options
	if v.nesting < deepThreads {
		v.root.Options.CallStackSize = v.config.MaxDepth
		v.root.Options.RegistryGrowStep = deepStackStep
	}
	l, _ := v.root.NewThread()
	v.root.Options = rootOptions
	l.Panic = throw
	for len(v.pool) <= v.nesting {
		v.pool = append(v.pool, nil)
	}
	v.pool[v.nesting] = v.attachThread(l)
}

// throw panics with the value on top of the stack, as gopher-lua does for an error, but without writing a trace.
func throw(l *glua.LState) { panic(&glua.ApiError{Object: l.Get(-1)}) }

// tryCall calls the function on t's stack, and releases t. If the call succeeds, the results are on t's stack and it
// returns nil. If it fails, t leaves the pool, and keeps its calls so that a trace can be read from them.
func (t *thread) tryCall(argCount, resultCount int) (thrown glua.LValue) {
	v := t.vm
	level := v.nesting - 1
	returned := false
	defer func() {
		v.nesting = level
		if !returned {
			v.pool[level] = nil
			thrown = thrownValue(recover())
		}
	}()
	t.l.Call(argCount, resultCount)
	returned = true
	return nil
}
