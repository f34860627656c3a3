package portable

import "math"

// Every product in this package that could meet an addition, even in a caller that inlines it, is wrapped in float64(),
// so that it is rounded and cannot be fused. The order of operations decides the last bit: the tests pin it.

// polynomial returns the value at x of the polynomial with these coefficients, highest power first, by Horner's rule.
func polynomial(x float64, coefficients []float64) float64 {
	sum := coefficients[0]
	for _, coefficient := range coefficients[1:] {
		sum = float64(sum*x) + coefficient
	}
	return sum
}

// finite reports whether x is neither infinite nor NaN.
func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// oddAt turns the value of an odd function at |x| into its value at x.
func oddAt(x, value float64) float64 {
	if math.Signbit(x) {
		return -value
	}
	return value
}
