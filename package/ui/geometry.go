package ui

import (
	pack "github.com/jengine-go/jengine/package"
)

func intersection(a, b pack.Rect) pack.Rect {
	left, top := max(a.X, b.X), max(a.Y, b.Y)
	return pack.Rect{X: left, Y: top, W: max(min(a.Max().X, b.Max().X)-left, 0), H: max(min(a.Max().Y, b.Max().Y)-top, 0)}
}

// inset returns a rectangle with a margin taken off each side.
func inset(area pack.Rect, by pack.Vec) pack.Rect {
	return pack.RectAround(area.Center(), pack.V(max(area.W-by.X-by.X, 0), max(area.H-by.Y-by.Y, 0)))
}

// mirrored returns a part of an area, moved to the other side of it if the node goes from right to left.
func (n *node) mirrored(part, area pack.Rect) pack.Rect {
	if n.rightToLeft {
		part.X = area.X + area.Max().X - part.Max().X
	}
	return part
}

// forward returns how far a direction on the screen goes along the node's lines.
func (n *node) forward(way pack.Vec) float64 {
	if n.rightToLeft {
		return -way.X
	}
	return way.X
}

// within brings a distance between zero and a limit, on each axis.
func within(distance, limit pack.Vec) pack.Vec {
	limited := func(value, most float64) float64 {
		if !(value > 0) {
			return 0
		}
		return min(value, most)
	}
	return pack.V(limited(distance.X, limit.X), limited(distance.Y, limit.Y))
}
