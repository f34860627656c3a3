package main

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/physics"
)

const maxHearts = 3

// Speeds are in pixels a second.
const (
	hardLandingSpeed = 200 // a landing faster than this makes a sound and raises dust
	minRunSpeed      = 10  // any slower, and the hero is shown standing
	knockbackX       = 130 // away from what hurt the hero
	knockbackY       = 190 // upward
)

// After a hit the hero blinks: it is hidden for the first part of each period. Both are in seconds.
const (
	blinkPeriod = 0.14
	blinkHidden = 0.05
)

// spawnHero makes the fox that the player controls, with the sounds and effects of what happens to it.
func (l *level) spawnHero(feet pack.Vec) ecs.Entity {
	l.checkpoint = feet
	l.hero = l.Spawn(
		pack.Name("hero"),
		pack.Tags("hero"),
		animatedSprite(feet, zHero, "hero", "idle"),
		standingBox(10, 14),
		physics.Character{Speed: 125, Acceleration: 1100, AirControl: 0.8, JumpHeight: 54, MaxFall: 380},
		gameplay.Health{Max: maxHearts, Grace: 1.2},
		pack.OnFixedUpdate(l.steerHero),
		pack.OnUpdate(l.animateHero),
	)
	physics.Jumped.OnEntity(l.Host, l.hero, func(e ecs.Entity) {
		l.mixer.Play("jump")
		l.burst(l.position(e), 4, 30, cream())
	})
	physics.Landed.OnEntity(l.Host, l.hero, func(landing physics.Landing) {
		if landing.Speed > hardLandingSpeed {
			l.mixer.Play("land")
			l.burst(l.position(landing.Entity), 8, 45, cream())
		}
	})
	gameplay.Hurt.OnEntity(l.Host, l.hero, func(gameplay.HealthChange) {
		l.mixer.Play("hurt")
		camera.From(l.Host).Shake(4, 0.3)
	})
	gameplay.Died.OnEntity(l.Host, l.hero, func(ecs.Entity) { l.lose() })
	return l.hero
}

// steerHero passes the player's input to the hero's character controller, and checks for a fall out of the level.
func (l *level) steerHero(e ecs.Entity, _ float64) {
	character := ecs.Get[physics.Character](l.World(), e)
	if !l.playing {
		character.Steer.X = 0
		return
	}
	character.Steer.X = l.input.Axis("left", "right")
	if l.input.Pressed("jump") {
		character.Jump()
	}
	if l.input.Released("jump") {
		character.ReleaseJump() // letting go early makes a lower jump
	}
	l.body(e).Drop = l.input.Pressed("down") // through a plank
	if l.position(e).Y > l.bounds.H {
		l.fallInWater(e)
	}
}

// fallInWater takes a heart from the hero, and puts it back at the checkpoint if it has any left.
func (l *level) fallInWater(e ecs.Entity) {
	l.mixer.Play("splash")
	surface := l.position(e).Sub(pack.V(0, tileSize))
	l.burst(surface, 24, 130, lighten(l.course().water, 0.6))
	l.Report(l.gameplay.Hurt(e, 1))
	if !l.playing { // that was the last heart
		return
	}
	l.body(e).Velocity = pack.Vec{}
	l.transforms.Of(e).Position = l.checkpoint
	l.transforms.Snap(e) // or it would be drawn sliding there
}

// animateHero picks the hero's clip, turns it to face the way that it steers, and makes it blink after a hit.
func (l *level) animateHero(e ecs.Entity, _ float64) {
	body := l.body(e)
	justHurt := l.gameplay.Invulnerable(e)
	clip := "idle"
	switch {
	case !body.OnFloor && justHurt:
		clip = "hurt"
	case !body.OnFloor && body.Velocity.Y < 0:
		clip = "jump"
	case !body.OnFloor:
		clip = "fall"
	case math.Abs(body.Velocity.X) > minRunSpeed:
		clip = "run"
	}
	if direction := ecs.Get[physics.Character](l.World(), e).Steer.X; direction != 0 {
		l.sprite(e).FlipX = direction < 0
	}
	l.Report(l.renderer.Play(e, clip))
	l.renderer.SetHidden(e, justHurt && math.Mod(l.Time(), blinkPeriod) < blinkHidden)
}

// hurtHero takes a heart from the hero and knocks it away from the cause, unless it has only just been hurt.
func (l *level) hurtHero(cause ecs.Entity) {
	if !l.playing || l.gameplay.Invulnerable(l.hero) {
		return
	}
	away := l.position(l.hero).X - l.position(cause).X
	l.body(l.hero).Velocity = pack.V(math.Copysign(knockbackX, away), -knockbackY)
	l.Report(l.gameplay.Hurt(l.hero, 1))
}
