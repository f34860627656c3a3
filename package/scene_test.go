package pack_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func TestASwitchEndsTheSceneButNotWhatPersists(t *testing.T) {
	t.Parallel()
	var tr trace
	type arrival struct{ Door string }
	g := enginetest.Start(t, jengine.WithCore(),
		jengine.WithScene("one", func(h *pack.Host) error {
			pack.Update.On(h, note[float64](&tr, "scene"))
			h.Every(0, func() { tr.add("timer") })
			update := func(word string) pack.Part { return pack.OnUpdate(func(ecs.Entity, float64) { tr.add(word) }) }
			ship := h.Spawn(update("ship"))
			h.Spawn(pack.Under(ship), pack.Persistent(), update("hero"), pack.Child(update("hat")))
			pack.ObjectDestroy.OnEntity(h.ForEngine(), ship, func(ecs.Entity) { h.Spawn(update("wreck")) })
			return nil
		}),
		jengine.WithScene("two", func(h *pack.Host) error {
			args, err := pack.SceneArgs[arrival](h)
			tr.add(args.Door)
			return err
		}))
	g.Frames(1)
	tr.want(t, "scene ship hero hat timer")
	g.Call("Scene.go", "two", map[string]string{"door": "north"})
	g.Frames(2)
	tr.want(t, "north hero hat hero hat")
	if g.World().Len() != 2 || g.Scene() != "two" {
		t.Fatalf("%d entities in %q", g.World().Len(), g.Scene())
	}
}

func TestABrokenSceneIsRefusedWithItsPlace(t *testing.T) {
	t.Parallel()
	entity := func(fields string) string { return "{\"entities\": [{\"name\": \"Hero\",\n" + fields + "}]}" }
	for scene, want := range map[string][]string{
		entity(`"components": {"transfrom": {}}`):                      {"bad.scene:2:16", `entity "Hero"`, `did you mean "transform"`},
		entity(`"components": {"transform": {"positon": {}}}`):         {"bad.scene:2:30", `did you mean "position"`},
		entity(`"components": {"transform": {"position": {"x": ""}}}`): {"bad.scene:2:43", `transform.position.x: want a number, got ""`},
		entity(`"components": {"rect": {"color": "red"}}`):             {"bad.scene:2:25", "want a colour"},
		entity(`"components": {"rect": {"origin": "centre"}}`):         {`did you mean "center"`},
		entity(`"children": [{"name": "Hat", "tag": []}]`):             {"bad.scene:2:30", `entity "Hat"`, `did you mean "tags"`},
		entity(`"prefab": "prefabs/loop.prefab"`):                      {"bad.scene:2:1", "includes itself"},
		entity(`"prefab": "prefabs/gone.prefab"`):                      {"prefabs/gone.prefab", "does not exist"},
		entity(`"prefab": "../../secret"`):                             {"leads out of the project"},
		entity(`"name": "Twice"`):                                      {"bad.scene:2:1", "appears twice"},
		`{"version": 3, "layers": []}`:                                 {"version 3", "reads versions 1 to 2"},
		`{"entities": [`:                                               {"bad.scene:1:15", "the file ends too soon"},
		`[]`:                                                           {"want an object"},
	} {
		g := enginetest.Start(t, enginetest.Assets(map[string]string{
			"scenes/main.scene": `{"entities": [{"name": "Safe"}]}`, "scenes/bad.scene": scene,
			"prefabs/loop.prefab": `{"children": [{"prefab": "prefabs/loop.prefab"}]}`,
		}))
		g.Frames(1)
		enginetest.Contains(t, g.Go("bad"), want...)
		if g.Frames(1); g.Find("Safe") == 0 {
			t.Fatal("the current scene was lost")
		}
	}
}

