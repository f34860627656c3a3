package vmkit

import (
	"math"

	"github.com/jengine-go/jengine/package/portable"
)

// powerOfTenTolerance is the relative distance within which a number counts as a power of ten. It is just under two
// steps of a float64, which covers the rounding in math.Pow10 and in the division.
const powerOfTenTolerance = 4e-16

// Log10 is [math.Log10], but exact for a power of ten, as scripts expect. Go's gives a little under 3 for 1000.
// It is for a [script.Config] with PlatformMath.
func Log10(n float64) float64 { return exactForPowerOfTen(n, math.Log10(n)) }

// PortableLog10 is [Log10] with the same bits on every machine.
func PortableLog10(n float64) float64 { return exactForPowerOfTen(n, portable.Log10(n)) }

// exactForPowerOfTen returns log, the logarithm of n, rounded if n is a power of ten.
func exactForPowerOfTen(n, log float64) float64 {
	whole := math.Round(log)
	if whole != 0 && math.Abs(n/math.Pow10(portable.Int(whole))-1) < powerOfTenTolerance {
		return whole
	}
	return log
}
