package input_test

import (
	"math"
	"slices"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

func TestTheFirstDeadZoneIsAFifthOfEachAxis(t *testing.T) {
	t.Parallel()
	_, in := start(t)
	for n := range 101 {
		value := float64(n) / 100
		want := max(value-0.2, 0) / (1 - 0.2)
		if got := in.DeadZone().Apply(pack.V(value, -value)); got != pack.V(want, -want) {
			t.Errorf("%v gives %v, want %v", value, got, want)
		}
	}
}

func TestARadialDeadZoneKeepsTheDirection(t *testing.T) {
	t.Parallel()
	zone := input.DeadZone{Size: 0.25, Radial: true}
	for degrees := -175.0; degrees < 180; degrees += 5 {
		for pushed, want := range map[float64]float64{0: 0, 0.24: 0, 0.625: 0.5, 1: 1, 1.4: 1} {
			got := zone.Apply(pack.V(pushed, 0).Rotate(degrees))
			if math.Abs(got.Len()-want) > 1e-9 || want > 0 && math.Abs(got.Angle()-degrees) > 1e-9 {
				t.Fatalf("%v at %v degrees gives %v", pushed, degrees, got)
			}
		}
	}
}

func TestARumbleReachesItsPadsOnceThoughTheFrameRunsTwice(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	in.Inject(input.Event{Kind: input.PadChanged, ID: 1, Value: 1}, input.Event{Kind: input.PadChanged, ID: 3, Value: 1})
	g.Report(in.Player(2).Join(input.Devices{Pad: 3}))
	g.StartSyncTest()
	g.Frames(2)
	var shaken []int
	input.Rumbled.On(g.Host, func(r input.PadRumble) { shaken = append(shaken, r.Pad) })
	frameWith(g, func() {
		for _, device := range []input.Device{in.Device, in.Pad(1), in.Pad(2), in.Player(1).Device, in.Player(2).Device} {
			g.Report(device.Rumble(input.Rumble{Strong: 1, Seconds: 0.1}))
		}
	})
	if want := []int{1, 3, 1, 3}; !slices.Equal(shaken, want) {
		t.Errorf("pads %v shook, want %v", shaken, want)
	}
}
