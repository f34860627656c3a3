package lua_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

// run returns what a source prints, followed by its error.
func run(tb testing.TB, name, src string, opts ...script.Option) string {
	var out bytes.Buffer
	vm, err := lua.New().Open(script.NewRegistry(), append([]script.Option{script.WithOutput(&out), script.WithTimeout(20 * time.Second)}, opts...)...)
	must(tb, err)
	defer vm.Close()
	if err := vm.Load(name, []byte(src)); err != nil {
		fmt.Fprint(&out, err)
	}
	return out.String()
}

// Each .out file is what lua5.1 prints for the program beside it.
func TestProgramsPrintWhatLuaDoes(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"compiler", "errors", "libraries", "library"} {
		src, err := os.ReadFile(filepath.Join("testdata", "stock", name+".lua"))
		must(t, err)
		want, err := os.ReadFile(filepath.Join("testdata", "stock", name+".out"))
		must(t, err)
		if got := run(t, name+".lua", string(src)); got != string(want) {
			t.Errorf("%s printed\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestAdditionsAndErrors(t *testing.T) {
	t.Parallel()
	files := script.WithFiles(fstest.MapFS{
		"a.lua": {Data: []byte(`require("lib.b")`)}, "lib/b/init.lua": {Data: []byte(`require("a")`)},
		"v1.2/init.lua": {Data: []byte(`return "dotted"`)},
	})
	for src, want := range map[string]string{
		`print(table.unpack({1, 2})) print(table.find({"a", "b"}, "b"), table.find({}, 1))`: "1\t2\n2\tnil\n",
		`print(math.clamp(5, 1, 3), math.round(-2.5), math.sign(-3), math.sign(0))`:         "3\t-3\t-1\t0\n",
		`print(unpack(("a,,b"):split())) print(unpack(("a.b"):split(".")))`:                 "a\t\tb\na\tb\n",
		`print(next(math), 2^53 .. "")`:                                                     "abs\t9007199254740992\n",
		`print(json.encode({b = {}, a = {1.5, "<é"}}))`:                                     `{"a":[1.5,"<é"],"b":[]}`,
		`print(json.encode({[2] = 1, [1e9] = 2}))`:                                          `{"1000000000":2,"2":1}`,
		`print(json.decode('{"a": [1, null, 3]}').a[3])`:                                    "3\n",
		`json.decode("[1,]")`:             "t.lua:1: json.decode: byte 4",
		`json.decode("9007199254740993")`: "past 2^53",
		`json.encode({print})`:            "a function cannot be written",
		`json.encode(0/0)`:                "finite",
		`json.encode({1, ["1"] = 2})`:     "both as a number and as a string",
		`print(json.encode({2^53, -1e18}), json.decode(json.encode(2^60)) == 2^60)`: "[9007199254740992,-1e+18]\ttrue",
		`json.encode({["caf\233"] = 1})`:                                            "json.encode: the text is not UTF-8",
		`json.decode('"caf\233"')`:                                                  "json.decode: the text is not UTF-8",
		`json.decode(("["):rep(1e6))`:                                               "exceeded max depth",
		`local t = {} for i = 1, 1e3 do t[i] = 1 end for i = 1, 150 do t = {t} end json.encode(t, 10)`: "longer than the limit",
		`json.encode(("\0"):rep(5e5))`:               "longer than the limit",
		`(","):rep(1e6):split()`:                     "string.split: the value holds more than",
		`print(unpack(("aé"):split("")))`:            "a\té\n",
		`print(require("v1.2"))`:                     "dotted\n",
		`json.encode({[true] = 1})`:                  "a boolean for a key",
		`require("a")`:                               "a.lua -> lib/b/init.lua -> a.lua",
		`wait(1)`:                                    "only in a coroutine",
		`local s = "x" while true do s = s .. s end`: "longer than the limit",
		`unpack({}, 1, 1e9)`:                         "too many results",
		`local function g(...) return 1 + g(...) end g(unpack({}, 1, 9e4))`: "stack overflow",
		"x = 1\nx += 1":                  "t.lua:2: syntax error near '+' (this is Lua 5.1, which has no compound assignment",
		"if a != b then end":             "~=",
		"for i = 1, 2 do\ncontinue\nend": "t.lua:2: ",
		"local n: number = 1":            "no type annotations",
		"goto done ::done::":             "no goto",
		"if x then\n":                    "t.lua:1: syntax error at the end of the file",
		"function a" + strings.Repeat(".b", 5000) + "() end":           "t.lua:1: chunk has too many syntax levels",
		"function a" + strings.Repeat(".b", 5000) + ":c() end":         "t.lua:1: chunk has too many syntax levels",
		"x = " + strings.Repeat("{", 5000) + strings.Repeat("}", 5000): "too many syntax levels",
	} {
		if got := run(t, "t.lua", src, files, script.WithMaxString(1<<20)); !strings.Contains(got, want) {
			t.Errorf("%.200s\n gave %q, want %q", src, got, want)
		}
	}
}

func TestErrorsNameTheVariable(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`print(tostring(1), spwan(a and b, {}))`:     "object (global 'spwan')",
		`return spwan()`:                             "object (global 'spwan')",
		`local t = {} t.go(function() return t end)`: "object (field 'go')",
		`local t = {} t:go(1)`:                       "object (method 'go')",
		`math.flor(1)`:                               "object (field 'flor')",
		`Physcs.step()`:                              "'step' (global 'Physcs')",
		`local t = {} t.at.x = 1`:                    "'x' (field 'at')",
		`local up; (function() return up.x end)()`:   "'x' (upvalue 'up')",
		`local t = {n = 1} print(t.n * sped)`:        "nil (global 'sped')",
		`local t = {n = 1} t.hp = t.hp - t.n`:        "number (field 'hp')",
		`local t = {n = 1} print(t.hp > t.n)`:        "nil (field 'hp')",
		`print(#lsit)`:                               "(global 'lsit')",
		`print("a" .. nmae .. "b")`:                  "a nil value (global 'nmae')",
		`local t = {} print(t.a .. "b")`:             "a nil value (field 'a')",
		`print("a" .. nmae)`:                         "a nil value (global 'nmae')",
		`print("a" .. math.floor)`:                   "(field 'floor')",
		`print(math.random + 1)`:                     "(field 'random')",
		`print.x = 1`:                                "(global 'print')",
		`for k, v in {} do end`:                      "such as pairs(t) or ipairs(t))",
		// Where it is not sure, it names nothing.
		`x = 1; (x or y)()`:            "non-function object",
		`local function f() end f()()`: "non-function object",
		"local v = print\nlocal function f() v = nil end f()\nprint(v.x)": "with key 'x'",
		`error("attempt to call home")`:                                   "attempt to call home",
	} {
		if got := run(t, "t.lua", src); !strings.HasSuffix(got, want) {
			t.Errorf("%s\n gave %q, want it to end %q", src, got, want)
		}
	}
}

func TestAColonForADotIsNamed(t *testing.T) {
	t.Parallel()
	reg := script.NewRegistry()
	timer := reg.Package("timer")
	script.Command0(timer, "timer_clear()", "", func() error { return nil })
	script.Command2(timer, "timer_every(seconds, fn)", "", func(float64, script.Func) error { return nil })
	script.Command2(timer, "timer_note(first, second?)", "", func(_, _ any) error { return nil })
	vm, err := lua.New().Open(reg)
	must(t, err)
	defer vm.Close()
	for src, name := range map[string]string{
		`Timer:clear()`:                "Timer.clear",
		`Timer:every(1, print)`:        "Timer.every",
		`Timer:every(1)`:               "Timer.every",
		`local t = Timer; t:note("a")`: "Timer.note",
	} {
		want := fmt.Sprintf("t.lua:1: %s: call it with a dot, as %[1]s(...)", name)
		if err := vm.Load("t.lua", []byte(src)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", src, err, want)
		}
	}
	must(t, vm.Load("t.lua", []byte(`Timer.note({}, Timer)`)))
}

func TestSlowLibraryWorkIsStopped(t *testing.T) {
	t.Parallel()
	for _, src := range []string{
		`("a"):rep(60):find(("a*"):rep(30) .. "b")`,
		`local function f(...) return 1 + f(unpack({}, 1, 9e4)) end coroutine.wrap(f)()`,
		`local s = ("a"):rep(9e4) local function f(...) return 1 + f(s:byte(1, -1)) end coroutine.wrap(f)()`,
	} {
		if got := run(t, "t.lua", src, script.WithTimeout(20*time.Millisecond)); !strings.Contains(got, script.ErrTimeout.Error()) {
			t.Errorf("%s gave %q", src, got)
		}
	}
}
