package lua_test

import (
	"bytes"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

// A script may replace what the VM provides, and code that was compiled earlier sees the change.
func TestAChangedGlobalShows(t *testing.T) {
	t.Parallel()
	const reader = `function read() return math.abs(-1), type(1), string.len("ab") end `
	for change, want := range map[string]string{
		``:                                "1\tnumber\t2\n",
		`type = tostring`:                 "1\t1\t2\n",
		`math = {abs = tostring}`:         "-1\tnumber\t2\n",
		`math.abs = tostring`:             "-1\tnumber\t2\n",
		`function math.abs() end`:         "nil\tnumber\t2\n",
		`local m = math m.abs = tostring`: "-1\tnumber\t2\n",
		`rawset(math, "abs", tostring)`:   "-1\tnumber\t2\n",
		`local m = math local a = m.abs m.abs = tostring`:             "-1\tnumber\t2\n",
		`(function() return math end)().abs = tostring`:               "-1\tnumber\t2\n",
		`_G.type = tostring`:                                          "1\t1\t2\n",
		`_G.math.abs = tostring`:                                      "-1\tnumber\t2\n",
		`getfenv().type = tostring`:                                   "1\t1\t2\n",
		`getmetatable("").__index.len = tostring`:                     "1\tnumber\tab\n",
		`setfenv(read, {math = math, string = string, type = print})`: "1\n1\tnil\t2\n",
	} {
		if got := run(t, "t.lua", reader+"; "+change+" print(read())"); got != want {
			t.Errorf("in one chunk, %s gave %q, want %q", change, got, want)
		}
		if got := run(t, "t.lua", reader+"read(); loadstring([["+change+"]])() print(read())"); got != want {
			t.Errorf("in a later chunk, %s gave %q, want %q", change, got, want)
		}
	}
}

func TestLibraryNamesAreOrdinaryVariables(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`for i = 1, 2 do print(math.abs(-1)) loadstring("math.abs = tostring")() end`: "1\n-1\n",
		`local own = {pi = 3} print((own or math).pi, (nil or math).huge > 9)`:        "3\ttrue\n",
		`print(math.nope, math.abs(-2))`:                                              "nil\t2\n",
		`local math = {abs = 5} print(math.abs)`:                                      "5\n",
	} {
		if got := run(t, "t.lua", src); got != want {
			t.Errorf("%s gave %q, want %q", src, got, want)
		}
	}
}

func TestAnInstanceShadowsAGlobalForItselfAlone(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	vm, err := lua.New().Open(script.NewRegistry(), script.WithOutput(&out))
	must(t, err)
	var shows []script.Func
	for _, top := range []string{"", "type = tostring", ""} {
		program, err := vm.Compile("t.lua", []byte(top+" function show() print(type(1)) end"), []string{"show"})
		must(t, err)
		instance := program.NewInstance()
		must(t, instance.Run())
		shows = append(shows, instance.Func("show"))
	}
	for _, show := range shows {
		must(t, script.Do(show))
	}
	if want := "number\n1\nnumber\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
