package pack

import (
	"slices"
	"time"

	"github.com/jengine-go/jengine/ecs"
)

// listeners holds an engine's lists of listeners, and the scopes of the engine and its entities.
type listeners struct {
	world    *ecs.World
	reporter *reporter `keep:"-"`

	hooks     map[*hookID]*listenerList
	hookOrder []*listenerList // the same lists, oldest first, for a profile in a stable order
	phases    [phaseCount]listenerList
	profiling bool

	messages              messageLists // the methods for these are in messages.go
	messageListenersAdded int

	inGameTime, inRealTime timerList
	realTime               float64 // the sum of the frames' seconds

	engine       scope
	entityScopes map[ecs.Entity]*scope // made on demand
	dying        []ecs.Entity          // their scopes have ended, and are still listed
	ended        *scope                // shared by the dying entities that never had a scope
}

func newListeners(world *ecs.World, reporter *reporter) *listeners {
	return &listeners{
		world:        world,
		reporter:     reporter,
		hooks:        map[*hookID]*listenerList{},
		entityScopes: map[ecs.Entity]*scope{},
		ended:        newEndedScope(),
	}
}

func (ls *listeners) engineScope() *scope               { return &ls.engine }
func (ls *listeners) ofPhase(phase Phase) *listenerList { return &ls.phases[phase] }
func (ls *listeners) gameTimers() *timerList            { return &ls.inGameTime }
func (ls *listeners) realTimers() *timerList            { return &ls.inRealTime }
func (ls *listeners) realNow() float64                  { return ls.realTime }

func (ls *listeners) runGameTimers(now float64) {
	ls.inGameTime.run(now, ls.reporter, ls.world.Depth())
}

// runRealTimers lets a frame's real seconds pass. Since it runs in a pause too, it also tidies both lists.
func (ls *listeners) runRealTimers(dt float64) {
	ls.inGameTime.dropCancelled()
	ls.inRealTime.dropCancelled()
	ls.realTime += dt
	ls.inRealTime.run(ls.realTime, ls.reporter, ls.world.Depth())
}

// ofHook returns a hook's list, making it if need be.
func (ls *listeners) ofHook(id *hookID) *listenerList {
	list := ls.hooks[id]
	if list == nil {
		list = &listenerList{}
		ls.hooks[id] = list
		ls.hookOrder = append(ls.hookOrder, list)
	}
	return list
}

// findHook returns a hook's list, or nil if nobody has ever listened to it.
func (ls *listeners) findHook(id *hookID) *listenerList { return ls.hooks[id] }

// findAimedAt returns the list of those who listen to a hook on one entity, or nil.
func (ls *listeners) findAimedAt(e ecs.Entity, id *hookID) *listenerList {
	if s := ls.entityScopes[e]; s != nil {
		return s.findAimed(id)
	}
	return nil
}

// entityScope returns an entity's scope, making it if need be. A dead entity's has ended.
func (ls *listeners) entityScope(e ecs.Entity) *scope {
	if s := ls.entityScopes[e]; s != nil {
		return s
	}
	if !ls.world.Alive(e) {
		return ls.ended
	}
	s := &scope{entity: e}
	ls.entityScopes[e] = s
	return s
}

// endEntityScope ends a dying entity's scope. It stays listed until the entity is gone, so that the callbacks
// still to come cannot open a new one.
func (ls *listeners) endEntityScope(e ecs.Entity) {
	ls.forgetDead()
	ls.dying = append(ls.dying, e)
	if s := ls.entityScopes[e]; s != nil {
		s.end()
	} else {
		ls.entityScopes[e] = ls.ended
	}
}

// forgetDead unlists the scopes of the dying entities that are gone by now.
func (ls *listeners) forgetDead() {
	ls.dying = slices.DeleteFunc(ls.dying, func(e ecs.Entity) bool {
		if ls.world.Alive(e) {
			return false
		}
		delete(ls.entityScopes, e)
		return true
	})
}

// isDestroying reports whether an entity's scope has ended and its last callbacks are still running.
func (ls *listeners) isDestroying() bool { return slices.ContainsFunc(ls.dying, ls.world.Alive) }

// isDying reports whether that is so of one entity.
func (ls *listeners) isDying(e ecs.Entity) bool { return slices.Contains(ls.dying, e) }

// hasEntityListeners reports whether any listener but a timer belongs to an entity, or is aimed at it.
func (ls *listeners) hasEntityListeners(e ecs.Entity) bool {
	s := ls.entityScopes[e]
	return s != nil && ls.hasListeners(s)
}

// hasListeners is hasEntityListeners for any scope.
func (ls *listeners) hasListeners(s *scope) bool {
	counts := func(l *Listener) bool { return l.Active() && !ls.inGameTime.holds(l) && !ls.inRealTime.holds(l) }
	for _, list := range s.aimed {
		if slices.ContainsFunc(list.items, counts) {
			return true
		}
	}
	return slices.ContainsFunc(s.listeners, counts)
}

// entityCleanups returns a new slice of the cleanups that wait for entities to end, in no order.
func (ls *listeners) entityCleanups() []*cleanup {
	var all []*cleanup
	for _, s := range ls.entityScopes {
		all = append(all, s.cleanups...)
	}
	return all
}

// deactivateAll makes every listener look cancelled, just before a snapshot brings back those that it holds.
func (ls *listeners) deactivateAll() {
	for _, list := range slices.Concat(ls.hookOrder, ls.messages.inOrder()) {
		list.deactivateAll()
	}
	for i := range ls.phases {
		ls.phases[i].deactivateAll()
	}
	ls.inGameTime.deactivateAll()
	ls.inRealTime.deactivateAll()
	for _, s := range ls.entityScopes {
		for _, list := range s.aimed {
			list.deactivateAll()
		}
	}
}

// shiftTimers keeps each timer as far from due as it is, when game time is about to jump by some seconds.
func (ls *listeners) shiftTimers(seconds float64) { ls.inGameTime.shift(seconds) }

// timerDeadlines returns when each timer is next due: those in game time, and then those in real time.
func (ls *listeners) timerDeadlines() []float64 {
	return append(ls.inGameTime.deadlines(), ls.inRealTime.deadlines()...)
}

// profile starts measuring, and returns the totals so far, with one entry for each owner and name.
func (ls *listeners) profile() []Timing {
	ls.profiling = true
	lists := slices.Concat(ls.hookOrder, ls.messages.inOrder())
	for i := range ls.phases {
		lists = append(lists, &ls.phases[i])
	}
	var timings []Timing
	positions := map[Timing]int{}
	for _, list := range lists {
		for _, l := range list.items {
			key := Timing{Owner: l.label, Name: l.name}
			if _, listed := positions[key]; !listed {
				positions[key] = len(timings)
				timings = append(timings, key)
			}
			timings[positions[key]].Spent += l.spent
		}
	}
	return timings
}

// emit calls the listeners that are in a list now, and still are when their turn comes. The list may be nil.
// This and callListener would be methods of listeners, if methods could have type parameters.
func emit[T any](ls *listeners, list *listenerList, value T) {
	for _, l := range list.current() {
		callIfActive(ls, l, value)
	}
}

func callIfActive[T any](ls *listeners, l *Listener, value T) {
	if fn, active := l.fn.(func(T)); active {
		callListener(ls, l, fn, value)
	}
}

func callListener[T any](ls *listeners, l *Listener, fn func(T), value T) {
	defer ls.reporter.recoverPanic(l.label, l.name, ls.world.Depth())
	if !ls.profiling {
		fn(value)
		return
	}
	start := time.Now()
	fn(value)
	l.spent += time.Since(start)
}
