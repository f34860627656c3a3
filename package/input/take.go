package input

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// Latched is emitted in each frame, and in each rerun of one, once input is latched and before the game reads it. A user
// interface reads [State.Raw] here, takes what it uses, and drives the actions of its on-screen controls.
var Latched = pack.NewHook[struct{}]("input.Latched")

// press is a button's going down on one source, in this frame.
type press struct {
	button Button
	source int
	taken  bool
}

// Take hides from the game the keys and buttons that a user interface has used, until they are let go. Call it in [Latched].
// It affects each that is down or was pressed in this frame. That is hidden from actions, fixed steps and clicks on entities too,
// and they see neither its press nor its release. If the game has already seen it down, it sees one release now.
// A gamepad that presses the same button later is not affected.
func (s *State) Take(buttons ...Button) {
	for _, name := range buttons {
		s.host.Report(s.checkButtons([]Button{name}))
		s.take(name, everySource)
	}
}

// GiveBack ends [State.Take] for keys and buttons that are still held, as a menu does when it closes. The game sees them down
// again, and sees no press. Call it in [Latched].
func (s *State) GiveBack(buttons ...Button) {
	s.host.Report(s.checkButtons(buttons))
	for _, name := range buttons {
		button := s.seen.find(name)
		if button == nil || button.taken == 0 {
			continue
		}
		button.taken = 0
		s.updateButton(button, s.setWithoutPress)
		for i := range s.actions {
			if s.actions[i].uses(name) {
				s.updateAction(&s.actions[i], s.setWithoutPress)
			}
		}
	}
	s.notePresent()
}

// TakeTouch hides a finger from [State.Touches] until it lifts. If that finger works MouseLeft, that is taken too.
func (s *State) TakeTouch(id int) {
	if s.seen.pointerTouch == id {
		s.take(MouseLeft, only(fingerSource))
	}
	s.seen.shownTouches = slices.DeleteFunc(s.seen.shownTouches, hasID(id))
	s.notePresent()
}

// TakeWheel hides this frame's turn of the wheel from the game.
func (s *State) TakeWheel() { s.seen.wheel = pack.Vec{} }

// TakeText hides what was typed in this frame from the game.
func (s *State) TakeText() { s.seen.text = "" }

// AllTouches returns the fingers on the screen, with those that [State.TakeTouch] hides, for a user interface to read.
func (s *State) AllTouches() []Touch { return s.seen.touches }

// take hides a button on those of some sources where it is down or was pressed.
func (s *State) take(name Button, from sourceSet) {
	button := s.seen.find(name)
	if button == nil {
		return
	}
	affected := button.held() & from &^ button.taken
	button.taken |= affected
	for i := range s.seen.presses {
		if p := &s.seen.presses[i]; p.button == name && from.has(p.source) && !p.taken {
			p.taken = true
			affected |= only(p.source)
		}
	}
	for view, value := range s.buttonValues(button) {
		if sources := s.sourcesOf(view); sources&affected != 0 {
			s.retract(&button.states[view], value, s.countPresses([]Button{name}, sources))
		}
	}
	for i := range s.actions {
		if s.actions[i].uses(name) {
			s.retractAction(&s.actions[i], affected)
		}
	}
	s.notePresent()
}

// retractAction is retract for each of an action's views that reads an affected source.
func (s *State) retractAction(a *action, affected sourceSet) {
	for view, value := range s.actionValues(a) {
		if sources := s.actionSources(a, view); sources&affected != 0 {
			s.retract(&a.states[view], value, s.countPresses(a.buttons, sources))
		}
	}
}

// countPresses counts this frame's presses of some buttons on some sources, but for those that were taken.
func (s *State) countPresses(buttons []Button, sources sourceSet) int {
	count := 0
	for _, p := range s.seen.presses {
		if !p.taken && sources.has(p.source) && slices.Contains(buttons, p.button) {
			count++
		}
	}
	return count
}

// retract gives a control the value that it has without what was taken, and the edges that it would then have had in this
// frame. pressesLeft is how many presses still count.
func (s *State) retract(state *controlState, value float64, pressesLeft int) {
	before := state.frameEdges
	setQuietly(state, value)
	pressed := before.pressed && (pressesLeft > 0 || state.down && !state.seenDown)
	endsUp := !state.down && (state.seenDown || pressed)
	cameBackDown := before.released && pressed && (state.seenDown || pressesLeft > 1)
	released := endsUp || cameBackDown
	state.frameEdges.pressed = pressed
	state.frameEdges.released = released

	pending, older := &state.pendingEdges, state.olderPending
	pending.pressed = pending.pressed && (pressed || older.pressed)
	pending.released = pending.released && (released || older.released)
	if released && !before.released && !s.host.Paused() {
		pending.released = true
	}
}
