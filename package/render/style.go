package render

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Style changes how an entity, and all below it, is drawn.
type Style struct {
	Opacity  float64 `doc:"From 0 to 1. It multiplies the parent's."`
	Hidden   bool
	Fixed    bool `doc:"Placed on the screen, whatever the camera does."`
	Additive bool `doc:"Adds light instead of covering."`
}

// AddTo makes the component a [pack.Part]. A zero Opacity is taken as 1.
func (s Style) AddTo(h *pack.Host, e ecs.Entity) {
	s.Opacity = cmp.Or(s.Opacity, 1)
	ecs.Set(h.World(), e, s)
}

func (r *Renderer) installStyle() {
	r.styles = pack.Register(r.host, pack.Component[Style]{
		Key: "style", Doc: "Opacity, hiding and blending, for the entity and all below it.", Default: Style{Opacity: 1},
	})
}

// inheritedStyle combines the entity's style with those of all its ancestors.
func (r *Renderer) inheritedStyle(e ecs.Entity) Style {
	combined := Style{Opacity: 1}
	for ; e != 0; e = r.host.Parent(e) {
		if style := r.styles.Get(e); style != nil {
			combined.Opacity *= style.Opacity
			combined.Hidden = combined.Hidden || style.Hidden
			combined.Fixed = combined.Fixed || style.Fixed
			combined.Additive = combined.Additive || style.Additive
		}
	}
	return combined
}

// editStyle changes the entity's own style, adding one if it has none.
func (r *Renderer) editStyle(e ecs.Entity, edit func(*Style)) {
	style := Style{Opacity: 1}
	if own := r.styles.Get(e); own != nil {
		style = *own
	}
	edit(&style)
	r.styles.Set(e, style)
}

// Opacity returns the entity's own opacity, which is 1 if it has no style.
func (r *Renderer) Opacity(e ecs.Entity) float64 {
	if s := r.styles.Get(e); s != nil {
		return s.Opacity
	}
	return 1
}

// SetOpacity sets the entity's opacity, adding a style if it has none.
func (r *Renderer) SetOpacity(e ecs.Entity, opacity float64) {
	r.editStyle(e, func(s *Style) { s.Opacity = opacity })
}

// SetHidden hides or shows the entity, adding a style if it has none.
func (r *Renderer) SetHidden(e ecs.Entity, hidden bool) {
	r.editStyle(e, func(s *Style) { s.Hidden = hidden })
}
