package lua

import (
	"context"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// A fixed stack of calls is allocated whole, at 80 bytes a call. A growing one is a little slower. So the outermost threads,
// which run most code, have fixed stacks. Coroutines, of which thousands may wait at once, and the pcalls in them have
// growing ones.
const (
	fixedThreads     = 2        // levels of nesting whose thread has a fixed stack
	deepThreads      = 8        // levels of nesting whose stack of values grows in long steps
	rootCallDepth    = 16       // the root runs only the prelude and a few library functions
	firstStackValues = 32       // that a shallow thread's stack starts with
	shallowStackStep = 128      // values that it grows by, and that a deep one starts with; each growth copies it
	deepStackStep    = 1 << 10  // values that a deep thread's stack grows by
	fixedStackStep   = 16 << 10 // the same, if its stack of calls is fixed
	maxStackValues   = 1 << 20  // on any one thread
)

// growingStackOverflow is what gopher-lua panics with when a growing stack of calls is full.
const growingStackOverflow = "lua callstack overflow"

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

	handling *thread // the thread that failed, while this one runs its xpcall's handler

	isCoroutine bool
	yielded     bool // it has asked to yield since it was last resumed

	// For a thread that waits; see park.go.
	parked    bool
	hasParked bool        // and is listed for the memory limit
	site      callSite    // of the call that it is parked in
	pcallOn   *thread     // the thread whose pcall this one runs; nil if it runs none, or may not park
	handler   glua.LValue // if that is an xpcall; otherwise nil
	member    *member     // if it is a coroutine that coroutine.all has made

	// What a snapshot needs to refuse a coroutine.
	serial           uint64 // lower for an older one
	madeAt           vmkit.Place
	snapshotAttempts uint // see captureObjects
}

// newThread makes a thread that will run body when it is first resumed.
//
// gopher-lua makes it as for coroutine.wrap. An error in such a thread reaches whoever resumed it as a panic, with the
// failed calls still in place. The other kind wipes them first.
func (v *vm) newThread(body glua.LValue, options glua.Options) *thread {
	// A new thread copies its parent's options, and there is no other way to give it any.
	rootOptions := v.root.Options
	v.root.Options = options
	v.root.Push(body)
	v.gopherWrap(v.root)
	l, _ := v.root.ToFunction(-1).Upvalues[0].Value().(*glua.LState)
	v.root.SetTop(0)
	v.root.Options = rootOptions

	t := &thread{Context: context.Background(), vm: v, l: l}
	if v.config.FrozenLibraries || v.config.MaxMemory > 0 {
		l.SetContext(watchedThread{t})
	} else {
		l.SetContext(t)
	}
	return t
}

// shallowOptions returns the options for a thread that starts small.
func (v *vm) shallowOptions() glua.Options {
	options := v.root.Options
	options.CallStackSize = v.config.MaxDepth
	options.MinimizeStackMemory = true
	options.RegistrySize = firstStackValues
	return options
}

func threadOf(l *glua.LState) *thread {
	if t, ok := l.Context().(*thread); ok {
		return t
	}
	watched, _ := l.Context().(watchedThread)
	return watched.thread
}

// acquireThread returns the thread for one more protected call, which tryCall must then make. The caller has checked
// that the nesting is below its limit.
func (v *vm) acquireThread() *thread {
	if v.nesting >= len(v.pool) || v.pool[v.nesting] == nil {
		v.addPoolThread()
	}
	t := v.pool[v.nesting]
	t.caller, t.pcallOn = nil, nil
	v.nesting++
	return t
}

// addPoolThread makes the pool's thread for the present level of nesting.
func (v *vm) addPoolThread() {
	options := v.shallowOptions()
	if v.nesting < deepThreads {
		options.RegistrySize = shallowStackStep
		options.RegistryGrowStep = deepStackStep
	}
	if v.nesting < fixedThreads {
		options.MinimizeStackMemory = false
		options.RegistryGrowStep = fixedStackStep
	}
	// Running a body that does nothing leaves the thread empty.
	t := v.newThread(v.root.NewFunction(identity), options)
	v.root.Push(t.l)
	v.gopherResume(v.root)
	v.root.SetTop(0)
	t.l.Parent = nil
	t.l.Panic = throw
	for len(v.pool) <= v.nesting {
		v.pool = append(v.pool, nil)
	}
	v.pool[v.nesting] = t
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
			thrown = t.caught(recover())
		}
	}()
	t.l.Call(argCount, resultCount)
	returned = true
	return nil
}

// caught returns the Lua value for a panic that has ended the thread.
func (t *thread) caught(recovered any) (thrown glua.LValue) {
	thrown = thrownValue(recovered)
	if recovered != growingStackOverflow && thrown != glua.LString(growingStackOverflow) {
		return t.explain(thrown)
	}
	// Raising it anew closes the upvalues and names the line, as the overflow of a fixed stack does.
	defer func() { thrown = thrownValue(recover()) }()
	t.l.RaiseError(vmkit.StackOverflowMessage)
	return nil
}
