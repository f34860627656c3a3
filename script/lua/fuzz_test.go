package lua_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/plaindata"
)

// fuzzed returns the function try of a source.
func fuzzed(f *testing.F, src string) script.Func {
	vm, err := lua.New().Open(script.NewRegistry(), script.WithTimeout(50*time.Millisecond))
	must(f, err)
	must(f, vm.Load("t.lua", []byte(src)))
	return vm.Global("try")
}

func FuzzPatternsAndFormats(f *testing.F) {
	f.Add("a(b)c", "%f[%w](%b())()[^%]-a]*%1$", 1.0)
	f.Add("12", "%-5.2s%", -2.0)
	f.Add("0x1p4", "%#08.3g%+ x%q%c", 1e300)
	try := fuzzed(f, `local function check(ok, message)
		if not ok and message:find("^panic: ") then error(message) end
	end
	function try(s, p, n)
		check(pcall(string.gsub, s, p, p, n))
		check(pcall(string.find, s, p, n))
		check(pcall(string.match, s, p, n))
		check(pcall(function() for _ in s:gmatch(p) do end end))
		check(pcall(string.format, p, s, n, n))
		check(pcall(string.format, p, n, n, s))
		check(pcall(string.byte, s, n, -n))
		check(pcall(tonumber, s, n))
		check(pcall(tonumber, s))
	end`)
	f.Fuzz(func(t *testing.T, text, pattern string, n float64) {
		if _, err := script.Call[any](try, text, pattern, n); err != nil && strings.Contains(err.Error(), "panic: ") {
			t.Errorf("%q with %q and %v: %v", text, pattern, n, err)
		}
	})
}

// What json.decode gives, json.encode writes so that it is read again the same.
func FuzzJSON(f *testing.F) {
	f.Add(`{"a": [1, null, 2.5e300, -1e18, "\u00e9\ud83c\udfae"], "b": {"1": true}, "c": {}}`)
	try := fuzzed(f, `function try(text)
		local ok, value = pcall(json.decode, text)
		if ok then return {first = value, second = json.decode(json.encode(value, 1))} end
		assert(not value:find("^panic: "), value)
	end`)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := script.Call[map[string]any](try, text)
		if err != nil && !errors.Is(err, plaindata.ErrTooDeep) && !errors.Is(err, script.ErrTimeout) || !reflect.DeepEqual(got["first"], got["second"]) {
			t.Errorf("%q gave %#v, %v", text, got, err)
		}
	})
}

func FuzzCompile(f *testing.F) {
	f.Add("local a, b = 1, {x = f(), ...} a, b.c = b and a, 0x1 .. 2 for k in a, b do break end")
	f.Add("function t.a:m(...) repeat local x = -#t ^ 2 until not x while x < 1 do x = math.abs(x) end return t:m[[s]] end t.a:m()")
	vm, err := lua.New().Open(script.NewRegistry())
	must(f, err)
	f.Fuzz(func(t *testing.T, src string) {
		if _, err := vm.Compile("t.lua", []byte(src), nil); err != nil && strings.HasPrefix(err.Error(), "t.lua: the compiler failed") {
			t.Error(err)
		}
	})
}
