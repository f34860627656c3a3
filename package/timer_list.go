package pack

import (
	"math"
	"slices"
)

// maxTimerCalls bounds how often one timer fires in a frame, so that a tiny interval cannot hang the game.
const maxTimerCalls = 100

// timerList holds the timers of one clock. Those that are due in a frame fire oldest first, whatever their deadlines.
//
// The deadlines lie side by side, apart from the listeners. Finding the timers that are due then reads one run of memory.
// Following a pointer to each timer would be several times slower as soon as they outgrew the processor's cache.
type timerList struct {
	listeners listenerList
	schedule  []scheduledTimer // oldest first; cancelled timers stay until dropCancelled
	earliest  float64          // no timer is due before this
}

type scheduledTimer struct {
	due, interval float64
	listener      *Listener
}

func (t scheduledTimer) cancelled() bool { return t.listener.cancelled() }

// isDue reports whether a deadline has come. One that is NaN never does.
func isDue(deadline, now float64) bool { return now+timeSlack >= deadline }

// after adds a timer that fires once.
func (list *timerList) after(by owner, now, seconds float64, fn func()) *Listener {
	var timer *Listener
	timer = list.every(by, now, seconds, func() {
		timer.Cancel()
		fn()
	})
	return timer
}

// every adds a timer that repeats.
func (list *timerList) every(by owner, now, seconds float64, fn func()) *Listener {
	timer := list.listeners.add(by, "timer", 0, fn)
	list.schedule = append(list.schedule, scheduledTimer{due: now + seconds, interval: seconds, listener: timer})
	list.noteDeadline(now + seconds)
	return timer
}

func (list *timerList) noteDeadline(due float64) {
	if due < list.earliest { // not min, which a NaN would spoil
		list.earliest = due
	}
}

// run fires the timers that are due. One that is added meanwhile waits for the next run.
func (list *timerList) run(now float64, reporter *reporter, loopDepth int) {
	if !isDue(list.earliest, now) {
		return
	}
	list.earliest = math.Inf(1)
	for i := range len(list.schedule) {
		if isDue(list.schedule[i].due, now) {
			list.fire(i, now, reporter, loopDepth)
		}
		list.noteDeadline(list.schedule[i].due)
	}
}

// fire calls a timer once for each of its intervals that has passed. A call may add timers, and so move the schedule in
// memory, which is why the timer goes by its index.
func (list *timerList) fire(i int, now float64, reporter *reporter, loopDepth int) {
	listener, interval := list.schedule[i].listener, list.schedule[i].interval
	defer reporter.recoverPanic(listener.label, listener.name, loopDepth)
	mostCalls := maxTimerCalls
	if interval <= 0 {
		mostCalls = 1
	}
	fn, _ := listener.fn.(func())
	for calls := 0; listener.Active() && isDue(list.schedule[i].due, now); calls++ {
		if calls == mostCalls { // the calls that are still owed are dropped
			list.schedule[i].due = now + interval
			return
		}
		list.schedule[i].due += interval
		fn()
	}
	if listener.cancelled() {
		list.schedule[i].due = math.Inf(1)
	}
}

// dropCancelled removes the cancelled timers once they are more than half, so that each costs constant time.
// It must not be called during a run.
func (list *timerList) dropCancelled() {
	active := len(list.listeners.items) - list.listeners.cancelled
	if len(list.schedule) > 2*active {
		list.schedule = slices.DeleteFunc(list.schedule, scheduledTimer.cancelled)
	}
}

// holds reports whether a listener is one of the list's active timers.
func (list *timerList) holds(l *Listener) bool { return l.list == &list.listeners }

func (list *timerList) deactivateAll() { list.listeners.deactivateAll() }

// shift moves every deadline by some seconds.
func (list *timerList) shift(seconds float64) {
	list.earliest += seconds
	for i := range list.schedule {
		list.schedule[i].due += seconds
	}
}

// deadlines returns when each timer is next due, oldest timer first.
func (list *timerList) deadlines() []float64 {
	var deadlines []float64
	for _, timer := range list.schedule {
		if !timer.cancelled() {
			deadlines = append(deadlines, timer.due)
		}
	}
	return deadlines
}
