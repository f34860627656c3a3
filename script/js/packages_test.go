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

// project is the text of each file by its path.
type project map[string]string

// open starts a VM on the files. All that it prints, logs or fails with goes to the buffer.
func (p project) open(t *testing.T, backend script.Backend, opts ...script.Option) (script.VM, *bytes.Buffer) {
	files := fstest.MapFS{}
	for name, text := range p {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	out := new(bytes.Buffer)
	vm, err := backend.Open(script.NewRegistry(), append([]script.Option{
		script.WithFiles(files), script.WithOutput(out), script.WithLogger(slog.New(slog.NewTextHandler(out, nil))),
		script.WithTimeout(20 * time.Second), script.WithErrorHandler(func(_ script.Instance, err error) { fmt.Fprintln(out, err) }),
	}, opts...)...)
	must(t, err)
	t.Cleanup(vm.Close)
	return vm, out
}

func TestRequireFindsPackages(t *testing.T) {
	t.Parallel()
	files := project{
		"node_modules/main/package.json":   "\ufeff" + `{"main": "d/x", "module": "no.js", "browser": {}}`,
		"node_modules/module/package.json": `{"main": false, "module": "./m.js"}`,
		"node_modules/@s/map/package.json": `{"main": "no.js", "imports": {"#a": "./a.cjs", "#dep": "main"}, "exports": {
			".": {"node": "./no.js", "import": "./no.js", "require": {"types": "./no.js", "default": "./a.cjs"}},
			"./esm": [{"import": "./b.js"}], "./*": "./no/*", "./f/*.js": "./lib/*.js", "./f/secret.js": null, "./alias": "./alias.js"}}`,
		"node_modules/@s/map/alias.js":        `module.exports = require("#a") + " " + require("#dep")`,
		"node_modules/sugar/package.json":     `{"exports": {"default": "./s.js", "require": "./no.js"}}`,
		"node_modules/broken/package.json":    "{\n\"main\" 1}",
		"node_modules/outer/index.js":         `module.exports = require("main") + " " + require("own") + " " + require("./up/a")`,
		"node_modules/outer/up/a.js":          `module.exports = require(".")`,
		"node_modules/loose/index.js":         `module.exports = [(function () { return this })() === global, process.env.NODE_ENV]`,
		"node_modules/strict/index.js":        `"use strict"; const global = 1; module.exports = (function () { return this })()`,
		"node_modules/probes/index.js":        `try { module.exports = require("util") } catch { module.exports = "no util" }`,
		"bundled_modules/rolled/index.js":     `module.exports = require("./node_modules/dep/a.js")`,
		"folder/package.json":                 `{"main": "start.js"}`,
		"data.json":                           "\ufeff" + `{"b": 1, "a": [null]}`,
		"bad.json":                            "{\n\"a\": }",
		"comma.json":                          "{\r\n\"a\": 1,\r\n}",
		"node_modules/noted/package.json":     "{\n// why\n}",
		"both.json":                           `"json"`,
		"node_modules/main/package-data.json": `7`,
	}
	for _, name := range strings.Fields(`own.js both.js old.cjs folder/start.js bundled_modules/packed/index.js node_modules/own/index.js
		node_modules/main/d/x.js node_modules/module/m.js node_modules/@s/map/a.cjs node_modules/@s/map/b.js node_modules/@s/map/lib/c.js
		node_modules/sugar/s.js node_modules/outer/node_modules/main/index.js node_modules/outer/up/index.js node_modules/bn.js/index.js
		node_modules/events/index.js node_modules/lone.js util.js bundled_modules/rolled/bundled_modules/dep/a.js`) {
		files[name] = fmt.Sprintf("module.exports = %q", strings.ReplaceAll(name, "node_modules/", "~"))
	}
	for name, want := range map[string]string{
		"main": "~main/d/x.js", "main/d/x": "~main/d/x.js", "main/package-data": "7", "module": "~module/m.js", "sugar": "~sugar/s.js",
		"@s/map": "~@s/map/a.cjs", "@s/map/esm": "~@s/map/b.js", "@s/map/f/c.js": "~@s/map/lib/c.js", "bn.js": "~bn.js/index.js",
		"own": "own.js", "both": "both.js", "old": "old.cjs", "./old.cjs": "old.cjs", "folder": "folder/start.js", "lone": "~lone.js",
		"events": "~events/index.js", "packed": "bundled_modules/packed/index.js", "strict": "undefined",
		"@s/map/alias":       "~@s/map/a.cjs ~main/d/x.js",
		"outer":              "~outer/~main/index.js ~own/index.js ~outer/up/index.js",
		"loose":              `[true,"production"]`,
		"./data.json":        `{"b":1,"a":[null]}`,
		"bad":                "bad.json:2",
		"comma":              "comma.json:3: invalid character '}'",
		"noted":              "noted/package.json:2: invalid character '/'",
		"broken":             "node_modules/broken/package.json:2",
		"@s/map/f/secret.js": `does not list "./f/secret.js" in its exports`,
		"absent":             "no such package is in node_modules or bundled_modules",
		"fs":                 `require "fs": file does not exist: that module is a part of Node`,
		"crypto":             "only through the functions that the program gives them",
		"path/posix":         "a part of Node",
		"util":               "util.js",
		"probes":             "no util",
		"rolled":             "bundled_modules/rolled/bundled_modules/dep/a.js",
		"node:events":        "a part of Node",
		"../out":             "leads out of the project",
	} {
		vm, out := files.open(t, js.New())
		if err := vm.Load("t.js", fmt.Appendf(nil, "print(require(%q))", name)); err != nil {
			fmt.Fprint(out, err)
			if strings.Contains(out.String(), want) {
				continue
			}
		}
		if got := strings.TrimSpace(out.String()); got != want {
			t.Errorf("require(%q) gives %s, want %s", name, got, want)
		}
	}
}

func TestCompilingAModuleIsNotTimed(t *testing.T) {
	t.Parallel()
	const limit = 500 * time.Millisecond
	slowly := func(name string, src []byte) (code, sourceMap []byte, err error) {
		if name == "large.js" {
			time.Sleep(2 * limit)
		}
		return src, nil, nil
	}
	files := project{"large.js": "exports.n = 1", "broken.js": "("}
	vm, out := files.open(t, js.New(js.WithTransform(slowly)), script.WithTimeout(limit))
	must(t, vm.Load("t.js", []byte(`print(require("large").n)`)))
	if out.String() != "1\n" {
		t.Errorf("it printed %q", out)
	}
	err := vm.Load("t.js", []byte(`for (;;) try { require("broken") } catch {}`))
	if err == nil || !strings.Contains(err.Error(), script.ErrTimeout.Error()) {
		t.Errorf("a loop around a broken module ended with %v", err)
	}
}
