package portable_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine/package/portable"
)

type binaryFunc = func(x, y float64) float64

func unary(f func(float64) float64) binaryFunc { return func(x, _ float64) float64 { return f(x) } }

// pick returns the sine that sincos gives where y is positive, and else the cosine.
func pick(sincos func(float64) (float64, float64)) binaryFunc {
	return func(x, y float64) float64 {
		sin, cos := sincos(x)
		if y > 0 {
			return sin
		}
		return cos
	}
}

var functions = []struct {
	name         string
	ours, theirs binaryFunc
	usesExp      bool // package math's result depends on the processor even on plain amd64
	checksum     uint64
}{
	{"Sin", unary(portable.Sin), unary(math.Sin), false, 0x78a4a60df893868a},
	{"Cos", unary(portable.Cos), unary(math.Cos), false, 0x3fabc16dd7e95ab},
	{"Tan", unary(portable.Tan), unary(math.Tan), false, 0xeb3f532ce68e3dac},
	{"Asin", unary(portable.Asin), unary(math.Asin), false, 0x853f5b2c37908073},
	{"Acos", unary(portable.Acos), unary(math.Acos), false, 0xaf7eee46514dfacd},
	{"Atan", unary(portable.Atan), unary(math.Atan), false, 0xa7a012bba3260f2},
	{"Log", unary(portable.Log), unary(math.Log), false, 0x505dcfa43cec7525},
	{"Log2", unary(portable.Log2), unary(math.Log2), false, 0x8c6c257ec477d263},
	{"Log10", unary(portable.Log10), unary(math.Log10), false, 0xc7268f00a3ae5b2a},
	{"Log1p", unary(portable.Log1p), unary(math.Log1p), false, 0x650c9dea52a114c2},
	{"Exp2", unary(portable.Exp2), unary(math.Exp2), false, 0x53f19d85b787669f},
	{"Expm1", unary(portable.Expm1), unary(math.Expm1), false, 0x30ac5cf8d51d2fca},
	{"Cbrt", unary(portable.Cbrt), unary(math.Cbrt), false, 0x84bb2d18fbe4acc0},
	{"Asinh", unary(portable.Asinh), unary(math.Asinh), false, 0x7f997e458e7e17c9},
	{"Acosh", unary(portable.Acosh), unary(math.Acosh), false, 0x396c5bf27103a9f6},
	{"Atanh", unary(portable.Atanh), unary(math.Atanh), false, 0x12be85f2d40c9fbc},
	{"Exp", unary(portable.Exp), unary(math.Exp), true, 0x996572088dd96af7},
	{"Sinh", unary(portable.Sinh), unary(math.Sinh), true, 0x5f5987b8fd5cb43},
	{"Cosh", unary(portable.Cosh), unary(math.Cosh), true, 0x78a18eb3b6695886},
	{"Tanh", unary(portable.Tanh), unary(math.Tanh), true, 0xd585202fc45fcf6f},
	{"Sincos", pick(portable.Sincos), pick(math.Sincos), false, 0x612d14870aade208},
	{"Atan2", portable.Atan2, math.Atan2, false, 0x2cd2ef70d8def641},
	{"Hypot", portable.Hypot, math.Hypot, false, 0xe2c1cd5569a9738f},
	{"Pow", portable.Pow, math.Pow, true, 0x376d32d5fec02031},
}

// edges are the special values, and the places where a function changes its method.
var edges = []float64{
	0, 1, 2, 3, 0.5, 0.25, 0.625, 0.66, 0.7, 7, 10, 21, 44, 1000, 1024, 1074, 1075, 0x1p-54, 0x1p-29, 0x1p-28, 0x1p28, 0x1p29, 0x1p53, 0x1p63,
	math.Pi, math.Pi / 2, math.Pi / 4, math.Sqrt2, math.Sqrt2 / 2, math.Sqrt2 - 1, math.Sqrt2 + 1, 1 - math.Sqrt2/2, 2*math.Sqrt2 - 1,
	math.Ln2 / 2, 1.5 * math.Ln2, 56 * math.Ln2, 709.782712893384, 745.1332191019411,
	math.MaxFloat64, math.SmallestNonzeroFloat64, 0x1p-1022, math.Inf(1), math.NaN(),
}

