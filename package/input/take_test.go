package input_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// describe writes a button's state as "down", "pressed" and "released", joined by "+", or as "up".
func describe(d input.Device, b input.Button) string {
	var words []string
	if d.Down(b) {
		words = append(words, "down")
	}
	if d.Pressed(b) {
		words = append(words, "pressed")
	}
	if d.Released(b) {
		words = append(words, "released")
	}
	if words == nil {
		return "up"
	}
	return strings.Join(words, "+")
}

func wantState(t *testing.T, d input.Device, b input.Button, want string) {
	t.Helper()
	if got := describe(d, b); got != want {
		t.Errorf("%s is %s, want %s", b, got, want)
	}
}

// frameWith runs one frame, with fn as a listener of Latched.
func frameWith(g *enginetest.Game, fn func()) {
	listener := input.Latched.On(g.Host, func(struct{}) { fn() })
	g.Frames(1)
	listener.Cancel()
}

func padPress(pad int, b input.Button) input.Event { return input.Event{Button: b, ID: pad, Value: 1} }

func finger(id int, value float64) input.Event {
	return input.Event{Kind: input.TouchChanged, ID: id, Position: pack.V(5, 5), Value: value}
}

func TestATakenButtonIsHiddenUntilItIsLetGo(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	g.StartSyncTest()
	var steps []string
	pack.Keep(g.Host, "steps", &steps)
	pack.FixedUpdate.On(g.Host, func(float64) { steps = append(steps, describe(in.Device, "jump")) })

	in.Press(input.Space)
	frameWith(g, func() { in.Take(input.Space) })
	wantState(t, in.Device, input.Space, "up")
	wantState(t, in.Raw(), input.Space, "down+pressed")
	g.Frames(1)
	in.Release(input.Space)
	g.Frames(1)
	wantState(t, in.Raw(), input.Space, "released")
	in.Tap(input.Space)
	frameWith(g, func() { in.Take(input.Space) })
	wantState(t, in.Device, input.Space, "up")
	in.Press(input.Space)
	g.Frames(1)
	frameWith(g, func() { in.Take(input.Space) })
	in.Release(input.Space)
	g.Frames(1)
	if want := []string{"up", "up", "up", "up", "down+pressed", "released", "up"}; !slices.Equal(steps, want) {
		t.Errorf("the steps saw %v, want %v", steps, want)
	}
}

func TestTakingOneButtonLeavesAnActionsOthers(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	in.Press(input.Space)
	in.Inject(padPress(1, input.PadA))
	frameWith(g, func() { in.Take(input.PadA) })
	wantState(t, in.Device, "jump", "down+pressed")
	wantState(t, in.Pad(1), "jump", "up")
	in.Inject(padPress(2, input.PadA))
	g.Frames(1)
	wantState(t, in.Pad(1), "jump", "up")
	wantState(t, in.Pad(2), "jump", "down+pressed")
}

func TestTakingKeepsAnEarlierPressThatNoStepHasSeen(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	var step string
	pack.FixedUpdate.On(g.Host, func(float64) { step = describe(in.Device, "jump") })
	in.Press(input.Space)
	g.Step(0.1 * pack.FixedStep)
	frameWith(g, func() { in.Take(input.Space) })
	if step != "pressed+released" {
		t.Errorf("the step saw %s", step)
	}
}

func TestWhatWasTakenStaysTakenAfterARestore(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	g.Frames(1)
	var before pack.Snapshot
	g.Report(g.Snapshot(&before))
	in.Press(input.Space)
	frameWith(g, func() { in.Take(input.Space) })
	g.Report(g.Restore(&before))
	g.Frames(1)
	wantState(t, in.Device, "jump", "up")
	wantState(t, in.Raw(), input.Space, "down")
}

