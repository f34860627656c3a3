package reference_test

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/reference"
	"github.com/jengine-go/jengine/script"
)

type (
	kite struct {
		Line float64 `doc:"Metres | feet <at most>."`
		Tail []ribbon
	}
	ribbon struct {
		Color pack.Color
		Next  *ribbon
	}
	weather struct {
		Wind  float64 `script:"write"`
		Gusts int
	}
)

const kiteSource = `// Package kites flies a [Kite].
//
// # Limits
//
// It needs wind.
package kites

import contract "github.com/jengine-go/jengine/package"

const Name = "kites"

func New() contract.Package { return contract.New(contract.Meta{Name: Name}, nil) }
`

func kiteHost() *pack.Host {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{
		pack.New(pack.Meta{Name: "sky"}, func(*pack.Host) error { return nil }),
		pack.New(pack.Meta{Name: "kites", Version: "1.2.0", Description: "Kites.", Dependencies: []string{"sky"}}, func(h *pack.Host) error {
			pack.Register(h, pack.Component[kite]{Key: "kite", Default: kite{Line: 30}})
			h.Editor().AmendForm(pack.Form{Key: "kite", Fields: []pack.FormField{{Key: "line", Max: 99}}})
			pack.RegisterBag(h, pack.Bag[weather]{Name: "Weather"})
			script.Command2(h.Commands(), "kites_reel(e, by?)", "Reels in.", func(ecs.Entity, float64) error { return nil })
			return nil
		}),
	}})
	if err != nil {
		log.Fatal(err)
	}
	return h
}

func module(changes map[string]string) fstest.MapFS {
	texts := map[string]string{
		"go.mod":                          "module example.com/toys",
		"kites/kites.go":                  kiteSource,
		"internal/hidden/hidden.go":       "package hidden",
		"examples/a/main.go":              `package main; import _ "example.com/toys/kites"`,
		"examples/b/main.go":              "package main",
		"examples/b/assets/main.scene":    `{"entities": [{"children": [{"components": {"kite": {}}}]}]}`,
		"examples/c/main.go":              "package main",
		"examples/c/assets/scripts/c.lua": "Kites.reel(e)",
		"examples/d/main.go":              "package main",
	}
	maps.Copy(texts, changes)
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func Example() {
	h := kiteHost() // or eng.Host()
	defer h.Close()
	pages, err := reference.Generate(h, module(nil)) // or os.DirFS(".")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Sorted(maps.Keys(pages)))
	// Output: [README.md kites.md]
}

func ExamplePages_Check() {
	h := kiteHost()
	defer h.Close()
	pages, err := reference.Generate(h, module(nil))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pages.Check("manual")) // pages.Write("manual") would mend it
	// Output: these pages in manual are stale: README.md, kites.md; run jengine docs
}

func ExampleTypings() {
	h := kiteHost()
	defer h.Close()
	typeScript, _ := reference.Typings(h)
	for line := range strings.Lines(string(typeScript)) {
		if strings.Contains(line, "kites_reel") {
			fmt.Print(line)
		}
	}
	// Output: declare function kites_reel(e: number, by?: number | null): void;
}

func generate(t *testing.T, changes map[string]string) (reference.Pages, error) {
	h := kiteHost()
	t.Cleanup(h.Close)
	return reference.Generate(h, module(changes))
}

func TestPageHasProseAndFacts(t *testing.T) {
	t.Parallel()
	pages, err := generate(t, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"- Package: `kites` 1.2.0\n- Needs: `sky`\n- Used by: `examples/a`, `examples/b`, `examples/c`\n",
		"Package kites flies a Kite.\n\n## Limits\n",
		"| `line` | number, 0 to 99 | `30` | Metres \\| feet \\<at most>. |",
		"| `tail` | list of Ribbon | `[]` |",
		"| `wind` | number | write |  |\n| `gusts` | integer | read |",
		"| `Kites.reel(e: entity, by?: number)` |  | Reels in. | `kites_reel` |",
		"### Ribbon\n", "| `next` | Ribbon |",
		"| [kites](kites.md) | `kites` | Kites. |",
	} {
		if !strings.Contains(pages["kites.md"]+pages["README.md"], want) {
			t.Errorf("no %q in:\n%s", want, pages["kites.md"])
		}
	}
}

