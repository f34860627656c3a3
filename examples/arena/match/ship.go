package match

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

const (
	shipRadius   = 10.0  // pixels
	thrust       = 520.0 // pixels a second, each second
	drag         = 3.4   // the share of its velocity that a ship or a gem loses, per second
	dashSpeed    = 380.0 // pixels a second
	dashTime     = 0.3   // seconds for which a dash can ram
	dashCooldown = 1.6   // seconds from one dash to the next
	dazeTime     = 0.9   // seconds for which a rammed ship can neither steer nor collect
	deadZone     = 0.1   // a heading shorter than this does not turn the ship
)

// ship is the component of a player's or a bot's entity.
type ship struct {
	body
	entity       ecs.Entity
	id           int
	color        int // from 0 to maxShips-1, and no other ship's
	name         string
	seat         *Seat // nil for a bot
	facing       pack.Vec
	score        int
	cooldownLeft float64 // seconds until it can dash
	dazeLeft     float64 // seconds until it can steer
}

func (s *ship) isBot() bool   { return s.seat == nil }
func (s *ship) dazed() bool   { return s.dazeLeft > 0 }
func (s *ship) canDash() bool { return s.cooldownLeft == 0 }

// dashing reports whether the ship's last dash began less than dashTime ago.
func (s *ship) dashing() bool { return s.cooldownLeft > dashCooldown-dashTime }

// steer turns and accelerates the ship as an order says, and starts a dash if it asks for one.
func (s *ship) steer(o order, dt float64) {
	heading := o.heading()
	if heading.Len() > deadZone {
		s.facing = heading.Unit()
	}
	s.velocity = s.velocity.Add(heading.Scale(thrust * dt))
	if o.Dash && s.canDash() {
		s.velocity = s.facing.Scale(dashSpeed)
		s.cooldownLeft = dashCooldown
	}
}

// defaultName names a ship after its colour, until its player gives a name.
func defaultName(color int) string {
	return [maxShips]string{"Cyan", "Rose", "Lime", "Violet", "Ember", "Azure", "Pearl", "Mint"}[color]
}
