package portable

import "math"

// The minimax approximations of Moshier's Cephes library for angles within π/4 of zero, in powers of the angle's square.
var (
	sineTerms = []float64{
		1.58962301576546568060e-10, -2.50507477628578072866e-8, 2.75573136213857245213e-6,
		-1.98412698295895385996e-4, 8.33333333332211858878e-3, -1.66666666666666307295e-1,
	}
	cosineTerms = []float64{
		-1.13585365213876817300e-11, 2.08757008419747316778e-9, -2.75573141792967388112e-7,
		2.48015872888517045348e-5, -1.38888888888730564116e-3, 4.16666666666665929218e-2,
	}
	tangentAbove = []float64{-1.30936939181383777646e4, 1.15351664838587416140e6, -1.79565251976484877988e7}
	tangentBelow = []float64{1, 1.36812963470692954678e4, -1.32089234440210967447e6, 2.50083801823357915839e7, -5.38695755929454629881e7}
)

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	quarters, rest := quarterTurns(math.Abs(x))
	return oddAt(x, sineAfter(quarters, rest))
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	quarters, rest := quarterTurns(math.Abs(x))
	return sineAfter(quarters+1, rest)
}

// Sincos returns Sin(x) and Cos(x).
func Sincos(x float64) (sin, cos float64) {
	if !finite(x) {
		return math.NaN(), math.NaN()
	}
	quarters, rest := quarterTurns(math.Abs(x))
	return oddAt(x, sineAfter(quarters, rest)), sineAfter(quarters+1, rest)
}

// sineAfter returns the sine of some quarter turns plus rest, which is within π/4 of zero.
func sineAfter(quarters int, rest float64) float64 {
	square := float64(rest * rest)
	var value float64
	if quarters&1 == 0 {
		value = rest + float64(rest*square*polynomial(square, sineTerms))
	} else {
		value = 1 - float64(0.5*square) + float64(square*square*polynomial(square, cosineTerms))
	}
	if quarters&2 != 0 {
		return -value
	}
	return value
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	quarters, rest := quarterTurns(math.Abs(x))
	square := rest * rest
	value := rest
	if square > 1e-14 {
		excess := square * polynomial(square, tangentAbove) / polynomial(square, tangentBelow)
		value += float64(rest * excess)
	}
	if quarters&1 == 1 {
		value = -1 / value
	}
	return oddAt(x, value)
}
