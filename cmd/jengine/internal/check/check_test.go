package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/cmd/jengine/internal/check"
)

func findings(files map[string]string) string {
	project := fstest.MapFS{}
	for name, text := range files {
		project[name] = &fstest.MapFile{Data: []byte(text)}
	}
	var out strings.Builder
	for _, f := range check.Project(project, check.Options{Walkthrough: true}) {
		fmt.Fprintln(&out, f)
	}
	return out.String()
}

const quest = `{"entities": [{"components": {"realm_game": {"tables": {"maps": "data/maps", "party": "data/party", "config": "data/config"}}}}]}`

func TestEveryFaultIsListedWithItsPlace(t *testing.T) {
	t.Parallel()
	got := findings(map[string]string{
		"project.jengine":           `{"settings": {"start_scene": "scenes/gone.scene"}}`,
		"assets/scenes/typo.scene":  `{"entities": [{"components": {"transfrom": {}}}]}`,
		"assets/scenes/race.scene":  `{"entities": [{"components": {"transform": {}, "cd_drive": {"tables": {"stages": "data/stages"}}}}]}`,
		"assets/scenes/quest.scene": quest,
		"assets/prefabs/p.prefab":   `{"components": {"transform": {}, "sprite": {"image": "gone.png"}}}`,
		"assets/scripts/a.lua":      "\nx += 1",
		"assets/scripts/b.js":       "\n\nlet = = 1",
		"assets/scripts/c.ts":       "const n: = 1",
		"assets/data/broken.json":   `[{"id": "a"`,
		"assets/data/stages.json":   `[{"id": "bay", "seconds": 2, "recipe": "s:2000"}]`,
		"assets/data/maps.json":     `[{"id": "cell", "rows": ["_H_"], "items": ["2,0:gem:A gem"]}]`,
		"assets/data/party.json":    `[{"id": "ann", "hp": 5}]`,
		"assets/data/config.json":   `[{"id": "realm", "goal": "gem"}]`,
	})
	wants := []string{
		"project.jengine:1:15: start_scene", "scenes/typo.scene:1:31", "par is", "gone.png", "scripts/a.lua:2", "scripts/b.js:3", "scripts/c.ts:1",
		"data/broken.json:", `never reach the item "A gem"`, "the goal is impossible",
	}
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no finding has %q", want)
		}
	}
	if t.Failed() || strings.Count(got, "fault: ") != len(wants) {
		t.Fatalf("want %d faults, got:\n%s", len(wants), got)
	}
}

func TestASoundProjectHasNoFaultAndItsScriptsDoNotRun(t *testing.T) {
	t.Parallel()
	got := findings(map[string]string{
		"project.jengine":           `{"packages": [{"name": "jengine-window"}, {"name": "jengine-realm"}, {"name": "mine"}]}`,
		"assets/scenes/own.scene":   `{"entities": [{"components": {"mine": {}}}]}`,
		"assets/scenes/main.scene":  `{"entities": [{"components": {"script": {"path": "a.lua"}}}]}`,
		"assets/scenes/quest.scene": quest,
		"assets/a.lua":              `error("it ran")`,
		"assets/data/maps.json":     `[{"id": "cell", "rows": ["___"], "items": ["2,0:gem:A gem"]}]`,
		"assets/data/party.json":    `[{"id": "ann", "hp": 5}]`,
		"assets/data/config.json":   `[{"id": "realm", "goal": "gem"}]`,
	})
	if strings.Contains(got, "fault: ") || !strings.Contains(got, "may be from mine") || !strings.Contains(got, "1. pick up A gem at 2,0 of cell") {
		t.Fatalf("got:\n%s", got)
	}
}

func TestFindings(t *testing.T) {
	t.Parallel()
	const project, scene = "project.jengine", "assets/scenes/main.scene"
	for name, c := range map[string]struct {
		files map[string]string
		want  []string // how each finding starts
	}{
		"a scene is named once": {
			map[string]string{scene: `{"entities": [{"components": {"script": {"path": "z.lua"}}}]}`, "assets/z.lua": "x += 1"},
			[]string{"fault: scenes/main.scene:1:15: "},
		},
		"one mistake in files whose names end alike": {
			map[string]string{"assets/a.lua": "x += 1", "assets/aa.lua": "x += 1", "assets/lib/a.lua": "x += 1"},
			[]string{"fault: a.lua:1", "fault: aa.lua:1", "fault: lib/a.lua:1"},
		},
		"files that the engine does not run": {
			map[string]string{
				project: `{"settings": {"web_scripts": ["./page.js"]}}`, "assets/page.js": "@", "assets/._a.lua": "@",
				"assets/.old/a.scene": "@", "assets/node_modules/a.js": "@",
			},
			nil,
		},
		"a misspelt setting": {
			map[string]string{project: `{"settings": {"strat_scene": "main"}}`},
			[]string{`warning: no package reads the setting "strat_scene"; did you mean "start_scene"`},
		},
		"a start scene by its short name": {map[string]string{project: `{"settings": {"start_scene": "main"}}`, scene: "{}"}, nil},
		"a start scene that has no file": {
			map[string]string{project: `{"settings": {"start_scene": "mian"}}`, scene: "{}"},
			[]string{`warning: project.jengine:1:15: start_scene: unless "mian" is a scene in Go`},
		},
		"a misspelt package of ours": {
			map[string]string{project: `{"packages": [{"name": "jengine-relam"}]}`},
			[]string{`warning: project.jengine:1:15: the package "jengine-relam" is not one of jengine's own; did you mean "jengine-realm"`},
		},
		"a Go package that has a source": {
			map[string]string{project: `{"packages": [{"name": "fx", "source": {"path": "../fx"}}]}`, scene: `{"entities": [{"components": {"fx": {}}}]}`},
			[]string{`warning: project.jengine:1:15: the package "fx" is not in assets/packages`, "warning: scenes/main.scene:1:31"},
		},
		"a copied package has no components": {
			map[string]string{project: `{"packages": [{"name": "fx"}]}`, "assets/packages/fx/a.lua": "", scene: `{"entities": [{"components": {"fx": {}}}]}`},
			[]string{"fault: scenes/main.scene:1:31"},
		},
		"a project in a folder below": {map[string]string{"game/" + project: `{"packages": [{"name": "mine"}]}`}, nil},
	} {
		got := slices.Collect(strings.Lines(findings(c.files)))
		if !slices.EqualFunc(got, c.want, strings.HasPrefix) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
