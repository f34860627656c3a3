package lua

import (
	"math"
	"math/rand/v2"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

const radiansPerDegree = math.Pi / 180

// openMath corrects and adds to gopher-lua's math library.
func (v *vm) openMath(library *glua.LTable) {
	library.RawSetString("huge", glua.LNumber(math.Inf(1)))
	for _, name := range []string{
		"abs", "acos", "asin", "atan", "atan2", "ceil", "cos", "cosh", "exp", "floor", "fmod", "frexp", "ldexp",
		"log", "max", "min", "pow", "sin", "sinh", "sqrt", "tan", "tanh",
	} {
		if fn, ok := library.RawGetString(name).(*glua.LFunction); ok {
			fn.GFunction = withNumberArgs(fn.GFunction)
		}
	}
	v.random = randomGenerator{source: v.config.Rand, platformMath: v.config.PlatformMath}
	v.define(library, functions{
		"clamp":      mathClamp,
		"deg":        unary(func(n float64) float64 { return n / radiansPerDegree }),
		"log10":      unary(vmkit.Log10),
		"modf":       mathModf,
		"rad":        unary(func(n float64) float64 { return n * radiansPerDegree }),
		"random":     v.random.random,
		"randomseed": v.random.seed,
		"round":      unary(math.Round),
		"sign":       unary(sign),
	})
	library.RawSetString("mod", library.RawGetString("fmod"))
}

// withNumberArgs turns a function's string arguments into numbers as Lua does. gopher-lua would take "010" for 8.
func withNumberArgs(fn glua.LGFunction) glua.LGFunction {
	return func(l *glua.LState) int {
		for i := l.GetTop(); i > 0; i-- {
			if _, ok := l.Get(i).(glua.LString); ok {
				l.Replace(i, glua.LNumber(checkNumber(l, i)))
			}
		}
		return fn(l)
	}
}

// unary makes a library function of a Go function of one number.
func unary(fn func(float64) float64) glua.LGFunction {
	return func(l *glua.LState) int { return push(l, glua.LNumber(fn(checkNumber(l, 1)))) }
}

// sign returns 1, -1, or 0 for zero and NaN.
func sign(n float64) float64 {
	switch {
	case n > 0:
		return 1
	case n < 0:
		return -1
	}
	return 0
}

// mathClamp is math.clamp(n, min, max).
func mathClamp(l *glua.LState) int {
	n := checkNumber(l, 1)
	low, high := checkNumber(l, 2), checkNumber(l, 3)
	if low > high {
		l.ArgError(3, "max must not be less than min")
	}
	return push(l, glua.LNumber(min(max(n, low), high)))
}

// mathModf is math.modf(n). The fraction of an infinity is 0, as in C, where Go's is NaN.
func mathModf(l *glua.LState) int {
	whole, fraction := math.Modf(checkNumber(l, 1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return push(l, glua.LNumber(whole), glua.LNumber(fraction))
}

// randomGenerator is where math.random draws from: the configured source, until a script calls math.randomseed.
type randomGenerator struct {
	source       *rand.Rand
	seeded       rand.PCG // the state of the source once it is the script's own; here, so that a copy of the generator captures it
	platformMath bool
}

// portableNaN stands for every NaN as a seed, since processors make different ones. It is the bits of 0/0 on amd64.
const portableNaN = 0xfff8 << 48

// seed is math.randomseed(n). It makes a new source, so that a script cannot reseed the numbers that Go code draws.
func (g *randomGenerator) seed(l *glua.LState) int {
	n := checkNumber(l, 1)
	bits := math.Float64bits(n)
	if math.IsNaN(n) && !g.platformMath {
		bits = portableNaN
	}
	g.seeded.Seed(bits, 0)
	g.source = rand.New(&g.seeded)
	return 0
}

// random is math.random(), math.random(high) and math.random(low, high).
func (g *randomGenerator) random(l *glua.LState) int {
	low, high := 1, 0
	switch l.GetTop() {
	case 0:
		return push(l, glua.LNumber(g.source.Float64()))
	case 1:
		high = checkInt(l, 1)
	case 2:
		low, high = checkInt(l, 1), checkInt(l, 2)
	default:
		l.RaiseError("wrong number of arguments")
	}
	if low > high {
		l.ArgError(l.GetTop(), "interval is empty")
	}
	return push(l, glua.LNumber(low+g.source.IntN(high-low+1)))
}
