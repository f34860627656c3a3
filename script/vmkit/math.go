package vmkit

import "math"

// powerOfTenTolerance is the relative distance within which a number counts as a power of ten. It is just under two
// steps of a float64, which covers the rounding in math.Pow10 and in the division.
const powerOfTenTolerance = 4e-16

// Log10 is [math.Log10], but exact for a power of ten, as scripts expect. Go's gives a little under 3 for 1000.
func Log10(n float64) float64 {
	log := math.Log10(n)
	whole := math.Round(log)
	if whole != 0 && math.Abs(n/math.Pow10(int(whole))-1) < powerOfTenTolerance {
		return whole
	}
	return log
}
