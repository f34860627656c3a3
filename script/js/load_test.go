package js_test

import (
	"strings"
	"testing"
)

func TestSourcesShareGlobals(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name    string
		sources []string
		want    string
	}{
		{"each keeps its own const", []string{`const n = 1; function first() { return n }`, `const n = 2`, `print(first(), n)`}, "1\t2\n"},
		{"let is live both ways", []string{`let n = 1; function bump() { return ++n }`, `bump(); n *= 10; print(bump(), n)`}, "21\t21\n"},
		{"patterns and classes", []string{`const {a, b: [c = 3, , ...d], ...e} = {a: 1, b: [], f: 2}; class G {}`, `print(a, c, d, e, G.name)`}, "1\t3\t[]\t{\"f\":2}\tG\n"},
		{"a const stays one", []string{`const n = 1`, `n = 2`}, "Assignment to constant"},
		{"and in its own source", []string{"const n = 1\nn = 2"}, "t.js:2: TypeError: Assignment to constant"},
		{"a var is kept", []string{`var Mods = Mods || []; Mods.push(1)`, `var Mods = Mods || []; Mods.push(2); print(Mods)`}, "[1,2]\n"},
		{"a function is replaced for all", []string{`function hook() { return 1 } function go() { return hook() }`, `function hook() { return 2 } print(go(), hook.name)`}, "2\thook\n"},
		{"functions are hoisted", []string{`print(f(), g().next().value); function f() { return 1 } function* g() { yield 2 }`}, "1\t2\n"},
		{"a name changes its kind", []string{`function f() {}`, `const f = 1`, `var f = 2`, `class f {}`, `function f() { return 3 } print(f())`}, "3\n"},
		{"a global is wrapped", []string{`const print = (f => text => f(text + "!"))(globalThis.print); const Object = 1, b = 2; print("a")`}, "a!\n"},
		{"use strict holds", []string{`"use strict"; const a = 1; b = 2`}, "b is not defined"},
		{"only a directive", []string{`"use strict"`, ``, `print(1)`}, "1\n"},
	} {
		if got := run(t, test.sources...); !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
