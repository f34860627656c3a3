package hud

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// Anchor is for a package that draws an entity on the screen, and anchors it as a [Text] would be. Give shift to
// [render.Canvas.Shift], and draw at the point at, which is zero unless the entity is itself a panel.
func (s *System) Anchor(e ecs.Entity, anchor render.Origin) (shift, at pack.Vec) {
	if p := s.panels.Get(e); p != nil {
		return s.anchorOffset(e, p.Anchor), p.area().Min().Add(anchor.Fraction().Mul(p.Size))
	}
	return s.anchorOffset(e, anchor), pack.Vec{}
}
