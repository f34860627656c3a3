package pack

import (
	"cmp"
	"slices"
	"time"
)

// Listener is a registered callback: on a hook, a phase or a timer.
type Listener struct {
	_        struct{} `keep:"handle"`
	fn       any      // a func(T), for the T of its list, or a timer's func()
	label    string   // its owner's, for reports
	name     string
	priority int
	number   int           // if it hears messages, how many such listeners had been added when it was
	list     *listenerList // nil once cancelled
	kept     any           `keep:"follow"` // what KeepWith was given
	spent    time.Duration // while profiling
}

// Cancel stops the listener for good, even in the middle of an emit. It is safe on nil, and twice.
func (l *Listener) Cancel() {
	if !l.Active() {
		return
	}
	list := l.list
	l.list = nil
	l.fn = nil
	list.noteCancelled()
}

// Active reports whether the listener can still be called: it is not nil or cancelled, and its owner lives.
func (l *Listener) Active() bool { return l != nil && !l.cancelled() }

func (l *Listener) cancelled() bool { return l.list == nil }

// listenerList holds the listeners of one hook or phase, by priority and then by age. An emit may be reading items at
// any time, so it is only ever appended to, or replaced by a new slice.
type listenerList struct {
	items     []*Listener
	cancelled int  // of those; they are removed in bulk
	wasAimed  bool // its hook has also been listened to on one entity, in a list that the entity's scope has
}

// add registers fn for an owner. If the owner has ended, the listener is cancelled from the start.
func (list *listenerList) add(by owner, name string, priority int, fn any) *Listener {
	if by.scope.hasEnded() {
		return &Listener{}
	}
	l := &Listener{fn: fn, label: by.label, name: name, priority: priority, list: list}
	if n := len(list.items); n == 0 || list.items[n-1].priority <= priority {
		list.items = append(list.items, l)
	} else {
		list.items = append(slices.Clone(list.items), l)
		slices.SortStableFunc(list.items, func(a, b *Listener) int { return cmp.Compare(a.priority, b.priority) })
	}
	by.scope.addListener(l)
	return l
}

// current returns the listeners that an emit which begins now goes through. The list may be nil.
func (list *listenerList) current() []*Listener {
	if list == nil {
		return nil
	}
	return list.items
}

// noteCancelled removes the cancelled listeners once they are more than half, so that each costs constant time.
func (list *listenerList) noteCancelled() {
	list.cancelled++
	if list.cancelled*2 > len(list.items) {
		list.items = slices.DeleteFunc(slices.Clone(list.items), (*Listener).cancelled)
		list.cancelled = 0
	}
}

func (list *listenerList) deactivateAll() {
	for _, l := range list.items {
		l.list = nil
		l.fn = nil // an emit may be under way
	}
}

func (list *listenerList) cancelAll() {
	for _, l := range list.items {
		l.Cancel()
	}
}
