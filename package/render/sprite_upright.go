package render

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/transform"
)

// isViewUpright reports whether the world reaches the screen by a zoom and a move alone.
func (r *Renderer) isViewUpright() bool { return r.viewLocked && r.viewMatrix.b == 0 }

// addUprightSprite queues the commonest kind of sprite with no canvas: one with no parent, style or look, in an upright view.
// It gives the vertices that [Canvas.addQuad] would, from two corners in place of four. It reports false, and leaves the sprite
// to a canvas, if that is turned, trimmed, or may be off the screen.
func (r *Renderer) addUprightSprite(e ecs.Entity, s *Sprite, at *transform.Transform, img *assets.Image) bool {
	source := img.Source
	if at.DrawnRotation() != 0 || pack.V(float64(source.Dx()), float64(source.Dy())) != img.Size {
		return false
	}
	area := pack.Rect{X: -0.5 * img.Size.X, Y: -0.5 * img.Size.Y, W: img.Size.X, H: img.Size.Y}
	if s.Origin != "" || s.Size != (pack.Vec{}) || img.Pivot != (pack.Vec{}) { // most sprites are spared this call
		area = r.spriteArea(s, img)
	}
	area = flipped(area, s.FlipX, s.FlipY)
	view, position := &r.viewMatrix, at.Drawn()
	scaleX, scaleY := float64(view.a*at.Scale.X), float64(view.d*at.Scale.Y)
	originX, originY := float64(view.a*position.X)+view.x0, float64(view.d*position.Y)+view.y0
	right, bottom := float32(float64(scaleX*(area.X+area.W))+originX), float32(float64(scaleY*(area.Y+area.H))+originY)
	if !r.View.shows(right, bottom) {
		return false
	}
	left, top := float32(float64(scaleX*area.X)+originX), float32(float64(scaleY*area.Y)+originY)
	uLeft, vTop, uRight, vBottom := float32(source.Min.X), float32(source.Min.Y), float32(source.Max.X), float32(source.Max.Y)

	alpha := clampOpacity(s.Color.A)
	red, green, blue := s.Color.R*alpha, s.Color.G*alpha, s.Color.B*alpha
	corners, it := r.queueQuad()
	corners[0].set(left, top, uLeft, vTop, red, green, blue, alpha)
	corners[1].set(right, top, uRight, vTop, red, green, blue, alpha)
	corners[2].set(right, bottom, uRight, vBottom, red, green, blue, alpha)
	corners[3].set(left, bottom, uLeft, vBottom, red, green, blue, alpha)
	it.key = sortKey(false, at.Z, at.Order())
	it.texture = img.Texture
	it.entity = e
	return true
}
