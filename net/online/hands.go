package online

import (
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

const (
	// repeatSteps is how often input is sent though it has not changed, which keeps the room's count of steps in line.
	repeatSteps = wire.TicksPerSecond
	// maxStepsAhead is how far past the room's last word a prediction may run.
	maxStepsAhead = 2 * wire.TicksPerSecond
	// inputsInBurst is how many inputs may be sent in no real time, as a slow frame's fixed steps are.
	inputsInBurst = 20
)

// hands is the input that the client has sent.
type hands struct {
	step        int          // counts fixed steps in the room
	sent        []wire.Input `keep:"-"` // on this connection, as far back as a prediction can need; only ever appended to
	unsent      wire.Input   // that came too soon after others; its step is 0 if there is none
	sendableAt  float64      // by the link's clock
	mustCorrect bool         // a patch has come that predictions have not been checked against
	owedSeconds float64      // toward the next step, while game time is stopped
}

// restart begins a new connection.
func (h *hands) restart() { *h = hands{step: h.step} }

// controlsAt returns what the room has for a step.
func (h *hands) controlsAt(step int) wire.Controls {
	for _, in := range slices.Backward(h.sent) {
		if in.Step == step {
			return in.Controls
		}
		if in.Step < step {
			return in.Controls.Held()
		}
	}
	return wire.Controls{}
}

// next moves on by a step with some controls, and returns the input to send, if any. now is the link's clock.
func (h *hands) next(controls wire.Controls, seen wire.Moment, now float64) (in wire.Input, mustSend bool) {
	h.step++
	if h.unsent.Step != 0 {
		controls = controls.WithPressesOf(h.unsent.Controls)
	}
	h.unsent = wire.Input{}
	if len(h.sent) > 0 && controls == h.controlsAt(h.step) && h.step-h.sent[len(h.sent)-1].Step < repeatSteps {
		return in, false
	}
	in = wire.Input{Step: h.step, Seen: seen, Controls: controls}
	if now < h.sendableAt { // the game is running faster than real time
		h.unsent = in
		return in, false
	}
	const slightlyUnderAStep = 0.9 / wire.TicksPerSecond
	h.sendableAt = max(h.sendableAt, now-inputsInBurst*slightlyUnderAStep) + slightlyUnderAStep
	for len(h.sent) > 1 && h.sent[1].Step < h.step-maxStepsAhead {
		h.sent = h.sent[1:]
	}
	h.sent = append(h.sent, in)
	return in, true
}

// SetAim sets a point that travels with the input from now on, such as where the mouse is in the world. It is rounded to 1/16.
func (s *System) SetAim(aim pack.Vec) error {
	if !(max(math.Abs(aim.X), math.Abs(aim.Y)) <= wire.MaxAim) {
		return fmt.Errorf("an aim is at most %d from zero on each axis, not %v", wire.MaxAim, aim)
	}
	s.aim = aim
	return nil
}

// checkActions refuses a room that wants an action which this game lacks.
func (s *System) checkActions(welcome *wire.Welcome) error {
	keys := input.From(s.host)
	if keys == nil || welcome.Seat == 0 {
		return nil
	}
	known := slices.Concat(keys.Actions(), input.Buttons())
	for _, action := range welcome.Actions {
		if !slices.Contains(known, input.Button(action)) {
			return wire.Byef(wire.OtherVersion, "the room takes the action %.64q, which this client must bind before it joins", action)
		}
	}
	return nil
}

// sendInput moves on by one step. While game time is stopped the player's hands are taken to be at rest.
func (s *System) sendInput() {
	l := &s.session.link
	pushes := make([]wire.Push, len(l.welcome.Actions))
	if keys := input.From(s.host); keys != nil && s.host.InFixedStep() {
		for i, name := range l.welcome.Actions {
			pushes[i] = wire.Push{Value: keys.Value(input.Button(name)), Pressed: keys.Pressed(input.Button(name))}
		}
	}
	in, mustSend := s.session.hands.next(wire.NewControls(pushes, s.aim), s.session.playback.seen(), l.clock)
	if mustSend {
		_ = s.conn.SendBinary(in.Encode()) // an engine's connection fails only in a later poll
	}
}

// isPlaying reports whether the room is taking this client's input.
func (s *System) isPlaying() bool {
	return s.session.link.isConnected && s.Seat() != 0 && !s.session.link.isInMatch()
}
