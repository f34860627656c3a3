package lua

import (
	"fmt"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// callAsync starts an async function. Under a context the script blocks in place until the result comes, unless it is a
// function of coroutine.all, which makes way for the others. Where nobody awaits, it parks its coroutine as wait does.
func (v *vm) callAsync(l *glua.LState, f *script.GoFunc, args []script.Value) int {
	defer clear(args) // they are shared, and would keep their values alive
	t := threadOf(l)
	ready, parks := v.howToWait(l, f.String())
	owner := v.running
	stack := v.asyncStack(t, f)
	var ending glua.LGFunction
	cancel, err := v.calls.Start(t.place(), f, args, owner.closedFlag(), func(result script.Value, err error) {
		v.sampleStack(stack)
		ending = v.asyncEnding(f, result, err)
		switch {
		case ready != nil:
			ready.add(t, ending)
		case parks:
			v.wake(t, owner, ending)
		}
	})
	if err != nil {
		v.raise(l, err)
	}
	if parks {
		if m := memberOf(l); m != nil {
			m.cancel = cancel
		}
		return t.park()
	}
	defer cancel()
	v.block(l, func() bool { return ending != nil })
	return ending(l)
}

// asyncEnding makes the ending that gives a script the outcome of an async function.
func (v *vm) asyncEnding(f *script.GoFunc, result script.Value, err error) glua.LGFunction {
	return func(l *glua.LState) int {
		if err != nil {
			v.raise(l, err)
		}
		if f.Result == nil {
			return 0
		}
		return push(l, v.toLua(&result))
	}
}

// howToWait says whether the function that l is running, which is called name, waits by parking or by blocking. If it parks
// under a context, ready is the queue to join when the wait is over. It raises an error if the function can do neither.
func (v *vm) howToWait(l *glua.LState, name string) (ready *readyQueue, parks bool) {
	t := threadOf(l)
	if v.calls.CanAwait() {
		if m := memberOf(l); m != nil && m.group.ready != nil && t.canPark() {
			return m.group.ready, true
		}
		return nil, false
	}
	if enclosingCoroutine(l) == nil {
		hint := startCoroutineHint
		if v.config.AsyncRunner == nil { // with a runner, as in an engine, no call from Go waits
			hint += ", or have Go use CallContext or LoadContext, which wait"
		}
		v.raise(l, fmt.Errorf("%s has to wait, so here it works only in a coroutine: %s", name, hint))
	}
	if !t.canPark() {
		v.raise(l, fmt.Errorf("%s has to wait, which here it cannot do in a metamethod, an iterator or a library function's callback", name))
	}
	return nil, true
}

// block hears the results of async calls until done reports true. If that cannot be, it stops the script.
func (v *vm) block(l *glua.LState, done func() bool) {
	if err := v.calls.Await(v.deadline(), done); err != nil {
		v.stop(l, err)
	}
	v.checkTimeAndContext(l)
}
