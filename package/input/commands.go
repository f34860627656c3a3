package input

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// registerButtonQuery adds the script call name(button, pad?), which returns what pick reads from the button's state.
func registerButtonQuery[R bool | float64](s *State, p *script.Group, name, doc string, pick func(controlState) R) {
	script.Query2(p, name+"(button, pad?)", doc, func(button string, pad int) (R, error) {
		state, err := s.Pad(pad).read(Button(button))
		return pick(state), err
	})
}

func (s *State) registerCommands() {
	p := s.host.Commands().Namespace("Input", "input_")
	registerButtonQuery(s, p, "down", "Whether a key, button or action is held. pad narrows it to one gamepad.", controlState.isDown)
	registerButtonQuery(s, p, "pressed", "Whether it went down in this frame, or for this fixed step.", controlState.wasPressed)
	registerButtonQuery(s, p, "released", "Whether it went up in this frame, or for this fixed step.", controlState.wasReleased)
	registerButtonQuery(s, p, "value", "How far it is pushed, from 0 to 1.", controlState.howFar)
	script.Query3(p, "axis(negative, positive, pad?)", "One button's value less another's, from -1 to 1.",
		func(negative, positive string, pad int) (float64, error) {
			return s.Pad(pad).readAxis(Button(negative), Button(positive))
		})
	script.Command2(p, "bind(action, buttons)", "Makes an action that is down while any of a list of buttons is.",
		func(action Button, buttons []Button) error { return s.Bind(action, buttons...) })
	script.Query0(p, "pointer()", "Where the mouse, or the first finger, is on the screen.",
		func() (pack.Vec, error) { return s.Pointer(), nil })
	script.Query0(p, "wheel()", "How far the wheel turned in this frame.", func() (pack.Vec, error) { return s.Wheel(), nil })
	script.Query0(p, "text()", "What was typed in this frame.", func() (string, error) { return s.Text(), nil })
	script.Query0(p, "touches()", "The fingers on the screen, oldest first.", func() ([]Touch, error) { return s.Touches(), nil })
	script.Query0(p, "pads()", "The numbers of the connected gamepads.", func() ([]int, error) { return s.Pads(), nil })

	added := p.GivingWay()
	registerButtonQuery(s, added, "repeated", "Whether it went down, or has been held long enough to repeat, as a key types.",
		controlState.pressedOrRepeated)
	s.registerBindingCommands(added)
	s.registerPlayerCommands(added)
	s.registerPlayerBindingCommands(added)
	s.registerJoiningCommands(added)
	s.registerWindowCommands(added)
}
