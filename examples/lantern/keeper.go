package main

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	maxHearts    = 3
	graceSeconds = 1.5 // after a hit, in which a keeper takes no other
	reviveReach  = 14  // pixels

	beamRange = 96  // pixels within which the beam burns; its light reaches farther
	beamWidth = 56  // degrees
	turnSpeed = 540 // degrees a second

	flareRange      = 72 // pixels
	flareSeconds    = 0.5
	rechargeSeconds = 6
)

// keeper is a player's character.
type keeper struct {
	seat   int // 0 on the left, and 1 on the right
	entity ecs.Entity
	beam   ecs.Entity // a child, which turns while the sprite stays upright
	view   ecs.Entity // its half of the screen

	hearts     int
	sinceHit   float64 // seconds
	sinceFlare float64
	flaredAt   pack.Vec
}

func spawnKeeper(h *pack.Host, seat int, at pack.Vec) keeper {
	k := keeper{seat: seat, hearts: maxHearts, sinceHit: graceSeconds, sinceFlare: rechargeSeconds}
	sprite := standing("keeper", "idle")
	sprite.FlipX = seat == 0
	k.entity = h.Spawn(transform.At(at.X, at.Y).WithZ(zStanding), render.Style{YSort: true},
		sprite, render.Animation{Clip: "idle"}, cloakPalette(seat),
		physics.Area{Radius: 4, Offset: pack.V(0, -2), Layer: "keepers", Ignore: []string{"keepers"}},
		physics.Body{}, physics.Character{TopDown: true, Speed: 72, Acceleration: 700},
		light.Light{Radius: 52, Color: pack.RGB(0xe8a860), Flicker: 0.08, Shadows: true, Offset: pack.V(0, -4)})
	k.beam = h.Spawn(pack.Under(k.entity), transform.At(0, -4),
		light.Light{Radius: 150, Color: pack.RGB(0xffd070), Cone: beamWidth, Intensity: 1.1, Falloff: 1.5, Shadows: true})
	if sprite.FlipX {
		transform.From(h).Of(k.beam).Rotation = 180
	}
	return k
}

func (k *keeper) isDown() bool { return k.hearts == 0 }

// charge is how ready the next flare is, from 0 to 1.
func (k *keeper) charge() float64 { return min(k.sinceFlare/rechargeSeconds, 1) }

// sting is 1 at a hit, and falls to 0 as the grace after it runs out.
func (k *keeper) sting() float64 { return max(1-k.sinceHit/graceSeconds, 0) }

// facing is the way that a keeper's beam points.
func (g *game) facing(k *keeper) pack.Vec {
	return pack.V(1, 0).Rotate(transform.From(g.Host).Of(k.beam).Rotation)
}

// moveKeeper does what a keeper means to, if it is on its feet.
func (g *game) moveKeeper(k *keeper, want intent, dt float64) {
	k.sinceHit += dt
	k.sinceFlare += dt
	if k.isDown() && g.keepersWithin(g.position(k.entity), reviveReach) > 0 {
		k.hearts, k.sinceHit = 1, 0
		g.sparks(g.position(k.entity), 20, mint)
		audio.From(g.Host).Play("ignite")
	}
	if k.isDown() {
		want = intent{}
	}
	ecs.Get[physics.Character](g.World(), k.entity).Steer = want.walk
	if want.aim.Len() == 0 {
		want.aim = want.walk
	}
	if want.aim.Len() > 0 {
		g.turnBeam(k, want.aim, turnSpeed*dt)
	}
	if want.flare && k.charge() == 1 {
		g.flare(k)
	}
	g.showKeeper(k, want.walk.Len() > 0)
}

// turnBeam swings the beam toward a direction the short way round, by at most some degrees.
func (g *game) turnBeam(k *keeper, toward pack.Vec, most float64) {
	beam := transform.From(g.Host).Of(k.beam)
	angle := portable.Atan2(toward.Y, toward.X) * 180 / math.Pi
	turn := math.Remainder(angle-beam.Rotation, 360)
	beam.Rotation += min(max(turn, -most), most)
}

// flare banishes every shade nearby, even through a wall.
func (g *game) flare(k *keeper) {
	k.sinceFlare, k.flaredAt = 0, g.position(k.entity)
	for i, s := range g.shades {
		if g.position(s.entity).Sub(k.flaredAt).Len() < flareRange {
			g.shades[i].life = 0
		}
	}
	g.sparks(k.flaredAt, 30, gold)
	g.Report(camera.From(g.Host).ShakeViewport(k.view, 2, 0.2))
	audio.From(g.Host).Play("flare")
}

// hurt takes a heart, unless the keeper has only just lost one.
func (g *game) hurt(k *keeper) {
	if k.sting() > 0 {
		return
	}
	k.hearts--
	k.sinceHit = 0
	g.splat(g.position(k.entity), pack.RGB(cloaks()[k.seat][2]))
	g.Report(camera.From(g.Host).ShakeViewport(k.view, 6, 0.4))
	audio.From(g.Host).Play("hurt")
}

// showKeeper sets a keeper's clip, flash and lights from its state.
func (g *game) showKeeper(k *keeper, walking bool) {
	clip := "idle"
	if k.isDown() {
		clip = "down"
	} else if walking {
		clip = "walk"
	}
	renderer := render.From(g.Host)
	g.Report(renderer.Play(k.entity, clip))
	renderer.SetFlash(k.entity, pack.RGB(cream).Fade(k.sting()*k.sting()))
	renderer.SetHidden(k.beam, k.isDown()) // hiding a light turns it off
	ecs.Get[render.Sprite](g.World(), k.entity).FlipX = g.facing(k).X < 0
	blaze := max(1-k.sinceFlare/flareSeconds, 0)
	ecs.Get[light.Light](g.World(), k.entity).Radius = 52 + float64(110*blaze)
}
