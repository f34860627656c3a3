package check_test

import "testing"

func TestATableOrASceneThatIsNamedAndMissing(t *testing.T) {
	t.Parallel()
	dir := folder{
		"project.jengine": "{}", "assets/data/waves.json": "[]", "assets/scenes/title.scene": `{"entities": []}`,
		"scenes.go": "package main\nvar credits = jengine.WithScene(\"credits\", roll)\n",
		"assets/a.lua": `Data.get("data/waves", 1); Data.get("data/waves.json"); Data.get("data/" .. name) -- Data.get("gone")
			Data.get("data/wave")
			Scene.go("title"); Scene.go("scenes/title.scene"); Scene.go("credits"); Scene.go("level" .. 2)
			Scene.go('titel', { won = true })`,
	}.embedding(whole).write(t)
	wantFindings(t, dir,
		`warning: a.lua:2: there is no data table "data/wave.json"; did you mean "data/waves.json"?`,
		`warning: a.lua:4: there is no scene "scenes/titel.scene"; did you mean "scenes/title.scene"?`)
}

func TestAPackagesOwnPrefabThatIsMissing(t *testing.T) {
	t.Parallel()
	dir := folder{
		"project.jengine": `{"settings": {"plugins": ["hive/init.lua"]}}`, "assets/hive/bee.prefab": "{}",
		"assets/hive/init.lua": `return function(kit) return { swarm = function()
				Entity.spawn(kit.path("./bee")); Entity.spawn({ prefab = kit.path("hive/bee.prefab") })
				Transform.spawn_at(kit.path("./bees"), 0, 0)
			end } end`,
		// The path counts from the package's file, which a module does not show.
		"assets/hive/lib/queen.lua": `return function(k) Entity.spawn(k.path("./bee")) end`,
	}.write(t)
	wantFindings(t, dir, `warning: hive/init.lua:3: there is no prefab "hive/bees.prefab"; did you mean "hive/bee.prefab"?`)
}
