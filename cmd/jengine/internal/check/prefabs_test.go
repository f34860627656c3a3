package check_test

import "testing"

func TestAPrefabThatIsNamedAndMissing(t *testing.T) {
	t.Parallel()
	const missing = `there is no prefab "prefabs/shp.prefab"; did you mean "prefabs/ship.prefab"?`
	for name, c := range map[string]struct {
		file, text string
		want       []string
	}{
		"replicated, in Lua": {
			"assets/a.lua", "Entity.spawn({ components = { replicated = {\n owner = 1, -- hers\n prefab = 'prefabs/shp.prefab'\n} } })",
			[]string{"warning: a.lua:3: " + missing},
		},
		"in JavaScript, with no extension, named once": {
			"assets/a.js", "let a = {prefab: 'prefabs/ship'}\nlet b = {\"prefab\": \"prefabs/shp\"}\nlet c = {prefab: 'prefabs/shp'}",
			[]string{"warning: a.js:2: " + missing},
		},
		"spawned": {"assets/a.lua", `Transform.spawn_at("prefabs/shp.prefab", 1, 2)`, []string{"warning: a.lua:1: " + missing}},
		"in Go": {
			"room.go", "package main\nvar r = server.Replicated{Owner: 1, Prefab: \"prefabs/shp.prefab\"}", []string{"warning: room.go:2: " + missing},
		},
		"in a scene": {
			mainScene, sceneWith(`"replicated": {"prefab": "prefabs/shp.prefab"}`), []string{"warning: scenes/main.scene: …replicated.prefab: " + missing},
		},
		"in the wrong case": {"assets/a.lua", `Entity.spawn("prefabs/Ship.prefab")`, []string{"warning: a.lua:1: …case and spelling"}},
		"what is no whole path, or no code": {
			"assets/a.lua", `local prefab = "shp"
				Entity.spawn("prefabs/" .. prefab)
				Entity.spawn({ prefab = "prefabs/" .. prefab }, { prefab = "" }) -- Entity.spawn("gone")
				--[[ Entity.spawn("gone") ]]`,
			nil,
		},
	} {
		files := folder{"project.jengine": `{"packages": [{"name": "jengine-server"}]}`, "assets/prefabs/ship.prefab": "{}", c.file: c.text}
		t.Run(name, func(t *testing.T) { wantFindings(t, files.embedding(whole).write(t), c.want...) })
	}
}
