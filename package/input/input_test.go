package input_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

func start(t testing.TB) (*enginetest.Game, *input.State) {
	t.Helper()
	g := enginetest.Start(t)
	g.Call("Input.bind", "jump", []string{"space", "pad_a"})
	return g, input.From(g.Host)
}

func TestExactlyOneFixedStepSeesAPress(t *testing.T) {
	t.Parallel()
	for _, stepsPerFrame := range []float64{0.3, 1, 2, 5} {
		g, in := start(t)
		var presses, releases int
		pack.FixedUpdate.On(g.Host, func(float64) {
			if in.Pressed("jump") {
				presses++
			}
			if in.Released(input.Space) {
				releases++
			}
		})
		in.Tap(input.Space)
		for range 10 {
			g.Step(stepsPerFrame * pack.FixedStep)
		}
		if presses != 1 || releases != 1 {
			t.Errorf("at %v steps a frame, steps saw %d presses and %d releases", stepsPerFrame, presses, releases)
		}
	}
}

func TestATapBetweenFramesShowsBothEdges(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	in.Tap(input.Space)
	for _, want := range []bool{true, false} {
		g.Frames(1)
		for _, b := range []input.Button{input.Space, "jump"} {
			if in.Pressed(b) != want || in.Released(b) != want || in.Down(b) {
				t.Fatalf("%s: pressed %v, released %v, down %v", b, in.Pressed(b), in.Released(b), in.Down(b))
			}
		}
	}
}

func TestAPressInAPauseReachesNoFixedStep(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	pack.FixedUpdate.On(g.Host, func(float64) {
		if in.Pressed("jump") {
			t.Error("a step saw the press")
		}
	})
	g.System("resume", pack.PhasePreUpdate, 0, func(float64) { g.SetPaused(g.Paused() && !in.Pressed("jump")) })
	g.SetPaused(true)
	in.Press(input.Space)
	if g.Frames(3); g.Paused() {
		t.Fatal("the pause menu did not see the press")
	}
}

func TestActionsJoinButtonsAndGamepads(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	in.Press(input.Space)
	g.Frames(1)
	in.Inject(input.Event{Kind: input.PadChanged, ID: 2, Value: 1}, input.Event{Button: input.PadA, ID: 2, Value: 1}, input.Event{Button: input.StickLeft, ID: 2, Value: 0.25})
	in.Release(input.Space)
	g.Frames(1)
	if !in.Down("jump") || in.Pressed("jump") || in.Released("jump") || !in.Pad(2).Pressed("jump") || in.Pad(1).Down("jump") {
		t.Error("the action did not pass from the key to gamepad 2")
	}
	if got := g.Call("Input.axis", "stick_left", "stick_right"); got != -0.25 || in.Down(input.StickLeft) || !slices.Equal(in.Pads(), []int{2}) {
		t.Errorf("the axis is %v, with pads %v", got, in.Pads())
	}
	in.Inject(input.Event{Kind: input.PadChanged, ID: 2})
	if g.Frames(1); !in.Released("jump") || in.Value(input.StickLeft) != 0 {
		t.Error("an unplugged gamepad is still held")
	}
	in.Down("jmup")
	g.WantError(`unknown button "jmup"; did you mean "jump"?`)
}

func TestTouchWorksThePointerAndTextLastsAFrame(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	in.Inject(input.Event{Kind: input.TouchChanged, ID: 5, Position: pack.V(1, 2), Value: 1}, input.Event{Kind: input.TouchChanged, ID: 6, Position: pack.V(9, 9), Value: 1})
	in.Type("ж")
	in.Type("a")
	if g.Frames(1); in.Pointer() != pack.V(1, 2) || !in.Pressed(input.MouseLeft) || len(in.Touches()) != 2 || in.Text() != "жa" {
		t.Fatalf("pointer %v, touches %v, text %q", in.Pointer(), in.Touches(), in.Text())
	}
	in.Inject(input.Event{Kind: input.TouchChanged, ID: 5, Position: pack.V(1, 2)})
	if g.Frames(1); in.Down(input.MouseLeft) || len(in.Touches()) != 1 || in.Text() != "" {
		t.Fatalf("touches %v, text %q", in.Touches(), in.Text())
	}
}

func TestEventsThatAListenerSuppliesStayItsOwn(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	in, tape := input.From(g.Host), []input.Event{{Button: input.Space, Value: 1}}
	input.Latching.On(g.Host, func(events *[]input.Event) { *events = tape })
	for range 3 {
		in.Press(input.Escape)
		g.Frames(1)
	}
	if tape[0].Button != input.Space || in.Down(input.Escape) {
		t.Fatalf("the tape now holds %v", tape)
	}
}

func TestSenselessEventsAreReportedAndChangeNothing(t *testing.T) {
	t.Parallel()
	for want, event := range map[string]input.Event{
		"no gamepad 0":       {Kind: input.PadChanged},
		"no gamepad 9":       {Button: input.PadA, ID: 9},
		"no kind of event 9": {Kind: 9},
		"position is (NaN":   {Kind: input.PointerMoved, Position: pack.V(math.NaN(), 0)},
		"must be finite":     {Kind: input.TouchChanged, Position: pack.V(0, math.Inf(-1)), Value: 1},
	} {
		g, in := start(t)
		in.Press(input.Space)
		in.Inject(event)
		g.Frames(1)
		if g.WantError(want); !in.Down(input.Space) || in.Pointer() != (pack.Vec{}) {
			t.Errorf("after %+v, space is down: %v, and the pointer is at %v", event, in.Down(input.Space), in.Pointer())
		}
	}
}

func TestAnyValueThatIsNotAboveZeroLetsGo(t *testing.T) {
	t.Parallel()
	for _, value := range []float64{-1, math.NaN()} {
		g, in := start(t)
		in.Inject(input.Event{Button: input.PadA, ID: 1, Value: 1}, input.Event{Kind: input.PadChanged, ID: 1, Value: value})
		if g.Frames(1); in.Down(input.PadA) {
			t.Errorf("a gamepad unplugged with %v is still held", value)
		}
	}
}

func TestAFingerAndTheMouseEachHoldTheLeftButton(t *testing.T) {
	t.Parallel()
	finger, mouse := input.Event{Kind: input.TouchChanged}, input.Event{Button: input.MouseLeft}
	down := func(event input.Event) input.Event { event.Value = 1; return event }
	for _, order := range [][2]input.Event{{finger, mouse}, {mouse, finger}} {
		g, in := start(t)
		in.Inject(down(finger), down(mouse), order[0])
		if g.Frames(1); !in.Down(input.MouseLeft) || in.Released(input.MouseLeft) {
			t.Errorf("%+v released what the other holds", order[0])
		}
		in.Inject(order[1])
		if g.Frames(1); in.Down(input.MouseLeft) || !in.Released(input.MouseLeft) {
			t.Errorf("%+v did not release it", order[1])
		}
	}
}

func TestAButtonIsUsedOnceItIsBoundOrRead(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	in.Tap("f5")
	if g.Frames(1); in.Uses("f5") || !in.Uses(input.Space) {
		t.Error("a key that was only pressed is used, or one that is bound is not")
	}
	if g.Call("Input.pressed", "f5"); !in.Uses("f5") {
		t.Error("a key that a script has read is not used")
	}
}
