package portable

import "math"

// The logarithm of 2 as a sum of two parts. The first is short, so that its multiples are exact.
const (
	ln2High = 6.93147180369123816490e-01
	ln2Low  = 1.90821492927058770002e-10
)

// The logarithms follow Sun's fdlibm. A number is written as (1+f)·2^n with 1+f between √½ and √2. With s = f/(2+f),
// log(1+f) is 2s + s·tail, where the tail is a Remez polynomial in s². Log sums its odd and even terms apart.
var (
	logTerms = []float64{
		1.479819860511658591e-01, 1.531383769920937332e-01, 1.818357216161805012e-01, 2.222219843214978396e-01,
		2.857142874366239149e-01, 3.999999999940941908e-01, 6.666666666666735130e-01,
	}
	logOddTerms  = []float64{logTerms[0], logTerms[2], logTerms[4], logTerms[6]}
	logEvenTerms = []float64{logTerms[1], logTerms[3], logTerms[5]}
)

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if x <= 0 || !finite(x) {
		return math.Log(x) // NaN or an infinity
	}
	mantissa, exponent := math.Frexp(x)
	if mantissa <= math.Sqrt2/2 {
		mantissa += mantissa
		exponent--
	}
	f, n := mantissa-1, float64(exponent)
	s := f / (2 + f)
	square := s * s
	fourth := square * square
	tail := float64(square*polynomial(fourth, logOddTerms)) + float64(fourth*polynomial(fourth, logEvenTerms))
	halfSquare := float64(0.5 * f * f)
	small := float64(s*(halfSquare+tail)) + float64(n*ln2Low)
	return float64(n*ln2High) - (halfSquare - small - f)
}

// Log2 returns the binary logarithm of x. It is exact for a power of two.
func Log2(x float64) float64 {
	mantissa, exponent := math.Frexp(x)
	if mantissa == 0.5 {
		return float64(exponent - 1)
	}
	return float64(exponent) + float64(Log(mantissa)*(1/math.Ln2))
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 { return float64(Log(x) * (1 / math.Ln10)) }

// Log1p returns the natural logarithm of 1+x. Near zero it is more accurate than Log(1+x).
func Log1p(x float64) float64 {
	switch size := math.Abs(x); {
	case x <= -1 || !finite(x):
		return Log(1 + x)
	case size < 0x1p-54:
		return x
	case size < 0x1p-29:
		return x - float64(x*x*0.5)
	case x > math.Sqrt2/2-1 && x < math.Sqrt2-1:
		return logOfParts(x, 0, 0)
	}
	sum, lost := onePlus(x)
	mantissa, exponent := math.Frexp(sum)
	if mantissa < math.Sqrt2/2 {
		mantissa += mantissa
		exponent--
	}
	if exponent == 0 {
		lost = 0
	}
	return logOfParts(mantissa-1, float64(exponent), lost)
}

// onePlus returns 1+x, and the share of it that rounding lost.
func onePlus(x float64) (sum, lost float64) {
	sum = 1 + x
	switch {
	case x >= 1<<53:
		return x, 0
	case sum >= 2:
		return sum, (1 - (sum - x)) / sum
	}
	return sum, (x - (sum - 1)) / sum
}

// logOfParts returns the logarithm of (1+f)·2^n, plus a tiny correction.
func logOfParts(f, n, correction float64) float64 {
	s := f / (2 + f)
	square := s * s
	tail := float64(square * polynomial(square, logTerms))
	halfSquare := float64(0.5 * f * f)
	small := float64(s*(halfSquare+tail)) + (float64(n*ln2Low) + correction)
	return float64(n*ln2High) - (halfSquare - small - f)
}
