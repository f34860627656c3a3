package lua

import (
	"math"

	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// openPortable replaces the functions whose results depend on the processor. The ^ operator is replaced as a source is
// compiled: see rewritePower.
func (v *vm) openPortable(globals, mathLibrary *glua.LTable) {
	v.define(mathLibrary, functions{
		"acos":  unary(portable.Acos),
		"asin":  unary(portable.Asin),
		"atan":  unary(portable.Atan),
		"atan2": binary(portable.Atan2),
		"cos":   unary(portable.Cos),
		"cosh":  unary(portable.Cosh),
		"exp":   unary(portable.Exp),
		"log":   unary(portable.Log),
		"log10": unary(vmkit.PortableLog10),
		"pow":   binary(portable.Pow),
		"sin":   unary(portable.Sin),
		"sinh":  unary(portable.Sinh),
		"tan":   unary(portable.Tan),
		"tanh":  unary(portable.Tanh),
	})
	convertPortably(mathLibrary, "ldexp", 2)
	convertPortably(globals, "getfenv", 1)
	convertPortably(globals, "select", 1)
	convertPortably(globals, "setfenv", 1)
}

// binary makes a library function of a Go function of two numbers.
func binary(fn func(x, y float64) float64) glua.LGFunction {
	return func(l *glua.LState) int { return push(l, glua.LNumber(fn(checkNumber(l, 1), checkNumber(l, 2)))) }
}

// convertPortably mends one of gopher-lua's functions that converts an argument to an int. Each processor has its own
// result for NaN and for a number that does not fit, so those are replaced first.
func convertPortably(library *glua.LTable, name string, arg int) {
	fn, ok := library.RawGetString(name).(*glua.LFunction)
	if !ok {
		return
	}
	original := fn.GFunction
	fn.GFunction = func(l *glua.LState) int {
		if n, ok := asNumber(l.Get(arg)); ok && portable.Int64(n) == math.MinInt64 {
			l.Replace(arg, glua.LNumber(math.MinInt64))
		}
		return original(l)
	}
}

// cannotRaiseToPower starts the message for a ^ whose operands are not numbers. The words are gopher-lua's.
const cannotRaiseToPower = "cannot perform pow operation"

// power is the helper for the ^ operator. It does all that gopher-lua's own instruction does, but with [portable.Pow].
func power(l *glua.LState) int {
	base, exponent := l.Get(1), l.Get(2)
	if base.Type() != glua.LTNumber || exponent.Type() != glua.LTNumber {
		if method := binaryMetamethod(l, base, exponent, "__pow"); method.Type() == glua.LTFunction { // strings have one
			push(l, method, base, exponent)
			l.Call(2, 1)
			return 1
		}
	}
	x, baseIsNumber := base.(glua.LNumber)
	y, exponentIsNumber := exponent.(glua.LNumber)
	if !baseIsNumber || !exponentIsNumber {
		l.RaiseError("%s between %s and %s", cannotRaiseToPower, base.Type(), exponent.Type())
	}
	return push(l, glua.LNumber(portable.Pow(float64(x), float64(y))))
}
