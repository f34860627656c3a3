package input

import (
	"cmp"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func query[R bool | float64](s *State, p *script.Group, name, doc string, pick func(control) R) {
	script.Query2(p, name+"(button, pad?)", doc, func(b string, pad int) (R, error) {
		c, err := s.control(Button(b), pad)
		return pick(c), err
	})
}

func (s *State) registerCommands() {
	p := s.host.Commands().Namespace("Input", "input_")
	query(s, p, "down", "Whether a key, button or action is held. pad narrows it to one gamepad.", func(c control) bool { return c.down })
	query(s, p, "pressed", "Whether it went down in this frame, or for this fixed step.", func(c control) bool { return c.frame.pressed })
	query(s, p, "released", "Whether it went up in this frame, or for this fixed step.", func(c control) bool { return c.frame.released })
	query(s, p, "value", "How far it is pushed, from 0 to 1.", func(c control) float64 { return c.value })
	script.Query3(p, "axis(negative, positive, pad?)", "One button's value less another's, from -1 to 1.", func(negative, positive string, pad int) (float64, error) {
		low, lowErr := s.control(Button(negative), pad)
		high, highErr := s.control(Button(positive), pad)
		return high.value - low.value, cmp.Or(lowErr, highErr)
	})
	script.Command2(p, "bind(action, buttons)", "Makes an action that is down while any of a list of buttons is.",
		func(action Button, buttons []Button) error { return s.Bind(action, buttons...) })
	script.Query0(p, "pointer()", "Where the mouse, or the first finger, is on the screen.", func() (pack.Vec, error) { return s.Pointer(), nil })
	script.Query0(p, "wheel()", "How far the wheel turned in this frame.", func() (pack.Vec, error) { return s.Wheel(), nil })
	script.Query0(p, "text()", "What was typed in this frame.", func() (string, error) { return s.Text(), nil })
	script.Query0(p, "touches()", "The fingers on the screen, oldest first.", func() ([]Touch, error) { return s.Touches(), nil })
	script.Query0(p, "pads()", "The numbers of the connected gamepads.", func() ([]int, error) { return s.Pads(), nil })
}
