package tilemap

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

func toLocal(t *transform.Transform, p pack.Vec) pack.Vec {
	p = p.Sub(t.Position).Rotate(-t.Rotation)
	return pack.V(p.X/t.Scale.X, p.Y/t.Scale.Y)
}

// around returns the smallest upright rectangle that holds the points.
func around(points ...pack.Vec) pack.Rect {
	if len(points) == 0 {
		return pack.Rect{}
	}
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		low, high = pack.V(min(low.X, p.X), min(low.Y, p.Y)), pack.V(max(high.X, p.X), max(high.Y, p.Y))
	}
	return pack.Rect{X: low.X, Y: low.Y, W: high.X - low.X, H: high.Y - low.Y}
}

func onlyShifts(t *transform.Transform) bool { return t.Rotation == 0 && t.Scale == pack.V(1, 1) }

func rectToWorld(t *transform.Transform, r pack.Rect) pack.Rect {
	if onlyShifts(t) {
		return shifted(r, t.Position)
	}
	return around(t.Apply(r.Min()), t.Apply(pack.V(r.X+r.W, r.Y)), t.Apply(r.Max()), t.Apply(pack.V(r.X, r.Y+r.H)))
}

func rectToLocal(t *transform.Transform, r pack.Rect) pack.Rect {
	if onlyShifts(t) {
		return shifted(r, t.Position.Scale(-1))
	}
	return around(toLocal(t, r.Min()), toLocal(t, pack.V(r.X+r.W, r.Y)), toLocal(t, r.Max()), toLocal(t, pack.V(r.X, r.Y+r.H)))
}

func shifted(r pack.Rect, by pack.Vec) pack.Rect {
	return pack.Rect{X: r.X + by.X, Y: r.Y + by.Y, W: r.W, H: r.H}
}

func grown(r pack.Rect, by float64) pack.Rect {
	return pack.Rect{X: r.X - by, Y: r.Y - by, W: r.W + 2*by, H: r.H + 2*by}
}

// cell returns one of the layer's own cells, in the map's space.
func (l *Layer) cell(x, y int, size pack.Vec) pack.Rect {
	return pack.Rect{X: float64(l.Column+x)*size.X + l.Offset.X, Y: float64(l.Row+y)*size.Y + l.Offset.Y, W: size.X, H: size.Y}
}

// area returns what a tile covers when it is in a cell.
func (k *kind) area(cell pack.Rect, t Tile) pack.Rect {
	if size := k.size; size != (pack.Vec{}) {
		if t&FlipDiagonal != 0 {
			size.X, size.Y = size.Y, size.X
		}
		cell = pack.Rect{X: cell.X, Y: cell.Y + cell.H - size.Y, W: size.X, H: size.Y}
	}
	return shifted(cell, k.offset)
}
