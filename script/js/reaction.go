package js

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/vmkit"
)

// pendingPromise is what a refusal calls a promise that has not settled, or the code that waits for one.
const pendingPromise = "a pending promise"

// reactions counts, by their places, the awaits and promise handlers that have yet to run. A snapshot must refuse them,
// and could not find them all: often only Go holds the function that will settle the promise.
type reactions map[vmkit.Place]int

// reaction is one await or promise handler.
type reaction struct {
	owner     *instance
	place     vmkit.Place
	countedIn reactions // nil if it is not counted
}

// noteAwait is the function through which noteAwaits passes the value of each await.
func (v *vm) noteAwait(call goja.FunctionCall) goja.Value {
	v.awaitPlace = v.callerPlace()
	return call.Argument(0)
}

// openThen makes Promise.prototype.then fill in the handlers that a script leaves out, with ones that only pass the
// result on. goja does not report running a reaction that has no handler, so a catch with nothing to catch would stay
// counted for ever.
func (v *vm) openThen() error {
	prototype := propertyOf(v.runtime.Get("Promise"), "prototype").ToObject(v.runtime)
	then := builtinOf(prototype.Get("then"))
	passValue := v.runtime.ToValue(func(call goja.FunctionCall) goja.Value { return call.Argument(0) })
	passFailure := v.runtime.ToValue(func(call goja.FunctionCall) goja.Value { panic(call.Argument(0)) })
	return v.replaceFunc(prototype, "then", func(call goja.FunctionCall) goja.Value {
		return then.on(call.This, functionOr(call.Argument(0), passValue), functionOr(call.Argument(1), passFailure))
	})
}

// functionOr returns value if it is a function, and otherwise fallback.
func functionOr(value, fallback goja.Value) goja.Value {
	if _, ok := goja.AssertFunction(value); ok {
		return value
	}
	return fallback
}

// beginReaction is called when a script awaits a promise or gives it a handler.
func (v *vm) beginReaction() *reaction {
	r := &reaction{owner: v.running, place: v.awaitPlace}
	v.awaitPlace = vmkit.Place{}
	if r.place.Line == 0 {
		r.place = v.callerPlace()
	}
	if r.place.Line == 0 { // goja is passing one promise's result on to another, for a reaction that is counted itself
		return r
	}
	counts := &v.reactions
	if r.owner != nil {
		counts = &r.owner.reactions
	}
	if *counts == nil {
		*counts = reactions{}
	}
	r.countedIn = *counts
	r.countedIn[r.place]++
	return r
}

// end is called when the reaction runs.
func (r *reaction) end() {
	if r.countedIn[r.place] > 1 {
		r.countedIn[r.place]--
	} else {
		delete(r.countedIn, r.place)
	}
}

// refuseReactions returns the error for the first pending reaction that belongs to an open instance or to none.
func (v *vm) refuseReactions() error {
	for _, in := range v.openInstances() {
		if len(in.reactions) > 0 {
			return in.reactions.refuse()
		}
	}
	if len(v.reactions) > 0 {
		return v.reactions.refuse()
	}
	return nil
}

func (counts reactions) refuse() error {
	first := slices.MinFunc(slices.Collect(maps.Keys(counts)), func(a, b vmkit.Place) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return vmkit.CannotSnapshot(first, pendingPromise)
}
