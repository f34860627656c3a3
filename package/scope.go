package pack

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// For returns a handle whose listeners end when the entity is destroyed, and cross scenes if it does.
func (h *Host) For(e ecs.Entity) *Host { return h.withScope(h.listeners.entityScope(e)) }

// ForScene returns a handle whose listeners end with the current scene.
func (h *Host) ForScene() *Host { return h.withScope(h.scenes.currentScope()) }

// ForEngine returns a handle whose listeners last as long as the engine.
func (h *Host) ForEngine() *Host { return h.withScope(h.listeners.engineScope()) }

func (h *Host) withScope(s *scope) *Host {
	handle := *h
	handle.owner.scope = s
	return &handle
}

// Cleanup runs fn when the handle's owner ends, or at once if it has. Cleanups run last first.
func (h *Host) Cleanup(fn func()) {
	h.cleanupsAdded++
	h.owner.scope.onEnd(&cleanup{number: h.cleanupsAdded, run: func() { h.reporter.guard(h.owner.label, "cleanup", fn) }})
}

// cleanup is a function that waits for its owner to end.
type cleanup struct {
	number int // in the order of adding, and never rewound
	run    func()
}

// owner says how long a handle's listeners last, and whose name their errors are reported under.
type owner struct {
	scope *scope
	label string // "package x" or "scene y"
}

// scope is the lifetime of the engine, a scene, an entity or a script. It holds what must end with that.
type scope struct {
	entity    ecs.Entity // if it is an entity's
	listeners []*Listener
	cleanups  []*cleanup
	aimed     map[*hookID]*listenerList // an entity's: anyone's listeners for the events that are aimed at it
	ended     bool
}

func newEndedScope() *scope { return &scope{ended: true} }

func (s *scope) hasEnded() bool { return s.ended }

func (s *scope) addListener(l *Listener) {
	if len(s.listeners) == cap(s.listeners) { // a long-lived owner must not gather cancelled listeners
		s.listeners = slices.DeleteFunc(s.listeners, (*Listener).cancelled)
		s.listeners = slices.Grow(s.listeners, len(s.listeners))
	}
	s.listeners = append(s.listeners, l)
}

// onEnd runs a cleanup when the scope ends, or at once if it has.
func (s *scope) onEnd(c *cleanup) {
	if s.ended {
		c.run()
		return
	}
	s.cleanups = append(s.cleanups, c)
}

// aimedList returns the list for a hook's events that are aimed at the scope's entity, making it if need be.
func (s *scope) aimedList(id *hookID) *listenerList {
	if s.aimed == nil {
		s.aimed = map[*hookID]*listenerList{}
	}
	if s.aimed[id] == nil {
		s.aimed[id] = &listenerList{}
	}
	return s.aimed[id]
}

// findAimed is aimedList, but gives nil if there is none.
func (s *scope) findAimed(id *hookID) *listenerList { return s.aimed[id] }

// end runs the cleanups, last first, and then cancels the listeners.
func (s *scope) end() {
	s.ended = true
	for _, c := range slices.Backward(s.cleanups) {
		c.run()
	}
	for _, l := range s.listeners {
		l.Cancel()
	}
	for _, list := range s.aimed {
		list.cancelAll()
	}
	*s = scope{ended: true}
}
