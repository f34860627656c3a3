package match

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	pillarRadius = 20.0 // pixels
	spawnMargin  = 24   // pixels between the walls and anything new
	drag         = 3.4  // the share of its velocity that a ship or a gem loses, per second
)

// field returns the area inside the walls.
func field() pack.Rect { return pack.Rect{X: 12, Y: 12, W: 480, H: 336} }

// pillars returns the centres of the round obstacles.
func pillars() [5]pack.Vec {
	return [...]pack.Vec{{X: 132, Y: 108}, {X: 372, Y: 108}, {X: 252, Y: 180}, {X: 132, Y: 252}, {X: 372, Y: 252}}
}

// Motion is the component of a ship or a gem, which slides about the field.
type Motion struct {
	Velocity pack.Vec `precision:"0.0625"`
}

// body is the components of such an entity.
type body struct {
	*transform.Transform
	*Motion
}

func bodyOf(h *pack.Host, e ecs.Entity) body {
	return body{transform.From(h).Of(e), ecs.Get[Motion](h.World(), e)}
}

// slide slows a body by drag, advances it by dt seconds, and bounces it off the pillars and the walls.
func (b body) slide(radius, dt float64) {
	b.Velocity = b.Velocity.Scale(1 - drag*dt)
	b.Position = b.Position.Add(b.Velocity.Scale(dt))
	for _, pillar := range pillars() {
		fromPillar := b.Position.Sub(pillar)
		if fromPillar.Len() < pillarRadius+radius {
			normal := fromPillar.Unit()
			b.Position = pillar.Add(normal.Scale(pillarRadius + radius))
			approach := min(b.Velocity.Dot(normal), 0) // 0 if it is already moving away
			b.Velocity = b.Velocity.Sub(normal.Scale(2 * approach))
		}
	}
	low, high := field().Min(), field().Max()
	b.Position.X, b.Velocity.X = bounceBetween(b.Position.X, b.Velocity.X, low.X+radius, high.X-radius)
	b.Position.Y, b.Velocity.Y = bounceBetween(b.Position.Y, b.Velocity.Y, low.Y+radius, high.Y-radius)
}

// bounceBetween keeps one coordinate between two walls, and reverses a speed that is taking it out.
func bounceBetween(coordinate, speed, low, high float64) (newCoordinate, newSpeed float64) {
	leavingLow := coordinate < low && speed < 0
	leavingHigh := coordinate > high && speed > 0
	if leavingLow || leavingHigh {
		speed = -speed
	}
	return min(max(coordinate, low), high), speed
}

// collide pushes two ships apart and bounces them off each other, if they touch.
func (b body) collide(other body) {
	fromOther := b.Position.Sub(other.Position)
	overlap := 2*shipRadius - fromOther.Len()
	if overlap <= 0 {
		return
	}
	normal := fromOther.Unit()
	b.Position = b.Position.Add(normal.Scale(overlap / 2))
	other.Position = other.Position.Sub(normal.Scale(overlap / 2))

	// Ships weigh the same, so they swap the parts of their velocities that lie along the normal.
	approach := min(b.Velocity.Sub(other.Velocity).Dot(normal), 0)
	impulse := normal.Scale(approach)
	b.Velocity = b.Velocity.Sub(impulse)
	other.Velocity = other.Velocity.Add(impulse)
}

// freeSpot returns a random place that is clear of the walls and the pillars.
func freeSpot(h *pack.Host) transform.Transform {
	area := field()
	spot := transform.At(area.X+spawnMargin, area.Y+spawnMargin)
	spot.Position.X += h.Rand().Float64() * (area.W - 2*spawnMargin)
	spot.Position.Y += h.Rand().Float64() * (area.H - 2*spawnMargin)
	body{&spot, &Motion{}}.slide(2*shipRadius, 0) // with no time passing, this only pushes it out of a pillar
	return spot
}
