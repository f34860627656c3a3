package portable

import "math"

// Pow returns x to the power of y. The whole part of y is raised by repeated squaring, and its fraction by Exp and Log.
func Pow(x, y float64) float64 {
	switch {
	case x == 0 || x == 1 || y == 0 || y == 1 || !finite(x) || !finite(y) || math.Abs(y) >= 1<<63:
		return math.Pow(x, y) // x or a constant, the same everywhere
	case y == 0.5:
		return math.Sqrt(x)
	case y == -0.5:
		return 1 / math.Sqrt(x)
	}
	whole, fraction := math.Modf(math.Abs(y))
	if fraction > 0.5 {
		whole++
		fraction--
	}
	start := 1.0
	if fraction != 0 {
		start = Exp(float64(fraction * Log(x))) // NaN for a negative x
	}
	mantissa, exponent := timesPower(start, x, uint64(whole))
	if y < 0 {
		return math.Ldexp(1/mantissa, -exponent)
	}
	return math.Ldexp(mantissa, exponent)
}

// timesPower returns start·x^n as mantissa·2^exponent. Keeping the exponent apart means that no step overflows.
func timesPower(start, x float64, n uint64) (mantissa float64, exponent int) {
	const hopeless = 1 << 12 // an exponent from which the result can only be infinite or zero
	mantissa = start
	factor, factorExponent := math.Frexp(x)
	for ; n > 0; n /= 2 {
		if factorExponent > hopeless || factorExponent < -hopeless {
			return mantissa, exponent + factorExponent
		}
		if n%2 == 1 {
			mantissa *= factor
			exponent += factorExponent
		}
		factor = float64(factor * factor)
		factorExponent *= 2
		if factor < 0.5 {
			factor += factor
			factorExponent--
		}
	}
	return mantissa, exponent
}

// Hypot returns the square root of x²+y², without overflowing on the way.
func Hypot(x, y float64) float64 {
	long, short := math.Abs(x), math.Abs(y)
	if long < short {
		long, short = short, long
	}
	switch {
	case long > math.MaxFloat64 || short > math.MaxFloat64:
		return math.Inf(1)
	case short == 0:
		return long
	}
	ratio := short / long
	return float64(long * math.Sqrt(1+float64(ratio*ratio)))
}

// Cbrt returns the cube root of x. The method is Kahan's: a guess from the bits, a rational step, and a step of Halley's.
func Cbrt(x float64) float64 {
	if x == 0 || !finite(x) {
		return x
	}
	cube := math.Abs(x)
	root := guessCubeRoot(cube)
	ratio := 19.0/35 + float64(root*root/cube*root)
	root *= 5.0/14 + (45.0/28)/(ratio+99.0/70-(864.0/1225)/ratio)

	// Round the root up to 22 bits, so that its square is exact.
	const lastKeptBit = 1 << 30
	root = math.Float64frombits(math.Float64bits(root)&^(lastKeptBit-1) + lastKeptBit)
	quotient := cube / (root * root)
	step := (quotient - root) / (float64(2*root) + quotient)
	return oddAt(x, root+float64(root*step))
}

// guessCubeRoot is right to five bits: dividing a number's bits by three divides its exponent by three.
func guessCubeRoot(cube float64) float64 {
	const bias = 715094163 << 32 // restores the exponent's bias, and centres the error
	if cube < 0x1p-1022 {        // too small to have an exponent of its own
		return guessCubeRoot(cube*0x1p54) * 0x1p-18
	}
	return math.Float64frombits(math.Float64bits(cube)/3 + bias)
}
