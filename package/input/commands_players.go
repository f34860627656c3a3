package input

import "github.com/jengine-go/jengine/script"

// registerPlayerQuery adds the script call name(player, button), which returns what pick reads from the button's state.
func registerPlayerQuery[R bool | float64](s *State, p *script.Group, name, doc string, pick func(controlState) R) {
	script.Query2(p, name+"(player, button)", doc, func(number int, button Button) (R, error) {
		state, err := s.Player(number).read(button)
		return pick(state), err
	})
}

// registerPlayerCommands adds the calls that work one player's devices. A player always comes first in a call, since
// a number at the end is a gamepad's.
func (s *State) registerPlayerCommands(p *script.Group) {
	registerPlayerQuery(s, p, "player_down", "Whether a player holds a key, button or action.", controlState.isDown)
	registerPlayerQuery(s, p, "player_pressed", "Whether a player pressed it in this frame, or for this fixed step.", controlState.wasPressed)
	registerPlayerQuery(s, p, "player_released", "Whether a player let it go in this frame, or for this fixed step.", controlState.wasReleased)
	registerPlayerQuery(s, p, "player_repeated", "Whether a player pressed it, or it repeats.", controlState.pressedOrRepeated)
	registerPlayerQuery(s, p, "player_value", "How far a player pushes it, from 0 to 1.", controlState.howFar)
	script.Query3(p, "player_axis(player, negative, positive)", "One of a player's buttons' values less another's, from -1 to 1.",
		func(number int, negative, positive Button) (float64, error) {
			return s.Player(number).readAxis(negative, positive)
		})
	script.Command3(p, "player_drive(player, action, value)", "Pushes one player's action from 0 to 1 for the next frame.",
		func(number int, action Button, value float64) error { return s.Player(number).Drive(action, value) })
	script.Command2(p, "player_rumble(player, rumble)", "Shakes a player's gamepad.",
		func(number int, rumble Rumble) error { return s.Player(number).Rumble(rumble) })
}

// registerPlayerBindingCommands adds the calls for the actions that a player has of their own.
func (s *State) registerPlayerBindingCommands(p *script.Group) {
	script.Command3(p, "player_bind(player, action, buttons)", "Makes an action for one player alone.",
		func(number int, action Button, buttons []Button) error {
			return s.Player(number).Bind(action, buttons...)
		})
	script.Command2(p, "player_unbind(player, action)", "Drops a player's own binding, so that they have the shared one.",
		func(number int, action Button) error {
			return s.withPlayer(number, func(player *Player) { player.Unbind(action) })
		})
	script.Command3(p, "player_rebind(player, action, button)", "Does what rebind does, for one player alone.",
		func(number int, action, button Button) error { return s.Player(number).Rebind(action, button) })
	script.Command2(p, "player_capture(player, fn)", "Does what capture does, for one player's devices.",
		func(number int, fn script.Func) error { return s.Player(number).captureForScript(fn) })
	script.Query1(p, "player_actions(player)", "The names of a player's own actions and the shared ones, sorted.",
		func(number int) ([]Button, error) { return s.Player(number).Actions(), s.Player(number).check() })
	script.Query2(p, "player_bindings(player, action)", "The buttons that an action has for a player.",
		func(number int, action Button) ([]Button, error) {
			return s.Player(number).Bindings(action), s.Player(number).check()
		})
}

// registerJoiningCommands adds the calls that give out devices.
func (s *State) registerJoiningCommands(p *script.Group) {
	script.Query1(p, "player_devices(player)", "What a player holds.", func(number int) (devices Devices, err error) {
		err = s.withPlayer(number, func(player *Player) { devices = player.Devices() })
		return devices, err
	})
	script.Query0(p, "players()", "The numbers of the players who have joined.", func() ([]int, error) { return s.Players(), nil })
	script.Command2(p, "join(player, devices)", "Gives a player devices, as in {keyboard = true, pad = 2}.",
		func(number int, devices Devices) error { return s.Player(number).Join(devices) })
	script.Command1(p, "leave(player)", "Frees a player's devices and number.",
		func(number int) error { return s.withPlayer(number, (*Player).Leave) })
	script.Command2(p, "open_joining(button, most)", "Lets players 1 to most join by pressing a button or an action.", s.OpenJoining)
	script.Command0(p, "close_joining()", "Stops more players from joining by a press.", func() error {
		s.CloseJoining()
		return nil
	})
	script.Command1(p, "on_join(fn)", "Calls fn(player) whenever one joins by pressing a button.", func(fn script.Func) error {
		owner, call := s.host.Callback(fn)
		Joined.On(owner, func(number int) { call(number) })
		return nil
	})
}

// withPlayer calls fn if there is such a player. A script then gets the error at its own line, and not as a report.
func (s *State) withPlayer(number int, fn func(*Player)) error {
	player := s.Player(number)
	if err := player.check(); err != nil {
		return err
	}
	fn(player)
	return nil
}
