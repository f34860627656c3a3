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
	pack.DebugDraw.On(h, func(pen pack.Pen) {
		looks := pack.Get[pack.Looks](h)
		views := pack.AppendVisible(nil, looks, h.Size())
		if tiles := pack.Get[pack.SolidGrid](h); tiles != nil {
			for _, view := range views {
				solids = tiles.AppendSolids(solids[:0], view)
				drawTileOutlines(pen, solids)
			}
		}
		for e, row := range areas.All() {
			at := transform.From(h).World(e)
			at.Position = at.Drawn()
			placed, ok := row.A.worldShape(looks, e, &at)
			if ok && slices.ContainsFunc(views, func(view pack.Rect) bool { return placed.bounds().intersects(boxOf(view).bounds()) }) {
				drawOutline(pen, placed, outlineColor(ecs.Get[Body](h.World(), e)))
			}
		}
	})
}

func drawTileOutlines(pen pack.Pen, tiles []pack.Solid) {
	for _, tile := range tiles {
		if tile.OneWay {
			tile.Bounds.H = 0 // only its top blocks
		}
		drawOutline(pen, boxOf(tile.Bounds), pack.RGB(staticColor).Fade(0.5))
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
	host *pack.Host
	all  *ecs.Query2[Area, Body]
}

func (s *staticBodies) OutlineStatic(area pack.Rect, edge func(from, to pack.Vec)) {
	looks, transforms, wanted := pack.Get[pack.Looks](s.host), transform.From(s.host), boxOf(area).bounds()
	for e, row := range s.all.All() {
		if row.B.Kind != Static || row.B.Passable {
			continue
		}
		at := transforms.World(e)
		at.Position = at.Drawn()
		if placed, ok := row.A.worldShape(looks, e, &at); ok && placed.bounds().intersects(wanted) {
			placed.outline(edge)
		}
	}
}

// outline goes clockwise round a shape, from the top of its right side.
func (s shape) outline(edge func(from, to pack.Vec)) {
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
