package js

import (
	"slices"
	"weak"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/vmkit"
)

// pendingPromise is what a refusal calls a promise that has not settled, or the code that waits for one.
const pendingPromise = "a pending promise"

// reaction is one await or promise handler. A snapshot must refuse those that have yet to run, and could not find them all:
// often only Go holds the function that will settle the promise. So the VM lists them. The list is weak, because one that has
// been collected can never run: a stop has dropped its job, or nothing is left that could settle its promise.
type reaction struct {
	owner  *instance
	under  *contextCall // in which it was made, or nil
	place  vmkit.Place
	hasRun bool

	handlers []goja.Value // only under a memory limit
}

// isPending reports whether the reaction may still run a script's code. r may be nil.
func (r *reaction) isPending() bool {
	return r != nil && !r.hasRun && (r.under == nil || !r.under.stopped)
}

// noteAwait is the function through which noteAwaits passes the value of each await.
func (v *vm) noteAwait(call goja.FunctionCall) goja.Value {
	awaited := v.guardAwait(call.Argument(0))
	v.awaitPlace = v.callerPlace()
	return awaited
}

// openThen makes Promise.prototype.then fill in the handlers that a script leaves out, with ones that only pass the
// result on. goja does not report running a reaction that has no handler, so a catch with nothing to catch would stay
// pending for ever.
func (v *vm) openThen() error {
	prototype := propertyOf(v.runtime.Get("Promise"), "prototype").ToObject(v.runtime)
	then := builtinOf(prototype.Get("then"))
	passValue := v.runtime.ToValue(func(call goja.FunctionCall) goja.Value { return call.Argument(0) })
	passFailure := v.runtime.ToValue(func(call goja.FunctionCall) goja.Value { panic(call.Argument(0)) })
	v.promiseThen = func(call goja.FunctionCall) goja.Value {
		onValue := v.guardHandler(functionOr(call.Argument(0), passValue))
		onFailure := v.guardHandler(functionOr(call.Argument(1), passFailure))
		v.noteHandlers(call)
		return then.on(call.This, onValue, onFailure)
	}
	return v.replaceFunc(prototype, "then", v.promiseThen)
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
	r := &reaction{owner: v.running, under: v.contextCall, place: v.awaitPlace, handlers: v.thenHandlers}
	v.awaitPlace, v.thenHandlers = vmkit.Place{}, nil
	if r.place.Line == 0 {
		r.place = v.callerPlace()
	}
	if r.place.Line == 0 { // goja is passing one promise's result on to another, for a reaction that is listed itself
		return r
	}
	if v.contextCall != nil {
		v.contextCall.lastAwait = r.place
	}
	if len(v.reactions) == cap(v.reactions) {
		v.reactions = slices.DeleteFunc(v.reactions, func(p weak.Pointer[reaction]) bool { return !p.Value().isPending() })
		v.reactions = slices.Grow(v.reactions, len(v.reactions))
	}
	v.reactions = append(v.reactions, weak.Make(r))
	return r
}

// refuseReactions returns the error for the oldest pending reaction that belongs to an open instance or to none.
func (v *vm) refuseReactions() error {
	for _, pointer := range v.reactions {
		if r := pointer.Value(); r.isPending() && !v.isClosed(r.owner) {
			return vmkit.CannotSnapshot(r.place, pendingPromise)
		}
	}
	return nil
}
