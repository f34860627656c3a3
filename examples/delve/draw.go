package main

import (
	"math"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// drawWorld draws all that is too numerous or too brief to have a sprite component.
func (g *game) drawWorld() {
	g.drawFoes()
	plain, glow := render.From(g.Host).World(zShots), render.From(g.Host).World(zGlowing)
	glow.Additive = true
	gems, heart := g.frames("things", "gem"), g.frame("things", "heart")
	for i, l := range g.loot {
		if l.heart {
			stamp(&plain, heart, l.at.Add(pack.V(0, 2*math.Sin(5*g.now))), 0)
			continue
		}
		stamp(&plain, gems[(i+int(6*g.now))%len(gems)], l.at, 0)
	}
	heroAt := transform.From(g.Host).Of(g.hero.entity).Drawn()
	for _, at := range g.sawPositions(heroAt) {
		glow.Arc(heroAt, render.Arc{
			Radius: at.Distance(heroAt) + 3, Width: 6, Start: at.Sub(heroAt).Angle() - 32, Sweep: 32, Color: pack.RGB(ice).Fade(0.25),
		})
		stamp(&plain, g.frame("icons", "saws"), at, 900*g.now)
	}
	for _, s := range g.shots {
		g.drawShot(&plain, &glow, s)
	}
	for _, m := range g.marks {
		g.drawMark(&glow, m)
	}
}

// drawFoes draws each foe twice: its body, which is lit, and its eyes, which shine in the dark.
func (g *game) drawFoes() {
	var bodies, eyes [len(breeds)][]*assets.Image
	for k, b := range breeds {
		bodies[k], eyes[k] = g.frames(b.art, "walk"), g.frames(b.art, "glow")
	}
	lit, unlit := render.From(g.Host).World(zStanding), render.From(g.Host).World(zGlowing)
	view := pack.RectAround(lit.Visible().Center(), lit.Visible().Size().Add(pack.V(64, 64)))
	for e, row := range g.foes.All() {
		f, at := row.A, row.B.Drawn()
		if !view.Contains(at) {
			continue
		}
		radius := breeds[f.kind].body.Radius
		pose := (int(e%64) + int(g.now*40/min(radius, 12))) % len(bodies[f.kind])
		size := bodies[f.kind][pose].Size.Mul(row.B.Scale)
		quad := render.Quad{Image: bodies[f.kind][pose], Area: pack.RectAround(at, size)}
		if f.kind == mite {
			quad.Color = pack.RGB(g.floor.brood).Lerp(pack.RGB(ink), float64(e%4)/10)
		}
		body := lit
		body.SortAt(at)
		if f.kind >= beetle { // the large ones are never lost in the crowd, nor in the dark
			body.Z = zShots
			g.drawWarnings(&unlit, e, f, at)
		}
		if g.now < f.flashUntil {
			body.SetFlash(pack.RGB(cream).Fade(3 / radius))
		}
		body.Quad(quad)
		unlit.Quad(render.Quad{Image: eyes[f.kind][pose], Area: quad.Area})
	}
}

// drawWarnings shows a large foe's health, and the lane that it is about to charge down.
func (g *game) drawWarnings(c *render.Canvas, e ecs.Entity, f *foe, at pack.Vec) {
	radius := breeds[f.kind].body.Radius
	if share := f.health / g.fullHealth(f.kind); share < 1 && f.kind != queen {
		drawBar(c, pack.RectAround(at.Add(pack.V(0, -1.5*radius-2)), pack.V(2*radius, 2)), share, blood)
	}
	if way := ecs.Get[brain](g.World(), e).charge; way != (pack.Vec{}) {
		c.Line(at, at.Add(way.Scale(chargeLength)), 2*radius, pack.RGB(blood).Fade(0.25+0.1*math.Sin(30*g.now)))
	}
}

func (g *game) drawShot(plain, glow *render.Canvas, s shot) {
	switch s.kind {
	case spark:
		stamp(plain, g.frame("things", "spark"), s.at, s.velocity.Angle())
		drawHalo(glow, s.at, 12, pack.RGB(ember).Fade(0.6))
	case lobbed:
		height := 300 * s.life * (0.7 - s.life)
		stamp(plain, g.frame("things", "keg"), s.at.Add(pack.V(0, -height)), 500*s.life)
	case flame:
		stamp(plain, g.frame("things", "flame"), s.at.Add(pack.V(0, 4*math.Sin(s.at.X))), 0)
		drawHalo(glow, s.at, 1.5*s.radius, pack.RGB(ember).Fade(0.4*min(s.life, 1)))
	case glob:
		stamp(plain, g.frame("things", "glob"), s.at, 0)
		drawHalo(glow, s.at, 13, pack.RGB(0x40ff40).Fade(0.8))
	}
}

func (g *game) drawMark(glow *render.Canvas, m mark) {
	age := (g.now - m.born) / m.life // from 0 to 1
	grown, color := gameplay.OutCubic.At(age), pack.RGB(m.color).Fade(1-age*age)
	switch m.kind {
	case number:
		c, digits, shown := render.From(g.Host).World(zNumbers), g.frames("things", "digits"), strconv.Itoa(int(m.size))
		c.Opacity = min(4*(1-age), 1)
		for i, digit := range shown {
			at := m.at.Add(pack.V(float64(6*i-3*len(shown))+m.to.X*grown, -6-16*grown))
			c.Quad(render.Quad{Image: digits[digit-'0'], Area: pack.RectAround(at, digits[0].Size), Color: pack.RGB(m.color)})
		}
	case blast:
		drawHalo(glow, m.at, 1.2*m.size, color.Fade(0.6))
		drawHalo(glow, m.at, min(m.size, 50)*(1-age), pack.RGB(gold).Fade(0.8*(1-age)))
		fallthrough
	case ring:
		glow.Arc(m.at, render.Arc{Radius: m.size * grown, Width: 1 + m.size/5*(1-age), Sweep: 360, Color: color.Fade(0.3)})
		glow.Arc(m.at, render.Arc{Radius: m.size * grown, Width: 2, Sweep: 360, Color: color})
	case bolt:
		const kinks = 5
		from := m.at
		for i := 1; i <= kinks; i++ {
			to := m.at.Lerp(m.to, float64(i)/kinks).Add(heading(360 * noise(i+int(m.to.X), int(20*g.now))).Scale(5))
			glow.Line(from, to, 4, pack.RGB(sky).Fade(0.6*(1-age)))
			glow.Line(from, to, 1.5, color)
			from = to
		}
		drawHalo(glow, m.to, 20, color.Fade(0.7))
	case afterimage:
		pose := g.frame("hero", "run")
		glow.Quad(render.Quad{Image: pose, Area: pack.RectAround(m.at, pose.Size.Mul(pack.V(math.Copysign(1, m.to.X), 1))), Color: color})
	}
}

// shine has blasts and lightning light up the room.
func (g *game) shine() {
	for _, m := range g.marks {
		if m.kind == blast || m.kind == bolt {
			left := 1 - (g.now-m.born)/m.life
			g.Report(light.From(g.Host).Shine(m.at, light.Light{Radius: 70 + m.size, Color: pack.RGB(m.color), Intensity: 0.01 + left}))
		}
	}
}

func drawHalo(c *render.Canvas, at pack.Vec, radius float64, color pack.Color) {
	area := pack.RectAround(at, pack.V(2*radius, 2*radius))
	halo := *c
	halo.SetGradient(render.Gradient{Radial: true, Colors: haloColors}, area)
	halo.Circle(at, radius, color)
}

var haloColors = []pack.Color{pack.RGB(0xffffff), pack.RGB(0xffffff).Fade(0.3), pack.RGB(0xffffff).Fade(0)}

// stamp draws an image at its own size, around a point.
func stamp(c *render.Canvas, img *assets.Image, at pack.Vec, degrees float64) {
	c.Quad(render.Quad{Image: img, Area: pack.RectAround(at, img.Size), Rotation: degrees})
}