func TestFingersTheWheelAndTextAreTaken(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	in.Inject(finger(4, 1), finger(7, 1), input.Event{Kind: input.WheelTurned, Position: pack.V(0, 1)})
	in.Type("a")
	frameWith(g, func() {
		in.TakeTouch(4)
		in.TakeWheel()
		in.TakeText()
	})
	wantState(t, in.Device, input.MouseLeft, "up")
	if in.Text() != "" || in.Wheel() != (pack.Vec{}) {
		t.Errorf("the text is %q and the wheel %v", in.Text(), in.Wheel())
	}
	in.Inject(finger(4, 1))
	g.Frames(1)
	if got := fmt.Sprint(in.Touches(), in.AllTouches()); got != "[{7 (5, 5)}] [{4 (5, 5)} {7 (5, 5)}]" {
		t.Errorf("the touches are %s", got)
	}
	in.Inject(finger(4, 0), finger(7, 0), finger(4, 1))
	g.Frames(1)
	wantState(t, in.Device, input.MouseLeft, "down+pressed")
	if len(in.Touches()) != 1 {
		t.Errorf("a finger that landed again is hidden: %v", in.Touches())
	}
}

func TestDrivingGivesOnePressAndOneRelease(t *testing.T) {
	t.Parallel()
	for _, driven := range []input.Button{"jump", input.Space} {
		g, in := start(t)
		g.StartSyncTest()
		for _, want := range []string{"down+pressed", "down"} {
			frameWith(g, func() {
				g.Report(in.Drive(driven, 0.25))
				g.Report(in.Drive(driven, 0.75))
			})
			wantState(t, in.Device, "jump", want)
			wantState(t, in.Player(1).Device, "jump", want)
			wantState(t, in.Player(2).Device, "jump", "up")
			wantState(t, in.Raw(), input.Space, "up")
		}
		if in.Value(driven) != 0.75 {
			t.Errorf("%s is pushed by %v", driven, in.Value(driven))
		}
		frameWith(g, func() { g.Report(in.Player(2).Drive(driven, 1)) })
		wantState(t, in.Player(1).Device, "jump", "released")
		wantState(t, in.Player(2).Device, "jump", "down+pressed")
		g.Frames(1)
		wantState(t, in.Device, "jump", "released")
		if in.Drive("jmup", 1) == nil || in.Drive(driven, math.NaN()) == nil || in.Player(9).Drive(driven, 1) == nil {
			t.Error("a senseless drive is accepted")
		}
	}
}

func TestAHeldButtonRepeatsInAPauseToo(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	g.StartSyncTest()
	g.SetPaused(true)
	in.Inject(input.Event{Button: input.StickDown, ID: 1, Value: 0.6})
	var frames []int
	for frame := range 31 {
		g.Frames(1)
		if in.Raw().Repeated(input.StickDown) && in.Pad(1).Repeated(input.StickDown) {
			frames = append(frames, frame)
		}
	}
	if want := []int{0, 24, 27, 30}; !slices.Equal(frames, want) {
		t.Errorf("it repeated in frames %v, want %v", frames, want)
	}
}

func TestAnActionDoesNotHideItsKeyFromRawOrCapture(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	g.Report(in.Bind("left", "a"))
	var captured []input.Button
	pack.Keep(g.Host, "captured", &captured)
	g.StartSyncTest()
	in.Capture(g.Host, func(b input.Button) {
		captured = append(captured, b)
		g.Report(in.Rebind("jump", b))
	})
	in.Inject(finger(1, 1))
	g.Frames(2)
	in.Press(input.Left, "b")
	g.Frames(1)
	wantState(t, in.Raw(), input.Left, "down+pressed")
	wantState(t, in.Device, "jump", "up")
	if b, ok := in.AnyPressed(); b != input.Left || !ok {
		t.Errorf("the first press is %q", b)
	}
	in.Press("c")
	g.Frames(1)
	if got := fmt.Sprint(captured, in.Bindings("jump"), in.Actions()); got != "[left] [left pad_a] [jump left]" {
		t.Errorf("captured, bindings and actions are %s", got)
	}
}
