package main

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/physics"
)

const hearts = 3

func (l *level) spawnHero(feet pack.Vec) ecs.Entity {
	l.safe = feet
	l.hero = l.Spawn(
		pack.Name("hero"), pack.Tags("hero"), figure(feet, zHero, "hero", "idle"), footed(10, 14),
		physics.Character{Speed: 125, Acceleration: 1100, AirControl: 0.8, JumpHeight: 54, MaxFall: 380},
		gameplay.Health{Max: hearts, Grace: 1.2},
		pack.OnFixedUpdate(l.steerHero), pack.OnUpdate(l.animateHero),
	)
	physics.Jumped.OnEntity(l.Host, l.hero, func(e ecs.Entity) {
		l.mixer.Play("jump")
		l.burst(l.at(e), 4, 30, cream())
	})
	physics.Landed.OnEntity(l.Host, l.hero, func(landing physics.Landing) {
		if landing.Speed > 200 {
			l.mixer.Play("land")
			l.burst(l.at(landing.Entity), 8, 45, cream())
		}
	})
	gameplay.Hurt.OnEntity(l.Host, l.hero, func(gameplay.HealthChange) {
		l.mixer.Play("hurt")
		camera.From(l.Host).Shake(4, 0.3)
	})
	gameplay.Died.OnEntity(l.Host, l.hero, func(ecs.Entity) { l.lose() })
	return l.hero
}

func (l *level) steerHero(e ecs.Entity, _ float64) {
	c := ecs.Get[physics.Character](l.World(), e)
	if c.Steer.X = 0; !l.running {
		return
	}
	c.Steer.X = l.input.Axis("left", "right")
	if l.input.Pressed("jump") {
		c.Jump()
	}
	if l.input.Released("jump") {
		c.ReleaseJump()
	}
	l.body(e).Drop = l.input.Pressed("down")
	if at := l.at(e); at.Y > l.bounds.H {
		l.mixer.Play("splash")
		l.burst(at.Sub(pack.V(0, tile)), 24, 130, shade(courses()[l.index].water, -0.6))
		if l.Report(l.rules.Hurt(e, 1)); l.running {
			l.body(e).Velocity, l.transforms.Of(e).Position = pack.Vec{}, l.safe
			l.transforms.Snap(e)
		}
	}
}

func (l *level) animateHero(e ecs.Entity, _ float64) {
	body, stung, clip := *l.body(e), l.rules.Invulnerable(e), "idle"
	switch {
	case !body.OnFloor && stung:
		clip = "hurt"
	case !body.OnFloor && body.Velocity.Y < 0:
		clip = "jump"
	case !body.OnFloor:
		clip = "fall"
	case math.Abs(body.Velocity.X) > 10:
		clip = "run"
	}
	if way := ecs.Get[physics.Character](l.World(), e).Steer.X; way != 0 {
		l.sprite(e).FlipX = way < 0
	}
	l.Report(l.renderer.Play(e, clip))
	l.renderer.SetHidden(e, stung && math.Mod(l.Time(), 0.14) < 0.05)
}

// sting hurts the hero, and throws it back from what did it.
func (l *level) sting(by ecs.Entity) {
	if l.running && !l.rules.Invulnerable(l.hero) {
		l.body(l.hero).Velocity = pack.V(math.Copysign(130, l.at(l.hero).X-l.at(by).X), -190)
		l.Report(l.rules.Hurt(l.hero, 1))
	}
}
