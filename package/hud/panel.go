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

// area returns the panel's box, relative to its position.
func (p *Panel) area() pack.Rect { return cmp.Or(p.Origin, p.Anchor).Place(p.Size) }

// anchorOffset returns how far anchors move an element on the screen: its own, and those of the panels above it.
func (s *System) anchorOffset(e ecs.Entity, anchor render.Origin) pack.Vec {
	// The anchor is a point of a container: the nearest panel above the element, or else the screen.
	container := s.renderer.ScreenArea()
	containerWorld := transform.At(0, 0)
	var inherited pack.Vec
	if parent, panel := s.parentPanel(e); panel != nil {
		container = panel.area()
		containerWorld = s.transforms.World(parent)
		inherited = s.anchorOffset(parent, panel.Anchor)
	}
	if anchor == "" {
		return inherited
	}
	point := container.Min().Add(anchor.Fraction().Mul(container.Size()))
	return inherited.Add(point.Mul(containerWorld.Scale).Rotate(containerWorld.Rotation))
}

// shiftOf returns how far anchors move an entity's panel, or the panel that it is in.
func (s *System) shiftOf(e ecs.Entity) pack.Vec {
	if panel := s.panels.Get(e); panel != nil {
		return s.anchorOffset(e, panel.Anchor)
	}
	return s.anchorOffset(e, "")
}

// parentPanel returns the nearest ancestor that has a panel, and that panel. It is nil if there is none.
func (s *System) parentPanel(e ecs.Entity) (ecs.Entity, *Panel) {
	for above := s.host.Parent(e); above != 0; above = s.host.Parent(above) {
		if panel := s.panels.Get(above); panel != nil {
			return above, panel
		}
	}
	return 0, nil
}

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
