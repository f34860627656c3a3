package ui

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/script/plaindata"
)

// TB is the part of a *testing.T that a [Tester] needs.
type TB interface {
	// Helper marks its caller as a helper, so that a failure names the test's own line.
	Helper()
	// Fatalf fails the test with a message, and must not return.
	Fatalf(format string, args ...any)
}

// Tester works widgets by their labels, as a player would with one device: it scrolls or steers to each, and then presses,
// drags and types, through the input package, stepping the engine's frames. So a widget that a device cannot reach fails the test.
type Tester struct {
	t      TB
	system *System
	device input.DeviceKind
}

// NewTester returns a tester for an engine that has this package.
func NewTester(t TB, h *pack.Host, device input.DeviceKind) *Tester {
	t.Helper()
	if From(h) == nil {
		t.Fatalf("the engine lacks the package %s", Name)
	}
	return &Tester{t: t, system: From(h), device: device}
}

// maxMoves bounds the presses or swipes that one action may take.
const maxMoves = 500

// must fails the test for an error.
func (u *Tester) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatalf("by %s: %v", u.device, err)
	}
}

func (u *Tester) points() bool { return u.device == input.Mouse || u.device == input.TouchScreen }

// visit brings a widget into view, or the focus to it, and returns its entity.
func (u *Tester) visit(label string) ecs.Entity {
	u.t.Helper()
	u.step()
	n, err := u.system.findReachable(label)
	u.must(err)
	e := n.entity
	if u.points() {
		u.scrollTo(e, (*node).focusArea)
	} else {
		u.steerTo(e)
	}
	return e
}

// node returns an entity's node, as things are now.
func (u *Tester) node(e ecs.Entity) *node {
	u.t.Helper()
	u.system.arrange()
	n := u.system.nodeOf(e)
	if n == nil {
		u.must(fmt.Errorf("%s is no longer shown", u.system.host.Describe(e)))
	}
	return n
}

// Press presses a button, a toggle or a binding, goes on with a dialogue, or chooses the option of a radio group, the tab or the
// dialogue's choice that has the label.
func (u *Tester) Press(label string) {
	u.t.Helper()
	e := u.visit(label)
	if n := u.node(e); isA[chooser](n) && n.indexOf(widgetOf[chooser](n).items(), label) >= 0 {
		u.choose(e, label)
		return
	}
	u.press(e)
}

func (u *Tester) press(e ecs.Entity) {
	u.t.Helper()
	if u.points() {
		n := u.node(e)
		u.click(intersection(n.area, n.clip).Center())
	} else {
		u.accept()
	}
}

// Choose chooses an option of the dropdown or the radio group with a label, or presses an item of that list.
func (u *Tester) Choose(label, option string) {
	u.t.Helper()
	u.choose(u.visit(label), option)
}

func (u *Tester) choose(e ecs.Entity, option string) {
	u.t.Helper()
	n, index := u.node(e), -1
	var options []string
	if w := widgetOf[chooser](n); w != nil {
		options = w.items()
		index = n.indexOf(options, option)
	}
	if index < 0 {
		u.must(fmt.Errorf("%s has no option %q%s", u.system.host.Describe(e), option, plaindata.Hint(option, options)))
	}
	if isA[*Dropdown](n) {
		u.press(e)
	}
	u.waitForTyping(e)
	if u.points() {
		itemArea := func(n *node) pack.Rect { return widgetOf[chooser](n).itemArea(n, index) }
		u.scrollTo(e, itemArea)
		u.click(itemArea(u.node(e)).Center())
		return
	}
	for range maxMoves {
		cursor, forward := cursorOf(u.node(e))
		if cursor == index {
			u.accept()
			return
		}
		u.steer(forward.Scale(float64(cmp.Compare(index, cursor))))
	}
	u.must(fmt.Errorf("the option %q is over %d presses away", option, maxMoves))
}

// waitForTyping lets a dialogue type out its line. A press would hurry it, but would choose if it came just as the line ended.
func (u *Tester) waitForTyping(e ecs.Entity) {
	u.t.Helper()
	const mostFrames = 60 * 60 * 10
	for range mostFrames {
		n := u.node(e)
		if w := widgetOf[*Dialogue](n); w == nil || w.unsaid(n) == 0 {
			return
		}
		u.step()
	}
	u.must(errors.New("the dialogue's line takes over ten minutes to type"))
}

