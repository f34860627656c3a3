package pack

import "github.com/jengine-go/jengine/internal/codec"

// Events is a list for a bag's field, latched a frame at a time: what is raised in one frame can be read
// for exactly the next. What is raised between frames can be read at once, and until the next one ends.
// T should have a Kind field. The zero value is empty and ready.
type Events[T any] struct {
	clock  *clock `keep:"follow"` // nil until the first event; a save refers to the engine's
	frame  int    // the one that the lists are right for
	shown  []T    // readable now
	raised []T    // readable in the next frame
}

// Raise adds an event.
func (ev *Events[T]) Raise(h *Host, event T) {
	ev.clock = h.clock
	ev.catchUp()
	if h.clock.isInFrame() {
		ev.raised = append(ev.raised, event)
	} else {
		ev.shown = append(ev.shown, event)
	}
}

// List returns the events that can be read now. The slice is good until the frame ends.
// It changes nothing, so drawing may call it.
func (ev *Events[T]) List() []T {
	switch {
	case ev.clock == nil || ev.clock.frameCount() == ev.frame:
		return ev.shown
	case ev.clock.frameCount() == ev.frame+1:
		return ev.raised
	default:
		return ev.raised[:0]
	}
}

// catchUp moves the lists on to the present frame. It runs on use, and not in each frame, so that an idle list is free.
func (ev *Events[T]) catchUp() {
	if ev.frame == ev.clock.frameCount() {
		return
	}
	ev.shown, ev.raised = ev.raised, ev.shown[:0]
	if ev.clock.frameCount() != ev.frame+1 { // the frame for reading them has passed too, or a save has set the clock back
		ev.shown = ev.shown[:0]
	}
	ev.frame = ev.clock.frameCount()
}

// MarshalData gives scripts the List.
func (ev *Events[T]) MarshalData() (any, error) { return codec.Encode(ev.List()) }
