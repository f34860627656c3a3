package scaler

import (
	"fmt"
	"math"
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

const maxSetback = 50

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

func tune(opts []Option) (*Tuning, error) {
	o := options{tuning: DefaultTuning()}
	for _, opt := range opts {
		opt(&o)
	}
	t := &o.tuning
	for _, b := range []bound{
		{"SegmentLength", t.SegmentLength, 1, 1e5}, {"RoadHalfWidth", t.RoadHalfWidth, 1, 1e6},
		{"CameraHeight", t.CameraHeight, 1, 1e5}, {"FieldOfView", t.FieldOfView, 20, 170},
		{"DrawDistance", float64(t.DrawDistance), 10, 1e4}, {"SightDistance", float64(t.SightDistance), 0, 200},
		{"TopSpeed", t.TopSpeed, 1, 600}, {"Acceleration", t.Acceleration, 0.01, 100}, {"Braking", t.Braking, 0.1, 100},
		{"Coasting", t.Coasting, 0, 100}, {"OffRoadDrag", t.OffRoadDrag, 0, 100}, {"OffRoadSpeed", t.OffRoadSpeed, 0, 1},
		{"Steering", t.Steering, 0.1, 100}, {"Centrifugal", t.Centrifugal, 0, 10}, {"MaxOffset", t.MaxOffset, 1, 100},
		{"LowGearPull", t.LowGearPull, 0.1, 10}, {"LowGearTop", t.LowGearTop, 0.1, 1},
		{"HighGearPull", t.HighGearPull, 0.1, 10}, {"HighGearFrom", t.HighGearFrom, 0, 1}, {"CrashSeconds", t.CrashSeconds, 0.1, 60},
	} {
		if err := b.check(); err != nil {
			return nil, fmt.Errorf("tuning: %w", err)
		}
	}
	if most := min(maxSetback, float64(t.DrawDistance)/2); t.setback() > most {
		return nil, fmt.Errorf("tuning: CameraHeight, FieldOfView and SegmentLength put the camera %.0f segments behind the car, and the most is %v", t.setback(), most)
	}
	return t, nil
}

func (t *Tuning) depth() float64 { return 1 / math.Tan(t.FieldOfView*math.Pi/360) }

// setback is how many segments the camera is behind the car: enough to put the car on the bottom row.
func (t *Tuning) setback() float64 { return t.CameraHeight * t.depth() / t.SegmentLength }

// cornerSpeed is the speed at which full lock just cancels a curve's push.
func (t *Tuning) cornerSpeed(curve float64) float64 {
	return 1 / max(1, t.Centrifugal*math.Abs(curve))
}

// reach is the speed that a steady rate makes of another over some segments.
func (t *Tuning) reach(speed, rate, segments float64) float64 {
	return math.Sqrt(speed*speed + 2*rate*segments/t.TopSpeed)
}
