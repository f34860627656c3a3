package lua

import (
	"math"
	"math/rand/v2"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

const radiansPerDegree = math.Pi / 180

func (v *vm) openMath(library *glua.LTable) {
	library.RawSetString("huge", glua.LNumber(math.Inf(1)))
	for _, name := range []string{
		"abs", "acos", "asin", "atan", "atan2", "ceil", "cos", "cosh", "exp", "floor", "fmod", "frexp", "ldexp",
		"log", "max", "min", "pow", "sin", "sinh", "sqrt", "tan", "tanh",
	} {
		if fn, ok := library.RawGetString(name).(*glua.LFunction); ok {
			fn.GFunction = readingNumbers(fn.GFunction)
		}
	}
	source := v.config.Rand
	v.define(library, functions{
		"random": func(l *glua.LState) int { return random(l, source) },
		// A source of the VM's own, so that a script cannot reseed the numbers that Go code draws.
		"randomseed": func(l *glua.LState) int {
			source = rand.New(rand.NewPCG(math.Float64bits(checkNumber(l, 1)), 0))
			return 0
		},
		"clamp": func(l *glua.LState) int {
			n, low, high := checkNumber(l, 1), checkNumber(l, 2), checkNumber(l, 3)
			if low > high {
				l.ArgError(3, "max must not be less than min")
			}
			return push(l, glua.LNumber(min(max(n, low), high)))
		},
		"round": unary(math.Round),
		"log10": unary(vmkit.Log10),
		"deg":   unary(func(n float64) float64 { return n / radiansPerDegree }),
		"rad":   unary(func(n float64) float64 { return n * radiansPerDegree }),
		"sign": func(l *glua.LState) int {
			var sign glua.LNumber
			if n := checkNumber(l, 1); n > 0 {
				sign = 1
			} else if n < 0 {
				sign = -1
			}
			return push(l, sign)
		},
		"modf": func(l *glua.LState) int {
			whole, fraction := math.Modf(checkNumber(l, 1))
			if math.IsInf(whole, 0) {
				fraction = 0
			}
			return push(l, glua.LNumber(whole), glua.LNumber(fraction))
		},
	})
	library.RawSetString("mod", library.RawGetString("fmod"))
}

// readingNumbers reads a stock function's string arguments for it. It would take "010" for 8.
func readingNumbers(stock glua.LGFunction) glua.LGFunction {
	return func(l *glua.LState) int {
		for i := l.GetTop(); i > 0; i-- {
			if _, ok := l.Get(i).(glua.LString); ok {
				l.Replace(i, glua.LNumber(checkNumber(l, i)))
			}
		}
		return stock(l)
	}
}

func unary(fn func(float64) float64) glua.LGFunction {
	return func(l *glua.LState) int { return push(l, glua.LNumber(fn(checkNumber(l, 1)))) }
}

func random(l *glua.LState, source *rand.Rand) int {
	low, high := 1, 0
	switch l.GetTop() {
	case 0:
		return push(l, glua.LNumber(source.Float64()))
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
	return push(l, glua.LNumber(low+source.IntN(high-low+1)))
}
