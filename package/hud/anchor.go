package hud

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// Anchor returns where a [Text] with some anchor would be on an entity, for a package such as text that draws its own there.
// Give shift to [render.Canvas.Shift], and draw at the point at, which is zero unless the entity is itself a panel.
func (s *System) Anchor(e ecs.Entity, anchor render.Origin) (shift, at pack.Vec) {
	if p := s.panels.Get(e); p != nil {
		return s.anchorOffset(e, p.Anchor), pointOf(p.area(), anchor)
	}
	return s.anchorOffset(e, anchor), pack.Vec{}
}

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
	return inherited.Add(pointOf(container, anchor).Mul(containerWorld.Scale).Rotate(containerWorld.Rotation))
}

// shiftOf returns how far anchors move an entity's panel, or the panel that it is in.
func (s *System) shiftOf(e ecs.Entity) pack.Vec {
	shift, _ := s.Anchor(e, "")
	return shift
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

func pointOf(area pack.Rect, point render.Origin) pack.Vec {
	return area.Min().Add(point.Fraction().Mul(area.Size()))
}
