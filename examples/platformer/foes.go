package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/physics"
)

// foe is a creature that stings the hero, unless the hero lands on it.
func (l *level) foe() pack.Part {
	meet := func(c physics.Contact) {
		if l.rules.State(c.Entity) == "flat" {
			return
		}
		hero := l.body(l.hero)
		if hero.Velocity.Y <= 0 || l.at(l.hero).Y > l.at(c.Entity).Y-2 {
			l.sting(c.Entity)
			return
		}
		if hero.Velocity.Y = -200; l.input.Down("jump") {
			hero.Velocity.Y = -320
		}
		l.Report(l.rules.SetState(c.Entity, "flat"))
	}
	return parts{
		pack.Tags("foe"), physics.OnEnter("hero", meet), physics.OnStay("hero", meet),
		gameplay.OnState{Name: "flat", Enter: func(e ecs.Entity) {
			l.mixer.Play("stomp")
			l.burst(l.at(e), 12, 80, cream())
			l.Report(l.renderer.Play(e, "flat"))
			l.RemoveTag(e, "foe")
			l.Add(e, physics.Body{Passable: true}, gameplay.Lifespan{Seconds: 0.7, Fade: 0.3})
		}},
	}
}

// spawnSlime makes a foe that walks to and fro, and rests before it turns at a wall, a ledge or spikes.
func (l *level) spawnSlime(feet pack.Vec) ecs.Entity {
	way := -1.0
	look := func(e ecs.Entity, from, to pack.Vec) (physics.Hit, bool) {
		at := l.at(e)
		return physics.From(l.Host).Raycast(physics.Ray{
			From: at.Add(from), To: at.Add(to), Areas: true, Layers: []string{physics.TileLayer, "spikes"},
		})
	}
	return l.Spawn(
		figure(feet, zFoes, "slime", "walk"), footed(12, 9), physics.Body{Passable: true}, l.foe(),
		gameplay.Machine{State: "walk", Transitions: map[string][]string{"walk": {"rest", "flat"}, "rest": {"walk", "flat"}}},
		gameplay.OnState{Name: "walk", Update: func(e ecs.Entity, _ float64) {
			_, blocked := look(e, pack.V(0, -2), pack.V(9*way, -2))
			_, floored := look(e, pack.V(8*way, -2), pack.V(8*way, 4))
			if l.body(e).Velocity.X, l.sprite(e).FlipX = 24*way, way < 0; blocked || !floored {
				l.Report(l.rules.SetState(e, "rest"))
			}
		}},
		gameplay.OnState{Name: "rest", Update: func(e ecs.Entity, _ float64) {
			if l.body(e).Velocity.X = 0; l.rules.TimeInState(e) > 0.6 {
				way = -way
				l.Report(l.rules.SetState(e, "walk"))
			}
		}},
	)
}

// spawnBee makes a foe that bobs up and down.
func (l *level) spawnBee(at pack.Vec) ecs.Entity {
	var flight *pack.Listener
	return l.Spawn(
		figure(at, zFoes, "bee", "fly"), physics.Area{Radius: 5, Offset: pack.V(0, -7)}, l.foe(), gameplay.Machine{State: "fly"},
		gameplay.OnState{
			Name: "fly",
			Enter: func(e ecs.Entity) {
				flight = l.rules.MoveTo(e, at.Add(pack.V(0, 3*tile)), gameplay.Tween{
					Seconds: 1.4, Ease: gameplay.InOutSine, PingPong: true, Repeats: gameplay.Forever,
				})
			},
			Update: func(e ecs.Entity, _ float64) { l.sprite(e).FlipX = l.at(l.hero).X < at.X },
			Leave:  func(ecs.Entity) { flight.Cancel() },
		},
	)
}
