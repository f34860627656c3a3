package scaler

import (
	"fmt"
	"math"

	"github.com/jengine-go/jengine/package/portable"
)

// Tuning is the constants of the road and the car. Start from [DefaultTuning], not from a literal: a later
// release may add fields. Speeds are shares of the top speed, and rates are those shares a second.
//
// The camera follows at the distance that puts the car on the screen's bottom row. That must come to no more than
// 50 segments, or half of DrawDistance. A value out of range is an error that gives the range.
type Tuning struct {
	SegmentLength float64 // 200 units
	RoadHalfWidth float64 // 2,000 units
	CameraHeight  float64 // 1,000 units
	FieldOfView   float64 // 100 degrees
	DrawDistance  int     // 300 segments
	SightDistance int     // 20 segments, which no crest may hide

	TopSpeed     float64 // 60 segments a second
	Acceleration float64 // 0.2
	Braking      float64 // 1
	Coasting     float64 // 0.1, lost with neither pedal down
	OffRoadDrag  float64 // 0.5
	OffRoadSpeed float64 // 0.25, above which that drag applies
	Steering     float64 // 2 half-widths a second, at full lock and top speed
	Centrifugal  float64 // 0.3; a corner's top speed is 1/(Centrifugal·curve)
	MaxOffset    float64 // 3 half-widths

	LowGearPull  float64 // 1.5 times the acceleration
	LowGearTop   float64 // 0.62
	HighGearPull float64 // 0.6 times the acceleration, below HighGearFrom
	HighGearFrom float64 // 0.4
	CrashSeconds float64 // 3
}

const maxSetback = 50 // segments from the camera to the car

// DefaultTuning returns the values noted beside the fields of [Tuning].
func DefaultTuning() Tuning {
	return Tuning{
		SegmentLength: 200, RoadHalfWidth: 2000, CameraHeight: 1000, FieldOfView: 100, DrawDistance: 300, SightDistance: 20,
		TopSpeed: 60, Acceleration: 0.2, Braking: 1, Coasting: 0.1, OffRoadDrag: 0.5, OffRoadSpeed: 0.25,
		Steering: 2, Centrifugal: 0.3, MaxOffset: 3,
		LowGearPull: 1.5, LowGearTop: 0.62, HighGearPull: 0.6, HighGearFrom: 0.4, CrashSeconds: 3,
	}
}

// Option sets up the package, or a call of [Check] or [Par].
type Option func(*options)

type options struct{ tuning Tuning }

// WithTuning replaces the constants of the road and the car.
func WithTuning(t Tuning) Option { return func(o *options) { o.tuning = t } }

// resolveTuning applies some options to the default tuning, and checks the result.
func resolveTuning(opts []Option) (*Tuning, error) {
	o := options{tuning: DefaultTuning()}
	for _, opt := range opts {
		opt(&o)
	}
	t := &o.tuning
	for _, b := range []rangeCheck{
		inRange("SegmentLength", t.SegmentLength, 1, 1e5),
		inRange("RoadHalfWidth", t.RoadHalfWidth, 1, 1e6),
		inRange("CameraHeight", t.CameraHeight, 1, 1e5),
		inRange("FieldOfView", t.FieldOfView, 20, 170),
		inRange("DrawDistance", float64(t.DrawDistance), 10, 1e4),
		inRange("SightDistance", float64(t.SightDistance), 0, 200),
		inRange("TopSpeed", t.TopSpeed, 1, 600),
		inRange("Acceleration", t.Acceleration, 0.01, 100),
		inRange("Braking", t.Braking, 0.1, 100),
		inRange("Coasting", t.Coasting, 0, 100),
		inRange("OffRoadDrag", t.OffRoadDrag, 0, 100),
		inRange("OffRoadSpeed", t.OffRoadSpeed, 0, 1),
		inRange("Steering", t.Steering, 0.1, 100),
		inRange("Centrifugal", t.Centrifugal, 0, 10),
		inRange("MaxOffset", t.MaxOffset, 1, 100),
		inRange("LowGearPull", t.LowGearPull, 0.1, 10),
		inRange("LowGearTop", t.LowGearTop, 0.1, 1),
		inRange("HighGearPull", t.HighGearPull, 0.1, 10),
		inRange("HighGearFrom", t.HighGearFrom, 0, 1),
		inRange("CrashSeconds", t.CrashSeconds, 0.1, 60),
	} {
		if err := b.check(); err != nil {
			return nil, fmt.Errorf("tuning: %w", err)
		}
	}
	if most := min(maxSetback, float64(t.DrawDistance)/2); t.cameraSetback() > most {
		return nil, fmt.Errorf(
			"tuning: CameraHeight, FieldOfView and SegmentLength put the camera %.0f segments behind the car, and the most is %v",
			t.cameraSetback(), most)
	}
	return t, nil
}

// cameraDepth is the distance from the eye to a screen that is two units wide and fills the field of view.
func (t *Tuning) cameraDepth() float64 { return 1 / portable.Tan(t.FieldOfView*math.Pi/360) }

// cameraSetback is how many segments the camera is behind the car: enough to put the car on the bottom row.
func (t *Tuning) cameraSetback() float64 { return t.CameraHeight * t.cameraDepth() / t.SegmentLength }

// cornerSpeed is the speed at which full lock just cancels a curve's push.
func (t *Tuning) cornerSpeed(curve float64) float64 {
	return 1 / max(1, t.Centrifugal*math.Abs(curve))
}

// speedAfter returns the speed of a car that has accelerated at a steady rate over some segments: v² = u² + 2as.
// With the braking rate, that is also the highest speed from which it can slow down to speed in that distance.
func (t *Tuning) speedAfter(speed, rate, segments float64) float64 {
	return math.Sqrt(float64(speed*speed) + 2*rate*segments/t.TopSpeed)
}
