package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// A menu's layout, in pixels.
const (
	menuWidth     = 184
	menuPadding   = 8
	headingHeight = 26
	rowHeight     = 14
)

// choice is one row of a menu.
type choice struct {
	label  string
	action func()
}

// menu is a list of choices on the screen, one of which is selected.
type menu struct {
	level    *level
	choices  []choice
	rows     []ecs.Entity // one for each choice
	selected int
}

// showMenu shows a panel with a heading, some lines of notes and some choices, for the keys, a gamepad or the mouse.
// It works in a pause too. Destroy the returned entity to close it.
func (l *level) showMenu(heading string, notes []string, choices []choice) ecs.Entity {
	m := &menu{level: l, choices: choices}
	panel := l.Spawn(pack.Name("menu"), transform.At(0, 0).WithZ(10))
	y := float64(menuPadding)
	if heading != "" {
		l.Spawn(pack.Under(panel), transform.At(0, y), hud.Text{Text: heading, Size: 20, Color: gold(), Anchor: render.Top})
		y += headingHeight
	}
	for _, note := range notes {
		l.Spawn(pack.Under(panel), transform.At(0, y), hud.Text{Text: note, Color: pack.RGB(0xb5e6f5), Anchor: render.Top})
		y += rowHeight
	}
	for _, c := range choices {
		row := l.Spawn(
			pack.Under(panel),
			transform.At(0, y),
			hud.Panel{Size: pack.V(menuWidth-2*menuPadding, rowHeight), Anchor: render.Top},
			pack.Child(hud.Text{Text: c.label, Color: cream(), Anchor: render.Center}),
		)
		m.rows = append(m.rows, row)
		y += rowHeight
	}
	// The background comes last, when its height is known.
	l.Add(panel, hud.Panel{Size: pack.V(menuWidth, y+menuPadding), Color: ink().Fade(0.9), Border: cream(), Anchor: render.Center})
	m.selectRow(0)
	pack.Keep(l.For(panel), "selected", &m.selected)

	// These listeners belong to the panel, so they end when it is destroyed.
	pack.Update.On(l.For(panel), m.update)
	pack.PausedUpdate.On(l.For(panel), m.update)
	return panel
}

// selectRow moves the highlight to row i. One past either end wraps round to the other.
func (m *menu) selectRow(i int) {
	world := m.level.World()
	ecs.Get[hud.Panel](world, m.rows[m.selected]).Color = pack.Color{}
	m.selected = (i + len(m.rows)) % len(m.rows)
	ecs.Get[hud.Panel](world, m.rows[m.selected]).Color = pack.RGB(0xc9581f)
}

// update acts on this frame's click or button press.
func (m *menu) update(float64) {
	l := m.level
	if l.rewinding {
		return
	}
	for i, row := range m.rows {
		if l.renderer.Clicked(row) {
			m.choices[i].action()
			return
		}
	}
	switch {
	case l.input.Pressed("choose"):
		l.mixer.Play("coin")
		m.choices[m.selected].action()
	case l.input.Pressed("down"):
		l.mixer.Play("tick")
		m.selectRow(m.selected + 1)
	case l.input.Pressed("up"):
		l.mixer.Play("tick")
		m.selectRow(m.selected - 1)
	}
}
