package main

import (
	"fmt"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

type choice struct {
	label string
	do    func()
}

// menu shows a panel of choices, for the keys, a gamepad or the mouse. It works in a pause too.
func (l *level) menu(heading string, notes []string, choices []choice) ecs.Entity {
	const width, rowHeight = 184, 14
	panel, y := l.Spawn(pack.Name("menu"), transform.At(0, 0).WithZ(10)), 8.0
	if heading != "" {
		l.Spawn(pack.Under(panel), transform.At(0, y), hud.Text{Text: heading, Size: 20, Color: gold(), Anchor: render.Top})
		y += 26
	}
	for _, note := range notes {
		l.Spawn(pack.Under(panel), transform.At(0, y), hud.Text{Text: note, Color: pack.RGB(0xb5e6f5), Anchor: render.Top})
		y += rowHeight
	}
	rows, chosen := make([]ecs.Entity, len(choices)), 0
	for i, c := range choices {
		rows[i] = l.Spawn(pack.Under(panel), transform.At(0, y), hud.Panel{Size: pack.V(width-16, rowHeight), Anchor: render.Top},
			pack.Child(hud.Text{Text: c.label, Color: cream(), Anchor: render.Center}))
		y += rowHeight
	}
	l.Add(panel, hud.Panel{Size: pack.V(width, y+8), Color: ink().Fade(0.9), Border: cream(), Anchor: render.Center})
	highlight := func(i int) {
		ecs.Get[hud.Panel](l.World(), rows[chosen]).Color = pack.Color{}
		chosen = (i + len(rows)) % len(rows)
		ecs.Get[hud.Panel](l.World(), rows[chosen]).Color = pack.RGB(0xc9581f)
	}
	highlight(0)
	update := func(float64) {
		for i, row := range rows {
			if l.renderer.Clicked(row) {
				choices[i].do()
				return
			}
		}
		switch {
		case l.input.Pressed("choose"):
			l.mixer.Play("coin")
			choices[chosen].do()
		case l.input.Pressed("down"):
			l.mixer.Play("tick")
			highlight(chosen + 1)
		case l.input.Pressed("up"):
			l.mixer.Play("tick")
			highlight(chosen - 1)
		}
	}
	pack.Update.On(l.For(panel), update)
	pack.PausedUpdate.On(l.For(panel), update)
	return panel
}

// showStatus keeps the hearts, the coins and the clock along the top of the screen.
func (l *level) showStatus() {
	label := func(x, y float64, style hud.Text, words func() string) {
		style.Text, style.Shadow = words(), ink()
		l.Spawn(transform.At(x, y), style, pack.OnUpdate(func(e ecs.Entity, _ float64) { hud.From(l.Host).SetText(e, words()) }))
	}
	label(6, 2, hud.Text{Size: 20, Color: pack.RGB(0xe8434f), Anchor: render.TopLeft}, func() string {
		return strings.Repeat("♥", int(ecs.Get[gameplay.Health](l.World(), l.hero).Current))
	})
	l.Spawn(figure(pack.V(62, 17), 0, "coin", "spin"), render.Style{Fixed: true})
	label(71, 8, hud.Text{Color: cream(), Anchor: render.TopLeft}, func() string { return fmt.Sprintf("%d/%d", l.coins, l.total) })
	label(l.Size().X-42, 8, hud.Text{Color: cream(), Anchor: render.TopLeft}, func() string { return clock(l.seconds) })
}
