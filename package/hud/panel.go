package hud

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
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

// area returns the panel's box, relative to its position.
func (p *Panel) area() pack.Rect { return cmp.Or(p.Origin, p.Anchor).Place(p.Size) }

func (s *System) drawPanel(e ecs.Entity, p *Panel) {
	canvas, shown := s.renderer.CanvasOf(e, true)
	if !shown {
		return
	}
	canvas.Shift(s.anchorOffset(e, p.Anchor))
	color := p.Color
	if p.Hover.A > 0 && s.renderer.Hovered(e) {
		color = p.Hover
	}
	canvas.Rect(p.area(), color)
	if p.Border.A > 0 {
		canvas.Outline(p.area(), p.BorderWidth, p.Border)
	}
}
