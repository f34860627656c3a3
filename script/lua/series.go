package lua

import (
	"slices"

	"github.com/jengine-go/jengine/internal/vmkit"
	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

func (v *vm) NewPack() func([]script.Func) {
	var copies []function
	return func(fns []script.Func) {
		clear(copies)
		copies = slices.Grow(copies[:0], len(fns))
		for i, fn := range fns {
			if own, ok := fn.(*function); ok && own.vm == v {
				copies = append(copies, *own)
				fns[i] = &copies[len(copies)-1]
			}
		}
	}
}

// InvokeEach is call for many functions, under one protection. Each still has the whole time limit.
func (f *function) InvokeEach(fns []script.Func, args []script.Value) (done int, err error) {
	v := f.vm
	if v.nesting > 0 || len(args) > 1 {
		return 1, v.call(f, args, nil)
	}
	var own [vmkit.SeriesLength]*function
	count := 0
	for _, fn := range fns[:min(len(fns), len(own))] {
		next, ok := fn.(*function)
		if !ok || next.vm != v {
			break
		}
		if upvalues := next.fn.Upvalues; len(upvalues) > 0 {
			v.readAhead = upvalues[0].IsClosed()
		}
		own[count] = next
		count++
	}
	var arg glua.LValue
	if len(args) == 1 {
		arg = v.toLua(&args[0])
	}
	t, outer := v.acquire(), v.running
	t.caller = nil
	thrown := t.protected(func() {
		for _, next := range own[:count] {
			if done++; next.open != v.closings && next.closed() {
				continue
			}
			t.l.Push(next.fn)
			t.l.Push(next.first)
			if arg != nil {
				t.l.Push(arg)
			}
			v.running, v.meter, v.timeouts = next.owner, meter{countdown: checkEvery}, 0
			t.l.Call(1+len(args), 0)
		}
	})
	if thrown != nil {
		err = v.describe(t, thrown)
	}
	v.running, v.meter = outer, meter{}
	return done, err
}
