package lua_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

func TestMathIsPortableUnlessThePlatformsIsAskedFor(t *testing.T) {
	t.Parallel()
	type function = func(x, y float64) float64
	ofX := func(fn func(float64) float64) function { return func(x, _ float64) float64 { return fn(x) } }
	for expression, want := range map[string]struct{ portable, platform function }{
		"%v ^ %v":             {portable.Pow, math.Pow},
		"(%v + 0) ^ (%v * 1)": {portable.Pow, math.Pow},
		"tonumber(%v) ^ '%v'": {portable.Pow, math.Pow},
		"math.pow(%v, %v)":    {portable.Pow, math.Pow},
		"math.atan2(%v, %v)":  {portable.Atan2, math.Atan2},
		"math.acos(%[1]v)":    {ofX(portable.Acos), ofX(math.Acos)},
		"math.asin(%[1]v)":    {ofX(portable.Asin), ofX(math.Asin)},
		"math.atan(%[1]v)":    {ofX(portable.Atan), ofX(math.Atan)},
		"math.cos(%[1]v)":     {ofX(portable.Cos), ofX(math.Cos)},
		"math.cosh(%[1]v)":    {ofX(portable.Cosh), ofX(math.Cosh)},
		"math.exp(%[1]v)":     {ofX(portable.Exp), ofX(math.Exp)},
		"math.log(%[1]v)":     {ofX(portable.Log), ofX(math.Log)},
		"math.log10(%[1]v)":   {ofX(portable.Log10), ofX(math.Log10)},
		"math.sin(%[1]v)":     {ofX(portable.Sin), ofX(math.Sin)},
		"math.sinh(%[1]v)":    {ofX(portable.Sinh), ofX(math.Sinh)},
		"math.tan(%[1]v)":     {ofX(portable.Tan), ofX(math.Tan)},
		"math.tanh(%[1]v)":    {ofX(portable.Tanh), ofX(math.Tanh)},
	} {
		check := func(want function, opts ...script.Option) {
			vm, err := lua.New().Open(script.NewRegistry(), opts...)
			must(t, err)
			defer vm.Close()
			r := rand.New(rand.NewPCG(1, 2))
			for range 100 {
				x, y := r.Float64(), r.Float64()
				src := "function f() return " + fmt.Sprintf(expression, x, y) + " end"
				must(t, vm.Load("t.lua", []byte(src)))
				got, err := script.Call[float64](vm.Global("f"))
				must(t, err)
				if got != want(x, y) {
					t.Fatalf("with %d options, %s gave %v, want %v", len(opts), src, got, want(x, y))
				}
			}
		}
		check(want.portable)
		check(want.platform, script.WithPlatformMath())
	}
}

// These exponents are left to gopher-lua's own instruction.
func TestWholePowersAndSquareRootsArePortable(t *testing.T) {
	t.Parallel()
	vm, err := lua.New().Open(script.NewRegistry())
	must(t, err)
	defer vm.Close()
	r := rand.New(rand.NewPCG(1, 2))
	bases := []float64{0, math.Copysign(0, -1), 1, -1, 1e-160, 1e160}
	for range 300 {
		bases = append(bases, r.NormFloat64(), math.Ldexp(r.Float64(), r.IntN(1200)-600))
	}
	// Each of gopher-lua's binary operators turns -0 into 0, so the expected value goes through one too.
	must(t, vm.Load("t.lua", []byte(`function g(x, y) return string.format("%.17g", math.pow(x, y) * 1) end`)))
	for _, exponent := range []float64{0, 0.5, 1, 2, 3, 7, 100, 1e6, 1e19} {
		must(t, vm.Load("t.lua", fmt.Appendf(nil, `function f(x) return string.format("%%.17g", x ^ %v) end`, exponent)))
		for _, base := range bases {
			got, err := script.Call[string](vm.Global("f"), base)
			must(t, err)
			want, err := script.Call[string](vm.Global("g"), base, exponent)
			must(t, err)
			if got != want {
				t.Fatalf("%v ^ %v gave %s, want %s", base, exponent, got, want)
			}
		}
	}
}

