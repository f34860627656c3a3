package pack_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

// runLua runs a source as the script of a scene's only entity, for one frame.
func runLua(t *testing.T, source string) *enginetest.Game {
	t.Helper()
	g := scripted(t, map[string]string{
		"main.lua":          source,
		"scenes/main.scene": `{"entities": [{"name": "Main", "components": {"script": {"path": "main.lua"}}}]}`,
	})
	g.Frames(1)
	return g
}

func wantPrinted(t *testing.T, g *enginetest.Game, want string) {
	t.Helper()
	if got := g.Output.String(); got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
	g.Output.Reset()
}

func TestListenersOfOneNameAndOfAllRunInTheOrderAdded(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	var heard []string
	named := func(label, name string) *pack.Listener {
		return pack.OnMessage(g.Host, name, func(data any) { heard = append(heard, fmt.Sprint(label, data)) })
	}
	all := func(label string) {
		pack.Messages.On(g.Host, func(m pack.Message) { heard = append(heard, fmt.Sprint(label, m.Data)) })
	}
	var cancelled *pack.Listener
	named("a", "hit")
	all("b")
	named("never", "miss")
	pack.OnMessage(g.Host, "hit", func(any) {
		cancelled.Cancel()
		named("late", "hit")
	})
	cancelled = named("never", "hit")
	named("c", "hit")
	all("d")

	pack.Messages.Emit(g.Host, pack.Message{Name: "hit", Data: 1})
	g.Call("Game.emit", "other", 2)
	if want := []string{"a1", "b1", "c1", "d1", "b2", "d2"}; !reflect.DeepEqual(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}

func TestListenersOfANameAreRewound(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	heard := ""
	old := pack.OnMessage(g.Host, "old", func(any) { heard += "old" })
	var before pack.Snapshot
	if err := g.Snapshot(&before); err != nil {
		t.Fatal(err)
	}
	old.Cancel()
	var latest *pack.Listener
	for i := range 10 { // enough for the name that nobody listens to to be dropped
		latest = pack.OnMessage(g.Host, fmt.Sprint("new", i), func(any) { heard += "new" })
	}
	if err := g.Restore(&before); err != nil {
		t.Fatal(err)
	}
	g.Call("Game.emit", "old")
	g.Call("Game.emit", "new9")
	if heard != "old" || latest.Active() {
		t.Errorf("heard %q, and the later listener is active: %v", heard, latest.Active())
	}
}

func TestNumberKeysComeBackAsTheyWentIn(t *testing.T) {
	t.Parallel()
	g := runLua(t, `
		local sample = {[101] = "a", ["7"] = "b", holed = {"c", nil, "d"}, {[0.5] = "e"}}
		local function show(t) print(t[101], t["101"], t["7"], t[7], t.holed[3], t[1][0.5]) end
		function init(e)
			Game.on("sent", show)
			Game.emit("sent", sample)
			Entity.set_custom(e, "Inv", "items", sample)
			show(Entity.get_custom(e, "Inv", "items"))
			show(Entity.get_custom(e, "Inv").items)
			local parent = Entity.spawn{children = {{custom = {Inv = {items = sample}}}}}
			show(Entity.get_custom(Entity.children(parent)[1], "Inv", "items"))
			if Scene.args() then show(Scene.args()) else Scene.go("main", sample) end
		end
		function on_reload(e)
			show(Entity.get_custom(e, "Inv", "items"))
			show(Scene.args())
			Entity.set_custom(e, "Inv", "items", {["101"] = "text"})
			print(Entity.get_custom(e, "Inv", "items")["101"])
		end`)
	const line = "a\tnil\tb\tnil\td\te\n"
	wantPrinted(t, g, line+line+line+line)

	var inGo any
	pack.Messages.On(g.Host, func(m pack.Message) { inGo = m.Data })
	g.Frames(1)
	wantPrinted(t, g, line+line+line+line+line)
	if fields, _ := inGo.(map[string]any); fields["101"] != "a" {
		t.Errorf("Go heard %#v, want a map with text for keys", inGo)
	}

	if err := g.LoadJSON(g.SaveJSON()); err != nil {
		t.Fatal(err)
	}
	wantPrinted(t, g, line+line+"text\n")
}

func TestGoMayAddToAMessageThatHasNumberKeys(t *testing.T) {
	t.Parallel()
	g := scripted(t, map[string]string{"main.lua": `
		Game.on("loot", function(loot) print(loot[101], loot.bonus) end)
		Game.emit("loot", {[101] = "sword"})`})
	pack.OnMessage(g.Host, "loot", func(data any) { data.(map[string]any)["bonus"] = 5 })
	g.Spawn(pack.Script{Path: "main.lua"})
	wantPrinted(t, g, "sword\t5\n")
}

func TestABagsNumberKeysAreRewound(t *testing.T) {
	t.Parallel()
	g := runLua(t, `
		function init(e)
			Entity.set_custom(e, "Inv", "a", {[7] = "number"})
			Game.on("change", function()
				Entity.set_custom(e, "Inv", "a", {["7"] = "text"})
				Entity.set_custom(e, "Inv", "b", {[8] = "other"})
			end)
			Game.on("show", function()
				local inv = Entity.get_custom(e, "Inv")
				print(inv.a[7], inv.a["7"], inv.b and inv.b[8])
			end)
		end`)
	var before pack.Snapshot
	if err := g.Snapshot(&before); err != nil {
		t.Fatal(err)
	}
	g.Call("Game.emit", "change")
	g.Call("Game.emit", "show")
	if err := g.Restore(&before); err != nil {
		t.Fatal(err)
	}
	g.Call("Game.emit", "show")
	wantPrinted(t, g, "nil\ttext\tother\nnumber\tnil\tnil\n")
}
