package ui

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Event is something that the player did to a widget. Writing to a component emits none.
type Event struct {
	Entity ecs.Entity
	Index  int        // of the option, tab, row or choice, from 0
	Text   string     // a field's text, or the option at Index as it was given
	Value  float64    // a slider's
	On     bool       // a toggle's
	Other  ecs.Entity // what was dropped, or a list's new row
}

// Each of these is aimed at its widget, as the frame starts and before the game reads input, in a pause too.
var (
	// Pressed is emitted for a button, for a list's row or a dialogue's choice, and for Enter in a text field.
	Pressed = pack.NewHook[Event]("ui.Pressed")
	// Changed is emitted when the player changes a toggle, radio group, slider, dropdown, tabs, list, text field or binding.
	Changed = pack.NewHook[Event]("ui.Changed")
	// Focused is emitted for a widget that gets the focus.
	Focused = pack.NewHook[Event]("ui.Focused")
	// Dropped is emitted for a [Drop] that something is put down on.
	Dropped = pack.NewHook[Event]("ui.Dropped")
	// Closed is emitted for a modal or a dialogue, just before it is destroyed. Index is the choice, or -1.
	Closed = pack.NewHook[Event]("ui.Closed")
)

// RowNeeded is emitted for a [List] with no items, in [pack.PhasePreRender], for each row that comes into view.
// Other is the row: an empty box, to put widgets in.
var RowNeeded = pack.NewHook[Event]("ui.RowNeeded")

// On is a part that listens to a hook such as [Changed] or [Focused], for its own entity.
func On(hook pack.Hook[Event], fn func(Event)) pack.Part {
	return partFunc(func(h *pack.Host, e ecs.Entity) { hook.OnEntity(h.For(e), e, fn) })
}

// emit has a hook emitted once the tree is no longer being walked.
func (s *System) emit(hook pack.Hook[Event], event Event) {
	s.later(func() {
		if s.host.World().Alive(event.Entity) {
			hook.EmitTo(s.host, event.Entity, event)
		}
	})
}
