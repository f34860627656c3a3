package tilemap

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
	"github.com/jengine-go/jengine/package/transform"
)

// toLocal takes a point of the world to a transform's own space.
func toLocal(t *transform.Transform, p pack.Vec) pack.Vec {
	p = p.Sub(t.Position).Rotate(-t.Rotation)
	return pack.V(p.X/t.Scale.X, p.Y/t.Scale.Y)
}

// union returns the smallest rectangle that holds two others.
func union(a, b pack.Rect) pack.Rect { return polygon.Bounds(a.Min(), a.Max(), b.Min(), b.Max()) }

// isTranslation reports whether a transform only moves things, as most maps' do.
func isTranslation(t *transform.Transform) bool { return t.Rotation == 0 && t.Scale == pack.V(1, 1) }

// rectToWorld returns the upright bounds, in the world, of a rectangle of a transform's own space.
func rectToWorld(t *transform.Transform, r pack.Rect) pack.Rect {
	if isTranslation(t) {
		return shifted(r, t.Position)
	}
	return polygon.Bounds(t.Apply(r.Min()), t.Apply(pack.V(r.X+r.W, r.Y)), t.Apply(r.Max()), t.Apply(pack.V(r.X, r.Y+r.H)))
}

// rectToLocal returns the upright bounds, in a transform's own space, of a rectangle of the world.
func rectToLocal(t *transform.Transform, r pack.Rect) pack.Rect {
	if isTranslation(t) {
		return shifted(r, t.Position.Scale(-1))
	}
	return polygon.Bounds(toLocal(t, r.Min()), toLocal(t, pack.V(r.X+r.W, r.Y)), toLocal(t, r.Max()), toLocal(t, pack.V(r.X, r.Y+r.H)))
}

func shifted(r pack.Rect, by pack.Vec) pack.Rect {
	return pack.Rect{X: r.X + by.X, Y: r.Y + by.Y, W: r.W, H: r.H}
}

func grown(r pack.Rect, by float64) pack.Rect {
	return pack.Rect{X: r.X - by, Y: r.Y - by, W: r.W + float64(2*by), H: r.H + float64(2*by)}
}
