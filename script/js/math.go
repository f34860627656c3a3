package js

import (
	"errors"
	"math"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/script/vmkit"
)

// portableFunctions are the functions of one number in Math whose last bits would differ between processors.
// The rest, such as sqrt and round, are exact.
var portableFunctions = map[string]func(float64) float64{
	"sin": portable.Sin, "cos": portable.Cos, "tan": portable.Tan,
	"asin": portable.Asin, "acos": portable.Acos, "atan": portable.Atan,
	"sinh": portable.Sinh, "cosh": portable.Cosh, "tanh": portable.Tanh,
	"asinh": portable.Asinh, "acosh": portable.Acosh, "atanh": portable.Atanh,
	"exp": portable.Exp, "expm1": portable.Expm1, "cbrt": portable.Cbrt,
	"log": portable.Log, "log2": portable.Log2, "log10": vmkit.PortableLog10, "log1p": portable.Log1p,
}

// openMath makes Math and ** give the same bits on every machine, unless the Config asks for the platform's.
func (v *vm) openMath() error {
	object := v.runtime.Get("Math").ToObject(v.runtime)
	if v.config.PlatformMath {
		return v.defineFunc(object, "log10", v.unary(vmkit.Log10))
	}
	platformPow, _ := object.Get("pow").Export().(nativeFunc)
	pow := v.powFunc(platformPow)
	errs := []error{
		v.replaceFunc(object, "pow", pow),
		v.replaceFunc(object, "atan2", v.atan2),
		v.replaceFunc(object, "hypot", v.hypot),
		v.openPowerOperator(pow),
	}
	for name, fn := range portableFunctions {
		errs = append(errs, v.replaceFunc(object, name, v.unary(fn)))
	}
	return errors.Join(errs...)
}

func (v *vm) unary(fn func(float64) float64) nativeFunc {
	return func(call goja.FunctionCall) goja.Value { return v.runtime.ToValue(fn(call.Argument(0).ToFloat())) }
}

func (v *vm) atan2(call goja.FunctionCall) goja.Value {
	return v.runtime.ToValue(portable.Atan2(call.Argument(0).ToFloat(), call.Argument(1).ToFloat()))
}

// powFunc returns Math.pow.
func (v *vm) powFunc(platformPow nativeFunc) nativeFunc {
	return func(call goja.FunctionCall) goja.Value {
		base, exponent := call.Argument(0), call.Argument(1)
		x, y := base.ToFloat(), exponent.ToFloat()
		areWhole := x == math.Trunc(x) && y == math.Trunc(y)
		if areWhole && y >= 0 && goja.IsNumber(base) && goja.IsNumber(exponent) {
			return platformPow(call) // it only multiplies, and does so exactly up to 2^63
		}
		if math.Abs(x) == 1 && (math.IsInf(y, 0) || math.IsNaN(y)) {
			return goja.NaN() // where Go gives 1
		}
		return v.runtime.ToValue(portable.Pow(x, y))
	}
}

// hypot is Math.hypot. It scales the sides by the longest, so that no square overflows, and sums by Kahan's method.
func (v *vm) hypot(call goja.FunctionCall) goja.Value {
	sides := make([]float64, len(call.Arguments))
	longest := 0.0
	for i := range sides {
		sides[i] = math.Abs(call.Argument(i).ToFloat())
		longest = math.Max(longest, sides[i]) // infinity wins over NaN, as JavaScript asks
	}
	if longest == 0 || math.IsInf(longest, 1) {
		return v.runtime.ToValue(longest)
	}
	var sum, roundingError float64
	for _, side := range sides {
		scaled := side / longest
		square := float64(scaled*scaled) - roundingError
		next := sum + square
		roundingError = (next - sum) - square
		sum = next
	}
	return v.runtime.ToValue(math.Sqrt(sum) * longest)
}

// powerCode gives the parts of ** that are easier said in JavaScript. Negating twice converts a value to a number or
// a BigInt, just as the operator does, and BigInts are left to the operator, which is exact for them.
const powerCode = `(pow, { ownKeys } = Reflect) => ({
  power(base, exponent) {
    base = -(-base);
    exponent = -(-exponent);
    return typeof base === "number" && typeof exponent === "number" ? pow(base, exponent) : base ** exponent;
  },
  propertyKey: (key) => typeof key === "object" || typeof key === "function" ? ownKeys({ [key]: 0 })[0] : key,
})`

// openPowerOperator defines the hidden functions that replacePowers has scripts call.
func (v *vm) openPowerOperator(pow nativeFunc) error {
	parts, err := v.runLibraryCode(powerCode, v.runtime.ToValue(pow))
	if err != nil {
		return err
	}
	convertingPower, _ := goja.AssertFunction(propertyOf(parts, "power"))
	power := func(call goja.FunctionCall) goja.Value {
		if goja.IsNumber(call.Argument(0)) && goja.IsNumber(call.Argument(1)) {
			return pow(call)
		}
		result, err := convertingPower(goja.Undefined(), call.Arguments...)
		if err != nil {
			v.throw(err)
		}
		return result
	}
	return errors.Join(
		v.defineHidden(powerName, v.runtime.ToValue(power)),
		v.defineHidden(propertyKeyName, propertyOf(parts, "propertyKey")),
	)
}
