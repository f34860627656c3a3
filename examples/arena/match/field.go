package match

import pack "github.com/jengine-go/jengine/package"

// Distances are in pixels.
const (
	pillarRadius = 20.0
	spawnMargin  = 24 // between the walls and anything new
)

// field returns the area inside the walls.
func field() pack.Rect { return pack.Rect{X: 12, Y: 12, W: 480, H: 336} }

// pillars returns the centres of the round obstacles.
func pillars() [5]pack.Vec {
	return [...]pack.Vec{{X: 132, Y: 108}, {X: 372, Y: 108}, {X: 252, Y: 180}, {X: 132, Y: 252}, {X: 372, Y: 252}}
}

// body is a disc that slides about the field.
type body struct{ position, velocity pack.Vec }

// move slows a body by drag, advances it by dt seconds, and bounces it off the pillars and the walls.
func (b *body) move(radius, dt float64) {
	b.velocity = b.velocity.Scale(1 - drag*dt)
	b.position = b.position.Add(b.velocity.Scale(dt))
	for _, pillar := range pillars() {
		fromPillar := b.position.Sub(pillar)
		if fromPillar.Len() < pillarRadius+radius {
			normal := fromPillar.Unit()
			b.position = pillar.Add(normal.Scale(pillarRadius + radius))
			approach := min(b.velocity.Dot(normal), 0) // 0 if it is already moving away
			b.velocity = b.velocity.Sub(normal.Scale(2 * approach))
		}
	}
	low, high := field().Min(), field().Max()
	b.position.X, b.velocity.X = bounceBetween(b.position.X, b.velocity.X, low.X+radius, high.X-radius)
	b.position.Y, b.velocity.Y = bounceBetween(b.position.Y, b.velocity.Y, low.Y+radius, high.Y-radius)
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

// collide pushes the bodies of two ships apart and bounces them off each other. It reports whether they touched.
func (b *body) collide(other *body) bool {
	fromOther := b.position.Sub(other.position)
	overlap := 2*shipRadius - fromOther.Len()
	if overlap <= 0 {
		return false
	}
	normal := fromOther.Unit()
	b.position = b.position.Add(normal.Scale(overlap / 2))
	other.position = other.position.Sub(normal.Scale(overlap / 2))

	// Ships weigh the same, so they swap the parts of their velocities that lie along the normal.
	approach := min(b.velocity.Sub(other.velocity).Dot(normal), 0)
	impulse := normal.Scale(approach)
	b.velocity = b.velocity.Sub(impulse)
	other.velocity = other.velocity.Add(impulse)
	return true
}

// freeSpot returns a random place that is clear of the walls and the pillars.
func (r *rules) freeSpot() pack.Vec {
	inner := pack.RectAround(field().Center(), field().Size().Sub(pack.V(2*spawnMargin, 2*spawnMargin)))
	share := pack.V(r.host.Rand().Float64(), r.host.Rand().Float64())
	spot := body{position: inner.Min().Add(inner.Size().Mul(share))}
	spot.move(2*shipRadius, 0) // with no time passing, this only pushes it out of a pillar
	return spot.position
}
