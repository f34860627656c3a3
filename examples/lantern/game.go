package main

import (
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

const sealRadius = 22 // pixels

// outcome is how a game has ended, if it has.
type outcome int

const (
	playing outcome = iota
	won
	lost
)

// game is the state of one try. All of it is kept, so it can be rewound.
type game struct {
	*pack.Host
	crypt
	keepers   [2]keeper
	shades    []shade
	nextShade float64 // the time at which one rises
	outcome   outcome
}

// title shows the middle of the crypt behind the rules.
func title(h *pack.Host) error {
	c, err := buildCrypt(h)
	if err != nil {
		return err
	}
	c.openSeal(h)
	for seat, at := range c.starts {
		spawnKeeper(h, seat, at)
	}
	camera.From(h).Position = c.plan.size().Scale(0.5).Sub(pack.V(0, 62))
	h.Spawn(render.Effect{Name: "vignette", On: render.OnCamera})
	showBanner(h, -56, "LANTERN",
		"Light four braziers, then meet at the seal.\nYour beam burns shades, as does a flare.\n\nWalk: WASD, arrows  ·  Flare: Space, Enter")
	return nil
}

// play is the scene of the game itself. control says what each keeper does.
func play(h *pack.Host, control controller) error {
	c, err := buildCrypt(h)
	if err != nil {
		return err
	}
	g := &game{Host: h, crypt: c, nextShade: h.Time() + 1}
	pack.Keep(h, "game", g)
	for seat, at := range c.starts {
		g.keepers[seat] = spawnKeeper(h, seat, at)
	}
	if err := g.addStains(); err != nil {
		return err
	}
	if err := g.addMinimap(); err != nil {
		return err
	}
	g.splitScreen()
	g.addHUD()
	pack.FixedUpdate.On(h, func(dt float64) { g.step(control, dt) })
	return nil
}

// step runs the rules for one fixed step.
func (g *game) step(control controller, dt float64) {
	for seat := range g.keepers {
		var want intent
		if g.outcome == playing {
			want = control(g, &g.keepers[seat])
		}
		g.moveKeeper(&g.keepers[seat], want, dt)
	}
	if g.outcome != playing {
		return
	}
	g.raiseShade()
	g.moveShades(dt)
	g.kindleBraziers(dt)
	switch {
	case g.keepers[0].isDown() && g.keepers[1].isDown():
		g.end(lost, "LOST", "Both lanterns have gone out.")
	case g.litBraziers() == len(g.braziers) && g.keepersWithin(g.position(g.seal), sealRadius) == len(g.keepers):
		g.end(won, "DAWN", "The crypt is lit, and the dead can sleep.")
		light.From(g.Host).Ambient = pack.RGB(0xb8a8a0)
	}
}

// end stops the rules, and offers another try.
func (g *game) end(result outcome, heading, words string) {
	g.outcome = result
	for _, s := range g.shades {
		g.banish(s)
	}
	g.shades = nil
	audio.From(g.Host).Play(strings.ToLower(heading))
	// The wait is for a player who is still pressing Enter to flare.
	g.After(1, func() { showBanner(g.Host, -48, heading, words) })
}

// keepersWithin counts the keepers who are on their feet near a point.
func (g *game) keepersWithin(at pack.Vec, reach float64) (count int) {
	for _, k := range g.keepers {
		if !k.isDown() && g.position(k.entity).Sub(at).Len() < reach {
			count++
		}
	}
	return count
}

func (g *game) position(e ecs.Entity) pack.Vec { return transform.From(g.Host).Of(e).Position }

// inSight reports whether no wall is between two points.
func (g *game) inSight(from, to pack.Vec) bool {
	_, blocked := physics.From(g.Host).Raycast(physics.Ray{From: from, To: to, Layers: []string{physics.TileLayer}})
	return !blocked
}

// sparks throws specks that glow in the dark.
func (g *game) sparks(at pack.Vec, count int, hex uint32) {
	g.Report(particles.From(g.Host).Burst(at.Sub(pack.V(0, 8)), count, particles.Effect{
		Life: 0.7, Speed: 120, Variance: 0.5, Drag: 3, Size: 3, Grow: -0.8, Color: pack.RGB(cream), EndColor: pack.RGB(hex), Z: zUnlit,
	}))
}
