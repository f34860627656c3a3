package touchtest

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/scaler"
)

// Race starts one of the racers from its title, and then drives, steers, brakes and pauses. Their controls are alike.
func Race(t *testing.T, h *pack.Host, name string) {
	t.Helper()
	wait := func(seconds float64) {
		for range int(12 * seconds) {
			h.Step(5 * pack.FixedStep)
		}
	}
	wait(0.25)
	status := scaler.From(h).Status(h.Find("Road"))
	left, right := Thumbs(t, h)
	right.TapAt(pack.V(592, 220)) // where the throttle will be, which must not be in the way yet
	right.Hold("Go")
	wait(2)
	if status.Distance != 0 {
		t.Fatalf("the car went %v during the countdown", status.Distance)
	}
	wait(2.5)
	left.HoldAt(pack.V(30, 230)) // the left of the stick
	wait(0.5)
	Screen(t, h, name)
	if status.Speed < 0.1 || status.Lean > -0.5 {
		t.Fatalf("with a thumb on the stick and one on Go, the speed is %v and the lean %v", status.Speed, status.Lean)
	}
	left.Lift()
	right.Lift()

	speed := status.Speed
	right.Hold("Brake")
	wait(0.5)
	right.Lift()
	if status.Speed > speed/2 {
		t.Errorf("the brake took the speed from %v to %v", speed, status.Speed)
	}
	for _, want := range []bool{true, false} {
		right.Tap("Pause")
		if h.Paused() != want {
			t.Errorf("after a tap on Pause, paused is %v", h.Paused())
		}
	}
}
