package render_test

import (
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestClicksAreHeardByTag(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithScripts(lua.New(), js.New()), enginetest.Assets(map[string]string{
		"ear.lua": `Render.on_click_tag("coin", function(e) print("lua", Entity.name(e)) end)`,
		"ear.js":  `Render.on_click_tag("coin", e => print("js", Entity.name(e)))`,
	}))
	var heard []string
	render.OnClickTag(g.Host, "coin", func(e ecs.Entity) { heard = append(heard, g.Name(e)) })
	luaEar := g.Spawn(pack.Script{Path: "ear.lua"})
	g.Spawn(pack.Script{Path: "ear.js"})
	click := func(as string, e ecs.Entity) {
		g.SetName(e, as)
		g.Frames(1)
		input.From(g.Host).Click(pack.V(50, 50))
		g.Frames(1)
	}

	coin := g.Spawn(pack.Child(transform.At(50, 50), render.Circle{Radius: 20}))
	click("plain", coin)
	g.AddTag(coin, "coin")
	click("tagged", coin)
	g.Destroy(luaEar)
	click("again", coin)
	g.RemoveTag(coin, "coin")
	click("untagged", coin)
	g.AddTag(coin, "coin")
	render.Clicked.OnEntity(g.Host, coin, g.Destroy)
	click("destroyed", coin)

	if !slices.Equal(heard, []string{"tagged", "again"}) || g.Output.String() != "lua\ttagged\njs\ttagged\njs\tagain\n" {
		t.Errorf("Go heard %q, and the scripts printed %q", heard, &g.Output)
	}
}

func TestOnClickTagGivesWayToAGamesOwn(t *testing.T) {
	t.Parallel()
	own := pack.Func(func(h *pack.Host) error {
		script.Query0(h.Commands(), "render_on_click_tag()", "", func() (string, error) { return "mine", nil })
		return nil
	})
	if got := enginetest.Start(t, jengine.WithPackages(own)).Call("render_on_click_tag"); got != "mine" {
		t.Errorf("got %v", got)
	}
}