func TestUndocumentedPackageFails(t *testing.T) {
	t.Parallel()
	for want, source := range map[string]string{
		"toys/kites has no doc comment":    "package kites",
		"still has a TODO":                 "// TODO: say more.\npackage kites",
		"gliders, which the engine has no": strings.Replace(kiteSource, `"kites"`, `"gliders"`, 1),
		"kites/kites.go:1:":                "packag",
	} {
		_, err := generate(t, map[string]string{"kites/kites.go": source})
		enginetest.Contains(t, err, want)
	}
}

func TestWriteAndCheck(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	old, err := generate(t, map[string]string{"yoyo/yoyo.go": "// Package yoyo spins.\npackage yoyo"})
	must(err)
	now, err := generate(t, nil)
	must(err)
	must(os.WriteFile(filepath.Join(dir, "yoyo.md"), []byte("mine"), 0o666))
	enginetest.Contains(t, old.Write(dir), "yoyo.md was not generated")
	must(os.Rename(filepath.Join(dir, "yoyo.md"), filepath.Join(dir, "notes.md")))
	enginetest.Contains(t, old.Check(dir), "stale: README.md, kites.md, yoyo.md;")
	must(old.Write(dir))
	must(old.Check(dir))
	enginetest.Contains(t, now.Check(dir), "stale: README.md, yoyo.md;")
	must(now.Write(dir))
	must(now.Check(dir))
	if left, _ := filepath.Glob(filepath.Join(dir, "*")); len(left) != 3 || filepath.Base(left[2]) != "notes.md" {
		t.Errorf("left: %v", left)
	}
}

func TestAPageNeverReplacesAFileThatDiffersInCase(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "readme.md"), []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	enginetest.Contains(t, reference.Pages{"README.md": ""}.Write(dir), "readme.md was not generated")
}

func TestNoPagesAtAll(t *testing.T) {
	t.Parallel()
	enginetest.Contains(t, reference.Pages(nil).Check("../../docs/packages"), "stale: README.md")
}

func TestOnlyAProgramsOwnFilesAndBuiltCodeCount(t *testing.T) {
	t.Parallel()
	pages, err := generate(t, map[string]string{
		"main.go":                 "package main",
		"vendor/x/broken.scene":   "@",
		"examples/d/._main.scene": "@",
		"kites/tool.go":           "//go:build generate\n\n// Tool makes tables.\npackage main",
		"kites/wind_js.go":        "// In a browser the wind is steady.\npackage kites",
		"tools/tools.go":          "//go:build tools\n\npackage tools",
	})
	if page := pages["kites.md"]; err != nil || len(pages) != 2 || strings.Contains(page, "Tool") ||
		!strings.Contains(page, "Used by: `examples/a`,") || !strings.Contains(page, "wind is steady") {
		t.Errorf("%v: %q", err, pages)
	}
}

type (
	knot string
	étai struct{ Length int }
)

func (knot) Enum() []string { return []string{"<b>", "*"} }

func TestNamesAndValuesStayText(t *testing.T) {
	t.Parallel()
	type rig struct {
		Knot  knot
		Motto string
		Stays []étai
	}
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{pack.New(pack.Meta{Name: "kites"}, func(h *pack.Host) error {
		pack.Register(h, pack.Component[rig]{Key: "rig", Default: rig{Motto: "a``b"}})
		return nil
	})}})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	pages, err := reference.Generate(h, module(nil))
	for _, want := range []string{`"\<b>" \| "\*"`, "``` \"a``b\" ```", "### Étai"} {
		if !strings.Contains(pages["kites.md"], want) {
			t.Errorf("%v: no %s in:\n%s", err, want, pages["kites.md"])
		}
	}
}
