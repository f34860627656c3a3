package input

import (
	pack "github.com/jengine-go/jengine/package"
)

// capturing is emitted just before [Latched], so that a capture has a press before anything else can take it.
var capturing = pack.NewHook[struct{}]("input.capturing")

// captures counts the calls of [State.CancelCaptures]. A capture ends when the count is no longer what it began with.
type captures struct {
	cancelled int `keep:"memory"`
}

// CancelCaptures ends every [State.Capture] that is waiting, without a call.
func (s *State) CancelCaptures() { s.captures.cancelled++ }

// AnyPressed returns the first key, mouse button, gamepad button or direction of a stick that was pressed in this frame,
// whether it was taken or not. It is never an action, and a finger does not count.
func (s *State) AnyPressed() (b Button, ok bool) {
	for _, p := range s.seen.presses {
		if p.source != fingerSource {
			return p.button, true
		}
	}
	return "", false
}

// Capture waits for any key or button, hides that press from the game, and calls fn with it once. It starts in the next frame,
// and ends early with the listener or with h's owner. It is for a settings screen that does not use package ui's Binding:
// pass the button to [State.Rebind], unless it is the key that cancels.
func (s *State) Capture(h *pack.Host, fn func(Button)) *pack.Listener {
	return s.shared().Capture(h, fn)
}

// Capture is [State.Capture] for the devices that this player's own bindings are read from.
func (p *Player) Capture(h *pack.Host, fn func(Button)) *pack.Listener {
	s := p.state
	began := s.captures
	var waiting *pack.Listener
	waiting = capturing.On(h, func(struct{}) {
		if s.captures != began {
			waiting.Cancel()
			return
		}
		sources := everySource
		if p.isPlayer {
			sources = s.party.ownSources(p.player)
		}
		for _, pressed := range s.seen.presses {
			if !pressed.taken && pressed.source != fingerSource && sources.has(pressed.source) {
				waiting.Cancel()
				s.take(pressed.button, only(pressed.source))
				fn(pressed.button)
				return
			}
		}
	})
	if err := p.check(); err != nil {
		h.Report(err)
		waiting.Cancel()
	}
	return waiting
}
