package geom

import (
	"cmp"
	"math"
	"slices"
)

const (
	// TraceMargin is how many pixels around its area [Trace] must be given the tiles, to know how the outline goes on.
	TraceMargin = 2.0
	// seam is the widest crack between two tiles, in pixels, that still counts as closed.
	seam = 1.0 / 64
)

// Tile is a convex piece of a level.
type Tile struct {
	Hull   Hull
	Owner  uint64
	OneWay bool // only its top blocks, and it hides no other's side
}

// side is a straight piece of an outline.
type side struct {
	from, to Vec
	owner    uint64
	oneWay   bool
	line     [3]float64 // its normal and its distance from the origin, rounded so that all sides on one line agree
}

// Trace returns the part inside an area of the outline of all that some tiles cover, as edges. Sides that lie in a row are one
// edge, and each edge knows the next, even outside the area. So areas that share a border give chains with no seam.
func Trace(tiles []Tile, area Box) []Tile {
	sides := joinSides(openSides(tiles, area.Grown(TraceMargin)))
	before, after := map[Vec]Vec{}, map[Vec]Vec{} // by a rounded corner, the far ends of the sides that end and start at it
	for _, s := range sides {
		if !s.oneWay {
			before[rounded(s.to)], after[rounded(s.from)] = s.from, s.to
		}
	}
	var edges []Tile
	for _, s := range sides {
		from, to, ok := clipToBox(s.from, s.to, area)
		if middle := from.Lerp(to, 0.5); !ok || middle.X >= area.High.X || middle.Y >= area.High.Y { // the next area has its border
			continue
		}
		along := s.to.Sub(s.from)
		previous, next := from.Sub(along), to.Add(along) // where it is cut, or has no neighbour, it goes straight on
		if point, known := before[rounded(from)]; known && !s.oneWay {
			previous = point
		}
		if point, known := after[rounded(to)]; known && !s.oneWay {
			next = point
		}
		edges = append(edges, Tile{Hull: NewEdge(previous, from, to, next), Owner: s.owner, OneWay: s.oneWay})
	}
	return edges
}

func rounded(v Vec) Vec { return Vec{X: math.Round(v.X / seam), Y: math.Round(v.Y / seam)} }

// openSides returns the parts of the tiles' sides that are in an area, and that no tile lies against.
func openSides(tiles []Tile, area Box) []side {
	var blocking Tree[*Hull]
	for i := range tiles {
		if !tiles[i].OneWay {
			blocking.Add(&tiles[i].Hull, tiles[i].Hull.Bounds())
		}
	}
	var sides []side
	var near []*Hull
	var covered []span
	for _, tile := range tiles {
		for i, normal := range tile.Hull.Normals {
			from, to, ok := clipToBox(tile.Hull.Points[i], tile.Hull.Points[tile.Hull.next(i)], area)
			if !ok || tile.OneWay && normal.Y >= 0 {
				continue
			}
			near = blocking.Search(near[:0], Box{Low: from, High: from}.Swept(to.Sub(from)).Grown(seam))
			covered = appendCovered(covered[:0], from, to, near)
			direction := rounded(normal.Scale(64))
			whole := side{owner: tile.Owner, oneWay: tile.OneWay}
			whole.line = [3]float64{direction.X, direction.Y, math.Round(normal.Dot(from.Sub(area.Low)) / seam)}
			done := 0.0
			for _, next := range covered {
				whole.from, whole.to = from.Lerp(to, done), from.Lerp(to, next.start)
				if next.start > done && whole.from.Distance(whole.to) > seam {
					sides = append(sides, whole)
				}
				done = max(done, next.end)
			}
		}
	}
	return sides
}

// span is a part of a line, as fractions of its length.
type span struct{ start, end float64 }

// appendCovered appends the parts of a side that have a hull in front of them, in order, and then an empty one at its end.
func appendCovered(into []span, from, to Vec, hulls []*Hull) []span {
	normal := outward(from, to)
	for _, hull := range hulls {
		inFront := -hull.depthAlong(Neg(normal), from)
		if part := hull.spanInside(from, to); inFront > seam && part.start < part.end {
			into = append(into, part)
		}
	}
	slices.SortFunc(into, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	return append(into, span{start: 1, end: 1})
}

// spanInside returns the part of a line that is in the core, or runs along it. If there is none, it ends before it starts.
func (h *Hull) spanInside(from, to Vec) span {
	part := span{end: 1}
	for i, normal := range h.Normals {
		first, last := normal.Dot(from.Sub(h.Points[i])), normal.Dot(to.Sub(h.Points[i]))
		switch {
		case math.Abs(first-last) < epsilon:
			if first > seam {
				return span{start: 1}
			}
		case first > last:
			part.start = max(part.start, first/(first-last))
		default:
			part.end = min(part.end, first/(first-last))
		}
	}
	return part
}

// clipToBox returns the part of a line that is in a box, if there is one.
func clipToBox(from, to Vec, box Box) (start, end Vec, ok bool) {
	sides := Hull{Points: []Vec{box.Low, box.High, box.High, box.Low}, Normals: []Vec{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}}}
	part := sides.spanInside(from, to)
	start, end = from.Lerp(to, part.start), from.Lerp(to, part.end)
	return start, end, part.start < part.end && start.Distance(end) > seam
}

// joinSides makes one side of those that lie on one line, and meet or overlap.
func joinSides(sides []side) []side {
	place := func(s side, point Vec) float64 { return Perp(Vec{X: s.line[0], Y: s.line[1]}).Unit().Dot(point) }
	slices.SortStableFunc(sides, func(a, b side) int {
		if order := cmp.Or(cmp.Compare(a.owner, b.owner), slices.Compare(a.line[:], b.line[:])); order != 0 {
			return order
		}
		return cmp.Compare(place(a, a.from), place(b, b.from))
	})
	var joined []side
	for _, s := range sides {
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			if last.owner == s.owner && last.oneWay == s.oneWay && last.line == s.line && place(s, s.from) <= place(s, last.to)+seam {
				if place(s, s.to) > place(s, last.to) {
					last.to = s.to
				}
				continue
			}
		}
		joined = append(joined, s)
	}
	return joined
}
