package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

// banner is large words that show for a moment.
type banner struct {
	key   string
	until float64
}

func (g *game) announce(key string) { g.banner = banner{key, g.now + 3} }

// addHUD draws the state of the run in every frame, from the edges of whatever screen there is.
func (g *game) addHUD() {
	chart := g.plan.chart()
	pack.Render.On(g.Host, func(float64) {
		c, screen := render.From(g.Host).Screen(0), render.From(g.Host).ScreenArea()
		c.Rect(screen, pack.RGB(blood).Fade(max(g.hero.hurtUntil-g.now-0.3, 0)/2))
		drawBar(&c, pack.Rect{X: screen.X, Y: screen.Y, W: screen.W, H: 3}, float64(g.run.Gems)/float64(g.run.gemsNeeded()), sky)
		g.drawHero(&c, screen.Min().Add(pack.V(10, 12)))
		g.drawMinimap(&c, chart, pack.V(screen.Max().X-10, screen.Y+12))
		g.drawTask(&c, pack.V(screen.Center().X, screen.Y+18))
		g.drawSkill(&c, pack.V(screen.Center().X-18, screen.Max().Y-30), "dash", 1-(g.due["dash"]-g.now)/g.dashWait(), ice)
		g.drawSkill(&c, pack.V(screen.Center().X+18, screen.Max().Y-30), "flare", g.run.Charge, gold)
		g.drawCompass()
		if left := g.banner.until - g.now; left > 0 && !g.Paused() {
			c.Opacity = min(left, 1)
			g.write(&c, pack.V(screen.Center().X, screen.Y+80), 22, gold, text.From(g.Host).Translate(g.banner.key, nil))
		}
	})
}

// drawHero shows her health and her belt, with a pip for each rank.
func (g *game) drawHero(c *render.Canvas, corner pack.Vec) {
	health := pack.Rect{X: corner.X, Y: corner.Y, W: 104, H: 10}
	drawBar(c, health, g.run.Health/g.run.MaxHealth, blood)
	g.write(c, health.Center(), 8, cream, fmt.Sprintf("%.0f / %.0f", g.run.Health, g.run.MaxHealth))
	for i, s := range g.run.Slots[:beltSize] {
		box := pack.Rect{X: corner.X - 1 + 27*float64(i), Y: corner.Y + 14, W: 25, H: 25}
		c.Rect(box, pack.RGB(ink).Fade(0.8))
		c.Outline(box, 1, pack.RGB(slate))
		if s.Relic != "" {
			stamp(c, g.frame("icons", string(s.Relic)), box.Min().Add(pack.V(12, 10)), 0)
		}
		for rank := range s.Rank {
			c.Rect(pack.Rect{X: box.X + 4 + 3*float64(rank), Y: box.Y + 20, W: 2, H: 2}, pack.RGB(gold))
		}
	}
}

// drawTask says what to do next, and how large the brood is.
func (g *game) drawTask(c *render.Canvas, at pack.Vec) {
	words, task := text.From(g.Host), "task.nests"
	switch {
	case g.HasTag(g.mole, goal):
		task = "task.talk"
	case g.stairs == 0:
		task = "task.queen"
		for _, e := range g.Tagged(goal) {
			drawBar(c, pack.RectAround(at.Add(pack.V(0, 24)), pack.V(200, 4)), ecs.Get[foe](g.World(), e).health/g.fullHealth(queen), ember)
		}
	case g.HasTag(g.stairs, goal):
		task = "task.stairs"
	}
	g.write(c, at, 11, cream, words.Translate(task, map[string]any{"count": nestsPerFloor - g.burst}))
	g.write(c, at.Add(pack.V(0, 13)), 9, cream, words.Translate("tally", map[string]any{"foes": g.foes.Len(), "kills": g.run.Kills}))
}

// drawSkill shows how ready an action is, and its button on the device that is in use.
func (g *game) drawSkill(c *render.Canvas, at pack.Vec, action input.Button, ready float64, color uint32) {
	dial := *c
	dial.Circle(at, 14, pack.RGB(ink).Fade(0.85))
	if ready < 1 {
		dial.Opacity = 0.45
	}
	dial.Arc(at, render.Arc{Radius: 14, Width: 2, Start: -90, Sweep: 360 * min(ready, 1), Color: pack.RGB(color)})
	stamp(&dial, g.frame("icons", string(action)), at, 0)

	keys := input.From(g.Host)
	buttons, onPad := keys.Bindings(action), keys.LastDevice() == input.Gamepad
	i := slices.IndexFunc(buttons, func(b input.Button) bool { return (b.Kind() == input.Gamepad) == onPad })
	if i >= 0 && keys.LastDevice() != input.TouchScreen {
		g.write(c, at.Add(pack.V(0, 21)), 8, cream, keys.DisplayName(buttons[i]))
	}
}

// drawCompass points from the hero along the way to her goal.
func (g *game) drawCompass() {
	way, found, err := g.crowd.Way(g.compass, g.heroAt())
	g.Report(err)
	if found && way.Cost > 2 && !g.over {
		c := render.From(g.Host).World(zGlowing)
		stamp(&c, g.frame("things", "arrow"), g.heroAt().Add(way.Direction.Scale(21+2*math.Sin(6*g.now))), way.Direction.Angle())
	}
}

// write draws outlined words around a point.
func (g *game) write(c *render.Canvas, at pack.Vec, size float64, color uint32, words string) {
	shaped, err := text.From(g.Host).Layout(words, &text.Style{Size: size})
	if err != nil {
		g.Report(err)
		return
	}
	text.From(g.Host).Draw(c, shaped, at.Sub(shaped.Size().Scale(0.5)), text.Paint{Color: pack.RGB(color), Outline: pack.RGB(ink)})
}

func drawBar(c *render.Canvas, area pack.Rect, share float64, color uint32) {
	c.Rect(pack.RectAround(area.Center(), area.Size().Add(pack.V(2, 2))), pack.RGB(ink))
	c.Rect(area, pack.RGB(slate))
	area.W *= min(share, 1)
	c.Rect(area, pack.RGB(color))
}

// spawnTouchControls adds a stick and buttons, which show only while a touch screen is in use.
func (g *game) spawnTouchControls() {
	button := func(action input.Button) ui.TouchButton { return ui.TouchButton{Label: string(action), Action: action} }
	stick := ui.Stick{Left: "walk_left", Right: "walk_right", Up: "walk_up", Down: "walk_down"}
	small := func(action input.Button) pack.Part { return ui.With(button(action), ui.Box{Size: pack.V(44, 44)}) }
	g.Spawn(ui.Box{Translate: true, Grow: 1, Layout: ui.LayoutStack}.Of(
		ui.TouchControls(stick, button("flare"), button("dash")),
		ui.Box{Anchor: render.TopLeft, Offset: pack.V(8, 58), Layout: ui.LayoutRow}.Of(small("pause"), small("bag")),
	))
}
