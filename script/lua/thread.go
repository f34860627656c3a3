package lua

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

const (
	maxStack     = 1 << 20 // values on one thread's stack
	deepThreads  = 8       // a stack is allocated whole, so only the outermost protected calls get MaxDepth
	shallowDepth = 200     // calls, for the other protected calls and for coroutines
	checkEvery   = 400     // instructions between looks at the clock
)

// thread is a Lua stack: a coroutine, or the one that a protected call runs on. An error makes gopher-lua
// close every upvalue of its stack, so each protected call needs a stack to itself.
//
// It is also its LState's context, whose Done is the one hook that runs before each instruction.
type thread struct {
	context.Context
	vm     *vm
	l      *glua.LState
	caller *thread // while it runs; nil if Go called it

	coroutine, hooked bool
	yielded, waiting  bool
}

func (v *vm) adopt(l *glua.LState) *thread {
	t := &thread{Context: context.Background(), vm: v, l: l}
	l.SetContext(t)
	return t
}

func threadOf(l *glua.LState) *thread {
	t, _ := l.Context().(*thread)
	return t
}

// acquire returns the thread for one more protected call, which the caller has checked is allowed.
func (v *vm) acquire() *thread {
	if v.nesting >= len(v.pool) || v.pool[v.nesting] == nil {
		v.fillPool()
	}
	v.nesting++
	return v.pool[v.nesting-1]
}

func (v *vm) fillPool() {
	usual := v.root.Options
	if v.nesting < deepThreads {
		v.root.Options.CallStackSize, v.root.Options.RegistryGrowStep = v.config.MaxDepth, 16<<10
	}
	l, _ := v.root.NewThread()
	v.root.Options = usual
	l.Panic = throw
	for len(v.pool) <= v.nesting {
		v.pool = append(v.pool, nil)
	}
	v.pool[v.nesting] = v.adopt(l)
}

// throw is gopher-lua's own way to raise an error, without the trace that it would write.
func throw(l *glua.LState) { panic(&glua.ApiError{Object: l.Get(-1)}) }

// try calls the function on t's stack and releases t. If the call fails, t keeps its calls for a trace
// and leaves the pool; otherwise the results are on its stack.
func (t *thread) try(args, results int) (thrown glua.LValue) {
	v, returned := t.vm, false
	defer func(level int) {
		if v.nesting = level; !returned {
			v.pool[level], thrown = nil, thrownValue(recover())
		}
	}(v.nesting - 1)
	t.l.Call(args, results)
	returned = true
	return nil
}

// meter measures one call from Go.
type meter struct {
	countdown int
	last      time.Duration // since epoch; 0 until the first look at the clock
	spent     time.Duration
	stopped   bool
}

var epoch = time.Now()

var errYield = errors.New("attempt to yield across metamethod/C-call boundary")

// Done raises the error itself, and never returns a channel.
func (t *thread) Done() <-chan struct{} {
	v := t.vm
	if v.countdown--; v.countdown < 0 {
		t.check()
	}
	return nil
}

// charge counts the work of a library function as that many instructions.
func (v *vm) charge(l *glua.LState, work int) {
	if v.countdown -= work; v.countdown < 0 {
		threadOf(l).check()
	}
}

func (t *thread) check() {
	v, limit := t.vm, t.vm.config.Timeout
	if t.coroutine && !t.hooked {
		t.hookErrors()
	}
	switch {
	case t.yielded: // and yet it runs on
		v.raise(t.l, errYield)
	case v.stopped || v.timeouts > 1:
	case limit == 0:
		v.countdown = math.MaxInt32
		return
	default:
		now := max(time.Since(epoch), 1)
		if v.countdown = checkEvery; v.last != 0 {
			// One long gap is a slow command, a debugger or a machine asleep, not a loop.
			v.spent += min(now-v.last, limit/4)
			if now-v.last > limit/100 {
				v.countdown = 4
			}
		}
		if v.last = now; v.spent < limit {
			return
		}
		v.timeouts++
	}
	v.stopped, v.countdown = true, 0
	v.raise(t.l, script.ErrTimeout)
}
