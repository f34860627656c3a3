package render

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// Style changes how an entity, and all below it, is drawn.
type Style struct {
	Opacity  float64 `doc:"From 0 to 1. It multiplies the parent's."`
	Hidden   bool
	Fixed    bool `doc:"Placed on the screen, whatever the camera does."`
	Additive bool `doc:"Adds light instead of covering."`

	Blend Blend      `doc:"How it is put on what is behind. Empty for the parent's."`
	Flash pack.Color `doc:"Turns it toward this colour, by as much as the colour's alpha. Clear for the parent's." replay:"added"`
	YSort bool       `doc:"At one Z, what is lower down is in front. If the entity draws nothing itself, each child is sorted."`
	Layer string     `doc:"The name by which a camera sees it or not. Empty for the parent's."`
}

// AddTo makes the component a [pack.Part]. A zero Opacity is taken as 1.
func (s Style) AddTo(h *pack.Host, e ecs.Entity) {
	s.Opacity = cmp.Or(s.Opacity, 1)
	ecs.Set(h.World(), e, s)
}

func (r *Renderer) installStyle() {
	r.styles = pack.Register(r.host, pack.Component[Style]{
		Key: "style", Doc: "Opacity, hiding, blending and sorting, for the entity and all below it.", Default: Style{Opacity: 1},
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
			combined.YSort = combined.YSort || style.YSort
			combined.Blend = cmp.Or(combined.Blend, style.Blend)
			combined.Layer = cmp.Or(combined.Layer, style.Layer)
			if combined.Flash.A == 0 {
				combined.Flash = style.Flash
			}
		}
	}
	return combined
}

// applyStyle gives a plain canvas a style. at is where its entity is.
func (c *Canvas) applyStyle(style *Style, at *transform.Transform) {
	c.Opacity = style.Opacity
	c.Additive = style.Additive
	c.fixed = c.fixed || style.Fixed
	if style.YSort {
		c.sortAtY(at.Drawn().Y)
	}
	c.applyLook(style)
}

// applyLook gives a canvas that has no state the blend, flash and layer of a style.
func (c *Canvas) applyLook(style *Style) {
	if style.Blend != "" && style.Blend != BlendAlpha {
		c.Additive = style.Blend == BlendAdd
	}
	if style.Blend == "" && style.Flash.A == 0 && style.Layer == "" {
		return
	}
	state := drawState{blend: style.Blend.beyondAlpha(), layer: style.Layer}
	if style.Flash.A > 0 {
		state.flash = style.Flash
	}
	c.setState(&state)
}

// standingY returns the Y by which an entity is sorted.
func (r *Renderer) standingY(e ecs.Entity) float64 {
	stand := r.transforms.World(r.standsWith(e))
	return stand.Drawn().Y
}

// standsWith returns the entity by whose Y an entity is sorted. That is the nearest one, from itself up, that asks for
// sorting. But if that one draws nothing it is only a container, and each of its children stands alone.
func (r *Renderer) standsWith(e ecs.Entity) ecs.Entity {
	child := e
	for above := e; above != 0; above = r.host.Parent(above) {
		if style := r.styles.Get(above); style != nil && style.YSort {
			if r.isDrawn(above) {
				return above
			}
			break
		}
		child = above
	}
	return child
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

// SetFlash sets the colour that the entity is turned toward, adding a style if it has none. A clear one ends the flash.
func (r *Renderer) SetFlash(e ecs.Entity, color pack.Color) {
	r.editStyle(e, func(s *Style) { s.Flash = color })
}
