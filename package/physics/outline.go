package physics

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// installOutlines draws the areas and solid tiles in view on the debug overlay.
func (s *system) installOutlines() {
	h := s.host
	areas := ecs.NewQuery1[Area](h.World())
	var solids []pack.Solid
	pack.DebugDraw.On(h, func(pen pack.Pen) {
		looks, view := pack.Get[pack.Looks](h), pack.Rect{W: h.Size().X, H: h.Size().Y}
		if looks != nil {
			view = looks.Visible()
		}
		if tiles := pack.Get[pack.SolidGrid](h); tiles != nil {
			solids = tiles.AppendSolids(solids[:0], view)
			for _, cell := range solids {
				if cell.OneWay {
					cell.Bounds.H = 0
				}
				outline(pen, boxOf(cell.Bounds), colorOf(&Body{Kind: Static}).Fade(0.5))
			}
		}
		for e, row := range areas.All() {
			at := transform.From(h).World(e)
			at.Position = at.Drawn()
			if drawn, ok := row.A.shape(looks, e, &at); ok && drawn.bounds().meets(boxOf(view).bounds()) {
				outline(pen, drawn, colorOf(ecs.Get[Body](h.World(), e)))
			}
		}
	})
}

func colorOf(b *Body) pack.Color {
	switch {
	case b == nil:
		return pack.RGB(0xffe14d)
	case b.Kind == Static:
		return pack.RGB(0x4dc3ff)
	case b.Kind == Kinematic:
		return pack.RGB(0xff7de9)
	}
	return pack.RGB(0x5dff7a)
}

func outline(pen pack.Pen, s shape, color pack.Color) {
	core, arcs := s.half.Sub(pack.V(s.radius, s.radius)), 0
	if s.radius > 0 {
		arcs = 6
	}
	last := s.center.Add(pack.V(s.half.X, -core.Y))
	for quarter, corner := range [...]pack.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		for k := range arcs + 1 {
			degrees := 90 * (float64(quarter) + float64(k)/float64(max(arcs, 1)))
			next := s.center.Add(core.Mul(corner)).Add(pack.V(s.radius, 0).Rotate(degrees))
			if next != last {
				pen(last, next, color)
			}
			last = next
		}
	}
}
