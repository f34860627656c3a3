package input

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// everyone stands in for a player's number, for what is not one player's own.
const everyone = 0

// action is a name for some buttons. Saves hold its fields by their names.
type action struct {
	name    Button
	player  int      // whose own it is, or everyone
	buttons []Button // replaced, never changed
	states  control  `keep:"memory"`
	chosen  bool     `keep:"memory"` // by the player, and so it outlasts the loading of a save
}

func (a *action) uses(b Button) bool { return slices.Contains(a.buttons, b) }

// findAction returns nil if that player, or everyone, has none of that name. The pointer is good until the next Bind.
func (s *State) findAction(name Button, player int) *action {
	for i := range s.actions {
		if s.actions[i].name == name && s.actions[i].player == player {
			return &s.actions[i]
		}
	}
	return nil
}

// actionFor returns the action that a player means by a name: their own, or else everyone's, or else nil.
func (s *State) actionFor(name Button, player int) *action {
	own := s.findAction(name, player)
	if own != nil || player == everyone {
		return own
	}
	return s.findAction(name, everyone)
}

// Bind makes an action that is down while any of its buttons is, in place of any earlier binding.
// An action may share a key's name, such as "left", and then hides the key from all but [State.Raw] and capture.
func (s *State) Bind(action Button, buttons ...Button) error {
	return s.shared().Bind(action, buttons...)
}

// Rebind gives an action the button that a player has chosen, in place of its first key or, for a gamepad's button, its first
// of those. Any other action that had the new button gets the old one instead. A mouse button counts as a key.
// Package ui's Binding calls this. To set an action's buttons and touch no other action, use [State.Bind].
func (s *State) Rebind(action, button Button) error { return s.shared().Rebind(action, button) }

// Actions lists the actions that [State.Bind] has made, sorted.
func (s *State) Actions() []Button { return s.shared().Actions() }

// Bindings returns a copy of an action's buttons, or nil if there is no such action.
func (s *State) Bindings(action Button) []Button { return s.shared().Bindings(action) }

// Bind is [State.Bind] for this player alone. It takes the place of the action of that name that all players share.
func (p *Player) Bind(action Button, buttons ...Button) error {
	if err := p.check(); err != nil {
		return err
	}
	if err := p.state.checkButtons(buttons); err != nil {
		return err
	}
	p.state.bind(action, p.player, slices.Clone(buttons))
	p.state.noteBindings()
	return nil
}

// Rebind is [State.Rebind] for this player alone, who gets their own binding of each action that it changes.
func (p *Player) Rebind(action, button Button) error {
	if err := p.check(); err != nil {
		return err
	}
	if p.state.actionFor(action, p.player) == nil {
		return fmt.Errorf("unknown action %q%s", action, plaindata.Hint(string(action), namesOf(p.Actions())))
	}
	if err := p.state.checkButtons([]Button{button}); err != nil {
		return err
	}
	own := p.Bindings(action)
	place := slices.IndexFunc(own, func(b Button) bool { return (b.Kind() == Gamepad) == (button.Kind() == Gamepad) })
	if place < 0 {
		place = len(own)
		own = append(own, noButton)
	}
	old := own[place]
	for _, other := range p.Actions() {
		if theirs := p.Bindings(other); other != action && slices.Contains(theirs, button) {
			p.state.choose(other, p.player, withReplaced(theirs, button, old))
		}
	}
	if at := slices.Index(own, button); at >= 0 { // it has the button already, further down its list
		own[at] = old
	}
	own[place] = button
	p.state.choose(action, p.player, own)
	p.state.noteBindings()
	return nil
}

// noButton stands for the old button of an action that had none of that kind.
const noButton Button = ""

// withReplaced puts one button in the place of another, which the list has. If the new one is there already, or is noButton,
// the other is only removed.
func withReplaced(buttons []Button, from, to Button) []Button {
	at := slices.Index(buttons, from)
	if to == noButton || to != from && slices.Contains(buttons, to) {
		return slices.Delete(buttons, at, at+1)
	}
	buttons[at] = to
	return buttons
}

// Unbind drops the player's own binding of an action, if they have one. They then have the one that all players share.
func (p *Player) Unbind(name Button) {
	if err := p.check(); err != nil {
		p.state.host.Report(err)
		return
	}
	s := p.state
	s.actions = slices.DeleteFunc(s.actions, func(a action) bool { return a.name == name && a.player == p.player })
	s.noteBindings()
}

// Actions lists the player's own actions and those that all players share, sorted.
func (p *Player) Actions() []Button {
	var names []Button
	for i := range p.state.actions {
		if a := &p.state.actions[i]; a.player == p.player || a.player == everyone {
			names = append(names, a.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Bindings returns a copy of the buttons that an action has for this player, or nil if there is no such action.
func (p *Player) Bindings(action Button) []Button {
	if a := p.state.actionFor(action, p.player); a != nil {
		return slices.Clone(a.buttons)
	}
	return nil
}

func (s *State) bind(name Button, player int, buttons []Button) {
	if s.findAction(name, player) == nil {
		s.actions = append(s.actions, action{name: name, player: player})
	}
	a := s.findAction(name, player)
	a.buttons = buttons
	a.chosen = false
	s.settleAction(a)
}

// choose is bind for what the player has chosen, rather than the game.
func (s *State) choose(name Button, player int, buttons []Button) {
	s.bind(name, player, buttons)
	s.findAction(name, player).chosen = true
}

// settleAction updates an action with no edge recorded, so that a button that is already held is not a new press.
func (s *State) settleAction(a *action) {
	s.updateAction(a, func(state *controlState, value float64) {
		wasDown := state.down
		setQuietly(state, value)
		if state.down != wasDown {
			state.seenDown = state.down
		}
	})
}

// checkButtons refuses a name that is not a key's or a button's.
func (s *State) checkButtons(buttons []Button) error {
	for _, name := range buttons {
		if !s.isButton[name] {
			return unknownButtonError(name, nil)
		}
	}
	return nil
}

// unknownButtonError suggests the nearest name among the buttons, and among any actions that are given.
func unknownButtonError(b Button, actions []Button) error {
	return fmt.Errorf("unknown button %q%s", b, plaindata.Hint(string(b), namesOf(append(Buttons(), actions...))))
}

func namesOf(buttons []Button) []string {
	names := make([]string, len(buttons))
	for i, b := range buttons {
		names[i] = string(b)
	}
	return names
}
