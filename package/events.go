package pack

import "github.com/jengine-go/jengine/internal/codec"

// Events is a list for a bag's field, latched a frame at a time: what is raised in one frame can be read
// for exactly the next. What is raised between frames can be read at once, and until the next one ends.
// T should have a Kind field. The zero value is empty and ready.
type Events[T any] struct {
	engine        *engine
	frame         int
	shown, raised []T
}

// Raise adds an event.
func (ev *Events[T]) Raise(h *Host, event T) {
	ev.engine = h.engine
	ev.turn()
	if h.inFrame {
		ev.raised = append(ev.raised, event)
	} else {
		ev.shown = append(ev.shown, event)
	}
}

// List returns the events that can be read now. The slice is good until the frame ends.
func (ev *Events[T]) List() []T {
	ev.turn()
	return ev.shown
}

// turn catches up with the frame count, so that an idle list costs nothing.
func (ev *Events[T]) turn() {
	if ev.engine == nil || ev.frame == ev.engine.frame {
		return
	}
	ev.shown, ev.raised = ev.raised, ev.shown[:0]
	if ev.engine.frame > ev.frame+1 {
		ev.shown = ev.shown[:0]
	}
	ev.frame = ev.engine.frame
}

// MarshalData gives scripts the List.
func (ev *Events[T]) MarshalData() (any, error) { return codec.Encode(ev.List()) }
