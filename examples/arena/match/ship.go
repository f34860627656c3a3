package match

import (
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
)

const (
	shipRadius = 10.0  // pixels
	thrust     = 520.0 // pixels a second, each second
	turnShare  = 0.3   // of the way to its heading that a ship turns in a tick
	deadZone   = 0.1   // a heading shorter than this does not turn it
	dashSpeed  = 380.0 // pixels a second
	fullCharge = 100   // ticks from one dash to the next
	dashTicks  = 18    // for which a dash can ram
	dazeTicks  = 54    // for which a rammed ship can neither steer nor collect
)

// Ship is the component of a player's or a bot's ship. Its timers count whole ticks, which travel exactly, so that a
// client's prediction starts a dash in the same tick as the room.
type Ship struct {
	Name     string
	Color    int      // from 0 to 7, and no other ship's
	Facing   pack.Vec `precision:"0.01"`
	Score    int
	Charge   int // it can dash at fullCharge
	DashLeft int
	DazeLeft int
}

// ship is the components of a ship's entity. Like any pointers to components, they are good until the next spawn or destroy.
type ship struct {
	body
	*Ship
}

func shipOf(h *pack.Host, e ecs.Entity) ship { return ship{bodyOf(h, e), ecs.Get[Ship](h.World(), e)} }

// Fly moves a ship for one tick, as its player's input says. The room calls it for every player. A client calls it for its own
// ship, to show the result without waiting for the room, so it may depend only on the ship and on what stands still.
func Fly(h *pack.Host, e ecs.Entity, in net.Input, dt float64) {
	heading := pack.V(in.Axis("west", "east"), in.Axis("north", "south"))
	heading = heading.Scale(1 / max(heading.Len(), 1)) // a diagonal is no faster
	shipOf(h, e).fly(heading, in.Pressed["dash"], dt)
}

// fly is [Fly] for a heading that is at most 1 long.
func (s ship) fly(heading pack.Vec, dash bool, dt float64) {
	s.Charge = min(s.Charge+1, fullCharge)
	s.DashLeft = max(s.DashLeft-1, 0)
	s.DazeLeft = max(s.DazeLeft-1, 0)
	if s.DazeLeft == 0 {
		s.steer(heading, dash, dt)
	}
	s.slide(shipRadius, dt)
}

// steer turns and accelerates the ship, and starts a dash if one is asked for and charged.
func (s ship) steer(heading pack.Vec, dash bool, dt float64) {
	aim := s.Facing
	if heading.Len() > deadZone {
		aim = heading
	}
	s.Facing = s.Facing.Rotate(turnShare * s.Facing.AngleTo(aim)).Unit()
	s.Velocity = s.Velocity.Add(heading.Scale(thrust * dt))
	if dash && s.Charge == fullCharge {
		s.Velocity = aim.Unit().Scale(dashSpeed)
		s.Charge, s.DashLeft = 0, dashTicks
	}
}
