package physics

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// The colours of the outlines on the debug overlay.
const (
	sensorColor    = 0xffe14d // yellow
	staticColor    = 0x4dc3ff // blue
	kinematicColor = 0xff7de9 // pink
	dynamicColor   = 0x5dff7a // green
)

// linesPerCorner is how many straight lines draw a round corner.
const linesPerCorner = 6

// installOutlines draws the areas and solid tiles in view on the debug overlay, and gives other packages the walls' outlines.
func (s *system) installOutlines() {
	h := s.host
	pack.Provide[pack.StaticBodies](h, &staticBodies{host: h, all: ecs.NewQuery2[Area, Body](h.World())})
	areas := ecs.NewQuery1[Area](h.World())
	var solids []pack.Solid
	var hulls hullPool
	pack.DebugDraw.On(h, func(pen pack.Pen) {
		looks := pack.Get[pack.Looks](h)
		views := pack.AppendVisible(nil, looks, h.Size())
		if tiles := pack.Get[pack.SolidGrid](h); tiles != nil {
			for _, view := range views {
				solids = tiles.AppendSolids(solids[:0], view)
				drawTileOutlines(pen, solids, &hulls)
			}
		}
		for e, row := range areas.All() {
			at := transform.From(h).World(e)
			at.Position = at.Drawn()
			hulls.reset()
			placed, ok := row.A.worldShape(looks, e, &at, &hulls)
			if ok && slices.ContainsFunc(views, func(view pack.Rect) bool { return placed.bounds().intersects(boundsOf(view)) }) {
				drawOutline(pen, placed, outlineColor(ecs.Get[Body](h.World(), e)))
			}
		}
	})
}

func drawTileOutlines(pen pack.Pen, tiles []pack.Solid, hulls *hullPool) {
	color := pack.RGB(staticColor).Fade(0.5)
	for _, tile := range tiles {
		if tile.OneWay && tile.Hull == nil {
			tile.Bounds.H = 0 // only its top blocks
		}
		hulls.reset()
		placed := collider{shape: hulls.solid(&tile)}
		placed.outline(func(from, to pack.Vec) {
			if !tile.OneWay || tile.Hull == nil || placed.isTop(turnedRight(from.Sub(to).Unit())) {
				pen(from, to, color)
			}
		})
	}
}

// outlineColor returns the colour for an area whose body is b, which may be nil.
func outlineColor(b *Body) pack.Color {
	switch {
	case b == nil:
		return pack.RGB(sensorColor)
	case b.Kind == Static:
		return pack.RGB(staticColor)
	case b.Kind == Kinematic:
		return pack.RGB(kinematicColor)
	}
	return pack.RGB(dynamicColor)
}

func drawOutline(pen pack.Pen, s shape, color pack.Color) {
	s.outline(func(from, to pack.Vec) { pen(from, to, color) })
}

// staticBodies is the [pack.StaticBodies].
type staticBodies struct {
	host  *pack.Host
	all   *ecs.Query2[Area, Body]
	hulls hullPool
}

func (s *staticBodies) OutlineStatic(area pack.Rect, edge func(from, to pack.Vec)) {
	looks, transforms, wanted := pack.Get[pack.Looks](s.host), transform.From(s.host), boundsOf(area)
	for e, row := range s.all.All() {
		if row.B.Kind != Static || row.B.Passable {
			continue
		}
		at := transforms.World(e)
		at.Position = at.Drawn()
		s.hulls.reset()
		if placed, ok := row.A.worldShape(looks, e, &at, &s.hulls); ok && placed.bounds().intersects(wanted) {
			placed.outline(edge)
		}
	}
	if more, ok := pack.Get[ObstacleSource](s.host).(pack.StaticBodies); ok {
		more.OutlineStatic(area, edge)
	}
}

// outline goes clockwise round a shape. For a box, it starts from the top of the right side.
func (s shape) outline(edge func(from, to pack.Vec)) {
	if s.hull != nil {
		s.outlineHull(edge)
		return
	}
	core := s.half.Sub(pack.V(s.radius, s.radius)) // from the centre to a corner's centre
	lines := 0
	if s.radius > 0 {
		lines = linesPerCorner
	}
	last := s.center.Add(pack.V(s.half.X, -core.Y))
	for quarter, corner := range [...]pack.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		for i := range lines + 1 {
			degrees := 90 * (float64(quarter) + float64(i)/float64(max(lines, 1)))
			next := s.center.Add(core.Mul(corner)).Add(pack.V(s.radius, 0).Rotate(degrees))
			if next != last {
				edge(last, next)
			}
			last = next
		}
	}
}

func (s shape) outlineHull(edge func(from, to pack.Vec)) {
	sides := s.hull.sides
	for i, this := range sides {
		next := sides[(i+1)%len(sides)]
		corner, outward := s.center.Add(next.from), this.normal.Scale(s.radius)
		last := corner.Add(outward)
		edge(s.center.Add(this.from).Add(outward), last)
		if s.radius == 0 {
			continue
		}
		turn := this.normal.AngleTo(next.normal)
		for line := 1.0; line <= linesPerCorner; line++ {
			point := corner.Add(outward.Rotate(turn * line / linesPerCorner))
			edge(last, point)
			last = point
		}
	}
}
