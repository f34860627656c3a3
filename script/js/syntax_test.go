package js

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
)

func openVM(t *testing.T) script.VM {
	t.Helper()
	vm, err := New().Open(script.NewRegistry(), script.WithTimeout(0))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(vm.Close)
	return vm
}

func runInstance(t *testing.T, in script.Instance) *instance {
	t.Helper()
	if err := in.Run(); err != nil {
		t.Fatal(err)
	}
	return in.(*instance)
}

func compileProgram(t *testing.T, vm script.VM, src string) script.Program {
	t.Helper()
	program, err := vm.Compile("t.js", []byte(src), []string{"update"})
	if err != nil {
		t.Fatalf("%s\n gave %v", src, err)
	}
	return program
}

func TestAReplacedStateIsKeptHoweverItIsAssigned(t *testing.T) {
	t.Parallel()
	vm := openVM(t)
	reader := compileProgram(t, vm, `function update() { return state }`)
	for _, src := range []string{
		`state = 7`,
		`st\u0061te = 7`,
		`eval("sta" + "te = 7")`,
		"`${state = 7}`",
		`({state} = {state: 7})`,
		`[...[state]] = [7]`,
		`for (state of [7]);`,
		`for (let i = state = 7; false;);`,
		`((a = state = 7) => {})()`,
		`class A { static { state = 7 } }`,
		`new class { #a = state = 7 }`,
		`try { throw 1 } catch { switch (1) { case 1: state = 7 } }`,
		`Math?.abs(state = 7).toFixed`,
		`state = 7; return`,
		"#!/usr/bin/env node\nstate = 7",
	} {
		old := runInstance(t, compileProgram(t, vm, src).NewInstance())
		successor := runInstance(t, reader.Successor(old))
		if got, err := script.Call[int](successor.Func("update")); got != 7 {
			t.Errorf("after %s the state is %v, %v", src, got, err)
		}
	}
}

func TestOnlyTheVariableStateCostsAClosure(t *testing.T) {
	t.Parallel()
	vm := openVM(t)
	for _, src := range []string{
		`// state`, `/* state = 1 */`, `"state"`, "`state`", `/state/`,
		`let statement = 1n`, `Math.state`, `({state: 1})`, `class A { #state; state() { this.#state } }`,
	} {
		if in := runInstance(t, compileProgram(t, vm, src).NewInstance()); in.readState != nil {
			t.Errorf("%s has a closure to read its state", src)
		}
	}
}

func TestNestedVarsAreWalkedOnce(t *testing.T) {
	t.Parallel()
	// A function lists its vars twice. A walk that followed both would take 2^60 steps.
	compileProgram(t, openVM(t), strings.Repeat("var f = function () {", 60)+strings.Repeat("}", 60))
}

func TestSyntaxErrorsAreNotMisledByText(t *testing.T) {
	t.Parallel()
	const hinted = "Unexpected reserved word (import and export need the backend script/ts; or use require, and module.exports in a required file)"
	vm := openVM(t)
	for src, want := range map[string]string{
		"import x from 'a'\nlet b":       "t.js:1: " + hinted,
		"\n  export function f() {}":     "t.js:2: " + hinted,
		"export default class {}":        "t.js:1: " + hinted,
		"export const a = 1":             "t.js:1: " + hinted,
		"import { a } from './a'":        "t.js:1: " + hinted,
		"import * as a from './a'":       "t.js:1: " + hinted,
		"/* a */ export{a}":              "t.js:1: " + hinted,
		"let a; import\t'a'":             "t.js:1: " + hinted,
		"/*\nimport this */ let a = *":   "t.js:2: Unexpected token *",
		"let a = `\nexport it` b":        "t.js:2: Unexpected identifier",
		"let a = '\\\nimport it' b":      "t.js:2: Unexpected identifier",
		"let a = /import / imported":     "t.js:1: Unexpected identifier",
		"function f(\nexport ) {}":       "t.js:2: Unexpected reserved word",
		"function f() {\n\n":             "t.js:1: Unexpected end of input",
		"let a\r\nf(\r\n":                "t.js:2: Unexpected end of input",
		"/* \u2028 */ let a = *\n":       "t.js:2: Unexpected token *",
		"let a\rlet b\rlet c = *\rlet d": "t.js:3: Unexpected token *",
	} {
		_, compileErr := vm.Compile("t.js", []byte(src), nil)
		for _, err := range []error{compileErr, vm.Load("t.js", []byte(src))} {
			if err == nil || err.Error() != want {
				t.Errorf("%q\n gave %v, want %s", src, err, want)
			}
		}
	}
}

func TestASourceCannotCloseItsWrapper(t *testing.T) {
	t.Parallel()
	vm := openVM(t)
	for _, src := range []string{
		`})(),(()=>{`,
		`})()+(()=>{`,
		`},()=>{`,
		`})()].concat[(()=>{`,
		`})()];[(()=>{`,
		`})()]});(function(){[(()=>{`,
		`})()]})(function(){[(()=>{`,
	} {
		_, err := vm.Compile("t.js", []byte(src), nil)
		if err == nil || err.Error() != "t.js: a bracket is closed that was never opened" {
			t.Errorf("%s\n gave %v", src, err)
		}
	}
}

func TestAnErrorOfAScriptsClassIsPlacedWhereItIsThrown(t *testing.T) {
	t.Parallel()
	for _, members := range []string{
		``,
		`constructor(m) { super(m) }`,
		`constructor /* a */ (m) { super(m) }`,
		`"constructor"(m) { super(m) }`,
		`/* constructor() */`,
		`a = " constructor("`,
		"a = ` constructor(`",
		`a = / constructor()/`,
		`a = class { constructor() {} }`,
		`static constructor() {}`,
	} {
		src := "class A extends Error { " + members + " };\n(() => { throw new A('a') })\n()"
		if err := openVM(t).Load("t.js", []byte(src)); err == nil || err.Error() != "t.js:2: a" {
			t.Errorf("%s\n gave %v", src, err)
		}
	}
}
