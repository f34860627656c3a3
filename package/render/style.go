package render

import (
	"cmp"
	"strings"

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

func (r *Renderer) styleOf(e ecs.Entity) Style {
	all := Style{Opacity: 1}
	for ; e != 0; e = r.host.Parent(e) {
		if s := r.styles.Get(e); s != nil {
			all = Style{all.Opacity * s.Opacity, all.Hidden || s.Hidden, all.Fixed || s.Fixed, all.Additive || s.Additive}
		}
	}
	return all
}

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

// Origin names a point of a rectangle. Left empty, it is the centre.
type Origin string

// The nine origins.
const (
	TopLeft     Origin = "top_left"
	Top         Origin = "top"
	TopRight    Origin = "top_right"
	Left        Origin = "left"
	Center      Origin = "center"
	Right       Origin = "right"
	BottomLeft  Origin = "bottom_left"
	Bottom      Origin = "bottom"
	BottomRight Origin = "bottom_right"
)

// Enum lists the origins, for files and editors.
func (Origin) Enum() []string {
	return strings.Fields("top_left top top_right left center right bottom_left bottom bottom_right")
}

// Fraction returns the point, from (0, 0) at the top left to (1, 1).
func (o Origin) Fraction() pack.Vec {
	f := pack.V(0.5, 0.5)
	if o == "" {
		return f
	}
	if strings.HasSuffix(string(o), "left") {
		f.X = 0
	} else if strings.HasSuffix(string(o), "right") {
		f.X = 1
	}
	if strings.HasPrefix(string(o), "top") {
		f.Y = 0
	} else if strings.HasPrefix(string(o), "bottom") {
		f.Y = 1
	}
	return f
}

// Place returns the rectangle of a size that has this point at (0, 0).
func (o Origin) Place(size pack.Vec) pack.Rect {
	corner := o.Fraction().Mul(size)
	return pack.Rect{X: -corner.X, Y: -corner.Y, W: size.X, H: size.Y}
}
