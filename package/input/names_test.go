package input_test

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

func TestEveryButtonHasADisplayNameOfItsOwn(t *testing.T) {
	t.Parallel()
	_, in := start(t)
	named := map[string]input.Button{}
	for _, b := range input.Buttons() {
		if other, clash := named[in.DisplayName(b)]; clash {
			t.Errorf("%s and %s are both %q", b, other, in.DisplayName(b))
		}
		named[in.DisplayName(b)] = b
	}
	for name, want := range map[string]input.Button{
		"Space": input.Space, "Left mouse": input.MouseLeft, "A (pad)": input.PadA, "A": "a", "Left arrow": input.Left,
		"D-pad up": input.PadUp, "Right stick down": input.AimDown, "Page up": "page_up", "F1": "f1",
	} {
		if named[name] != want {
			t.Errorf("%q names %q, want %q", name, named[name], want)
		}
	}
}

func TestTheLastDeviceIsTheOneThatWasWorked(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	for _, step := range []struct {
		event input.Event
		want  input.DeviceKind
	}{
		{input.Event{Button: input.StickUp, ID: 1, Value: 0.1}, input.Keyboard},
		{padPress(1, input.StickUp), input.Gamepad},
		{finger(1, 1), input.TouchScreen},
		{input.Event{Button: input.StickUp, ID: 1}, input.TouchScreen},
		{input.Event{Kind: input.PointerMoved}, input.Mouse},
		{input.Event{Button: "a", Value: 1}, input.Keyboard},
	} {
		in.Inject(step.event)
		if g.Frames(1); in.LastDevice() != step.want {
			t.Errorf("after %+v it is %s, want %s", step.event, in.LastDevice(), step.want)
		}
	}
}

func TestEditingLastsAFrameAndACompositionUntilItChanges(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	caret := pack.Rect{X: 1, Y: 2, H: 10}
	in.Inject(input.Event{Kind: input.CompositionChanged, Text: "にほ"})
	frameWith(g, func() { in.EditText(caret) })
	if got := in.TextFields(); got.Caret != caret || !got.Editing {
		t.Errorf("the fields are %+v", got)
	}
	g.Frames(1)
	if editing := in.TextFields().Editing; editing || in.Composition() != "にほ" {
		t.Errorf("editing is %v, and the composition is %q", editing, in.Composition())
	}
}
