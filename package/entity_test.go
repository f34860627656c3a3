package pack_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

func TestNamesTagsAndChildrenFollowDestruction(t *testing.T) {
	t.Parallel()
	g := bare(t)
	root := g.Spawn()
	var coins []ecs.Entity
	for range 6 {
		coins = append(coins, g.Spawn(pack.Name("Coin"), pack.Tags("coin"), pack.Under(root)))
	}
	g.Destroy(coins[0])
	g.World().Destroy(coins[3])
	g.RemoveTag(coins[4], "coin")
	if want := []ecs.Entity{coins[1], coins[2], coins[5]}; !slices.Equal(g.Tagged("coin"), want) || g.Find("Coin") != coins[1] || len(g.Children(root)) != 4 {
		t.Fatalf("tagged %v, found %d, children %v", g.Tagged("coin"), g.Find("Coin"), g.Children(root))
	}
	enginetest.Contains(t, g.SetParent(root, coins[1]), "own ancestor")
	g.Destroy(root)
	if g.World().Len() != 0 || g.Find("Coin") != 0 || len(g.Tagged("coin")) != 0 {
		t.Fatal("children outlived their parent")
	}
}

func TestJoiningTwoTreesKeepsTheLimitOfAncestors(t *testing.T) {
	t.Parallel()
	g := bare(t)
	chain := func(length int) (top, bottom ecs.Entity) {
		top = g.Spawn()
		bottom = top
		for range length - 1 {
			bottom = g.Spawn(pack.Under(bottom))
		}
		return top, bottom
	}
	_, upperEnd := chain(101)
	lower, leaf := chain(101)
	g.SetName(leaf, "Leaf")
	enginetest.Contains(t, g.SetParent(lower, upperEnd), `"Leaf" would have more than 200 ancestors`)
	if g.Parent(lower) != 0 {
		t.Error("the refused parent was set")
	}
	g.Destroy(leaf)
	if err := g.SetParent(lower, upperEnd); err != nil {
		t.Errorf("200 ancestors were refused: %v", err)
	}
}

func TestComponentCallbacks(t *testing.T) {
	t.Parallel()
	var tr trace
	check := func(_ ecs.Entity, f *Fuse) error {
		if tr.add("check"); f.Seconds < 0 {
			return errors.New("too short")
		}
		return nil
	}
	g := bare(t, pkg("fuses", func(h *pack.Host) {
		pack.Register(h, pack.Component[pack.Rect]{Key: "box"})
		pack.Register(h, pack.Component[Fuse]{
			Key: "fuse", Default: Fuse{3}, Requires: []string{"box"}, OnAdd: check, OnChange: check,
			OnRemove: func(e ecs.Entity, _ *Fuse) {
				tr.add("remove")
				pack.Update.On(h.For(e), note[float64](&tr, "leak"))
			},
		})
	}))
	e := g.Spawn(pack.With(Fuse{1}), pack.With(pack.Rect{})) // what it requires comes later
	enginetest.Contains(t, g.SetField(e, "fuse", "seconds", -1.0), "too short")
	enginetest.Contains(t, g.SetField(e, "fuse", "second", 1.0), `did you mean "seconds"`)
	if got := g.Call("Entity.get", e, "fuse", "seconds"); got != 1.0 {
		t.Fatalf("a refused write left %v", got)
	}
	g.Destroy(e)
	g.Frames(1)
	tr.want(t, "check check remove")

	if g.Spawn(pack.With(Fuse{-1}), pack.With(pack.Rect{})) != 0 || g.World().Len() != 0 {
		t.Fatal("an entity that could not be made was kept")
	}
	g.WantError(`component "fuse": too short`)
	ecs.Set(g.World(), g.Spawn(), Fuse{})
	g.WantError(`component "fuse": it requires the component "box"`)
	tr.want(t, "check")
}

func TestSpawnsThatSpawnForeverAreStopped(t *testing.T) {
	t.Parallel()
	g := bare(t)
	pack.ObjectAdd.On(g.Host, func(ecs.Entity) { g.Spawn() })
	g.Spawn()
	g.WantError("more than 64 deep")
}

func TestTypedBagsAreLiveAndStrict(t *testing.T) {
	t.Parallel()
	type radio struct {
		Channel uint8 `script:"write"`
		Signal  float64
		Caller  *struct{ Name string }
	}
	g := bare(t, pkg("radio", func(h *pack.Host) { pack.RegisterBag(h, pack.Bag[radio]{Name: "Radio"}) }))
	e := g.Spawn()
	if got := g.Call("Entity.get_custom", e, "Radio"); got != nil {
		t.Fatalf("an absent bag read %v", got)
	}
	g.Call("Entity.set_custom", e, "Radio", "channel", 9)
	ecs.Get[radio](g.World(), e).Signal = 0.5
	enginetest.Contains(t, g.SetCustom(e, "Radio", "channel", 300), "Radio.channel: 300 is out of range")
	enginetest.Contains(t, g.SetCustom(e, "Radio", "signal", 1), "only package radio writes")
	enginetest.Contains(t, g.SetCustom(e, "Radio", "chanel", 1), `did you mean "channel"`)
	if got, want := g.Call("Entity.get_custom", e, "Radio"), map[string]any{"channel": 9.0, "signal": 0.5}; !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
	if got := g.Call("Entity.get_custom", e, "Radio", "caller.name"); got != nil {
		t.Fatalf("a field of an absent struct read %v", got)
	}
}

func TestDataTablesInBothForms(t *testing.T) {
	t.Parallel()
	type foe struct {
		ID     string
		HP, XP int
	}
	g := enginetest.Start(t, enginetest.Assets(map[string]string{
		"data/list.json":  `[{"id": "wolf", "hp": 5}, {"id": "bat", "xp": 2}]`,
		"data/keyed.json": `{"wolf": {"hp": 5}, "bat": {"xp": 2}}`,
		"data/bad.json":   "[{\"id\": \"a\", \"hp\": 1.5},\n{\"id\": \"b\", \"ph\": 1}]",
		"data/twice.json": "[{\"id\": \"a\"},\n{\"id\": \"a\"}, {}]",
	}))
	for _, name := range []string{"data/list", "data/keyed"} {
		rows, err := pack.Rows(g.Host, name, foe{HP: 1})
		if want := []foe{{"wolf", 5, 0}, {"bat", 1, 2}}; err != nil || !slices.Equal(rows, want) {
			t.Errorf("%s gave %v, %v", name, rows, err)
		}
		if row := g.Call("Data.get", name, "bat"); !reflect.DeepEqual(row, map[string]any{"id": "bat", "xp": 2.0}) || g.Call("Data.get", name, "owl") != nil {
			t.Errorf("%s gave the row %v", name, row)
		}
	}
	_, err := pack.Rows(g.Host, "data/bad", foe{})
	enginetest.Contains(t, err, `bad.json:1:14: row "a": hp: want a whole number`, `bad.json:2:13: row "b": unknown field "ph"`)
	_, err = pack.Rows(g.Host, "data/twice", foe{})
	enginetest.Contains(t, err, `twice.json:2:1: row "a": the id is used twice`, "twice.json:2:14: id: want a name")
}
