package pack

import "github.com/jengine-go/jengine/ecs"

// Hook is an event that carries a T. It is only a key: listeners live in each engine, so a hook is declared
// once, as a package-level variable. Listeners run in the order that they were added.
type Hook[T any] struct{ id *hookID }

// hookID tells hooks apart by its address, so two may have one name.
type hookID struct {
	name            string
	carriesMessages bool // it is Messages, whose events also go to those who listen to one name
}

// NewHook declares a hook. The name is for reports.
func NewHook[T any](name string) Hook[T] { return Hook[T]{&hookID{name: name}} }

// On calls fn at each emit, until it is cancelled or h's owner ends.
func (k Hook[T]) On(h *Host, fn func(T)) *Listener { return k.id.on(h, fn) }

func (id *hookID) on(h *Host, fn any) *Listener {
	l := h.listeners.ofHook(id).add(h.owner, id.name, 0, fn)
	if id.carriesMessages {
		return h.listeners.numbered(l)
	}
	return l
}

// OnEntity is On for only the events that [Hook.EmitTo] aims at e. It also ends when e is destroyed.
func (k Hook[T]) OnEntity(h *Host, e ecs.Entity, fn func(T)) *Listener {
	return k.id.onEntity(h, e, fn)
}

func (id *hookID) onEntity(h *Host, e ecs.Entity, fn any) *Listener {
	s := h.listeners.entityScope(e)
	if s.hasEnded() {
		return &Listener{}
	}
	h.listeners.ofHook(id).wasAimed = true
	return s.aimedList(id).add(h.owner, id.name, 0, fn)
}

// HasListeners is false if an emit would call nothing, so that a package with thousands of events can skip them all.
// It stays true once anything has listened through [Hook.OnEntity], and is always true of [Messages].
func (k Hook[T]) HasListeners(h *Host) bool { return k.id.hasListeners(h) }

func (id *hookID) hasListeners(h *Host) bool {
	if id != nil && id.carriesMessages {
		return true
	}
	list := h.listeners.findHook(id)
	return list != nil && (list.wasAimed || len(list.items) > list.cancelled)
}

// Emit calls the listeners now. One that is added meanwhile waits for the next emit.
func (k Hook[T]) Emit(h *Host, value T) { emitHook(h.listeners, k, 0, value) }

// EmitTo calls the entity's listeners, and then those that hear every event.
func (k Hook[T]) EmitTo(h *Host, e ecs.Entity, value T) { emitHook(h.listeners, k, e, value) }

// emitHook is EmitTo, or Emit if the entity is zero.
func emitHook[T any](ls *listeners, k Hook[T], e ecs.Entity, value T) {
	if e != 0 {
		emit(ls, ls.findAimedAt(e, k.id), value)
	}
	if k.id != nil && k.id.carriesMessages {
		message, _ := any(value).(Message)
		ls.emitMessage(k.id, keyedMessage{Message: message})
		return
	}
	emit(ls, ls.findHook(k.id), value)
}
