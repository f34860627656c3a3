package input

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// registerWindowCommands adds the calls whose other end is a window.
func (s *State) registerWindowCommands(p *script.Group) {
	script.Command2(p, "rumble(rumble, pad?)", "Shakes a gamepad, or all, as in {strong = 1, weak = 0.5, seconds = 0.2}.",
		func(rumble Rumble, pad int) error { return s.Pad(pad).Rumble(rumble) })
	script.Query0(p, "focused()", "Whether the game's window has the keyboard.", func() (bool, error) { return s.Focused(), nil })
	s.registerHook(p, "on_focus_lost", "Calls fn() whenever the player turns to another window or tab.", FocusLost)
	s.registerHook(p, "on_focus_gained", "Calls fn() whenever the player comes back to the window.", FocusGained)
	s.registerHook(p, "on_closing", "Calls fn() when the player asks to close the window. The game then quits.", Closing)
	script.Command0(p, "cancel_close()", "In on_closing, keeps the game running.", func() error {
		s.CancelClose()
		return nil
	})
	script.Command1(p, "edit_text(caret)", "In each frame that a field has the focus: runs the input method at {x, y, w, h}.", s.editText)
	script.Command1(p, "offer_text(area)", "In each frame that a field is shown: a tap in {x, y, w, h} opens a phone's keyboard.",
		s.offerText)
	script.Query0(p, "composition()", "What the input method is composing.", func() (string, error) { return s.Composition(), nil })
	script.Command2(p, "drive(action, value)", "Pushes an action from 0 to 1 for the next frame, as an on-screen control does.", s.Drive)
}

// registerHook adds the script call name(fn), which listens to a hook.
func (s *State) registerHook(p *script.Group, name, doc string, hook pack.Hook[struct{}]) {
	script.Command1(p, name+"(fn)", doc, func(fn script.Func) error {
		owner, call := s.host.Callback(fn)
		hook.On(owner, func(struct{}) { call() })
		return nil
	})
}
