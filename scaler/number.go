package scaler

import (
	"fmt"
	"math"

	"github.com/jengine-go/jengine/script/plaindata"
)

// bound is a named number and the range that it must be in.
type bound struct {
	name             string
	value, low, high float64
}

func (b bound) check() error {
	if b.value >= b.low && b.value <= b.high {
		return nil
	}
	return fmt.Errorf("%s is %v, and must be from %v to %v", b.name, b.value, b.low, b.high)
}

func checkFields(bounds ...bound) error {
	for _, b := range bounds {
		key := b.name
		b.name = "it"
		if err := b.check(); err != nil {
			return plaindata.At(key, err)
		}
	}
	return nil
}

func clamp(v, low, high float64) float64 { return min(max(v, low), high) }

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

// ease goes from 0 to 1 along half a cosine, and holds outside that range.
func ease(t float64) float64 { return (1 - math.Cos(math.Pi*clamp(t, 0, 1))) / 2 }

func floor(v float64) int { return int(math.Floor(v)) }
