package pack_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/script/lua"
)

// savedFiles is a game whose files a test saves again.
type savedFiles struct {
	*enginetest.Game
	files fstest.MapFS
}

func startWithFiles(t *testing.T, texts map[string]string) savedFiles {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	g := enginetest.Start(t, jengine.WithAssets(files), jengine.WithScripts(lua.New()))
	g.Frames(1)
	return savedFiles{g, files}
}

func (g savedFiles) save(name, text string) error {
	g.files[name] = &fstest.MapFile{Data: []byte(text)}
	return g.Reload(name)
}

func TestEntitiesFollowASavedPrefab(t *testing.T) {
	t.Parallel()
	coin := func(radius, worth, eye int, extra string) string {
		return fmt.Sprintf(`{"components": {"transform": {}, "circle": {"radius": %d}, %s}, "custom": {"Coin": {"worth": %d}},
			"children": [{"name": "Eye", "components": {"transform": {}, "circle": {"radius": %d}}}]}`, radius, extra, worth, eye)
	}
	g := startWithFiles(t, map[string]string{
		"coin.prefab": coin(4, 1, 1, `"style": {}`),
		"big.prefab":  `{"prefab": "coin.prefab", "custom": {"Coin": {"worth": 50}}}`,
		"scenes/main.scene": `{"entities": [{"name": "Plain", "prefab": "coin.prefab"}, {"name": "Big", "prefab": "big"},
			{"name": "Own", "prefab": "coin.prefab", "components": {"circle": {"radius": 9}}}, {"name": "Spent", "prefab": "coin.prefab"}]}`,
	})
	if err := g.SetCustom(g.Find("Spent"), "Coin", "worth", 0); err != nil {
		t.Fatal(err)
	}
	describe := func(e ecs.Entity) string {
		radius, _ := g.Field(e, "circle", "radius")
		worth, _ := g.Custom(e, "Coin", "worth")
		eye, _ := g.Field(g.Children(e)[0], "circle", "radius")
		return fmt.Sprint(radius, worth, eye, g.ComponentsOf(e))
	}
	for _, size := range []int{5, 6} { // twice, since the entities must then follow the second version
		if err := g.save("coin.prefab", coin(size, size, size, `"area": {}`)); err != nil {
			t.Fatal(err)
		}
	}
	enginetest.Contains(t, g.save("coin.prefab", `{"components": {"circel": {}}}`), "coin.prefab:1", "the old prefab goes on")
	late, err := g.SpawnPrefab("big")
	if err != nil {
		t.Fatal(err)
	}
	keys := " " + fmt.Sprint(g.ComponentsOf(late))
	for e, want := range map[ecs.Entity]string{
		g.Find("Plain"): "6 6 6", g.Find("Big"): "6 50 6", g.Find("Own"): "9 6 6", g.Find("Spent"): "6 0 6", late: "6 50 6",
	} {
		if got := describe(e); got != want+keys {
			t.Errorf("%s is %s, want %s", g.Describe(e), got, want+keys)
		}
	}
}

func TestASavedTableReloadsTheScriptsThatHoldIt(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{
		"foes.json":         `[{"id": "bat", "hp": 1}]`,
		"top.lua":           `local bat = Data.get("foes", "bat"); function update() print("top", bat.hp) end`,
		"late.lua":          `print("late starts"); function update() print("late", Data.get("foes.json", "bat").hp) end`,
		"scenes/main.scene": `{"entities": [{"components": {"script": {"path": "top.lua"}}}, {"components": {"script": {"path": "late.lua"}}}]}`,
	})
	g.Output.Reset()
	if err := g.save("foes.json", `[{"id": "bat", "hp": 2}]`); err != nil {
		t.Fatal(err)
	}
	enginetest.Contains(t, g.save("foes.json", `[{"id": "bat",`), "foes.json:1", "the old table goes on")
	g.Frames(1)
	if got := g.Output.String(); got != "top\t2\nlate\t2\n" {
		t.Errorf("it printed %q", got)
	}
}
