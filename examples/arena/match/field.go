package match

import pack "github.com/jengine-go/jengine/package"

const pillarRadius = 20.0

func field() pack.Rect { return pack.Rect{X: 12, Y: 12, W: 480, H: 336} }

func pillars() [5]pack.Vec {
	return [...]pack.Vec{{X: 132, Y: 108}, {X: 372, Y: 108}, {X: 252, Y: 180}, {X: 132, Y: 252}, {X: 372, Y: 252}}
}

// body is a disc that slides about the field.
type body struct{ at, speed pack.Vec }

func (b *body) glide(radius, dt float64) {
	b.speed = b.speed.Scale(1 - drag*dt)
	b.at = b.at.Add(b.speed.Scale(dt))
	for _, pillar := range pillars() {
		if gap := b.at.Sub(pillar); gap.Len() < pillarRadius+radius {
			out := gap.Unit()
			b.at = pillar.Add(out.Scale(pillarRadius + radius))
			b.speed = b.speed.Sub(out.Scale(2 * min(b.speed.Dot(out), 0)))
		}
	}
	low, high := field().Min(), field().Max()
	b.at.X, b.speed.X = rebound(b.at.X, b.speed.X, low.X+radius, high.X-radius)
	b.at.Y, b.speed.Y = rebound(b.at.Y, b.speed.Y, low.Y+radius, high.Y-radius)
}

func rebound(at, speed, low, high float64) (float64, float64) {
	if at < low && speed < 0 || at > high && speed > 0 {
		speed = -speed
	}
	return min(max(at, low), high), speed
}

// bump parts two ships, and reports whether they touched.
func (b *body) bump(other *body) bool {
	gap := b.at.Sub(other.at)
	overlap := 2*shipRadius - gap.Len()
	if overlap <= 0 {
		return false
	}
	out := gap.Unit()
	b.at, other.at = b.at.Add(out.Scale(overlap/2)), other.at.Sub(out.Scale(overlap/2))
	push := out.Scale(min(b.speed.Sub(other.speed).Dot(out), 0))
	b.speed, other.speed = b.speed.Sub(push), other.speed.Add(push)
	return true
}

// freeSpot returns a random place that is clear of the walls and the pillars.
func (r *rules) freeSpot() pack.Vec {
	inner := pack.RectAround(field().Center(), field().Size().Sub(pack.V(48, 48)))
	b := body{at: inner.Min().Add(inner.Size().Mul(pack.V(r.host.Rand().Float64(), r.host.Rand().Float64())))}
	b.glide(2*shipRadius, 0)
	return b.at
}
