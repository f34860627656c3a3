package input

import "github.com/jengine-go/jengine/script"

// registerBindingCommands adds the calls that a settings screen needs.
func (s *State) registerBindingCommands(p *script.Group) {
	script.Query0(p, "actions()", "The names of the actions, sorted.", func() ([]Button, error) { return s.Actions(), nil })
	script.Query1(p, "bindings(action)", "The buttons of an action.", func(action Button) ([]Button, error) { return s.Bindings(action), nil })
	script.Command2(p, "rebind(action, button)",
		"Puts a button in place of an action's first key, or first gamepad button. An action that had it gets the old one.", s.Rebind)
	script.Command1(p, "capture(fn)", "Waits for any key or button, hides it from the game, and calls fn(button) once.",
		s.shared().captureForScript)
	script.Command0(p, "cancel_captures()", "Ends every capture that is waiting, without a call.", func() error {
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
	script.Command1(p, "set_dead_zone(zone)", "Sets every stick's dead zone, as in {size = 0.15, radial = true}.", s.SetDeadZone)
}

func (p *Player) captureForScript(fn script.Func) error {
	if err := p.check(); err != nil {
		return err
	}
	owner, call := p.state.host.Callback(fn)
	p.Capture(owner, func(b Button) { call(string(b)) })
	return nil
}
