package input

import "github.com/jengine-go/jengine/script"

// playerOrShared returns the player that a script names. One that it leaves out is 0, and means what all players share.
func (s *State) playerOrShared(number int) *Player {
	if number == everyone {
		return s.shared()
	}
	return s.Player(number)
}

// registerBindingCommands adds the calls that a settings screen needs.
func (s *State) registerBindingCommands(p *script.Group) {
	script.Query1(p, "actions(player?)", "The names of the actions, sorted.", func(number int) ([]Button, error) {
		player := s.playerOrShared(number)
		return player.Actions(), player.check()
	})
	script.Query2(p, "bindings(action, player?)", "The buttons of an action.", func(action Button, number int) ([]Button, error) {
		player := s.playerOrShared(number)
		return player.Bindings(action), player.check()
	})
	script.Command3(p, "rebind(action, button, player?)", "Puts a button in place of an action's first of its kind.",
		func(action, button Button, number int) error { return s.playerOrShared(number).Rebind(action, button) })
	script.Command2(p, "capture(fn, player?)", "Waits for any key or button, hides it from the game, and calls fn(button) once.",
		func(fn script.Func, number int) error {
			player := s.playerOrShared(number)
			if err := player.check(); err != nil {
				return err
			}
			owner, call := s.host.Callback(fn)
			player.Capture(owner, func(b Button) { call(string(b)) })
			return nil
		})
	script.Command0(p, "cancel_captures()", "Stops waiting for a key.", func() error {
		s.CancelCaptures()
		return nil
	})
	script.Query0(p, "any_pressed()", "The first key or button that went down in this frame, or nothing. It is never an action.",
		func() (*Button, error) {
			if b, ok := s.AnyPressed(); ok {
				return &b, nil
			}
			return nil, nil
		})
	script.Query1(p, "display_name(button)", "A key's or a button's name for a player to read.",
		func(b Button) (string, error) { return s.DisplayName(b), nil })
	script.Query0(p, "last_device()", "What was last worked: keyboard, mouse, touch or gamepad.",
		func() (DeviceKind, error) { return s.LastDevice(), nil })
	script.Query0(p, "save_bindings()", "Every binding, as data for Storage.save.",
		func() (SavedBindings, error) { return s.SaveBindings(), nil })
	script.Command1(p, "load_bindings(saved)", "Binds what save_bindings gave. Actions that it does not name stay as they are.",
		s.LoadBindings)
	script.Command2(p, "set_repeat(delay, interval)", "Sets the seconds before a held button first repeats, and between repeats.",
		s.SetRepeat)
	script.Query0(p, "dead_zone()", "How far a stick can drift without counting.", func() (DeadZone, error) { return s.DeadZone(), nil })
	script.Command1(p, "set_dead_zone(zone)", "Changes that, as in {size = 0.15, radial = true}.", s.SetDeadZone)
}
