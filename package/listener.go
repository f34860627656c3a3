package pack

import (
	"cmp"
	"slices"
	"time"

	"github.com/jengine-go/jengine/ecs"
)

// Listener is a registered callback: on a hook, a phase or a timer.
type Listener struct {
	fn       any // a func(T), for the T of its list
	by       *Host
	name     string
	priority int
	list     *list // nil once cancelled
	spent    time.Duration
}

// Cancel stops the listener for good, even in the middle of an emit. It is safe on nil, and twice.
func (l *Listener) Cancel() {
	if l == nil || l.list == nil {
		return
	}
	from := l.list
	l.list, l.fn = nil, nil
	if from.cancelled++; from.cancelled*2 > len(from.items) {
		// A new slice, because an emit may be reading the old one.
		from.items, from.cancelled = slices.DeleteFunc(slices.Clone(from.items), (*Listener).ended), 0
	}
}

// Active reports whether the listener can still be called: it is not nil or cancelled, and its owner lives.
func (l *Listener) Active() bool { return l != nil && !l.ended() }

func (l *Listener) ended() bool { return l.list == nil }

// list holds listeners by priority, then by age.
type list struct {
	items     []*Listener
	cancelled int
}

// scope is the life of an owner: the engine, a scene or an entity.
type scope struct {
	listeners []*Listener
	cleanups  []func()
	targeted  map[*hookID]*list // an entity's: the listeners for events aimed at it
	ended     bool
}

type listeners struct {
	hooks      map[*hookID]*list
	hookOrder  []*list
	scopes     map[ecs.Entity]*scope
	dying      []ecs.Entity
	endedScope scope
	profiling  bool
}

func (h *Host) initListeners() {
	h.hooks, h.scopes = map[*hookID]*list{}, map[ecs.Entity]*scope{}
	h.endedScope.ended = true
}

// For returns a handle whose listeners end when the entity is destroyed, and cross scenes if it does.
func (h *Host) For(e ecs.Entity) *Host { return h.ownedBy(h.scopeOf(e)) }

// ForScene returns a handle whose listeners end with the current scene.
func (h *Host) ForScene() *Host { return h.ownedBy(h.sceneScope) }

// ForEngine returns a handle whose listeners last as long as the engine.
func (h *Host) ForEngine() *Host { return h.ownedBy(h.self.owner) }

func (h *Host) ownedBy(s *scope) *Host { return &Host{h.engine, s, h.label, h.pkg} }

func (h *Host) scopeOf(e ecs.Entity) *scope {
	s := h.scopes[e]
	if s == nil {
		if s = (&scope{ended: !h.world.Alive(e)}); !s.ended {
			h.scopes[e] = s
		}
	}
	return s
}

// endScopeOf ends a dying entity's scope. It stays listed until the entity is gone, so that the callbacks
// still to come cannot open a new one.
func (h *Host) endScopeOf(e ecs.Entity) {
	h.dying = slices.DeleteFunc(h.dying, func(earlier ecs.Entity) bool {
		if h.world.Alive(earlier) {
			return false
		}
		delete(h.scopes, earlier)
		return true
	})
	h.dying = append(h.dying, e)
	if s := h.scopes[e]; s != nil {
		h.endScope(s)
	} else {
		h.scopes[e] = &h.endedScope
	}
}

// Cleanup runs fn when the handle's owner ends, or at once if it has. Cleanups run last first.
func (h *Host) Cleanup(fn func()) {
	guarded := func() { h.guard("cleanup", fn) }
	if h.owner.ended {
		guarded()
		return
	}
	h.owner.cleanups = append(h.owner.cleanups, guarded)
}

func (h *Host) endScope(s *scope) {
	s.ended = true
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	for _, l := range s.listeners {
		l.Cancel()
	}
	for _, targeted := range s.targeted {
		for _, l := range targeted.items {
			l.Cancel()
		}
	}
	s.listeners, s.cleanups, s.targeted = nil, nil, nil
}

func (h *Host) listen(to *list, name string, priority int, fn any) *Listener {
	if h.owner.ended {
		return &Listener{}
	}
	l := &Listener{fn: fn, by: h, name: name, priority: priority, list: to}
	if n := len(to.items); n == 0 || to.items[n-1].priority <= priority {
		to.items = append(to.items, l)
	} else {
		to.items = append(slices.Clone(to.items), l)
		slices.SortStableFunc(to.items, func(a, b *Listener) int { return cmp.Compare(a.priority, b.priority) })
	}
	owned := h.owner.listeners
	if len(owned) == cap(owned) { // a long-lived owner must not gather cancelled listeners
		owned = slices.DeleteFunc(owned, (*Listener).ended)
		owned = slices.Grow(owned, len(owned))
	}
	h.owner.listeners = append(owned, l)
	return l
}

// emit calls the listeners that are in a list now, and still are when their turn comes.
func emit[T any](e *engine, to *list, value T) {
	if to == nil {
		return
	}
	for _, l := range to.items {
		if fn, ok := l.fn.(func(T)); ok {
			invoke(e, l, fn, value)
		}
	}
}

func invoke[T any](e *engine, l *Listener, fn func(T), value T) {
	defer l.by.rescue(l.name, e.world.Depth())
	if !e.profiling {
		fn(value)
		return
	}
	start := time.Now()
	fn(value)
	l.spent += time.Since(start)
}
