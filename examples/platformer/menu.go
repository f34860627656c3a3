package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

// choice is one button of a menu.
type choice struct {
	label  string
	action func()
}

// showMenu shows a panel with a heading, some lines of notes and some choices. Package ui has it work with any device, and
// in a pause too. Its colours are in assets/ui/theme.json. Destroy the returned entity to close it.
func (l *level) showMenu(heading string, notes []string, choices []choice) ecs.Entity {
	var rows []pack.Part
	if heading != "" {
		rows = append(rows, centeredLabel(heading, "title"))
	}
	for _, note := range notes {
		rows = append(rows, centeredLabel(note, "note"))
	}
	for _, c := range choices {
		rows = append(rows, l.menuButton(c))
	}
	return l.Spawn(pack.Name("menu"), ui.Box{Skin: "panel", Min: pack.V(150, 0)}.Of(rows...))
}

func centeredLabel(words, skin string) pack.Part {
	return ui.With(ui.Box{Skin: skin}, ui.Label{Text: words, Align: text.AlignCenter})
}

// menuButton returns a choice's button, which ticks as the focus comes to it.
func (l *level) menuButton(c choice) pack.Part {
	choose := func() {
		if l.asksToRewind() {
			return // this frame is about to be undone
		}
		l.mixer.Play("coin")
		c.action()
	}
	tick := func(ui.Event) { l.mixer.Play("tick") }
	return ui.With(ui.Button{Label: c.label}.OnPress(choose), ui.On(ui.Focused, tick))
}
