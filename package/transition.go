package pack

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// TransitionKind is the way in which a [Transition] covers the screen.
type TransitionKind string

// The kinds of transition.
const (
	TransitionFade TransitionKind = "fade"
	TransitionWipe TransitionKind = "wipe"
	TransitionIris TransitionKind = "iris"
)

// Enum lists the kinds, for scripts and editors.
func (TransitionKind) Enum() []string { return strings.Fields("fade wipe iris") }

// Transition covers the screen before a scene is left, and uncovers the next one. It runs in real time, so in a pause too.
// The old scene plays on until it is covered.
type Transition struct {
	Kind    TransitionKind `json:"transition" doc:"Covers the screen first, and uncovers the new scene."`
	Seconds float64        `doc:"For the whole transition. The default is 0.6."`
	Color   Color          `doc:"Of the cover. The default is black."`
	Angle   float64        `doc:"Where a wipe is heading, in degrees clockwise from the right."`
	Offset  Vec            `doc:"From the middle of the screen to the point that an iris closes on."`
}

const defaultTransitionSeconds = 0.6

func (t *Transition) check() error {
	switch t.Kind {
	case "", TransitionFade, TransitionWipe, TransitionIris:
	default:
		return fmt.Errorf("the transition %q is not one of %s", t.Kind, strings.Join(t.Kind.Enum(), ", "))
	}
	if !(t.Seconds >= 0) || math.IsInf(t.Seconds, 0) {
		return fmt.Errorf("a transition cannot last %v seconds", t.Seconds)
	}
	return nil
}

// TransitionState says how far a [Transition] has come. Package render draws it.
type TransitionState struct {
	Transition Transition
	Covered    float64 // how much of the screen, from 0 to 1; it is 0 if there is no transition
	Opening    bool    // the new scene is being uncovered
}

func (s *TransitionState) check() error {
	if !(s.Covered >= 0 && s.Covered <= 1) {
		return fmt.Errorf("the share that is covered must be from 0 to 1, not %v", s.Covered)
	}
	return s.Transition.check()
}

// Transition returns the transition that is under way, or the zero value if there is none.
func (h *Host) Transition() TransitionState { return h.scenes.currentTransition() }

// move covers or uncovers the screen by dt seconds' worth.
func (s *TransitionState) move(closing bool, dt float64) {
	const slack = 1e-9 // so that a sum of many steps does not fall short of the end
	step := 2 * dt / cmp.Or(s.Transition.Seconds, defaultTransitionSeconds)
	s.Opening = !closing
	switch {
	case closing && s.Covered+step >= 1-slack:
		s.Covered = 1
	case closing:
		s.Covered += step
	case s.Covered-step <= slack:
		*s = TransitionState{}
	default:
		s.Covered -= step
	}
}

func (s *scenes) currentTransition() TransitionState { return s.transition }

// moveTransition runs the transition for a frame, and reports whether the next scene must wait for it.
func (s *scenes) moveTransition(dt float64) (wait bool) {
	if s.next == nil || s.next.options.Kind == "" {
		s.transition.move(false, dt)
		return false
	}
	s.transition.Transition = s.next.options.Transition
	if s.name == "" { // the first scene has none before it to cover
		s.transition.Covered = 1
	}
	s.transition.move(true, dt)
	return s.transition.Covered < 1
}
