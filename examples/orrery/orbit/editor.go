package orbit

import (
	_ "embed" // for the panel

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

//go:embed panel.html
var panel string

// extendEditor gives the inspector ranges for the orbit's fields, a toolbar button, a menu item and a panel.
func (s *System) extendEditor(editor pack.Editor) {
	editor.AmendForm(pack.Form{Key: "orbit", Category: "Motion", Fields: []pack.FormField{
		{Key: "radius", Min: 0, Max: 300, Doc: "Pixels from the parent."},
		{Key: "speed", Min: -360, Max: 360, Step: 1},
	}})
	editor.AddAction(pack.Action{Label: "Reverse", Doc: "Turns the selected entity round.", Run: s.Reverse})
	editor.AddAction(pack.Action{Menu: "Orbits", Label: "Line up", Run: s.lineUp})
	editor.AddPanel(pack.Panel{Title: "Laps", HTML: panel})
}

// lineUp puts every orbiting entity at angle 0, whichever entity is selected.
func (s *System) lineUp(ecs.Entity) error {
	for _, row := range s.orbiting.All() {
		row.A.Angle = 0
	}
	return nil
}
