package lua

import (
	"slices"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// packed is a copy of a bound function and of its closure, which shares the closure's upvalues.
// Copies lie side by side, in the order that they are called.
type packed struct {
	function
	closure glua.LFunction
	run     []packed // this one, and those that follow it with no other VM's between
}

func (v *vm) NewPack() func([]script.Func) {
	var copies []packed
	var upvalues []*glua.Upvalue
	return func(fns []script.Func) {
		clear(copies)
		clear(upvalues)
		copies, upvalues = slices.Grow(copies[:0], len(fns))[:len(fns)], upvalues[:0]
		end := len(fns)
		for i, fn := range slices.Backward(fns) {
			own, ok := fn.(*function)
			if !ok || own.vm != v || own.first == nil {
				end = i
				continue
			}
			copies[i] = packed{*own, *own.fn, copies[i:end]}
			upvalues = append(upvalues, own.fn.Upvalues...)
			fns[i], copies[i].closure.Upvalues = &copies[i], upvalues[len(upvalues)-len(own.fn.Upvalues):]
		}
	}
}

// InvokeEach is call for many functions, under one protection. Each still has the whole time limit.
func (f *packed) InvokeEach(fns []script.Func, args []script.Value) (done int, err error) {
	v := f.vm
	if v.nesting > 0 || len(args) > 1 {
		return 1, v.call(&f.function, args, nil)
	}
	run := f.run[:min(len(f.run), len(fns))]
	for i := range run {
		if upvalues := run[i].closure.Upvalues; len(upvalues) > 0 {
			v.readAhead = upvalues[0].IsClosed()
		}
	}
	var arg glua.LValue
	if len(args) == 1 {
		arg = v.toLua(&args[0])
	}
	t, outer := v.acquire(), v.running
	t.caller = nil
	thrown := t.protected(func() {
		l, arg, count := t.l, arg, 1+len(args)
		for i := range run {
			next := &run[i]
			if done = i + 1; next.open != v.closings && next.closed() {
				continue
			}
			closure := &next.closure
			if v.pins.doorNamed { // setfenv would change only one of the two
				closure = next.fn
			}
			l.Push(closure)
			l.Push(next.first)
			if arg != nil {
				l.Push(arg)
			}
			v.running, v.meter, v.timeouts = next.owner, meter{countdown: checkEvery}, 0
			l.Call(count, 0)
		}
	})
	if thrown != nil {
		err = v.describe(t, thrown)
	}
	v.running, v.meter = outer, meter{}
	return done, err
}
