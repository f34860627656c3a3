package match

import (
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	roundTicks      = 60 * 60
	restTicks       = 4 * 60 // between rounds, when ships fly but nothing scores
	gemsInPlay      = 14
	gemRadius       = 5.0 // pixels
	spilledGems     = 3   // the most that one hit costs
	spillSpeed      = 260 // pixels a second
	maxCollectSpeed = 100 // pixels a second: a spilled gem must slow to this, so it gets away from its ship first
)

// Round is the component of the entity of that name.
type Round struct {
	Field     pack.Rect
	TicksLeft int // below zero in the rest after the round
}

// play is one tick of the game.
func play(h *pack.Host, dt float64) {
	inRound := advanceClock(h)
	ships := h.Tagged("ship")
	for _, e := range ships {
		if seat := seatOf(h, e); seat != 0 {
			Fly(h, e, server.From(h).Input(seat), dt)
		} else {
			heading, dash := botInput(h, shipOf(h, e))
			shipOf(h, e).fly(heading, dash, dt)
		}
	}
	for i, e := range ships {
		if inRound && shipOf(h, e).DashLeft > 0 {
			ram(h, e)
		}
		for _, earlier := range ships[:i] { // both have had their chance to ram
			bodyOf(h, e).collide(bodyOf(h, earlier))
		}
	}
	for len(h.Tagged("gem")) < gemsInPlay {
		spawnGem(h, freeSpot(h), pack.Vec{})
	}
	for _, gem := range h.Tagged("gem") {
		bodyOf(h, gem).slide(gemRadius, dt)
		if inRound {
			collect(h, gem, ships)
		}
	}
}

// advanceClock counts down, and starts a new round when the rest after the last one is over. It reports whether a round is on.
func advanceClock(h *pack.Host) bool {
	round := ecs.Get[Round](h.World(), h.Find("Round"))
	round.TicksLeft--
	if round.TicksLeft < -restTicks {
		round.TicksLeft = roundTicks
		for _, e := range h.Tagged("ship") {
			shipOf(h, e).Score = 0
		}
	}
	return round.TicksLeft > 0
}

// ram dazes the ships that a dashing one touches, and spills some of their gems.
func ram(h *pack.Host, attacker ecs.Entity) {
	var victims []ecs.Entity
	findVictims := func() {
		for _, e := range h.Tagged("ship") {
			if e != attacker && bodyOf(h, e).Position.Distance(bodyOf(h, attacker).Position) < 2*shipRadius {
				victims = append(victims, e)
			}
		}
	}
	findVictims()
	// A player sees the others a little in the past. What was a hit on their screen counts too.
	server.From(h).AsSeenBy(seatOf(h, attacker), findVictims)

	for _, e := range victims {
		victim := shipOf(h, e)
		if victim.DazeLeft > 0 {
			continue
		}
		spilled, from := min(victim.Score, spilledGems), victim.Position
		victim.Score -= spilled
		victim.DazeLeft = dazeTicks
		for range spilled {
			spawnGem(h, transform.At(from.X, from.Y), pack.V(spillSpeed, 0).Rotate(360*h.Rand().Float64()))
		}
	}
}

func spawnGem(h *pack.Host, at transform.Transform, velocity pack.Vec) {
	h.Spawn(pack.Tags("gem"), at, pack.With(Motion{velocity}), server.Replicated{})
}

// collect scores a gem for the oldest ship that touches it and may take it, and tells the clients where.
func collect(h *pack.Host, e ecs.Entity, ships []ecs.Entity) {
	gem := bodyOf(h, e)
	for _, candidate := range ships {
		s := shipOf(h, candidate)
		touching := s.Position.Distance(gem.Position) < shipRadius+gemRadius
		if touching && s.DazeLeft == 0 && gem.Velocity.Len() < maxCollectSpeed {
			s.Score++
			h.Report(server.From(h).Broadcast("collected", gem.Position))
			h.Destroy(e)
			return
		}
	}
}
