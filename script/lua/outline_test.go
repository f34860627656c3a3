package lua_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

func compile(tb testing.TB, src string) (script.Program, error) {
	vm, err := lua.New().Open(script.NewRegistry())
	must(tb, err)
	tb.Cleanup(vm.Close)
	return vm.Compile("t.lua", []byte(src), nil)
}

// unusedIn returns the unused functions of a source, with spaces between them.
func unusedIn(t *testing.T, src string) string {
	t.Helper()
	program, err := compile(t, src)
	if err != nil {
		t.Fatalf("%.200s: %v", src, err)
	}
	outline, ok := program.(script.UnusedFinder)
	if !ok {
		t.Fatal("a program is no script.UnusedFinder")
	}
	return strings.Join(outline.UnusedFunctions(), " ")
}

func TestUnusedFunctions(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		``: "",
		`function d() end local function c() end b = function() end local a = function() end`: "d c b a",

		// Each target goes with the value in its own place.
		`a, t.b, c, d = function() end, function() end, function() end`: "a c",
		`local a, b = 1, function() end, function() end`:                "b",

		// Only other code counts.
		`function onUpdate() end function update() onUpdate() end`: "update",
		`function update() later() end function later() end`:       "update",
		`function f() return f() end`:                              "f",
		`function f() g() end function g() f() end`:                "",
		`function f() end function f() end`:                        "f",
		`local f function f() end`:                                 "f",

		// What is not a variable is not a mention.
		"function f() end -- f()\n--[[ f() ]] print('f', \"f()\", [[f]])": "f",
		`function f() end t.f() t:f() t = {f = 1} function t.f() end`:     "f",
		`function f() end ff() f2()`:                                      "f",

		// What is not a top-level variable is not a definition.
		"-- function a() end\n--[[\nfunction b() end ]] s = 'function c() end'": "",
		`function t.a() end function t:b() end t = {c = function() end}`:        "",
		`function outer() function a() end local function b() end end`:          "outer",
		`do local function a() end end`:                                         "",

		"\ufeff#!/usr/bin/lua\nfunction f() end": "f",
	} {
		if got := unusedIn(t, src); got != want {
			t.Errorf("%s\n gave %q, want %q", src, got, want)
		}
	}
}

func TestAMentionCountsWhereverItStands(t *testing.T) {
	t.Parallel()
	places := []string{
		`@()`, `@:m()`, `x(@)`, `@ = nil`, `@.x = 1`, `x, @ = 1`, `x = 1, @`, `local x = @`, `local x = 1, @`, `return @`,
		`do @ = nil end`, `do x = @ end`, `do local x = @ end`, `while @ do end`, `while x do @() end`,
		`repeat until @`, `repeat @() until x`, `if @ then end`, `if x then @() end`, `if x then elseif @ then end`,
		`if x then else @() end`, `for i = @, 1 do end`, `for i = 1, @ do end`, `for i = 1, 2, @ do end`,
		`for i = 1, 2 do @() end`, `for k in @ do end`, `for k in x do @() end`, `function @.x() end`, `function @:x() end`,
		`function t.x() @() end`, `t.x = function() @() end`, `x = t[@]`, `x = {@}`, `x = {[@] = 1}`, `x = -@`, `x = not @`, `x = #@`,
	}
	for _, operator := range []string{"or", "<", "+", ".."} {
		places = append(places, "x = @ "+operator+" y", "x = y "+operator+" @")
	}
	for _, place := range places {
		src := "function used() end function spare() end " + strings.ReplaceAll(place, "@", "used")
		if got := unusedIn(t, src); got != "spare" {
			t.Errorf("%s\n gave %q, want only spare", src, got)
		}
	}
}

func TestADeepSourceIsOutlinedOrRefused(t *testing.T) {
	t.Parallel()
	deep := "function f() end function g() end x = " + strings.Repeat("not ", 900) + "f"
	if got := unusedIn(t, deep); got != "g" {
		t.Errorf("got %q, want g", got)
	}
	_, err := compile(t, "x = "+strings.Repeat("not ", 100_000)+"f")
	if err == nil || !strings.Contains(err.Error(), "too many syntax levels") {
		t.Errorf("got %v, want a refusal of the depth", err)
	}
}

// Compile outlines a source and Load does not, so their difference is about what the outline costs.
func BenchmarkCompileLua(b *testing.B) {
	var src []byte
	for i := range 200 {
		src = fmt.Appendf(src, "function f%d(e, dt) if e.hp > 0 then e.x = e.x + speed(e) * dt else print('gone', e) end end\n", i)
	}
	vm, err := lua.New().Open(script.NewRegistry())
	must(b, err)
	defer vm.Close()
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			must(b, vm.Load("t.lua", src))
		}
	})
	b.Run("compile", func(b *testing.B) {
		for b.Loop() {
			_, err := vm.Compile("t.lua", src, nil)
			must(b, err)
		}
	})
}
