package js

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
)

func TestUnusedFunctions(t *testing.T) {
	t.Parallel()
	vm := openVM(t)
	for src, want := range map[string]string{
		``: "",
		`function update() {} function fixedUpdate() {}`:                "update fixedUpdate",
		`function b() {} async function a() {} function b() {}`:         "b a",
		`const a = () => {}, n = 1; let b = function () {}; var c = a;`: "b",
		`function a() { function inner() {} } { function block() {} }`:  "a",
		`function again() { again() }`:                                  "again",

		// Code mentions it.
		`function f() {} function update() { f() }`:  "update",
		`function f() {} exports.update = f`:         "",
		`function f() {} module.exports = { f }`:     "",
		`function f() {} const { a = f } = {}`:       "",
		"function f() {} `${f()}`":                   "",
		`function f() {} class A { [f]() {} }`:       "",
		`function f() {} __export({}, {f: () => f})`: "",

		// Text and properties do not.
		"function f() {} // f()":                         "f",
		`function f() {} /* f() */`:                      "f",
		`function f() {} print("f()", 'f')`:              "f",
		"function f() {} `f()`":                          "f",
		`function f() {} print(/f()/)`:                   "f",
		`function f() {} function ff() {} ff()`:          "f",
		`function f() {} print(Math.f, Math?.f, {f: 1})`: "f",

		// Nor does text declare one.
		"// function f() {}":                          "",
		"print('function f() {}', `function g() {}`)": "",
	} {
		outline, ok := compileProgram(t, vm, src).(script.UnusedFinder)
		if !ok {
			t.Fatal("a program is no script.UnusedFinder")
		}
		if got := strings.Join(outline.UnusedFunctions(), " "); got != want {
			t.Errorf("%s\n gave %q, want %q", src, got, want)
		}
	}
}
