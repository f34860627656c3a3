package portable

import "math"

// Rational approximations near zero, in powers of the square: Hart and Cheney's number 2029, and that of Cephes.
var (
	sinhAbove = []float64{
		-26.30563213397497062819489, -2894.211355989563807284660366, -89912.72022039509355398013511, -630767.3640497716991184787251,
	}
	sinhBelow = []float64{1, -173.678953558233699533450911, 15215.17378790019070696485176, -630767.3640497716991212077277}
	tanhAbove = []float64{-9.64399179425052238628e-1, -9.92877231001918586564e1, -1.61468768441708447952e3}
	tanhBelow = []float64{1, 1.12811678491632931402e2, 2.23548839060100448583e3, 4.84406305325125486048e3}
)

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	if math.Abs(x) <= 0.5 {
		square := x * x
		return x * polynomial(square, sinhAbove) / polynomial(square, sinhBelow)
	}
	grown := Exp(math.Abs(x))
	return oddAt(x, float64((grown-1/grown)*0.5))
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	grown := Exp(math.Abs(x))
	return float64((grown + 1/grown) * 0.5)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	size := math.Abs(x)
	if size < 0.625 {
		square := size * size
		return oddAt(x, size+size*square*polynomial(square, tanhAbove)/polynomial(square, tanhBelow))
	}
	return oddAt(x, 1-2/(Exp(size+size)+1))
}

// The inverses are logarithms, rearranged for each range as in Sun's fdlibm so that nothing cancels or overflows.
// Beside 1, the square of a number below negligible is lost; beside the square of one above dominant, 1 is lost.
const (
	negligible = 0x1p-28
	dominant   = 0x1p28
)

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	size := math.Abs(x)
	square := float64(size * size)
	switch {
	case size < negligible:
		return x
	case size <= 2:
		return oddAt(x, Log1p(size+square/(1+math.Sqrt(1+square))))
	case size <= dominant:
		return oddAt(x, Log(float64(2*size)+1/(size+math.Sqrt(1+square))))
	}
	return oddAt(x, Log(size)+math.Ln2)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	switch {
	case x < 1:
		return math.NaN()
	case x <= 2:
		over := x - 1
		return Log1p(over + math.Sqrt(float64(2*over)+float64(over*over)))
	case x < dominant:
		return Log(float64(2*x) - 1/(x+math.Sqrt(float64(x*x)-1)))
	}
	return Log(x) + math.Ln2
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) float64 {
	size := math.Abs(x)
	twice := float64(2 * size)
	switch {
	case size > 1:
		return math.NaN()
	case size < negligible:
		return x
	case size < 0.5:
		return oddAt(x, float64(0.5*Log1p(twice+twice*size/(1-size))))
	}
	return oddAt(x, float64(0.5*Log1p(twice/(1-size))))
}
