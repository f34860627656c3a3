package js_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

func TestMathIsPortableUnlessAsked(t *testing.T) {
	t.Parallel()
	type binary = func(x, y float64) float64
	unary := func(fn func(float64) float64) binary { return func(x, _ float64) float64 { return fn(x) } }
	for body, want := range map[string]struct{ portable, platform binary }{
		`x ** y`:           {portable.Pow, math.Pow},
		`x **= y`:          {portable.Pow, math.Pow},
		`[x][0] **= y`:     {portable.Pow, math.Pow},
		`String(x) ** y`:   {portable.Pow, math.Pow},
		`Math.pow(x, y)`:   {portable.Pow, math.Pow},
		`Math.atan2(x, y)`: {portable.Atan2, math.Atan2},
		`Math.exp(x)`:      {unary(portable.Exp), unary(math.Exp)},
		`Math.sinh(x)`:     {unary(portable.Sinh), unary(math.Sinh)},
		`Math.sin(x)`:      {unary(portable.Sin), unary(math.Sin)},
	} {
		check := func(want binary, opts ...script.Option) {
			vm := openTestVM(t, js.New(), opts...)
			must(t, vm.Load("t.js", []byte("var f = (x, y) => "+body)))
			dice := rand.New(rand.NewPCG(1, 2))
			for range 300 {
				x, y := dice.Float64()*20, dice.Float64()*5
				got, err := script.Call[float64](vm.Global("f"), x, y)
				if err != nil || got != want(x, y) {
					t.Fatalf("%s of %v, %v = %v, %v; want %v", body, x, y, got, err, want(x, y))
				}
			}
		}
		check(want.portable)
		check(want.platform, script.WithPlatformMath())
	}
}

// goja's own operator and functions are the reference for all but the last bits.
func TestPortableMathKeepsTheLanguagesRules(t *testing.T) {
	t.Parallel()
	const helpers = `const say = (text, value) => (print(text), value);
		const noisy = (text, n) => ({ valueOf: () => say(text, n), toString: () => say(text, n) });
		const show = (n) => Object.is(n, -0) ? "-0" : n.toPrecision(10);
		const edges = [0, -0, 1, -1, 2, -3, 0.5, -0.5, 1000, 1e300, Infinity, -Infinity, NaN, "2", null, undefined];`
	for _, src := range []string{
		`for (const x of edges) for (const y of edges) print(x, y, [x ** y, Math.pow(x, y), Math.hypot(x, y), Math.atan2(x, y)].map(show))`,
		`for (const name of Object.getOwnPropertyNames(Math).filter((name) => /^(a?(sin|cos|tan)|exp|log|cbrt)/.test(name)))
			print(name, Math[name].name, edges.filter((x) => x !== 1e300).map((x) => show(Math[name](x))))`,
		`print(Math.pow.length, Math.sin.length, Object.keys(Math), Math.hypot(), Math.hypot(3, 4, 12), Math.log10(1000))`,
		`print(2 ** 3 ** 2, 3 ** 39, 7 ** 22, 10 ** 25, 2n ** 100n, Object(2n) ** 3n, (-2) ** 3)`,
		"\nBigInt(2) ** 2",
		"\nBigInt(2) ** -1n",
		"\nSymbol() ** 2",
		`print(say("a", noisy("c", 2)) ** say("b", noisy("d", 3)))`,
		`const o = {x: 2}; print(say("o", o).x **= say("y", 3), say("o", o)[say("k", "x")] **= say("y", 2), o)`,
		`const a = [2, 3], b = [1]; a[b[0] **= 2] **= a[0] **= 2; print(a, b)`,
		`const o = { get x() { const p = {y: 2}; return p.y **= 2 }, set x(n) { print(n) } }; o.x **= 2; o["x"] **= 3`,
		`class A { #x = 3; f() { return this.#x **= 2 } }; print(new A().f())`,
		`const o = { __proto__: {x: 3}, f() { super.x **= 2; print(this.x); super[say("k", "x")] **= 3 } }; o.f(); print(o)`,
		`const o = {x: 2}, g = (function* () { o.x **= yield })(); g.next(); ({x: 1}).x **= 1; o.x = 9; g.next(3); print(o)`,
		`const o = Object.freeze({x: 2}); o.x **= 2; print(o); (() => { "use strict"; o.x **= 2 })()`,
		`const c = 2; c **= 2`,
		"const f = (a = 2 ** 2, {[2 ** 1]: b} = {2: 1}) => `${a ** 2}` + b; print(f(), String(f), [...[2 ** 2]], new (class { x = 2 ** 3 }))",
	} {
		if got, want := outcome(t, helpers+src), outcome(t, helpers+src, script.WithPlatformMath()); got != want {
			t.Errorf("%s\n gave %s\n want %s", src, got, want)
		}
	}
}
