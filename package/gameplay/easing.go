package gameplay

import (
	"math"
	"strings"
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
		return 1 - easeIn(curve, 2-2*t)/2
	}
	if curve, ok := strings.CutPrefix(string(e), "out_"); ok {
		return 1 - easeIn(curve, 1-t)
	}
	return easeIn(strings.TrimPrefix(string(e), "in_"), t)
}

func easeIn(curve string, t float64) float64 {
	switch curve {
	case "quad":
		return t * t
	case "cubic":
		return t * t * t
	case "sine":
		return 1 - math.Cos(t*math.Pi/2)
	case "expo":
		return swell(t)
	case "circ":
		return 1 - math.Sqrt(1-t*t)
	case "back":
		const pull = 1.70158 // dips by a tenth
		return t * t * (t + pull*(t-1))
	case "elastic":
		const period = 0.3
		return swell(t) * math.Cos((1-t)*2*math.Pi/period)
	case "bounce":
		return height(1 - t)
	}
	return t
}

// swell doubles ten times on its way from 0 to 1.
func swell(t float64) float64 { return (math.Exp2(10*t) - 1) / 1023 }

// height is that of a ball dropped from 1, which keeps half its speed at each bounce and lands for the fourth
// time at t = 1.
func height(t float64) float64 {
	t *= 2.75 // in first falls
	top, half := 0.0, 1.0
	for t > top+half && half > 0.125 {
		top, half = top+1.5*half, half/2
	}
	return half*half - (t-top)*(t-top)
}
