package main

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func title(h *pack.Host) error {
	l, err := build(h, 0, "title")
	if err != nil {
		return err
	}
	h.Spawn(transform.At(0, 14), hud.Text{Text: "FOX TROT", Size: 40, Color: pack.RGB(0xf58a33), Shadow: ink(), Anchor: render.Top})
	h.Spawn(transform.At(0, -4), hud.Text{Text: "← → run · Space jump · Esc pause", Color: cream(), Shadow: ink(), Anchor: render.Bottom})
	var choices []choice
	for _, c := range courses() {
		label := c.name
		if best, ok := bestTime(h, c); ok {
			label += "  " + clock(best)
		}
		choices = append(choices, choice{label, l.goTo(c.scene)})
	}
	l.menu("", nil, append(choices, choice{"Quit", h.Quit}))
	return nil
}

func play(h *pack.Host, index int) error {
	l, err := build(h, index, courses()[index].scene)
	if err != nil {
		return err
	}
	l.running = true
	l.showStatus()
	h.Spawn(transform.At(0, 44), gameplay.Lifespan{Seconds: 2.2, Fade: 0.6},
		hud.Text{Text: courses()[index].name, Size: 20, Color: cream(), Shadow: ink(), Anchor: render.Top})
	h.Spawn(transform.At(0, 0).WithZ(100), hud.Panel{Size: h.Size(), Color: ink()}, gameplay.Lifespan{Seconds: 0.35, Fade: 0.35})
	pack.FixedUpdate.On(h, func(dt float64) {
		if l.running {
			l.seconds += dt
		}
	})
	pack.Update.On(h, func(float64) {
		if l.running && l.input.Pressed("pause") {
			l.pause()
		}
	})
	return nil
}

func (l *level) goTo(scene string) func() {
	return func() {
		l.SetPaused(false)
		l.Report(l.Go(scene))
	}
}

func (l *level) pause() {
	l.SetPaused(true)
	var menu ecs.Entity
	resume := func() {
		l.SetPaused(false)
		l.Destroy(menu)
	}
	menu = l.menu("Paused", nil, []choice{{"Resume", resume}, {"Restart", l.goTo(l.Scene())}, {"Title", l.goTo("title")}})
	pack.PausedUpdate.On(l.For(menu), func(float64) {
		if l.input.Pressed("pause") {
			resume()
		}
	})
}

func (l *level) win() {
	l.running = false
	l.mixer.Play("win")
	all := courses()
	verdict := "A new best time!"
	if best, ok := bestTime(l.Host, all[l.index]); ok && best <= l.seconds {
		verdict = "Best " + clock(best)
	} else {
		saveBestTime(l.Host, all[l.index], l.seconds)
	}
	heading, choices := "Home at last!", []choice{{"Title", l.goTo("title")}, {"Run again", l.goTo(l.Scene())}}
	if next := l.index + 1; next < len(all) {
		heading, choices = "Well run!", []choice{{"On to " + all[next].name, l.goTo(all[next].scene)}, choices[1], choices[0]}
	}
	l.After(1, func() {
		l.menu(heading, []string{fmt.Sprintf("%s · %d of %d coins", clock(l.seconds), l.coins, l.total), verdict}, choices)
	})
}

func (l *level) lose() {
	l.running = false
	ecs.Get[physics.Area](l.World(), l.hero).Ignore = []string{physics.TileLayer, ""} // it tumbles off the screen
	l.After(1.2, func() {
		l.menu("Out of hearts", nil, []choice{{"Try again", l.goTo(l.Scene())}, {"Title", l.goTo("title")}})
	})
}
