package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/physics"
)

// Speeds are in pixels a second.
const (
	stompBounce     = 200 // upward, off an enemy
	highStompBounce = 320 // the same, with the jump button held
	slimeSpeed      = 24
	slimeRestTime   = 0.6 // seconds
)

// enemy returns the parts that slimes and bees share. An enemy hurts the hero on contact, unless the hero lands on
// it: then it enters the state "flat", and fades away.
func (l *level) enemy() pack.Part {
	return parts{
		pack.Tags("foe"),
		physics.OnEnter("hero", l.touchEnemy),
		physics.OnStay("hero", l.touchEnemy),
		gameplay.OnState{Name: "flat", Enter: l.flattenEnemy},
	}
}

// touchEnemy decides who wins when the hero touches the enemy c.Entity.
func (l *level) touchEnemy(c physics.Contact) {
	enemy := c.Entity
	if l.gameplay.State(enemy) == "flat" {
		return
	}
	hero := l.body(l.hero)
	falling := hero.Velocity.Y > 0
	above := l.position(l.hero).Y <= l.position(enemy).Y-2
	if !falling || !above {
		l.hurtHero(enemy)
		return
	}
	hero.Velocity.Y = -stompBounce
	if l.input.Down("jump") {
		hero.Velocity.Y = -highStompBounce
	}
	l.Report(l.gameplay.SetState(enemy, "flat"))
}

// flattenEnemy shows a beaten enemy, which drops to the ground and fades away.
func (l *level) flattenEnemy(e ecs.Entity) {
	l.mixer.Play("stomp")
	l.burst(l.position(e), 12, 80, cream())
	l.Report(l.renderer.Play(e, "flat"))
	l.RemoveTag(e, "foe")
	l.Add(e, physics.Body{Passable: true}, gameplay.Lifespan{Seconds: 0.7, Fade: 0.3})
}

// spawnSlime makes an enemy that walks to and fro, and rests before it turns at a wall, a ledge or spikes.
func (l *level) spawnSlime(feet pack.Vec) ecs.Entity {
	direction := -1.0 // -1 is left, and 1 is right
	walk := func(e ecs.Entity, _ float64) {
		obstacleAhead := l.rayHits(e, pack.V(0, -2), pack.V(9*direction, -2))
		floorAhead := l.rayHits(e, pack.V(8*direction, -2), pack.V(8*direction, 4))
		l.body(e).Velocity.X = slimeSpeed * direction
		l.sprite(e).FlipX = direction < 0
		if obstacleAhead || !floorAhead {
			l.Report(l.gameplay.SetState(e, "rest"))
		}
	}
	rest := func(e ecs.Entity, _ float64) {
		l.body(e).Velocity.X = 0
		if l.gameplay.TimeInState(e) > slimeRestTime {
			direction = -direction
			l.Report(l.gameplay.SetState(e, "walk"))
		}
	}
	return l.Spawn(
		animatedSprite(feet, zEnemies, "slime", "walk"),
		standingBox(12, 9),
		physics.Body{Passable: true},
		l.enemy(),
		gameplay.Machine{State: "walk", Transitions: map[string][]string{"walk": {"rest", "flat"}, "rest": {"walk", "flat"}}},
		keep("direction", &direction),
		gameplay.OnState{Name: "walk", Update: walk},
		gameplay.OnState{Name: "rest", Update: rest},
	)
}

// rayHits reports whether there are tiles or spikes between two points, which are given relative to an entity.
func (l *level) rayHits(e ecs.Entity, from, to pack.Vec) bool {
	origin := l.position(e)
	_, hit := physics.From(l.Host).Raycast(physics.Ray{
		From: origin.Add(from), To: origin.Add(to), Areas: true, Layers: []string{physics.TileLayer, "spikes"},
	})
	return hit
}

// spawnBee makes an enemy that flies three tiles down and back, over and over, and always faces the hero.
func (l *level) spawnBee(top pack.Vec) ecs.Entity {
	bottom := top.Add(pack.V(0, 3*tileSize))
	var flight *pack.Listener
	return l.Spawn(
		animatedSprite(top, zEnemies, "bee", "fly"),
		physics.Area{Radius: 5, Offset: pack.V(0, -7)},
		l.enemy(),
		gameplay.Machine{State: "fly"},
		keep("flight", &flight),
		gameplay.OnState{
			Name: "fly",
			Enter: func(e ecs.Entity) {
				flight = l.gameplay.MoveTo(e, bottom, gameplay.Tween{
					Seconds: 1.4, Ease: gameplay.InOutSine, PingPong: true, Repeats: gameplay.Forever,
				})
			},
			Update: func(e ecs.Entity, _ float64) { l.sprite(e).FlipX = l.position(l.hero).X < top.X },
			Leave:  func(ecs.Entity) { flight.Cancel() },
		},
	)
}
