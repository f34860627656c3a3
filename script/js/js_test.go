package js_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

// run returns what a source prints, followed by its error.
func run(t *testing.T, src string) string {
	var out bytes.Buffer
	reg := script.NewRegistry()
	script.Query2(reg.Package("host"), "echo(a, b?)", "", func(a, _ any) (any, error) { return a, nil })
	vm, err := js.New().Open(reg, script.WithOutput(&out), script.WithLogger(slog.New(slog.NewTextHandler(&out, nil))), script.WithFiles(fstest.MapFS{
		"a.js":         {Data: []byte(`exports.early = 1; exports.seen = require("./dir").saw`)},
		"dir/index.js": {Data: []byte(`exports.saw = require("../a").early`)},
	}))
	must(t, err)
	defer vm.Close()
	if err := vm.Load("t.js", []byte(src)); err != nil {
		fmt.Fprint(&out, err)
	}
	return out.String()
}

func TestJavaScript(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`console.log("a", 1, [2], {b: null}, Object.create(null))`: `a 1 [2] {"b":null} {}`,
		`console.error("bad")`:                                         "level=ERROR msg=bad",
		`const a = []; a.push(a); print(a)`:                            "contains itself",
		`print(require("a").seen)`:                                     "1\n",
		`print(echo([1, null, , undefined]), echo(new Uint8Array(2)))`: "[1,null,null,null]\t[0,0]",
		`print(echo(5n), echo(new (class { x = 1 })))`:                 "5\t{\"x\":1}",
		`print(echo("first", {get x() { return echo("second") }}))`:    "first",
		`echo(2n ** 60n)`:                                              "past 2^53",
		`echo(new Map([[1, 2]]))`:                                      "a Map cannot be given to Go",
		`echo(new Date())`:                                             "a Date cannot be given to Go",
		`echo(Symbol())`:                                               "a symbol cannot be given to Go",
		`const a = []; a[4e9] = 1; echo(a)`:                            "more than 1000000 items",
		`echo({get x() { throw new Error("getter") }})`:                "t.js:1: getter",
		`const a = []; a[0] = a; a.flat(Infinity)`:                     "contains itself",
		`print([1, [2, [3]]].flat(Infinity).join("-"))`:                "1-2-3",
		`"".padEnd(1e10)`:                                              "longer than the limit",
		`new Array(2e9).join("x")`:                                     "longer than the limit",
		`throw Object.create(null)`:                                    "t.js:1: {}",
		"\nPromise.reject(new TypeError('lost'))":                      "t.js:2: TypeError: lost",
		`Promise.reject(1).catch(() => print("handled"))`:              "handled\n",
		`import x from "a"`:                                            "script/ts",
		"let a\nlet a":                                                 "t.js:2: ",
	} {
		if got := run(t, src); !strings.Contains(got, want) {
			t.Errorf("%s\n gave %q, want %q", src, got, want)
		}
	}
}
