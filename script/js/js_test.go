package js_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

// run loads sources into one VM, and returns what each prints, followed by its error.
func run(t *testing.T, sources ...string) string {
	var out bytes.Buffer
	reg := script.NewRegistry()
	script.Query2(reg.Package("host"), "echo(a, b?)", "", func(a, _ any) (any, error) { return a, nil })
	vm, err := js.New().Open(reg, script.WithTimeout(20*time.Second), script.WithOutput(&out), script.WithLogger(slog.New(slog.NewTextHandler(&out, nil))), script.WithFiles(fstest.MapFS{
		"a.js":         {Data: []byte(`exports.early = 1; exports.seen = require("./dir").saw`)},
		"dir/index.js": {Data: []byte(`exports.saw = require("../a").early`)},
	}))
	must(t, err)
	defer vm.Close()
	for _, src := range sources {
		if err := vm.Load("t.js", []byte(src)); err != nil {
			fmt.Fprint(&out, err)
		}
	}
	return out.String()
}

func TestJavaScript(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`console.log("a", 1, [2], {b: null}, Object.create(null))`: `a 1 [2] {"b":null} {}`,
		`console.error("bad")`:                                           "level=ERROR msg=bad",
		`const a = []; a.push(a); print(a)`:                              "[...]\n",
		`print(require("a").seen)`:                                       "1\n",
		`print(echo([1, null, , undefined]), echo(new Uint8Array(2)))`:   "[1,null,null,null]\t[0,0]",
		`print(echo(5n), echo(new (class { x = 1 })))`:                   "5\t{\"x\":1}",
		`print(echo("first", {get x() { return echo("second") }}))`:      "first",
		`echo(2n ** 60n)`:                                                "past 2^53",
		`echo(new Map([[1, 2]]))`:                                        "Map objects cannot be given to Go",
		`echo(new Date())`:                                               "Date objects cannot be given to Go",
		`echo(Symbol())`:                                                 "a symbol cannot be given to Go",
		`const a = []; a[4e9] = 1; echo(a)`:                              "more than 1000000 items",
		`echo({get x() { throw new Error("getter") }})`:                  "t.js:1: getter",
		`const a = []; a[0] = a; a.flat(Infinity)`:                       "contains itself",
		`print([1, [2, [3]]].flat(Infinity).join("-"))`:                  "1-2-3",
		`"".padEnd(1e10)`:                                                "longer than the limit",
		`new Array(2e9).join("x")`:                                       "longer than the limit",
		`throw Object.create(null)`:                                      "t.js:1: {}",
		"\nPromise.reject(new TypeError('lost'))":                        "t.js:2: TypeError: lost",
		`Promise.reject(1).catch(() => print("handled"))`:                "handled\n",
		`import x from "a"`:                                              "script/ts",
		`print({hp: NaN, id: 1n, gone: undefined, f() {}, text: "<\n"})`: `{"hp":NaN,"id":1,"gone":undefined,"f":(function),"text":"<\n"}`,
		`print(new Map([["a", new Set([1])]]), [new Error("e")])`:        "Map [[\"a\",Set [1]]]\t[Error: e]",
		`let a = [1]; for (let i = 0; i < 60; i++) a = [a, a]; print(a)`: "(the value holds more than",
		`echo(new Error("lost"))`:                                        "Error objects cannot be given to Go",
		`echo([1].values())`:                                             "Array Iterator objects cannot be given to Go",
		`echo({user: Promise.resolve(1)})`:                               "a promise cannot be given to Go: await it first",
		`echo(new WeakMap())`:                                            "WeakMap objects cannot be given to Go",
		`print(echo(new Proxy([1], {})), echo(new Proxy({a: 1}, {})))`:   "[1]\t{\"a\":1}",
		`Host.ecko(1)`:                                                   `t.js:1: TypeError: Host has no "ecko"; did you mean "echo"?`,
		`Host.mine = 1; print(Host.mine, Host.other, "other" in Host, Object.keys(Host), "" + Host)`:  "1\tundefined\tfalse\t[\"echo\",\"mine\"]\t[object Object]",
		`print(Math.log10(1000), Math.log10(1e-5), Math.log10(0), Math.log10(-1))`:                    "3\t-5\t-Infinity\tNaN",
		`new Array(1e4).fill("x".repeat(1e4)).join("")`:                                               "longer than the limit",
		`JSON.parse("[".repeat(10001))`:                                                               "t.js:1: SyntaxError: JSON.parse: the text nests more than 10000 deep",
		`print(JSON.parse('["\\"' + "[".repeat(2e4) + '"]', (_, v) => v)[0].length)`:                  "20001",
		`const e = new Error(); e.message = e; print(e)`:                                              "contains itself",
		`const e = new Error(); e.name = e; throw e`:                                                  "t.js:1: a value that has no text was thrown",
		`const o = {}; o.toString = o.toLocaleString; print(o)`:                                       "contains itself",
		`const a = []; a.join = a.toString; "" + a`:                                                   "contains itself",
		`console.assert(1, "no"); console.assert(0, "hp", [1])`:                                       `level=ERROR msg="assertion failed: hp [1]"`,
		`try { echo(1, 2, 3) } catch (e) { print(e.stack) }`:                                          "at echo (native)",
		"class A extends Error {}\nclass B extends A { constructor() { super('b') } }\nthrow new B()": "t.js:3: b",
		"class A { constructor() {\nthrow new Error('a') } }\nnew A()":                                "t.js:2: a",
		`let keys = 0; for (const key in []) keys++; print("keys", keys)`:                             "keys\t0",
		"let a\nlet a": "t.js:2: ",
	} {
		if got := run(t, src); !strings.Contains(got, want) {
			t.Errorf("%s\n gave %q, want %q", src, got, want)
		}
	}
}

