package gameplay

import (
	"math"
	"strings"

	"github.com/jengine-go/jengine/package/portable"
)

// Easing names the curve that a [Tween] follows. Left empty, it is Linear.
// An In curve starts slowly, an Out curve ends slowly, and InOut does both.
type Easing string

// The easings. Back overshoots, Elastic springs, and Bounce is a dropped ball.
const (
	Linear Easing = "linear"

	InQuad    Easing = "in_quad"
	OutQuad   Easing = "out_quad"
	InOutQuad Easing = "in_out_quad"

	InCubic    Easing = "in_cubic"
	OutCubic   Easing = "out_cubic"
	InOutCubic Easing = "in_out_cubic"

	InSine    Easing = "in_sine"
	OutSine   Easing = "out_sine"
	InOutSine Easing = "in_out_sine"

	InExpo    Easing = "in_expo"
	OutExpo   Easing = "out_expo"
	InOutExpo Easing = "in_out_expo"

	InCirc    Easing = "in_circ"
	OutCirc   Easing = "out_circ"
	InOutCirc Easing = "in_out_circ"

	InBack    Easing = "in_back"
	OutBack   Easing = "out_back"
	InOutBack Easing = "in_out_back"

	InElastic    Easing = "in_elastic"
	OutElastic   Easing = "out_elastic"
	InOutElastic Easing = "in_out_elastic"

	InBounce    Easing = "in_bounce"
	OutBounce   Easing = "out_bounce"
	InOutBounce Easing = "in_out_bounce"
)

// Enum lists the easings, for files and editors.
func (Easing) Enum() []string {
	names := []string{string(Linear)}
	for curve := range strings.FieldsSeq("quad cubic sine expo circ back elastic bounce") {
		names = append(names, "in_"+curve, "out_"+curve, "in_out_"+curve)
	}
	return names
}

// At returns the progress at time t. It is exactly 0 up to t = 0 and exactly 1 from t = 1.
func (e Easing) At(t float64) float64 {
	if !(t > 0) {
		return 0
	}
	if t >= 1 {
		return 1
	}
	if curve, ok := strings.CutPrefix(string(e), "in_out_"); ok {
		if t < 0.5 {
			return easeIn(curve, 2*t) / 2
		}
		return 1 - float64(easeIn(curve, 2-float64(2*t))/2)
	}
	if curve, ok := strings.CutPrefix(string(e), "out_"); ok {
		return 1 - easeIn(curve, 1-t)
	}
	return easeIn(strings.TrimPrefix(string(e), "in_"), t)
}

// easeIn is the In form of a curve, such as "quad". The Out and InOut forms are made by mirroring it.
// An unknown curve is linear.
func easeIn(curve string, t float64) float64 {
	switch curve {
	case "quad":
		return t * t
	case "cubic":
		return t * t * t
	case "sine":
		return 1 - portable.Cos(t*math.Pi/2)
	case "expo":
		return exponential(t)
	case "circ":
		return 1 - math.Sqrt(1-float64(t*t))
	case "back":
		const overshoot = 1.70158 // makes the curve dip to -0.1 before it rises
		return t * t * (t + float64(overshoot*(t-1)))
	case "elastic":
		const period = 0.3 // of one swing, as a share of the whole time
		return exponential(t) * portable.Cos((1-t)*2*math.Pi/period)
	case "bounce":
		return bounceHeight(1 - t)
	}
	return t
}

// exponential rises from 0 to 1, and doubles its speed ten times on the way. 1023 is 2^10 - 1.
func exponential(t float64) float64 { return (portable.Exp2(10*t) - 1) / 1023 }

// bounceHeight is the height of a ball dropped from 1, which keeps half its speed at each bounce and lands for the
// fourth time at t = 1. Each arc is a parabola, and time is counted in units of the first fall.
func bounceHeight(t float64) float64 {
	const (
		totalTime   = 2.75  // the first fall, and then arcs of 1, 1/2 and 1/4
		lastHalfArc = 0.125 // the time from the top of the last arc to the ground
	)
	t = float64(t * totalTime)
	peakTime := 0.0
	halfArc := 1.0
	for t > peakTime+halfArc && halfArc > lastHalfArc {
		peakTime += float64(1.5 * halfArc) // down this arc, and up the next, which is half as long
		halfArc = float64(halfArc / 2)
	}
	return float64(halfArc*halfArc) - float64((t-peakTime)*(t-peakTime))
}
