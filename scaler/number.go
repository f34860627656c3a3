package scaler

import (
	"fmt"
	"math"

	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/script/plaindata"
)

// rangeCheck is a named number and the range that it must be in.
type rangeCheck struct {
	name             string
	value, low, high float64
}

func inRange(name string, value, low, high float64) rangeCheck {
	return rangeCheck{name: name, value: value, low: low, high: high}
}

// check fails if the number is outside the range, or is NaN.
func (b rangeCheck) check() error {
	if b.value >= b.low && b.value <= b.high {
		return nil
	}
	return fmt.Errorf("%s is %v, and must be from %v to %v", b.name, b.value, b.low, b.high)
}

// checkFields returns an error for the first number that is out of range. Each name is taken as a key in a file.
func checkFields(fields ...rangeCheck) error {
	for _, field := range fields {
		if err := inRange("it", field.value, field.low, field.high).check(); err != nil {
			return plaindata.At(field.name, err)
		}
	}
	return nil
}

func clamp(v, low, high float64) float64 { return min(max(v, low), high) }

func lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }

// ease goes from 0 to 1 along half a cosine, and holds outside that range.
func ease(t float64) float64 { return float64((1 - portable.Cos(math.Pi*clamp(t, 0, 1))) / 2) }

func floor(v float64) int { return portable.Int(math.Floor(v)) }
