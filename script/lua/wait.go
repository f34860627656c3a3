package lua

import (
	"errors"
	"math"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// sleep is the Go half of wait(seconds?). It suspends the running coroutine until Advance has counted the seconds off.
func (v *vm) sleep(l *glua.LState) int {
	if v.config.NoTimers {
		v.raise(l, vmkit.NoTimers("wait"))
	}
	seconds, isNumber := l.Get(1).(glua.LNumber)
	wrongType := !isNumber && l.Get(1) != glua.LNil
	if wrongType || seconds < 0 || math.IsNaN(float64(seconds)) {
		v.raise(l, vmkit.ErrBadWait)
	}
	t := threadOf(l)
	if enclosingCoroutine(l) == nil {
		v.raise(l, errors.New("wait works only in a coroutine: "+startCoroutineHint))
	}
	if !t.canPark() {
		v.raise(l, errYield)
	}
	owner := v.running
	number := v.waits.Next()
	v.waits.Add(t.place(), float64(seconds), owner.closedFlag(), func(waited float64) {
		v.wake(t, owner, func(l *glua.LState) int { return push(l, glua.LNumber(waited)) })
	})
	if m := memberOf(l); m != nil {
		m.cancel = func() { v.waits.Drop(number, number+1) }
	}
	return t.park()
}
