package hud

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// Panel draws a box on the screen. Panels and text below it are placed from its origin, or from their anchor on it.
type Panel struct {
	Size        pack.Vec
	Color       pack.Color
	Hover       pack.Color `doc:"The colour under the pointer. Clear for no change."`
	Border      pack.Color
	BorderWidth float64
	Anchor      render.Origin `doc:"The point of the parent panel, or of the screen, that the position counts from."`
	Origin      render.Origin `doc:"The point of the panel that is at the position. It defaults to the anchor."`
}

// AddTo makes the component a [pack.Part]. A zero BorderWidth is taken as 1; a zero Color is clear.
func (p Panel) AddTo(h *pack.Host, e ecs.Entity) {
	p.BorderWidth = cmp.Or(p.BorderWidth, 1)
	ecs.Set(h.World(), e, p)
}

func (p *Panel) area() pack.Rect { return cmp.Or(p.Origin, p.Anchor).Place(p.Size) }

// anchorPoint returns how far anchors move an element on the screen: its own, and those of the panels above it.
func (s *System) anchorPoint(e ecs.Entity, anchor render.Origin) (shift pack.Vec) {
	frame, space := pack.Rect{W: s.host.Size().X, H: s.host.Size().Y}, transform.At(0, 0)
	for above := s.host.Parent(e); above != 0; above = s.host.Parent(above) {
		if p := s.panels.Get(above); p != nil {
			shift, frame, space = s.anchorPoint(above, p.Anchor), p.area(), s.transforms.World(above)
			break
		}
	}
	if anchor == "" {
		return shift
	}
	return shift.Add(frame.Min().Add(anchor.Fraction().Mul(frame.Size())).Mul(space.Scale).Rotate(space.Rotation))
}

func (s *System) drawPanel(e ecs.Entity, p *Panel) {
	c, shown := s.renderer.CanvasOf(e, true)
	if !shown {
		return
	}
	c.Shift(s.anchorPoint(e, p.Anchor))
	color := p.Color
	if p.Hover.A > 0 && s.renderer.Hovered(e) {
		color = p.Hover
	}
	c.Rect(p.area(), color)
	if p.Border.A > 0 {
		c.Outline(p.area(), p.BorderWidth, p.Border)
	}
}
