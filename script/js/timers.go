package js

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/vmkit"
)

const (
	millisecondsPerSecond = 1000
	// timerTolerance is how early, in seconds, a timer may fire, so that sixty frames of 1/60 s make a second.
	timerTolerance = 1e-9
)

// timers holds what setTimeout and its family have been given. Its clock moves only in Advance. Unlike a wait, a timer
// is no suspended script but a function and some values, so a snapshot can hold it.
type timers struct {
	now     float64 // in seconds
	lastID  int64
	pending map[int64]timer // by id
}

type timer struct {
	id         int64
	due, delay float64 // in seconds
	repeats    bool
	callback   goja.Value
	args       []goja.Value
	owner      *instance // nil if it belongs to no instance
	place      vmkit.Place
}

func (t timers) clone() timers {
	t.pending = maps.Clone(t.pending)
	return t
}

// dropAfter forgets the timers that were set after the one with that id.
func (t *timers) dropAfter(id int64) {
	for later := id + 1; later <= t.lastID; later++ {
		delete(t.pending, later)
	}
}

func (v *vm) openTimers() error {
	v.timers.pending = map[int64]timer{}
	global := v.runtime.GlobalObject()
	return errors.Join(
		v.defineFunc(global, "setTimeout", func(call goja.FunctionCall) goja.Value {
			return v.setTimer("setTimeout", call, timer{delay: delayOf(call), args: argumentsFrom(call, 2)})
		}),
		v.defineFunc(global, "setInterval", func(call goja.FunctionCall) goja.Value {
			return v.setTimer("setInterval", call, timer{delay: delayOf(call), args: argumentsFrom(call, 2), repeats: true})
		}),
		v.defineFunc(global, "setImmediate", func(call goja.FunctionCall) goja.Value {
			return v.setTimer("setImmediate", call, timer{args: argumentsFrom(call, 1)})
		}),
		v.defineFunc(global, "clearTimeout", v.clearTimer),
		v.defineFunc(global, "clearInterval", v.clearTimer),
		v.defineFunc(global, "clearImmediate", v.clearTimer),
	)
}

// delayOf reads a timer's delay, and gives it in seconds. As on the web, what is no positive number counts as 0.
func delayOf(call goja.FunctionCall) float64 {
	if milliseconds := call.Argument(1).ToFloat(); milliseconds > 0 {
		return milliseconds / millisecondsPerSecond
	}
	return 0
}

// argumentsFrom returns a copy of a call's arguments from the one at first. goja reuses their memory.
func argumentsFrom(call goja.FunctionCall, first int) []goja.Value {
	return slices.Clone(call.Arguments[min(first, len(call.Arguments)):])
}

// setTimer completes a timer with the call's first argument, starts it, and returns its id.
func (v *vm) setTimer(name string, call goja.FunctionCall, t timer) goja.Value {
	v.requireTimers(name)
	t.callback = call.Argument(0)
	if _, ok := goja.AssertFunction(t.callback); !ok {
		panic(v.runtime.NewTypeError("%s: the first argument must be a function", name))
	}
	v.timers.lastID++
	t.id = v.timers.lastID
	t.due = v.timers.now + t.delay
	t.owner = v.running
	t.place = v.callerPlace()
	v.timers.pending[t.id] = t
	return v.runtime.ToValue(t.id)
}

func (v *vm) clearTimer(call goja.FunctionCall) goja.Value {
	delete(v.timers.pending, call.Argument(0).ToInteger())
	return goja.Undefined()
}

// advanceTimers moves the clock on, and returns the timers that are due: earliest first, and else in the order set.
func (v *vm) advanceTimers(seconds float64) []timer {
	if seconds > 0 {
		v.timers.now += seconds
	}
	var due []timer
	for id, t := range v.timers.pending {
		if v.isClosed(t.owner) {
			delete(v.timers.pending, id)
		} else if t.due <= v.timers.now+timerTolerance {
			due = append(due, t)
		}
	}
	slices.SortFunc(due, func(a, b timer) int { return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.id, b.id)) })
	return due
}

// fireTimer calls a timer's function, unless code that ran before it has cleared it or closed its instance.
func (v *vm) fireTimer(t timer) {
	if _, isPending := v.timers.pending[t.id]; !isPending || v.isClosed(t.owner) {
		return
	}
	if t.repeats {
		t.due = max(t.due+t.delay, v.timers.now) // it keeps its beat, but does not make up for the beats that it has missed
		v.timers.pending[t.id] = t
	} else {
		delete(v.timers.pending, t.id)
	}
	callback, _ := goja.AssertFunction(t.callback)
	err := v.run(t.owner, func() error {
		_, err := callback(goja.Undefined(), t.args...)
		return err
	})
	if err != nil && !v.closed {
		delete(v.timers.pending, t.id) // or an interval would fail in every frame
		v.config.ErrorHandler(t.owner.asInterface(), err)
	}
}

// addTimers adds to a snapshot the functions and arguments of the timers that can still fire.
func (c *capture) addTimers() {
	pending := c.vm.timers.pending
	for _, id := range slices.Sorted(maps.Keys(pending)) {
		t := pending[id]
		if c.vm.isClosed(t.owner) {
			continue
		}
		from := &trail{known: origin{name: "a timer", place: t.place}}
		c.add(t.callback, from)
		for _, arg := range t.args {
			c.add(arg, from)
		}
	}
}
