package portable

import "math"

// The rational approximation of Moshier's Cephes library for the arctangent up to 0.66, in powers of the square.
var (
	arctangentAbove = []float64{
		-8.750608600031904122785e-01, -1.615753718733365076637e+01, -7.500855792314704667340e+01,
		-1.228866684490136173410e+02, -6.485021904942025371773e+01,
	}
	arctangentBelow = []float64{
		1, 2.485846490142306297962e+01, 1.650270098316988542046e+02,
		4.328810604912902668951e+02, 4.853903996359136964868e+02, 1.945506571482613964425e+02,
	}
)

// Atan returns the arctangent of x, in radians.
func Atan(x float64) float64 {
	const (
		steep      = 1 + math.Sqrt2              // the tangent of 3π/8
		halfPiLost = 6.123233995736765886130e-17 // what rounding takes from π/2
	)
	slope := math.Abs(x)
	switch {
	case slope <= 0.66:
		return oddAt(x, smallArctangent(slope))
	case slope <= steep:
		return oddAt(x, math.Pi/4+smallArctangent((slope-1)/(slope+1))+halfPiLost/2)
	}
	return oddAt(x, math.Pi/2-smallArctangent(1/slope)+halfPiLost)
}

// smallArctangent returns the arctangent of a number within 0.66 of zero.
func smallArctangent(x float64) float64 {
	square := x * x
	excess := square * polynomial(square, arctangentAbove) / polynomial(square, arctangentBelow)
	return x + float64(x*excess)
}

// Atan2 returns the angle of the point (x, y), in radians from -π to π.
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !finite(x) || !finite(y) {
		return math.Atan2(y, x) // a constant, the same everywhere
	}
	angle := Atan(y / x)
	switch {
	case x > 0:
		return angle
	case angle > 0:
		return angle - math.Pi
	}
	return angle + math.Pi
}

// Asin returns the arcsine of x, in radians.
func Asin(x float64) float64 {
	sine := math.Abs(x)
	if sine > 1 {
		return math.NaN()
	}
	cosine := math.Sqrt(1 - float64(sine*sine))
	if sine > 0.7 {
		return oddAt(x, math.Pi/2-Atan(cosine/sine))
	}
	return oddAt(x, Atan(sine/cosine))
}

// Acos returns the arccosine of x, in radians.
func Acos(x float64) float64 { return math.Pi/2 - Asin(x) }
