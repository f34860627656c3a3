package ui_test

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/ui"
)

func TestOnlyFieldsThatATapReachesAreOfferedToAPhone(t *testing.T) {
	t.Parallel()
	g := start(t)
	g.Spawn(ui.Box{}.Of(ui.Field{Label: "Name"}, ui.With(ui.Box{Disabled: true}, ui.Field{Label: "Code"})))
	g.Frames(1)
	widgets, offered := ui.From(g.Host), input.From(g.Host).TextFields().Offered
	if len(offered) != 1 || offered[0] != widgets.Area(widgets.Find("Name")) {
		t.Errorf("the offers are %v, want one for Name, with its label", offered)
	}
	for name, cover := range map[string]pack.Part{"modal": ui.Modal{}, "panel": ui.Box{Skin: "panel", Size: pack.V(400, 200)}} {
		e := g.Spawn(cover)
		g.Frames(1)
		if offered = input.From(g.Host).TextFields().Offered; len(offered) != 0 {
			t.Errorf("behind a %s, the offers are %v", name, offered)
		}
		g.Destroy(e)
	}
}