// cursorOf returns the item of a chooser that the focus is on, and the way to the next.
func cursorOf(n *node) (index int, forward pack.Vec) {
	down, along := pack.V(0, 1), pack.V(n.forward(pack.V(1, 0)), 0)
	switch w := n.widget.(type) {
	case *Radio:
		if w.Sideways {
			return w.focused(), along
		}
		return w.focused(), down
	case *Tabs:
		return w.Selected, along
	case *List:
		return w.Selected, down
	case *Dialogue:
		return w.cursor, down
	}
	return n.system.popup.cursor, down
}

// Slide moves the slider with a label as near to a value as the device can.
func (u *Tester) Slide(label string, value float64) {
	u.t.Helper()
	e := u.visit(label)
	for range maxMoves {
		n := u.node(e)
		w := widgetOf[*Slider](n)
		if w == nil {
			u.must(fmt.Errorf("%q is not a slider", label))
		}
		if u.points() {
			u.drag(w.knobAt(n, w.Value).Center(), w.knobAt(n, value).Center())
			return
		}
		low, high := w.ends()
		gap := min(max(value, low), high) - w.Value
		if math.Abs(gap) <= w.keyStep()/2 {
			return
		}
		u.steer(pack.V(n.forward(pack.V(math.Copysign(1, gap), 0)), 0))
	}
	u.must(fmt.Errorf("%g is over %d presses away", value, maxMoves))
}

// Type types on the end of the field with a label, and ends the editing as Enter does. A gamepad has only its keyboard's characters.
func (u *Tester) Type(label, typed string) {
	u.t.Helper()
	e := u.visit(label)
	n := u.node(e)
	w := widgetOf[*Field](n)
	if w == nil {
		u.must(fmt.Errorf("%q is not a text field", label))
	}
	if u.points() {
		u.click(w.thing(n).Center())
		u.tap("end")
	} else {
		u.accept()
	}
	if u.device != input.Gamepad {
		u.system.input.Type(typed)
		u.step()
		u.tap(input.Enter)
		return
	}
	for _, r := range typed {
		key := strings.ReplaceAll(string(r), " ", spaceKey)
		if n, _ := u.system.find(key); n == nil || !isA[*Button](n) || !u.system.isReachable(n) {
			u.Press(shiftKey)
		}
		u.Press(key)
	}
	u.Press(doneKey)
}

// Carry takes the [Drag] with one label to the [Drop] with another. For a pointer, both must be in view at once.
func (u *Tester) Carry(item, place string) {
	u.t.Helper()
	e := u.visit(item)
	if !u.points() {
		u.accept()
		u.Press(place)
		return
	}
	from := u.node(e).area.Center()
	target, err := u.system.findReachable(place)
	u.must(err)
	u.drag(from, target.area.Center())
}

// Read goes through the dialogue that is open, until it closes or comes to the line that has its choices.
func (u *Tester) Read() {
	u.t.Helper()
	u.step()
	e := u.topDialogue()
	for range maxMoves {
		u.system.arrange()
		n := u.system.nodeOf(e)
		if w := widgetOf[*Dialogue](n); w == nil || len(w.items()) > 0 {
			return
		}
		if !u.points() {
			u.steerTo(e)
		}
		u.press(e)
	}
	u.must(fmt.Errorf("the dialogue's end is over %d presses away", maxMoves))
}

// topDialogue returns the topmost dialogue that the player can work.
func (u *Tester) topDialogue() ecs.Entity {
	u.t.Helper()
	s := u.system
	s.arrange()
	for i := len(s.nodes) - 1; i > 0; i-- {
		if n := &s.nodes[i]; n.shown && isA[*Dialogue](n) && s.isReachable(n) {
			return n.entity
		}
	}
	u.must(errors.New("no dialogue is open"))
	return 0
}

// Back presses Escape or the gamepad's B, as to close a modal.
func (u *Tester) Back() {
	if u.device == input.Gamepad {
		u.tap(input.PadB)
	} else {
		u.tap(input.Escape)
	}
}
