package lua

import (
	"errors"
	"math"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// sleep is the Go half of wait(seconds?). It suspends the running coroutine until Advance has counted the seconds off.
func (v *vm) sleep(l *glua.LState) int {
	seconds, isNumber := l.Get(1).(glua.LNumber)
	wrongType := !isNumber && l.Get(1) != glua.LNil
	if wrongType || seconds < 0 || math.IsNaN(float64(seconds)) {
		v.raise(l, vmkit.ErrBadWait)
	}
	t := threadOf(l)
	if !t.isCoroutine {
		v.raise(l, errors.New("wait works only in a coroutine, outside pcall: start one with coroutine.wrap(function() ... end)()"))
	}
	owner := v.running
	var ownerClosed *bool // the wait is dropped once this is true
	if owner != nil {
		ownerClosed = &owner.closed
	}
	t.waiting = true
	v.waits.AddAt(t.place(), float64(seconds), ownerClosed, func(waited float64) { v.wake(t, owner, waited) })
	l.SetTop(0) // so that it yields no values
	return v.suspend(l)
}

// wake resumes a coroutine whose wait is over, and makes wait return the seconds waited. No script is there to catch an
// error, so one goes to the error handler.
func (v *vm) wake(t *thread, owner *instance, waited float64) {
	t.waiting = false
	resume := v.root.NewFunction(func(l *glua.LState) int {
		push(l, t.l, glua.LNumber(waited))
		return v.resumeOrRaise(l, t)
	})
	if err := v.run(resume, owner); err != nil && !v.closed {
		v.config.ErrorHandler(owner.asInterface(), err)
	}
}
