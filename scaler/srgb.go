package scaler

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// transferTable is a curve over a colour channel, sampled evenly from 0 to 1. A frame mixes thousands of colours,
// which is too many to call math.Pow for.
type transferTable [2049]float32

// The standard sRGB transfer functions, in both directions.
var (
	toLinear = tabulate(func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	})
	toSRGB = tabulate(func(v float64) float64 {
		if v <= 0.0031308 {
			return v * 12.92
		}
		return 1.055*math.Pow(v, 1/2.4) - 0.055
	})
)

func tabulate(curve func(float64) float64) (t transferTable) {
	for i := range t {
		t[i] = float32(curve(float64(i) / float64(len(t)-1)))
	}
	return t
}

func (t *transferTable) apply(c pack.Color) pack.Color {
	return pack.Color{R: t.at(c.R), G: t.at(c.G), B: t.at(c.B), A: c.A}
}

// at returns the curve's value at v, by interpolating between the two nearest samples.
func (t *transferTable) at(v float32) float32 {
	v *= float32(len(t) - 1)
	i := min(max(int(v), 0), len(t)-2)
	return t[i] + (t[i+1]-t[i])*(v-float32(i))
}
