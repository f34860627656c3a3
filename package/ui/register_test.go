package ui_test

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/ui"
)

func TestAnEntityHasOnlyOneWidget(t *testing.T) {
	t.Parallel()
	g := start(t)
	if menu := g.Spawn(ui.Title("Golf"), ui.Button{Label: "Play"}); menu != 0 {
		t.Error("a menu with no panel was made")
	}
	g.WantError("another widget", "make each a child")

	button := g.Spawn(ui.Button{Label: "Play"}, ui.Drag{}, ui.Modal{}) // those two are no widgets
	enginetest.Contains(t, g.AddComponent(button, "ui_label", nil), `"ui_label"`, "another widget")
	g.Add(button, ui.Button{Label: "Resume"})
	if found := ui.From(g.Host).Find("Resume"); found != button {
		t.Errorf("found %v, want the button %v", found, button)
	}
}
