package main

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// spawnCoin makes a coin that the hero collects by touching it.
func (l *level) spawnCoin(center pack.Vec) ecs.Entity {
	l.totalCoins++
	collect := func(c physics.Contact) {
		l.coins++
		l.mixer.Play("coin", audio.Pitch(1+0.06*float64(l.coins%4))) // a row of coins plays four rising notes
		l.burst(center, 8, 60, gold())
		l.Destroy(c.Entity)
	}
	return l.Spawn(
		animatedSprite(center.Add(pack.V(0, 5)), zProps, "coin", "spin"),
		physics.Area{}, // with no size, it takes the sprite's
		physics.OnEnter("hero", collect),
	)
}

// spawnSpikes makes spikes that hurt the hero. They have a layer of their own, so that a slime can look out for them.
func (l *level) spawnSpikes(feet pack.Vec) ecs.Entity {
	area := standingBox(12, 5)
	area.Layer = "spikes"
	hurt := func(c physics.Contact) { l.hurtHero(c.Entity) }
	return l.Spawn(animatedSprite(feet, zProps, "spikes", "still"), area, physics.OnEnter("hero", hurt), physics.OnStay("hero", hurt))
}

// spawnSpring makes a spring that throws the hero higher than it can jump.
func (l *level) spawnSpring(feet pack.Vec) ecs.Entity {
	const launchSpeed = 440 // pixels a second
	launch := func(c physics.Contact) {
		l.body(l.hero).Velocity.Y = -launchSpeed
		l.mixer.Play("spring")
		l.Report(l.renderer.Play(c.Entity, "bounce", render.Once()))
	}
	return l.Spawn(animatedSprite(feet, zProps, "spring", "still"), standingBox(14, 8), physics.OnEnter("hero", launch))
}

// spawnRaft makes a platform that goes out by travel and comes back, slowing at each end.
func (l *level) spawnRaft(center, travel pack.Vec) ecs.Entity {
	const roundTrip = 5 // seconds
	start := center.Sub(pack.V(0, 1))
	elapsed := 0.0
	move := func(e ecs.Entity, dt float64) {
		elapsed += dt
		progress := (1 - portable.Cos(2*math.Pi*elapsed/roundTrip)) / 2
		target := start.Add(travel.Scale(progress))
		// Setting the velocity, and not the position, lets physics carry the hero along.
		l.body(e).Velocity = target.Sub(l.position(e)).Scale(1 / dt)
	}
	return l.Spawn(
		pack.Tags("raft"),
		animatedSprite(start, zProps, "raft", "still"),
		physics.Body{Kind: physics.Kinematic, OneWay: true},
		keep("elapsed", &elapsed),
		pack.OnFixedUpdate(move),
	)
}

// spawnLantern makes a checkpoint, which gives back a heart as it is lit. Its box is tall, so a jump lights it too.
func (l *level) spawnLantern(feet pack.Vec) ecs.Entity {
	light := func(c physics.Contact) {
		l.checkpoint = feet
		l.mixer.Play("lantern")
		l.Report(l.gameplay.Heal(l.hero, 1))
		l.Report(l.renderer.Play(c.Entity, "lit"))
		ecs.Remove[physics.Area](l.World(), c.Entity) // so that it is lit only once
		embers := particles.Effect{Life: 1.1, Speed: 18, Gravity: pack.V(0, -22), Variance: 0.5, Size: 2, Color: gold(), Additive: true}
		l.Add(c.Entity, pack.Child(transform.At(0, -19), particles.Emitter{Rate: 7, Burst: 16, Effect: embers}))
	}
	return l.Spawn(animatedSprite(feet, zProps, "lantern", "dark"), standingBox(12, 5*tileSize), physics.OnEnter("hero", light))
}

// spawnFlag makes the goal. Its box is too tall to jump over.
func (l *level) spawnFlag(feet pack.Vec) ecs.Entity {
	finish := func(physics.Contact) {
		if !l.playing {
			return
		}
		for _, confetti := range []uint32{0xe8434f, 0xffd23f, 0x2fc4b2, 0xfff3dc} {
			l.burst(feet.Sub(pack.V(0, 36)), 20, 150, pack.RGB(confetti))
		}
		l.win()
	}
	return l.Spawn(animatedSprite(feet, zProps, "flag", "wave"), standingBox(tileSize, 20*tileSize), physics.OnEnter("hero", finish))
}
