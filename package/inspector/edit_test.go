package inspector

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/lua"
)

func TestAnEditKeepsABagsNumberKeys(t *testing.T) {
	t.Parallel()
	const source = `
		function init(e) Entity.set_custom(e, "Pack", "items", { [101] = 1, ["7"] = 1, pouch = { [5] = 1 } }) end
		function update(e)
			local items = Entity.get_custom(e, "Pack", "items")
			Entity.set_name(e, string.format("%s %s %s %s %s %s", items[101], items[102] or "-", items["7"], items["08"] or "-",
				items.pouch[5], items.pouch[-6.5] or "-"))
		end`
	files := enginetest.Assets(map[string]string{"pack.lua": source})
	g := enginetest.Start(t, files, jengine.WithScripts(lua.New()), jengine.WithPackages(New(WithAddress(""))))
	e := g.Spawn(pack.Script{Path: "pack.lua"})
	g.Frames(1)
	edited := map[string]any{"101": 1.0, "102": 2.0, "7": 3.0, "08": 4.0, "pouch": map[string]any{"5": 5.0, "-6.5": 6.0}}
	if _, err := From(g.Host).setField(setRequest{Entity: e, Bag: "Pack", Field: "items", Value: edited}); err != nil {
		t.Fatal(err)
	}
	g.Frames(1)
	if got := g.Name(e); got != "1 2 3 4 5 6" {
		t.Errorf("the script reads the items as %s", got)
	}
}
