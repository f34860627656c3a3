package ui

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// command is something that the player asks of the focus, and the buttons that ask it.
type command [3]input.Button

func acceptCommand() command { return command{input.Enter, input.Space, input.PadA} }
func backCommand() command   { return command{input.Escape, input.PadB} }

// steering is a direction on the screen, and its command.
type steering struct {
	way pack.Vec
	command
}

func steerings() [4]steering {
	return [...]steering{
		{pack.V(0, -1), command{input.Up, input.PadUp, input.StickUp}}, {pack.V(0, 1), command{input.Down, input.PadDown, input.StickDown}},
		{pack.V(-1, 0), command{input.Left, input.PadLeft, input.StickLeft}},
		{pack.V(1, 0), command{input.Right, input.PadRight, input.StickRight}},
	}
}

// pressed reports whether a command was given in this frame, and takes it from the game.
func (s *System) pressed(c command) bool { return s.takeIf(c, s.input.Raw().Pressed) }

// repeated is pressed for a command that repeats while it is held.
func (s *System) repeated(c command) bool { return s.takeIf(c, s.input.Raw().Repeated) }

func (s *System) takeIf(c command, test func(input.Button) bool) (given bool) {
	for _, b := range c {
		if b != "" && test(b) {
			s.input.Take(b)
			given = true
		}
	}
	return given
}

// takeEverything leaves the game no key, button, text, wheel or finger, even one that it had already.
func (s *System) takeEverything() {
	s.takeKeyboard()
	s.input.Take(input.MouseLeft, input.MouseRight, input.MouseMiddle)
	s.input.TakeWheel()
	for _, touch := range s.input.AllTouches() {
		s.input.TakeTouch(touch.ID)
	}
}

// giveKeysBack lets a player who holds a key or a stick through a modal go on when the last one has closed. The buttons that
// press and close stay taken, or the one that closed it would act in the game too.
func (s *System) giveKeysBack() {
	if s.hadModal && s.modal == 0 {
		accept, back := acceptCommand(), backCommand()
		s.input.GiveBack(slices.DeleteFunc(slices.Clone(s.keys), func(b input.Button) bool {
			return b.Kind() == input.Mouse || slices.Contains(accept[:], b) || slices.Contains(back[:], b)
		})...)
	}
	s.hadModal = s.modal != 0
}

// takeFocusKeys takes all the buttons that work the focus. Only one is obeyed in a frame, but the rest are not the game's either.
func (s *System) takeFocusKeys() {
	isHeld := func(b input.Button) bool { return s.input.Raw().Down(b) || s.input.Raw().Pressed(b) }
	for _, steering := range steerings() {
		s.takeIf(steering.command, isHeld)
	}
	s.takeIf(acceptCommand(), isHeld)
	s.takeIf(command{input.Tab}, isHeld)
}

// handleKeys gives the keys and gamepads to whatever has them.
func (s *System) handleKeys() {
	exclusive := s.modal != 0 || s.popup.owner != 0
	focus := s.nodeOf(s.focus)
	if focus != nil && s.startsTyping(focus) {
		s.editing = s.focus
	}
	switch {
	case s.popup.owner != 0:
		s.steerPopup()
	case s.editing != 0:
		s.edit(s.nodeOf(s.editing))
		s.takeKeyboard()
	case s.goBack():
	case focus != nil:
		s.workFocus(focus)
	}
	if exclusive {
		s.takeEverything()
	} else if focus != nil {
		s.takeFocusKeys()
	}
}

// takeKeyboard leaves the game only the mouse, whose clicks elsewhere are its own.
func (s *System) takeKeyboard() {
	raw := s.input.Raw()
	for _, b := range s.keys {
		if (raw.Down(b) || raw.Pressed(b)) && b.Kind() != input.Mouse {
			s.input.Take(b)
		}
	}
	s.input.TakeText()
}

// goBack puts down what is carried, or closes the modal, if the player asks. Otherwise that command is the game's.
func (s *System) goBack() bool {
	switch {
	case s.carried.item != 0 && s.pressed(backCommand()):
		item := s.carried.item
		s.carried = carried{}
		s.setFocus(item)
	case s.modal != 0 && !s.modals.Get(s.nodes[s.modal].entity).Stays && s.pressed(backCommand()):
		s.close(s.nodes[s.modal].entity, -1)
	default:
		return false
	}
	return true
}

// workFocus carries out at most one command, since that may change what the tree should be.
func (s *System) workFocus(n *node) {
	for _, steering := range steerings() {
		if !s.repeated(steering.command) {
			continue
		}
		if own, ok := n.widget.(steerable); !ok || s.carried.item != 0 || !own.steer(n, steering.way) {
			s.moveFocusTo(s.neighbour(n, steering.way))
		}
		return
	}
	switch {
	case s.pressed(acceptCommand()):
		s.accept(n)
	case s.repeated(command{input.Tab}):
		s.tabFrom(n)
	default:
		s.turnPage(n)
	}
}

func (s *System) accept(n *node) {
	widget, isControl := n.widget.(control)
	switch {
	case s.carried.item != 0:
		s.drop()
	case s.drags.Has(n.entity):
		s.pickUp(n)
	case isControl:
		widget.accept(n)
	}
}

// tabFrom moves the focus to the next control, or with Shift to the one before.
func (s *System) tabFrom(n *node) {
	step := 1
	if s.input.Raw().Down(input.Shift) {
		step = -1
	}
	s.moveFocusTo(s.nextInOrder(n, step))
}

// turnPage switches the tabs around the focus for a bumper, and scrolls for Page Up, Page Down, Home, End or a trigger.
func (s *System) turnPage(focus *node) {
	if tabs := focus.nearest(isA[*Tabs]); tabs != nil {
		for _, bumper := range [...]steering{{pack.V(-1, 0), command{input.PadLeftBumper}}, {pack.V(1, 0), command{input.PadRightBumper}}} {
			if s.pressed(bumper.command) {
				widgetOf[*Tabs](tabs).steer(tabs, bumper.way)
				s.setFocus(tabs.entity)
			}
		}
	}
	scroller := focus.nearest((*node).canScroll)
	if scroller == nil {
		return
	}
	page, all := scroller.inner.H, scroller.overflow.Y+scroller.inner.H
	for _, jump := range [...]steering{
		{pack.V(0, -page), command{"page_up", input.PadLeftTrigger}}, {pack.V(0, page), command{"page_down", input.PadRightTrigger}},
		{pack.V(0, -all), command{"home"}}, {pack.V(0, all), command{"end"}},
	} {
		if !s.repeated(jump.command) {
			continue
		}
		if list, ok := scroller.widget.(*List); ok {
			list.moveBy(scroller, int(jump.way.Y/list.rowHeight(scroller)))
		} else {
			scroller.scrollBy(jump.way)
		}
	}
}

func isA[T any](n *node) bool {
	_, ok := n.widget.(T)
	return ok
}

// widgetOf returns a node's widget, or the zero T if it is of another kind. The node may be nil.
func widgetOf[T any](n *node) (widget T) {
	if n != nil {
		widget, _ = n.widget.(T)
	}
	return widget
}
