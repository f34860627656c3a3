package main

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func (l *level) spawnCoin(at pack.Vec) ecs.Entity {
	l.total++
	return l.Spawn(figure(at.Add(pack.V(0, 5)), zProps, "coin", "spin"), physics.Area{}, physics.OnEnter("hero", func(c physics.Contact) {
		l.coins++
		l.mixer.Play("coin", audio.Pitch(1+0.06*float64(l.coins%4)))
		l.burst(at, 8, 60, gold())
		l.Destroy(c.Entity)
	}))
}

func (l *level) spawnSpikes(feet pack.Vec) ecs.Entity {
	area, sting := footed(12, 5), func(c physics.Contact) { l.sting(c.Entity) }
	area.Layer = "spikes"
	return l.Spawn(figure(feet, zProps, "spikes", "still"), area, physics.OnEnter("hero", sting), physics.OnStay("hero", sting))
}

func (l *level) spawnSpring(feet pack.Vec) ecs.Entity {
	return l.Spawn(figure(feet, zProps, "spring", "still"), footed(14, 8), physics.OnEnter("hero", func(c physics.Contact) {
		l.body(l.hero).Velocity.Y = -440
		l.mixer.Play("spring")
		l.Report(l.renderer.Play(c.Entity, "bounce", render.Once()))
	}))
}

// spawnRaft makes a platform that goes out along a path and back, slowing at each end.
func (l *level) spawnRaft(at, path pack.Vec) ecs.Entity {
	const roundTrip = 5 // seconds
	start, clock := at.Sub(pack.V(0, 1)), 0.0
	return l.Spawn(
		pack.Tags("raft"), figure(start, zProps, "raft", "still"), physics.Body{Kind: physics.Kinematic, OneWay: true},
		pack.OnFixedUpdate(func(e ecs.Entity, dt float64) {
			clock += dt
			goal := start.Add(path.Scale((1 - math.Cos(2*math.Pi*clock/roundTrip)) / 2))
			l.body(e).Velocity = goal.Sub(l.at(e)).Scale(1 / dt)
		}),
	)
}

// spawnLantern makes a checkpoint, which gives back a heart as it is lit.
func (l *level) spawnLantern(feet pack.Vec) ecs.Entity {
	return l.Spawn(figure(feet, zProps, "lantern", "dark"), footed(12, 5*tile), physics.OnEnter("hero", func(c physics.Contact) {
		l.safe = feet
		l.mixer.Play("lantern")
		l.Report(l.rules.Heal(l.hero, 1))
		l.Report(l.renderer.Play(c.Entity, "lit"))
		ecs.Remove[physics.Area](l.World(), c.Entity)
		l.Add(c.Entity, pack.Child(transform.At(0, -19), particles.Emitter{Rate: 7, Burst: 16, Effect: particles.Effect{
			Life: 1.1, Speed: 18, Gravity: pack.V(0, -22), Variance: 0.5, Size: 2, Color: gold(), Additive: true,
		}}))
	}))
}

func (l *level) spawnFlag(feet pack.Vec) ecs.Entity {
	return l.Spawn(figure(feet, zProps, "flag", "wave"), footed(tile, 20*tile), physics.OnEnter("hero", func(physics.Contact) {
		if l.running {
			for _, hex := range []uint32{0xe8434f, 0xffd23f, 0x2fc4b2, 0xfff3dc} {
				l.burst(feet.Sub(pack.V(0, 36)), 20, 150, pack.RGB(hex))
			}
			l.win()
		}
	}))
}