func TestAFaultInOneEntityLeavesTheRestOfTheScene(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(map[string]string{"scenes/main.scene": `{"entities": [
		{"name": "A", "components": {"rect": {}}},
		{"name": "B", "components": {"transform": {}, "sprite": {"image": "gone.png"}}},
		{"name": "C", "components": {"script": {"path": "c.lua"}}}]}`}))
	g.Frames(2)
	g.WantError(`main.scene:2:3: entity "A": component "rect": it requires the component "transform"`,
		`main.scene:3:3: entity "B": component "sprite": gone.png: file does not exist`, "WithScripts")
	if g.World().Len() != 3 {
		t.Fatalf("%d entities", g.World().Len())
	}
}

func TestPrefabsAreOverlaidAndNeverShared(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(map[string]string{"prefabs/p.prefab": `{"name": "P", "tags": ["a"], "custom": {"B": {"list": [1], "n": 1}},
		"components": {"transform": {"position": [1, 2]}, "line": {"points": [[0, 0], [5, 5]], "width": 3}}, "children": [{"name": "Kid"}]}`}))
	first, err := g.SpawnData(map[string]any{
		"prefab": "prefabs/p.prefab", "tags": []any{"b"}, "custom": map[string]any{"B": map[string]any{"n": 2.0}},
		"components": map[string]any{"transform": map[string]any{"position": map[string]any{"y": 9.0}}},
	})
	ecs.Get[render.Line](g.World(), first).Points[1].X = 99
	second, err2 := g.SpawnPrefab("prefabs/p.prefab")
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	describe := func(e ecs.Entity) []any {
		return []any{g.Tags(e), transform.From(g.Host).Of(e).Position, ecs.Get[render.Line](g.World(), e).Points[1].X, g.Call("Entity.get_custom", e, "B"), len(g.Children(e))}
	}
	got := [][]any{describe(first), describe(second)}
	want := [][]any{
		{[]string{"a", "b"}, pack.V(1, 9), 99.0, map[string]any{"list": []any{1.0}, "n": 2.0}, 1},
		{[]string{"a"}, pack.V(1, 2), 5.0, map[string]any{"list": []any{1.0}, "n": 1.0}, 1},
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v\nwant %v", got, want)
	}
}

func FuzzScene(f *testing.F) {
	f.Add(`{"version": 2, "entities": [{"name": "A", "tags": ["t"], "components": {"transform": {"scale": [1, 2]}, "mesh": {"points": [{}], "indices": [0, 0, 0]}}, "children": [{"custom": {"B": {"x": 1}}}]}]}`)
	f.Add(`{"entities": [{"prefab": "scenes/x.scene", "components": {"text": {"text": "é", "wrap": 1, "size": 1e9}, "camera": {"follow": "A"}}}]}`)
	f.Add(`{"entities": [{"components": {"transform": {"position": {"x": 9}, "rotation": 30, "z": 2}, "rect": {"size": [8, 8], "color": "#fa0"}}, "children": [{"components": {"transform": {}, "circle": {"radius": 4}}}]}]}`)
	f.Fuzz(func(t *testing.T, scene string) {
		g := enginetest.Start(t, enginetest.Assets(map[string]string{"scenes/x.scene": scene}))
		if g.Go("x") == nil {
			g.Frames(2)
			render.From(g.Host).List()
		}
		for _, err := range g.Errors() {
			if strings.Contains(err.Error(), "panic at") {
				t.Fatal(err)
			}
		}
	})
}

func TestATablesVersionAndNumberedRows(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(map[string]string{
		"stated.json": `{"version": 1, "7": {}}`, "numbered.json": `[{"id": 7}]`, "later.json": `{"version": 2, "rows": []}`, "named.json": `{"version": {}}`,
	}))
	type row struct{ ID string }
	for table, want := range map[string]string{"stated": "7", "numbered": "7", "named": "version"} {
		if rows, err := pack.Rows(g.Host, table, row{}); err != nil || len(rows) != 1 || rows[0].ID != want {
			t.Errorf("%s gave %v, %v", table, rows, err)
		}
	}
	_, err := pack.Rows(g.Host, "later", row{})
	enginetest.Contains(t, err, "later.json:1:2", "version 2")
}
