package match

import (
	"cmp"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Distances are in pixels and times in seconds.
const (
	roundTime, restTime = 60.0, 4.0
	gemsInPlay          = 14
	gemRadius           = 5.0
	spilledGems         = 3

	shipRadius = 10.0
	thrust     = 520.0
	drag       = 3.4
	dashSpeed  = 380.0
	dashTime   = 0.3
	dashRest   = 1.6 // from one dash to the next
	dazeTime   = 0.9
)

// ship is a player's, or with no seat a bot's.
type ship struct {
	body
	entity       ecs.Entity
	id, color    int
	name         string
	seat         *Seat
	facing       pack.Vec
	score        int
	charge, daze float64 // seconds until it can dash, and until it can steer
}

func (s *ship) dashing() bool { return s.charge > dashRest-dashTime }

type gem struct {
	body
	id int
}

// rules plays the game. Ships and gems are entities.
type rules struct {
	host  *pack.Host
	ships *ecs.Query1[ship]
	gems  *ecs.Query1[gem]
	fill  int
	ids   int
	clock float64 // to the end of the round, and below zero in the rest after it
}

func newRules(h *pack.Host, fill int) *rules {
	return &rules{host: h, ships: ecs.NewQuery1[ship](h.World()), gems: ecs.NewQuery1[gem](h.World()), fill: fill, clock: roundTime}
}

// roster returns the ships, oldest first. The pointers are good until a ship comes or goes.
func (r *rules) roster() (all []*ship) {
	for _, row := range r.ships.All() {
		all = append(all, row.A)
	}
	slices.SortFunc(all, func(a, b *ship) int { return a.id - b.id })
	return all
}

func (r *rules) admit(seat *Seat) bool {
	if r.ships.Len() >= max(r.fill, 1) {
		if i := slices.IndexFunc(r.roster(), func(s *ship) bool { return s.seat == nil }); i >= 0 {
			r.host.Destroy(r.roster()[i].entity)
		}
	}
	if r.ships.Len() == maxShips {
		return false
	}
	r.launch(seat)
	return true
}

func (r *rules) launch(seat *Seat) {
	color := 0
	for slices.ContainsFunc(r.roster(), func(s *ship) bool { return s.color == color }) {
		color++
	}
	r.ids++
	e := r.host.Spawn()
	r.host.Add(e, pack.With(ship{
		body: body{at: r.freeSpot()}, entity: e, id: r.ids, color: color, name: callSign(color), seat: seat, facing: pack.V(1, 0),
	}))
}

func (r *rules) drop(b body) {
	r.ids++
	r.host.Spawn(pack.With(gem{b, r.ids}))
}

func (r *rules) step(dt float64) {
	for r.ships.Len() < r.fill {
		r.launch(nil)
	}
	for r.gems.Len() < gemsInPlay {
		r.drop(body{at: r.freeSpot()})
	}
	if r.clock -= dt; r.clock < -restTime {
		r.clock = roundTime
		for _, s := range r.roster() {
			s.score = 0
		}
	}
	var gone []ecs.Entity
	ships := r.roster()
	for i, s := range ships {
		if !r.steer(s, ships, dt) {
			gone = append(gone, s.entity)
		}
		for _, other := range ships[:i] {
			if s.bump(&other.body) {
				r.ram(s, other)
				r.ram(other, s)
			}
		}
	}
	for e, row := range r.gems.All() {
		row.A.glide(gemRadius, dt)
		if i := slices.IndexFunc(ships, row.A.within); i >= 0 && r.clock > 0 {
			ships[i].score++
			gone = append(gone, e)
		}
	}
	for _, e := range gone {
		r.host.Destroy(e)
	}
}

func (g *gem) within(s *ship) bool {
	return s.daze == 0 && g.speed.Len() < 100 && s.at.Sub(g.at).Len() < shipRadius+gemRadius
}

// steer moves a ship, and reports whether its player is still there.
func (r *rules) steer(s *ship, ships []*ship, dt float64) bool {
	o, left := order{}, false
	if s.seat == nil {
		o = r.think(s, ships)
	} else {
		o, left = s.seat.take()
		s.name = cmp.Or(o.Name, s.name)
	}
	s.charge, s.daze = max(s.charge-dt, 0), max(s.daze-dt, 0)
	if heading := o.heading(); s.daze == 0 && r.clock > 0 {
		if heading.Len() > 0.1 {
			s.facing = heading.Unit()
		}
		s.speed = s.speed.Add(heading.Scale(thrust * dt))
		if o.Dash && s.charge == 0 {
			s.speed, s.charge = s.facing.Scale(dashSpeed), dashRest
		}
	}
	s.glide(shipRadius, dt)
	return !left
}

// ram makes a ship that was hit by a dash spill some gems.
func (r *rules) ram(by, victim *ship) {
	if !by.dashing() || victim.daze > 0 || r.clock <= 0 {
		return
	}
	victim.daze = dazeTime
	for range min(victim.score, spilledGems) {
		victim.score--
		r.drop(body{victim.at, pack.V(260, 0).Rotate(360 * r.host.Rand().Float64())})
	}
}
