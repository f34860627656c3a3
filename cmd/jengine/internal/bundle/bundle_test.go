package bundle_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine/cmd/jengine/internal/bundle"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/ts"
)

const mainScript = `import type { T } from "types"; import a from "a"; const t: T = a; print(t, require("a/part"))`

func newProject(t *testing.T) (dir string) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"project.jengine":                         `{"settings": {"web_scripts": ["page.js"]}}`,
		"assets/page.js":                          `require("of the page")`,
		"assets/main.ts":                          mainScript,
		"node_modules/a/package.json":             `{"main": "lib/a.js"}`,
		"node_modules/a/LICENSE.md":               "free",
		"node_modules/a/lib/a.js":                 `try { require("crypto") } catch {} module.exports = require("b") + require("./n.json")`,
		"node_modules/a/lib/n.json":               "2",
		"node_modules/a/lib/part.js":              "module.exports = 4",
		"node_modules/a/lib/unused.js":            "",
		"node_modules/a/part/package.json":        `{"main": "../lib/part.js"}`,
		"node_modules/a/node_modules/b/index.js":  "module.exports = 1",
		"node_modules/umd/index.js":               `(function (f) { f(require, module) })(function (require, m) { m.exports = require("./n") })`,
		"node_modules/umd/n.js":                   "module.exports = 5",
		"node_modules/rollup/index.js":            `module.exports = require("./node_modules/c/c.js")`,
		"node_modules/rollup/node_modules/c/c.js": "module.exports = 6",
		"node_modules/locales/index.js":           `module.exports = (name) => require("./all/" + name + ".json")`,
		"node_modules/locales/all/fr.json":        "7",
		"assets/levels/1.json":                    "8",
		"node_modules/b/index.js":                 "module.exports = 100",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir = t.TempDir()
	must(t, os.CopyFS(dir, files))
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bundled lists the files of a project's bundle.
func bundled(dir string) string {
	var names []string
	_ = fs.WalkDir(os.DirFS(filepath.Join(dir, "assets/bundled_modules")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return strings.Join(names, " ")
}

func TestBundleHoldsWhatIsUsedAndRuns(t *testing.T) {
	t.Parallel()
	dir := newProject(t)
	report, err := bundle.Project(t.Context(), dir)
	must(t, err)
	want := "BUNDLED.txt a/LICENSE.md a/bundled_modules/b/index.js a/lib/a.js a/lib/n.json a/lib/part.js a/package.json a/part/package.json"
	if got := bundled(dir); got != want {
		t.Errorf("the bundle has %s, want %s", got, want)
	}
	if len(report.Notes) != 1 || !strings.Contains(report.Notes[0], `a/lib/a.js:1: "crypto" is left out`) {
		t.Errorf("the notes are %q", report.Notes)
	}
	if got := run(t, dir, mainScript); got != "3\t4" {
		t.Errorf("the script printed %q", got)
	}
}

// run returns what a script prints, or fails with, when it has only a project's assets.
func run(t *testing.T, dir, src string) string {
	var out bytes.Buffer
	assets := os.DirFS(filepath.Join(dir, "assets"))
	vm, err := ts.New().Open(script.NewRegistry(), script.WithFiles(assets), script.WithOutput(&out), script.WithTimeout(time.Minute))
	must(t, err)
	defer vm.Close()
	if err := vm.Load("main.ts", []byte(src)); err != nil {
		return err.Error()
	}
	return strings.TrimSpace(out.String())
}

func TestEachWayToRequireRunsOnceBundled(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`print(require("umd"))`:                                            "5",
		`print(require("rollup"))`:                                         "6",
		`print(require("node_modules/b"))`:                                 "100",
		`import("b").then((b) => print(b.default))`:                        "100",
		"print(require(Date.now() ? `b` : 'umd'))":                         "100",
		`let n = 1; print(require("./levels/" + n))`:                       "8",
		`try { require("absent") } catch { print("without") }`:             "without",
		`print('require("absent")') // require("absent")`:                  `require("absent")`,
		`() => require("locales/all/fr"); print(require("locales")("fr"))`: "7",
	} {
		dir := newProject(t)
		must(t, os.WriteFile(filepath.Join(dir, "assets/main.ts"), []byte(src), 0o666))
		if _, err := bundle.Project(t.Context(), dir); err != nil {
			t.Errorf("%s: %v", src, err)
		} else if got := run(t, dir, src); got != want {
			t.Errorf("%s gave %s, want %s", src, got, want)
		}
	}
}

func TestBundlingAgain(t *testing.T) {
	t.Parallel()
	dir := newProject(t)
	bundleWith := func(src string) error {
		must(t, os.WriteFile(filepath.Join(dir, "assets/main.ts"), []byte(src), 0o666))
		_, err := bundle.Project(t.Context(), dir)
		return err
	}
	wantRefusal := func(src, cause string) {
		err := bundleWith(src)
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.HasSuffix(bundled(dir), "b/index.js") {
			t.Errorf("%s: got %v, want %s; the bundle has %s", src, err, cause, bundled(dir))
		}
	}
	must(t, bundleWith(mainScript))
	must(t, bundleWith(`require("b")`))
	if got := bundled(dir); got != "BUNDLED.txt b/index.js" {
		t.Errorf("the bundle has %s", got)
	}
	wantRefusal("\n\nrequire('absent')", `main.ts:3: require "absent"`)
	wantRefusal("\nrequire(", "main.ts:2:")
	must(t, os.Remove(filepath.Join(dir, "assets/bundled_modules/BUNDLED.txt")))
	wantRefusal(mainScript, "was not made by jengine bundle")
}