func BenchmarkDistanceLua(b *testing.B) {
	for name, opts := range map[string][]script.Option{"portable": nil, "platform": {script.WithPlatformMath()}} {
		b.Run(name, func(b *testing.B) {
			vm, err := lua.New().Open(script.NewRegistry(), opts...)
			must(b, err)
			defer vm.Close()
			must(b, vm.Load("t.lua", []byte(`function run() for i = 1, 1000 do local d = (i^2 + (i + 1)^2)^0.5 end end`)))
			run := vm.Global("run")
			for b.Loop() {
				must(b, run.Invoke(nil, nil))
			}
		})
	}
}

// With the platform's maths, ^ is gopher-lua's own instruction. The portable one must differ from it in nothing but bits.
func TestThePowerOperatorKeepsItsRules(t *testing.T) {
	t.Parallel()
	const prefix = `local function two() return 2, 9 end
		local t = setmetatable({}, {__pow = function(a, b) return type(a) .. "^" .. type(b), "extra" end}) `
	for src, want := range map[string]string{
		`print(2^3^2, -2^2, 2^-1, (-2)^2, 1e300^2, 0^0, (-8)^0.5, 7 % 2^2)`:      "512\t-4\t0.5\t4\tinf\t1\tnan\t3\n",
		`print(two() ^ two(), (function(...) return 3 ^ ... end)(2, 5))`:         "4\t9\n",
		`local x = 3 x = x ^ 2 print(x) x = 2 ^ x print(x)`:                      "9\n512\n",
		`print("010" ^ "1", " 2 " ^ "0x3", "1.5" ^ 2)`:                           "10\t8\t2.25\n",
		`print(t ^ "2", 2 ^ t, {} ^ t)`:                                          "table^string\tnumber^table\ttable^table\n",
		`getmetatable("").__pow = function() return "own" end print("2" ^ "2")`:  "own\n",
		`getmetatable(t).__pow = function() error("no", 2) end` + "\n x = t ^ t": "t.lua:3: no",
		`print(pcall(function() return "2" ^ no end))`:                           "false\tt.lua:2: cannot perform pow operation between number and nil (global 'no')\n",
		`x = 2 ^ nothing`: "t.lua:2: cannot perform pow operation between number and nil (global 'nothing')",
		`x = t.hp ^ 2`:    "t.lua:2: cannot perform pow operation between nil and number (field 'hp')",
		`x = t.hp ^ 0.3`:  "t.lua:2: cannot perform pow operation between nil and number (field 'hp')",
		`x = "two" ^ 0.3`: "t.lua:2: cannot perform pow operation between string and number",
		`x = "two" ^ 2`:   "t.lua:2: cannot perform pow operation between string and number",
	} {
		if got := run(t, "t.lua", prefix+src); got != want {
			t.Errorf("%s gave %q, want %q", src, got, want)
		}
		if got := run(t, "t.lua", prefix+src, script.WithPlatformMath()); got != want {
			t.Errorf("with the platform's maths, %s gave %q, want %q", src, got, want)
		}
	}
}

func TestNumbersThatProcessorsTreatDifferently(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`print(math.ldexp(1, 0/0), math.ldexp(1, 1e300), math.ldexp(1, "1e300"), math.ldexp(1, 3))`:                    "0\t0\t0\t8\n",
		`print((pcall(select, 1e300, 1)), select(2, "a", "b"), select("#"))`:                                           "false\tb\t0\n",
		`local nan = 0/0 math.randomseed(nan) local a = math.random() math.randomseed(-nan) print(a == math.random())`: "true\n",
	} {
		if got := run(t, "t.lua", src); got != want {
			t.Errorf("%s gave %q, want %q", src, got, want)
		}
	}
}
