package jengine_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
)

const module = "github.com/jengine-go/jengine"

type listing struct{ imports, links []string }

// listPackages returns what each library package imports and links, by its path within the module.
func listPackages(t *testing.T) map[string]listing {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]listing{}
	for line := range strings.Lines(strings.NewReplacer(module+"/", "./", module, ".").Replace(string(out))) {
		parts := strings.Split(line, "|")
		all[parts[0]] = listing{strings.Fields(parts[1]), strings.Fields(parts[2])}
	}
	return all
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	const gopherLua, goja, esbuild, ebiten, oto = "github.com/yuin/gopher-lua*", "github.com/dop251/goja*", "github.com/evanw/esbuild*", "github.com/hajimehoshi/ebiten*", "github.com/ebitengine/oto*"
	heavy := []string{gopherLua, goja, esbuild, ebiten, oto}
	never := map[string][]string{
		"./ecs":              {".", "./*", "github.com/*", "golang.org/*"},
		"./script":           append([]string{"./ecs", "github.com/google/pprof*"}, heavy...),
		"./script/profile":   append([]string{"./ecs"}, heavy...),
		"./script/plaindata": {".", "./*"},
		"./script/vmkit":     append([]string{"./ecs"}, heavy...),
		"./script/lua":       {"./ecs", goja, esbuild, ebiten},
		"./script/js":        {"./ecs", gopherLua, esbuild, ebiten},
		"./script/ts":        {"./ecs", gopherLua, ebiten},
		"./script/typings":   append([]string{"./ecs"}, heavy...),
		"./script/pool":      append([]string{"./ecs"}, heavy...),
		"./examples/service": {".", "./ecs", "./package", "./package/*", "./net", ebiten, oto},
		"./script/watch":     append([]string{"./ecs"}, heavy...),
		"./package":          append([]string{".", "./package/*", "./net", "./scaler", "./realm"}, heavy...),
		".":                  append([]string{"./net", "./scaler", "./realm", "./package/window", "./package/inspector"}, heavy...),
		"./package/portable": {".", "./*", "github.com/*", "golang.org/*"},
		"./package/window":   {".", gopherLua, goja, esbuild},
	}
	never["./examples/delve"] = []string{gopherLua, goja, esbuild}
	never["./package/swarm/route"] = never["./ecs"]
	never["./net/server"] = append([]string{".", "./package/render", "./package/assets"}, heavy...)
	never["./net/online"] = append([]string{".", "./net/server"}, heavy...)
	never["./net/cluster"] = never["./net/online"]
	optIn := []string{"./net", "./net/rollback", "./scaler", "./realm"}
	all := listPackages(t)
	for path := range all {
		if stock := strings.HasPrefix(path, "./package/") || slices.Contains(optIn, path); stock && never[path] == nil {
			never[path] = append([]string{"."}, heavy...)
		}
	}
	for path, banned := range never {
		if len(all[path].links) == 0 {
			t.Errorf("%s was not listed", path)
		}
		for _, link := range all[path].links {
			if link == "./package/portable" && path != "./ecs" { // plain maths, which links nothing of ours
				continue
			}
			for _, pattern := range banned {
				if prefix, open := strings.CutSuffix(pattern, "*"); link == pattern || open && strings.HasPrefix(link, prefix) {
					t.Errorf("%s links %s", path, link)
				}
			}
		}
	}
	for _, p := range jengine.Core() {
		meta := p.Meta()
		for _, imported := range all["./package/"+strings.TrimPrefix(meta.Name, "jengine-")].imports {
			folder, ok := strings.CutPrefix(imported, "./package/")
			installable := ok && folder != "portable" && folder != "polygon" && !strings.Contains(folder, "/internal/")
			if installable && !slices.Contains(slices.Concat(meta.Dependencies, meta.Optional), "jengine-"+folder) {
				t.Errorf("%s imports %s without declaring it", meta.Name, folder)
			}
		}
	}
}

// The shaper adds megabytes, which a game that draws only the HUD's text must not pay for.
func TestOnlyWhatUsesTextLinksTheShaper(t *testing.T) {
	t.Parallel()
	isShaper := func(link string) bool { return strings.HasPrefix(link, "github.com/go-text/typesetting") }
	all := listPackages(t)
	if !slices.ContainsFunc(all["./package/text"].links, isShaper) {
		t.Error("package text links no shaper, so this test sees nothing")
	}
	for path, listed := range all {
		usesText := path == "./package/text" || slices.Contains(listed.links, "./package/text")
		if !usesText && slices.ContainsFunc(listed.links, isShaper) {
			t.Errorf("%s links the shaper", path)
		}
	}
	for _, path := range []string{".", "./examples/hello", "./package/hud", "./package/window"} {
		if len(all[path].links) == 0 || slices.ContainsFunc(all[path].links, isShaper) {
			t.Errorf("%s was not listed, or links the shaper", path)
		}
	}
}

// One process needs no NATS, and must not pay for its client.
func TestOnlyTheClusterLinksNATS(t *testing.T) {
	t.Parallel()
	isNATS := func(link string) bool { return strings.HasPrefix(link, "github.com/nats-io/") }
	for path, listed := range listPackages(t) {
		links := slices.ContainsFunc(listed.links, isNATS)
		if links != (path == "./net/cluster") && !strings.HasPrefix(path, "./examples/") {
			t.Errorf("%s links NATS: %v", path, links)
		}
		if slices.Contains(listed.links, "github.com/nats-io/nats-server/v2/server") {
			t.Errorf("%s links NATS's server, which is for tests", path)
		}
	}
}

// Ebitengine's input method calls eval, so a page with a strict content security policy must be able to do without it.
func TestATagLeavesOutTheInputMethod(t *testing.T) {
	t.Parallel()
	for tags, want := range map[string]bool{"": true, "jengine_noime": false} {
		out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-tags", tags, "./package/window").Output()
		if links := strings.Contains(string(out), "exp/textinput"); err != nil || links != want {
			t.Errorf("with the tags %q it links the input method: %v, %v", tags, links, err)
		}
	}
}

// What a built-in does, a package in another module must be able to do too.
func TestBuiltInsUseOnlyThePublicContract(t *testing.T) {
	t.Parallel()
	all := listPackages(t)
	for _, p := range jengine.Core() {
		folder := "./package/" + strings.TrimPrefix(p.Meta().Name, "jengine-")
		if len(all[folder].imports) == 0 {
			t.Errorf("%s was not listed", folder)
		}
		for path, listed := range all {
			if path == folder || strings.HasPrefix(path, folder+"/") {
				wantOnlyPublicImports(t, path, listed.imports, folder)
			}
		}
	}
}

// wantOnlyPublicImports fails if path imports an internal package of this module from outside its own folder.
func wantOnlyPublicImports(t *testing.T, path string, imports []string, ownFolder string) {
	t.Helper()
	for _, imported := range imports {
		internal := strings.HasPrefix(imported, "./") && strings.Contains(imported, "/internal/")
		if internal && !strings.HasPrefix(imported, ownFolder+"/") {
			t.Errorf("%s imports %s, which other modules cannot", path, imported)
		}
	}
}