// start runs an instance of a source, and returns the error of its top level and those that its VM's handler gets.
func start(t *testing.T, src string) (vm script.VM, in script.Instance, handled *[]error, err error) {
	handled = new([]error)
	reg := script.NewRegistry()
	vm, err = js.New().Open(reg, script.WithTimeout(100*time.Millisecond), script.WithOutput(brokenWriter{}),
		script.WithErrorHandler(func(_ script.Instance, err error) { *handled = append(*handled, err) }))
	must(t, err)
	t.Cleanup(vm.Close)
	program, err := vm.Compile("t.js", []byte(src), []string{"update"})
	must(t, err)
	in = program.NewInstance()
	return vm, in, handled, in.Run()
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { panic("broken") }

func TestFailuresOfATopLevelsJobs(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`(async () => { await null; for (;;) {} })()`:              script.ErrTimeout.Error(),
		`(async () => { await null; (function f() { f() })() })()`: "t.js:1: stack overflow",
		`(async () => { throw "text" })()`:                         "t.js: text",
	} {
		if _, _, _, err := start(t, src); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n gave %v, want %q", src, err, want)
		}
	}
}

func TestAnUnusableResultNamesItsFile(t *testing.T) {
	t.Parallel()
	_, in, _, err := start(t, `function update() { return new Set() }`)
	must(t, err)
	if _, err := script.Call[any](in.Func("update")); err == nil || !strings.HasPrefix(err.Error(), "t.js: result: Set objects") {
		t.Errorf("got %v", err)
	}
}

func TestAPanicInABatchsJobIsAnError(t *testing.T) {
	t.Parallel()
	vm, in, handled, err := start(t, `async function update(loud) { await null; if (loud) print() }`)
	must(t, err)
	for _, loud := range []bool{true, false} {
		vm.Batch(func() {
			_, err := script.Call[any](in.Func("update"), loud)
			must(t, err)
		})
	}
	if got := fmt.Sprint(*handled); got != "[panic: broken]" {
		t.Errorf("the handler got %s", got)
	}
}
