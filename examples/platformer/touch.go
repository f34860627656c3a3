package main

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui"
)

// showTouchControls adds a stick and buttons that push the same actions as the keys. They show only on a touch screen.
func (l *level) showTouchControls() {
	l.Spawn(ui.TouchControls(
		ui.Stick{Left: "left", Right: "right", Down: "down"},
		ui.TouchButton{Label: "Rewind", Action: "rewind"},
		ui.TouchButton{Label: "Jump", Action: "jump"},
	))
	underTheTimer := ui.Box{Anchor: render.TopRight, Offset: pack.V(-6, 22), Size: pack.V(40, 24)}
	l.Spawn(underTheTimer, ui.TouchButton{Label: "Pause", Action: "pause"})
}

// spawnKeyHint makes a label that tells of the keys, and is empty on a touch screen.
func (l *level) spawnKeyHint(x, y float64, anchor render.Origin, hint string) {
	l.spawnLiveLabel(x, y, hud.Text{Color: cream(), Shadow: ink(), Anchor: anchor}, func() string {
		if l.input.LastDevice() == input.TouchScreen {
			return ""
		}
		return hint
	})
}
