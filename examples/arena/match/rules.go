package match

import (
	"cmp"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

const (
	roundTime       = 60.0 // seconds
	restTime        = 4.0  // seconds between rounds
	gemsInPlay      = 14
	gemRadius       = 5.0 // pixels
	spilledGems     = 3   // the most that one hit costs
	spillSpeed      = 260 // pixels a second
	maxCollectSpeed = 100 // pixels a second: a spilled gem must slow to this, so it gets away from its ship first
)

// gem is the component of a gem's entity.
type gem struct {
	body
	id int
}

// collectableBy reports whether a ship is touching the gem, and may take it.
func (g *gem) collectableBy(s *ship) bool {
	touching := s.position.Sub(g.position).Len() < shipRadius+gemRadius
	return touching && !s.dazed() && g.velocity.Len() < maxCollectSpeed
}

// rules plays the game. Ships and gems are entities.
type rules struct {
	host     *pack.Host
	ships    *ecs.Query1[ship]
	gems     *ecs.Query1[gem]
	fill     int     // bots are added while there are fewer ships than this
	lastID   int     // of ships and gems alike
	timeLeft float64 // seconds to the end of the round, and below zero in the rest after it
}

func newRules(h *pack.Host, fill int) *rules {
	return &rules{
		host:     h,
		ships:    ecs.NewQuery1[ship](h.World()),
		gems:     ecs.NewQuery1[gem](h.World()),
		fill:     fill,
		timeLeft: roundTime,
	}
}

// inRound is false in the rest between rounds, when nobody can steer or score.
func (r *rules) inRound() bool { return r.timeLeft > 0 }

// shipsByAge returns the ships, oldest first. The pointers are valid until a ship is added or destroyed.
func (r *rules) shipsByAge() (all []*ship) {
	for _, row := range r.ships.All() {
		all = append(all, row.A)
	}
	slices.SortFunc(all, func(a, b *ship) int { return a.id - b.id })
	return all
}

// addPlayer gives a seat a ship, in place of the oldest bot if the arena is filled. It returns false if there is no room.
func (r *rules) addPlayer(seat *Seat) bool {
	if r.ships.Len() >= max(r.fill, 1) {
		ships := r.shipsByAge()
		if i := slices.IndexFunc(ships, (*ship).isBot); i >= 0 {
			r.host.Destroy(ships[i].entity)
		}
	}
	if r.ships.Len() == maxShips {
		return false
	}
	r.spawnShip(seat)
	return true
}

// spawnShip adds a ship of the first unused colour. With a nil seat it is a bot.
func (r *rules) spawnShip(seat *Seat) {
	color := 0
	for slices.ContainsFunc(r.shipsByAge(), func(s *ship) bool { return s.color == color }) {
		color++
	}
	r.lastID++
	e := r.host.Spawn()
	r.host.Add(e, pack.With(ship{
		body:   body{position: r.freeSpot()},
		entity: e,
		id:     r.lastID,
		color:  color,
		name:   defaultName(color),
		seat:   seat,
		facing: pack.V(1, 0),
	}))
}

func (r *rules) spawnGem(b body) {
	r.lastID++
	r.host.Spawn(pack.With(gem{body: b, id: r.lastID}))
}

// step plays dt seconds of the game.
func (r *rules) step(dt float64) {
	r.refill()
	r.advanceClock(dt)
	ships := r.shipsByAge()
	abandoned := r.moveShips(ships, dt)
	collected := r.moveGems(ships, dt)
	// Destroying comes last, because it would spoil the pointers in ships.
	for _, e := range slices.Concat(abandoned, collected) {
		r.host.Destroy(e)
	}
}

// refill adds bots and gems until there are enough of each.
func (r *rules) refill() {
	for r.ships.Len() < r.fill {
		r.spawnShip(nil)
	}
	for r.gems.Len() < gemsInPlay {
		r.spawnGem(body{position: r.freeSpot()})
	}
}

// advanceClock counts down, and starts a new round when the rest after the last one is over.
func (r *rules) advanceClock(dt float64) {
	r.timeLeft -= dt
	if r.timeLeft < -restTime {
		r.timeLeft = roundTime
		for _, s := range r.shipsByAge() {
			s.score = 0
		}
	}
}

// moveShips steers, moves and collides the ships. It returns those whose players have left.
func (r *rules) moveShips(ships []*ship, dt float64) (abandoned []ecs.Entity) {
	for i, s := range ships {
		o, playerLeft := r.nextOrder(s, ships)
		if playerLeft {
			abandoned = append(abandoned, s.entity)
		}
		s.name = cmp.Or(o.Name, s.name)
		s.cooldownLeft = max(s.cooldownLeft-dt, 0)
		s.dazeLeft = max(s.dazeLeft-dt, 0)
		if r.inRound() && !s.dazed() {
			s.steer(o, dt)
		}
		s.move(shipRadius, dt)
		for _, other := range ships[:i] {
			touched := s.collide(&other.body)
			if touched {
				r.ram(s, other)
				r.ram(other, s)
			}
		}
	}
	return abandoned
}

// nextOrder returns what a ship's player or bot wants it to do in this step.
func (r *rules) nextOrder(s *ship, ships []*ship) (o order, playerLeft bool) {
	if s.isBot() {
		return r.botOrder(s, ships), false
	}
	return s.seat.takeOrder()
}

// moveGems moves the gems, and scores each for the oldest ship that can collect it. It returns those that were collected.
func (r *rules) moveGems(ships []*ship, dt float64) (collected []ecs.Entity) {
	for e, row := range r.gems.All() {
		g := row.A
		g.move(gemRadius, dt)
		collector := slices.IndexFunc(ships, g.collectableBy)
		if collector >= 0 && r.inRound() {
			ships[collector].score++
			collected = append(collected, e)
		}
	}
	return collected
}

// ram dazes the victim of a collision and spills some of its gems, if the attacker was dashing.
func (r *rules) ram(attacker, victim *ship) {
	if !attacker.dashing() || victim.dazed() || !r.inRound() {
		return
	}
	victim.dazeLeft = dazeTime
	for range min(victim.score, spilledGems) {
		victim.score--
		angle := 360 * r.host.Rand().Float64()
		r.spawnGem(body{position: victim.position, velocity: pack.V(spillSpeed, 0).Rotate(angle)})
	}
}
