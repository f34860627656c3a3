package check_test

import (
	"path/filepath"
	"testing"
)

const ownPackage = `package fx
import pack "github.com/jengine-go/jengine/package"
const key = "sparkle"
var meta = pack.Meta{Name: "cool-fx"}
var component = pack.Component[int]{Key: key}`

func TestAPackageThatIsUsedAndNotListed(t *testing.T) {
	t.Parallel()
	const project = "project.jengine"
	pilots := folder{
		project: "{}", "assets/data/stages.json": `[{"id": "bay", "seconds": 600, "recipe": "s:200"}]`,
		"assets/car.prefab": `{"children": [{},` + "\n" + `{"components": {"transform": {}, "cd_drive": {"tables": {"stages": "data/stages"}}}}]}`,
	}
	const unlisted = `car.prefab:2:34: the component "cd_drive" is from the package "jengine-scaler", which the project does not list: add {"name": "jengine-scaler"}`
	const scaler = "github.com/jengine-go/jengine/scaler"
	listed := pilots.embedding(whole, scaler)
	listed[project] = `{"packages": [{"name": "jengine-scaler"}]}`
	for name, c := range map[string]struct {
		files folder
		want  []string
	}{
		"with no program":              {pilots, []string{"warning: " + unlisted}},
		"with a program that links it": {pilots.embedding(whole, scaler), []string{"warning: " + unlisted}},
		"with a program that does not": {pilots.embedding(whole), []string{"fault: " + unlisted + `…import "` + scaler + `"`}},
		"listed":                       {listed, nil},
		"a bag, named once for a file": {
			folder{mainScene: `{"entities": [{"custom": {"Net": {}, "Mine": {}}}, {"custom": {"Net": {}}}]}`},
			[]string{`warning: scenes/main.scene:1:27: the bag "Net" is from the package "jengine-net"`},
		},
		"a built-in that is switched off": {
			folder{project: `{"packages": [{"name": "mine"}], "settings": {"enabled_packages": ["audio"]}}`, mainScene: sceneWith(`"body": {}`)},
			[]string{`fault: scenes/main.scene:1:31: …"body": it is from the package "jengine-physics"…add "physics" to settings.enabled_packages`},
		},
		"the game's own": {
			folder{project: "{}", "fx/fx.go": ownPackage, mainScene: sceneWith(`"sparkle": {}`)}.embedding(whole),
			[]string{`fault: scenes/main.scene:1:31: …"sparkle": it is from the package "cool-fx", which the project does not list`},
		},
		"the game's own, listed with its source": {
			folder{
				project:    `{"packages": [{"name": "cool-fx", "source": {"type": "path", "path": "fx"}}]}`,
				"fx/fx.go": ownPackage, mainScene: sceneWith(`"sparkle": {}`),
			}.embedding(whole),
			[]string{"warning: scenes/main.scene:1:31: …may be from cool-fx"},
		},
		"script and asset packages": {
			folder{
				project:                               `{"packages": [{"name": "listed"}]}`,
				mainScene:                             `{"entities": [{"prefab": "packages/forest/oak"}, {"prefab": "packages/forest/oak.prefab"}]}`,
				"assets/a.lua":                        "require('packages/listed/b')\nrequire('packages/plain/b')\nrequire('packages/gone/b')",
				"assets/packages/forest/package.toml": "", "assets/packages/forest/oak.prefab": `{"name": "packages/forest/oak"}`,
				"assets/packages/listed/package.toml": "", "assets/packages/plain/b.lua": "",
			},
			[]string{`warning: a.lua:3: …add {"name": "gone"}`, `warning: scenes/main.scene:1: "packages/forest/oak" is from the package "forest"`},
		},
	} {
		t.Run(name, func(t *testing.T) { wantFindings(t, c.files.write(t), c.want...) })
	}
}

func TestTheExamplesListWhatTheyUseAndEmbedAllOfIt(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"coral", "sunset"} {
		wantFindings(t, filepath.Join("../../../../examples", game))
	}
}

func TestAScriptThatCallsAPackageThatIsNotListed(t *testing.T) {
	t.Parallel()
	const advice = `is from the package "jengine-snapshot", which the project does not list: add {"name": "jengine-snapshot"}`
	for name, c := range map[string]struct {
		files folder
		want  []string
	}{
		"Lua, named once for a file": {
			folder{"assets/a.lua": "function init()\n  Snapshot.drop(Snapshot.take())\n  Snapshot.save('a')\nend"},
			[]string{"warning: a.lua:2: Snapshot.drop " + advice},
		},
		"TypeScript, by a flat name": {
			folder{"assets/a.ts": "let id = snapshot_take ()"}, []string{"warning: a.ts:1: snapshot_take " + advice},
		},
		"Lua without brackets": {folder{"assets/a.lua": `Snapshot.save "a"`}, []string{"warning: a.lua:1: Snapshot.save " + advice}},
		"listed": {
			folder{"project.jengine": `{"packages": [{"name": "jengine-snapshot"}]}`, "assets/a.lua": "Snapshot.take()"}, nil,
		},
		"in comments and strings": {
			folder{
				"assets/a.lua": "-- Snapshot.take()\nprint('Snapshot.take()') --[[\nSnapshot.take() ]]",
				"assets/b.js":  "// Snapshot.take()\n/* a\nSnapshot.take() */ print(`\nSnapshot.take()`)",
			}, nil,
		},
		"after what only looks like a comment": {
			folder{"assets/a.js": "let n = 2; n--; print('http://a'); Snapshot.take()"}, []string{"warning: a.js:1: Snapshot.take "},
		},
		"the script's own names": {
			folder{
				"assets/a.lua": "local Snapshot = {}\nSnapshot.take()",
				"assets/b.lua": "local function snapshot_take() end\nsnapshot_take()",
				"assets/c.lua": "photo.Snapshot.take()\nphoto:snapshot_take()\nSnapshot.develop()",
				"assets/d.ts":  "import { n, Snapshot } from './e'\nSnapshot.take()",
				"assets/e.ts":  "export const n = 1, Snapshot = { take() {} }",
			}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) { wantFindings(t, c.files.write(t), c.want...) })
	}
}
