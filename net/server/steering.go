package server

import (
	"slices"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// cushionSteps is how long an input waits on a steady line, so that a little jitter makes none late.
	cushionSteps = 2
	// maxLeadSteps is how far a client may get ahead of the room before the room skips to its present.
	maxLeadSteps = 15
	// trimTicks is how long every input must have waited needlessly before the wait is shortened.
	trimTicks = 3 * wire.TicksPerSecond
)

// steering plays one client's input back at one step a tick, so no client can go faster than the room.
//
// A client sends only changes, each with the number of its step. The room counts steps too, and applies a change when its count
// reaches that number, so each is held for exactly as long as the player held it, and a prediction comes out right. When a change
// comes late, the count goes back to it, which also makes the room wait that much longer for later ones.
type steering struct {
	isStarted bool
	step      int           // the client's, that this tick plays
	controls  wire.Controls // of that step
	waiting   []wire.Input  `keep:"-"` // by rising step; replaced, never changed
	lag       float64       // by how many ticks the client's picture was behind this tick's world

	leastWait, waitedFor int // the shortest wait of any input, in the ticks since the wait was last trimmed
}

func (s *steering) add(in wire.Input) {
	isInOrder := len(s.waiting) == 0 || in.Step > s.waiting[len(s.waiting)-1].Step
	switch {
	case !s.isStarted || !isInOrder: // it has started, or started again
		*s = steering{isStarted: true, step: in.Step - 1 - cushionSteps, controls: s.controls, lag: s.lag, leastWait: cushionSteps}
	case in.Step <= s.step:
		s.step = in.Step - 1
	case in.Step > s.step+maxLeadSteps:
		s.step = in.Step - 1 - cushionSteps
	}
	s.leastWait = min(s.leastWait, in.Step-1-s.step)
	s.waiting = append(slices.Clip(s.waiting), in)
	s.mergeSkipped()
}

// mergeSkipped makes one input of those that are all due in the next tick.
func (s *steering) mergeSkipped() {
	for len(s.waiting) > 1 && s.waiting[1].Step <= s.step+1 {
		merged := s.waiting[1]
		merged.Controls = merged.Controls.WithPressesOf(s.waiting[0].Controls)
		s.waiting = append([]wire.Input{merged}, s.waiting[2:]...)
	}
}

// advance moves on to the step that a tick plays.
func (s *steering) advance(tick int) {
	if !s.isStarted {
		return
	}
	s.trimWait()
	s.step++
	s.controls = s.controls.Held()
	if len(s.waiting) > 0 && s.waiting[0].Step <= s.step {
		s.controls = s.waiting[0].Controls
		s.noteSeen(s.waiting[0].Seen, tick)
		s.waiting = s.waiting[1:]
	}
}

// trimWait skips some steps, once a line that was slow has been quick for a while.
func (s *steering) trimWait() {
	s.waitedFor++
	if s.waitedFor < trimTicks {
		return
	}
	if hasHeardAny := s.leastWait < maxLeadSteps; hasHeardAny && s.leastWait > cushionSteps {
		s.step += s.leastWait - cushionSteps
		s.mergeSkipped()
	}
	s.leastWait = maxLeadSteps
	s.waitedFor = 0
}

// noteSeen takes in which moment the client's picture showed, as it did what a tick is about to play.
func (s *steering) noteSeen(seen wire.Moment, tick int) { s.lag = float64(tick) - seen.Ticks() }

// namedInput is some controls, and the same as a game reads them.
type namedInput struct {
	controls wire.Controls
	input    net.Input
}

// Input returns what a player does in this tick. It is at rest for a seat that is free, or whose client is away.
// So is any action that is not among [Kind.Actions].
func (s *System) Input(seat int) net.Input {
	s.warnIfNoActions()
	actions := s.setup.Kind.Actions
	taken := s.seat(seat)
	if taken == nil {
		return wire.Controls{}.Named(actions)
	}
	last := &s.inputs[seat-1]
	if controls := taken.steering.controls; last.input.Held == nil || last.controls != controls {
		*last = namedInput{controls: controls, input: controls.Named(actions)}
	}
	return last.input
}

// warnIfNoActions says, once, why no player of a room can move.
func (s *System) warnIfNoActions() {
	if s.link == nil || !s.link.setup.Kind.lacksActions || s.hasWarnedOfActions {
		return
	}
	s.hasWarnedOfActions = true
	s.host.Logger().Warn(`the room reads its players' input, but takes no action: list them in its kind's actions, ` +
		`such as "left" and "right", or give an empty list if it needs only the aim`)
}
