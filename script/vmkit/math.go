package vmkit

import "math"

// Log10 is exact for a power of ten. Go's gives a little under 3 for 1000.
func Log10(n float64) float64 {
	log := math.Log10(n)
	if whole := math.Round(log); whole != 0 && math.Abs(n/math.Pow10(int(whole))-1) < 4e-16 {
		return whole
	}
	return log
}
