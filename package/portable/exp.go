package portable

import "math"

// The exponentials follow Sun's fdlibm. The argument is written as n·log(2) + r, with r within log(2)/2 of zero. Then
// e^r comes from a Remez polynomial for r·coth(r/2), and is scaled by 2^n.
var (
	expTerms = []float64{
		4.13813679705723846039e-08, -1.65339022054652515390e-06, 6.61375632143793436117e-05,
		-2.77777777770155933842e-03, 1.66666666666666657415e-01,
	}
	expm1Terms = []float64{
		-2.01099218183624371326e-07, 4.00821782732936239552e-06, -7.93650757867487942473e-05,
		1.58730158725481460165e-03, -3.33333333333331316428e-02, 1,
	}
)

// The logarithms of the largest float64, and of half the smallest.
const (
	largestLog  = 7.09782712893383973096e+02
	smallestLog = -7.45133219101941108420e+02
)

// Exp returns e to the power of x.
func Exp(x float64) float64 {
	switch {
	case x > largestLog:
		return math.Inf(1)
	case x < smallestLog:
		return 0
	case math.Abs(x) < 0x1p-28 || math.IsNaN(x):
		return 1 + x
	}
	n := nearest(float64(x * math.Log2E))
	return scaledExp(x-float64(n*ln2High), float64(n*ln2Low), n)
}

// Exp2 returns 2 to the power of x.
func Exp2(x float64) float64 {
	switch {
	case x >= 1024:
		return math.Inf(1)
	case x < -1074:
		return 0
	case math.IsNaN(x):
		return x
	}
	n := nearest(x)
	rest := x - n
	return scaledExp(float64(rest*ln2High), float64(-rest*ln2Low), n)
}

// nearest returns the whole number nearest to x, which must fit an int.
func nearest(x float64) float64 { return float64(int(x + math.Copysign(0.5, x))) }

// scaledExp returns e^(high-low)·2^n.
func scaledExp(high, low, n float64) float64 {
	r := high - low
	square := r * r
	bent := r - float64(square*polynomial(square, expTerms))
	beyondLinear := r * bent / (2 - bent)
	return math.Ldexp(1-(low-beyondLinear-high), int(n))
}

// Expm1 returns e to the power of x, less 1. Near zero it is more accurate than Exp(x)-1.
func Expm1(x float64) float64 {
	switch {
	case x >= largestLog:
		return math.Inf(1)
	case x <= -56*math.Ln2:
		return -1
	case math.Abs(x) < 0x1p-54 || math.IsNaN(x):
		return x
	case math.Abs(x) <= math.Ln2/2:
		halfSquare, bend := expm1Parts(x)
		return x - (float64(x*bend) - halfSquare)
	}
	n := nearest(float64(x * math.Log2E))
	high, low := x-float64(n*ln2High), float64(n*ln2Low)
	r := high - low
	lost := high - r - low
	halfSquare, bend := expm1Parts(r)
	excess := float64(r*(bend-lost)) - lost - halfSquare
	return scaledExpm1(r, excess, int(n))
}

// expm1Parts returns the terms of e^r - 1 = r + halfSquare - r·bend.
func expm1Parts(r float64) (halfSquare, bend float64) {
	half := 0.5 * r
	halfSquare = float64(r * half)
	series := polynomial(halfSquare, expm1Terms)
	t := 3 - float64(series*half)
	return halfSquare, float64(halfSquare * ((series - t) / (6 - float64(r*t))))
}

// scaledExpm1 returns (1+r-excess)·2^n - 1, summed in the order that loses least for that n.
func scaledExpm1(r, excess float64, n int) float64 {
	switch {
	case n == -1:
		return float64(0.5*(r-excess)) - 0.5
	case n == 1 && r < -0.25:
		return float64(2 * (r + 0.5 - excess))
	case n == 1:
		return 1 + float64(2*(r-excess))
	case n < 0 || n > 56:
		return math.Ldexp(1-(excess-r), n) - 1
	}
	scaledOne := math.Ldexp(1, -n)
	if n < 20 {
		return math.Ldexp(1-scaledOne-(excess-r), n)
	}
	return math.Ldexp(r-(excess+scaledOne)+1, n)
}
