package input

import (
	"fmt"
	"math"
	"slices"
)

// drive is a push that an on-screen control gives to an action or a button.
type drive struct {
	name     Button
	isAction bool
	player   int // or everyone
	value    float64
}

// drives holds what was driven.
type drives struct {
	current []drive `keep:"memory"` // in force in this frame
	asked   []drive `keep:"memory"` // to take their place
}

// Drive pushes an action, or a key or button, from 0 to 1 for one frame, as an on-screen control does. Call it in [Latched],
// in every frame for as long as the push lasts: the game then sees one press and one release. A later call is for the next
// frame. The strongest push counts, and it reaches the players who have the keyboard. It is not recorded, so work it out from
// input that is, such as touches.
func (s *State) Drive(action Button, value float64) error { return s.shared().Drive(action, value) }

// Drive is [State.Drive] for this player, and no other.
func (p *Player) Drive(action Button, value float64) error {
	found, err := p.resolve(action)
	if err != nil {
		return err
	}
	if math.IsNaN(value) {
		return fmt.Errorf("%q cannot be driven by NaN: give a number from 0 to 1", action)
	}
	if value > 0 {
		asked := &p.state.drives.asked
		*asked = append(*asked, drive{name: action, isAction: found != nil, player: p.player, value: min(value, 1)})
	}
	return nil
}

// applyDrives puts what has been asked for in place of the last frame's drives.
func (s *State) applyDrives() {
	d := &s.drives
	changed := !slices.Equal(d.current, d.asked)
	d.current = append(d.current[:0], d.asked...)
	d.asked = d.asked[:0]
	if !changed {
		return
	}
	for _, push := range d.current {
		if !push.isAction {
			s.seen.activate(push.name)
		}
	}
	s.updateAll(s.setState)
}

// driven returns how far an action or a button is driven, in one view.
func (s *State) driven(name Button, isAction bool, view int) float64 {
	strongest := 0.0
	for _, push := range s.drives.current {
		if push.name == name && push.isAction == isAction && s.reaches(push, view) {
			strongest = max(strongest, push.value)
		}
	}
	return strongest
}

func (s *State) reaches(push drive, view int) bool {
	if push.player == everyone {
		return s.sourcesOf(view).has(fingerSource)
	}
	return view == anyDevice || view == playerView(push.player)
}