// arguments returns the same pairs on every machine: every two edges with their neighbours, then seeded numbers of all sizes.
func arguments() [][2]float64 {
	var near []float64
	for _, edge := range edges {
		for _, x := range []float64{edge, math.Nextafter(edge, 0), math.Nextafter(edge, math.Inf(1))} {
			near = append(near, x, -x)
		}
	}
	var pairs [][2]float64
	for _, x := range near {
		for _, y := range edges {
			pairs = append(pairs, [2]float64{x, y}, [2]float64{x, -y})
		}
	}
	dice := rand.New(rand.NewPCG(1, 2))
	draw := func(spread int) float64 {
		return math.Ldexp(float64(dice.Int64N(1<<54)-1<<53), dice.IntN(2*spread)-spread-52)
	}
	for range 8000 {
		for _, spread := range []int{2, 10, 60, 1070} {
			pairs = append(pairs, [2]float64{draw(spread), draw(spread)})
		}
	}
	return pairs
}

// bitsOf returns the bits of x, and the same bits for every NaN.
func bitsOf(x float64) uint64 {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	return math.Float64bits(x)
}

func subnormal(x float64) bool { return x != 0 && math.Abs(x) < 0x1p-1022 }

// A changed checksum means that recordings and saves no longer repeat.
func TestEveryMachineGivesTheSameBits(t *testing.T) {
	pairs := arguments()
	for _, f := range functions {
		var results []byte
		for _, pair := range pairs {
			results = binary.LittleEndian.AppendUint64(results, bitsOf(f.ours(pair[0], pair[1])))
		}
		sum := fnv.New64a()
		_, _ = sum.Write(results) // a hash never fails
		if sum.Sum64() != f.checksum {
			t.Errorf("%s has the checksum %#x, want %#x", f.name, sum.Sum64(), f.checksum)
		}
	}
}

func TestExponentialsAreCloseToPackageMath(t *testing.T) {
	pairs := arguments()
	for _, f := range functions {
		for _, pair := range pairs {
			x, y := pair[0], pair[1]
			overflowsEarly := math.Abs(x) > 709 && math.Abs(x) < 710 // amd64's Exp does
			if !f.usesExp || subnormal(x) || overflowsEarly {
				continue
			}
			got, want := f.ours(x, y), f.theirs(x, y)
			near := !math.IsInf(want, 0) && math.Abs(got-want) <= max(math.Abs(want)*1e-13, 1e-322)
			if bitsOf(got) != bitsOf(want) && (!near || got == want) {
				t.Fatalf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
			}
		}
	}
}

// Package math is wrong about these on amd64.
func TestTheEndsOfTheRange(t *testing.T) {
	for _, c := range []struct{ got, want float64 }{
		{portable.Log(math.SmallestNonzeroFloat64), -1074 * math.Ln2},
		{portable.Exp(709.5) / portable.Exp(708.5), math.E},
		{portable.Pow(0x1p-1060, 0.25), 0x1p-265},
	} {
		if math.Abs(c.got/c.want-1) > 1e-13 {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestIntIsDefinedForEveryNumber(t *testing.T) {
	for x, want := range map[float64]int64{
		2.9: 2, -2.9: -2, 0x1p62: 1 << 62, 0x1p63 - 1024: 1<<63 - 1024, -0x1p63: math.MinInt64,
		0x1p63: math.MinInt64, -1e300: math.MinInt64, math.Inf(1): math.MinInt64, math.NaN(): math.MinInt64,
	} {
		if portable.Int64(x) != want || portable.Int(x) != int(want) {
			t.Errorf("%v converts to %d and %d, want %d", x, portable.Int64(x), portable.Int(x), want)
		}
	}
}

var sink float64

// BenchmarkFunctions times each function beside package math's.
func BenchmarkFunctions(b *testing.B) {
	run := func(name string, f binaryFunc) {
		b.Run(name, func(b *testing.B) {
			for i := range b.N {
				sink = f(float64(i%1000)/1000, 1.7)
			}
		})
	}
	for _, f := range functions {
		run(f.name+"/portable", f.ours)
		run(f.name+"/math", f.theirs)
	}
}
