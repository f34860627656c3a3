package check_test

import (
	"maps"
	"strings"
	"testing"
)

// hive is a sound project with a package in each language, one of them resolved. No callback and no entity's script may run.
var hive = map[string]string{
	"project.jengine": `{"packages": [{"name": "bees"}], "settings": {"plugins": ["wind.ts"]}}`,
	"assets/wind.ts": `export default { dependencies: ["hive"], install(k: any) {
		k.component("wind", { defaults: { force: Hive.size() }, add() { throw new Error("add ran") } })
		k.hook("sceneEnter", () => { throw new Error("a hook ran") })
		k.on_quit(() => { throw new Error("a cleanup ran") })
	} }`,
	"assets/packages/bees/package.toml":       "[scripts]\nplugins = ['hive.lua']",
	"assets/packages/bees/hive.lua":           `return function(k) k.component("bee") return { size = function() return 3 end } end`,
	"assets/packages/bees/bee.lua":            `error("it ran")`,
	"assets/packages/bees/prefabs/bee.prefab": `{"components": {"bee": {}, "script": {"path": "./bee.lua", "args": {"speed": 1}}}}`,
	"assets/scenes/main.scene":                `{"entities": [{"prefab": "packages/bees/prefabs/bee", "components": {"wind": {"force": 2}}}]}`,
}

func TestPackagesInScriptsAreKnown(t *testing.T) {
	t.Parallel()
	if got := findings(hive); got != "" {
		t.Fatalf("a sound project has findings:\n%s", got)
	}
	const (
		scene     = "assets/scenes/main.scene"
		prefab    = "assets/packages/bees/prefabs/bee.prefab"
		wind      = "assets/wind.ts"
		withOrbit = `{"packages": [{"name": "bees"}, {"name": "orbit"}], "settings": {"plugins": ["wind.ts", "a.lua"]}}`
	)
	for want, changes := range map[string]map[string]string{
		`fault: scenes/main.scene:1:40|did you mean "force"?`: {scene: `{"entities": [{"components": {"wind": {"forse": 2}}}]}`},
		`fault: scenes/main.scene:1:40|want a number`:         {scene: `{"entities": [{"components": {"wind": {"force": "2"}}}]}`},
		`fault: scenes/main.scene:1:31|did you mean "wind"?`:  {scene: `{"entities": [{"components": {"wimd": {}}}]}`},
		`fault: |gone.lua`:                                      {prefab: `{"components": {"script": {"path": "./gone.lua"}}}`},
		`fault: project.jengine:1:27|gone.lua`:                  {"project.jengine": `{"settings": {"plugins": ["gone.lua"]}}`},
		`fault: |wind.ts:2`:                                     {wind: "\nexport default = ="},
		`fault: |wind.ts:3|did you mean "afterUpdate"?`:         {wind: "\n\nexport default (k: any) => k.hook('afterupdate', print)"},
		`fault: |gusts.json`:                                    {wind: `export default (k: any) => k.load("gusts.json", print)`},
		`fault: |a.lua:1|oops`:                                  {"project.jengine": withOrbit, "assets/a.lua": `error("oops")`},
		`warning: |needs the Go package orbit to install|a.lua`: {"project.jengine": withOrbit, "assets/a.lua": `Orbit.line_up()`},
	} {
		files := maps.Clone(hive)
		maps.Copy(files, changes)
		got := findings(files)
		for part := range strings.SplitSeq(want, "|") {
			if !strings.Contains(got, part) {
				t.Errorf("want %q in:\n%s", want, got)
			}
		}
	}
}

func TestAGamesOwnSettingNamedPluginsIsNoFault(t *testing.T) {
	t.Parallel()
	got := findings(map[string]string{
		"project.jengine": `{"packages": [{"name": "mods"}], "settings": {"plugins": ["fog"]}}`,
		"assets/a.lua":    "x += 1",
	})
	if strings.Count(got, "fault: ") != 1 || !strings.Contains(got, "fault: a.lua:1") {
		t.Error(got)
	}
}

func TestAComponentOfAScriptThatIsNotInstalledNamesIt(t *testing.T) {
	t.Parallel()
	const (
		declares = `return function(k) k.component("kite", {}) end`
		unknown  = `fault: scenes/main.scene:1:31: …unknown component "kite": `
	)
	for want, files := range map[string]folder{
		`kites.lua declares it: see that its package is in settings.plugins`: {"assets/kites.lua": declares},
		`kites.ts declares it`: {"assets/kites.ts": `export default (kit: any) => kit.component<{ t?: number }>('kite')`},
		`it is from the package "sky", which the project does not list`: {
			"assets/packages/sky/package.toml": "[scripts]\nplugins = ['kites.lua']", "assets/packages/sky/kites.lua": declares,
		},
		`packages/sky/kites.lua declares it: …scripts.plugins of packages/sky/package.toml`: {
			"project.jengine": `{"packages": [{"name": "sky"}]}`, "assets/packages/sky/package.toml": "", "assets/packages/sky/kites.lua": declares,
		},
	} {
		files[mainScene] = sceneWith(`"kite": {}`)
		wantFindings(t, files.write(t), unknown+want)
	}
}

func TestAListedScriptThatCannotBeReadIsPlacedOnce(t *testing.T) {
	t.Parallel()
	for listed, cause := range map[string]string{"gone.lua": "file does not exist", "Kites.lua": "case and spelling"} {
		files := folder{"project.jengine": `{"settings": {"plugins": ["` + listed + `"]}}`, "assets/kites.lua": "return print"}
		wantFindings(t, files.write(t), "fault: project.jengine:1:27: settings.plugins.0: "+listed+": "+cause)
	}
}

func TestAnEntitysScriptIsWarnedOfAsInAGame(t *testing.T) {
	t.Parallel()
	game := func(source string) string {
		return folder{mainScene: sceneWith(`"script": {"path": "a.lua"}`), "assets/a.lua": source}.write(t)
	}
	wantFindings(t, game("return function(k) end"), "warning: …a.lua: an entity's script is not installed as a package")
	wantFindings(t, game("function fixedUpdate() end"), "warning: …a.lua: nothing calls fixedUpdate")
	wantFindings(t, game("function update()\nreturn function() end\nend"))
}
