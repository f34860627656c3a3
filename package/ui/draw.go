package ui

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// disabledOpacity is how much of a disabled widget shows.
const disabledOpacity = 0.4

// draw draws every box, and then what floats over them.
func (s *System) draw() {
	if !s.arrange() {
		return
	}
	s.hover, s.target = s.hoveredNode(), s.dropTarget()
	var clipped render.Canvas
	var clip pack.Rect
	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		if n.parent == 0 || n.clip != clip {
			clipped, clip = s.renderer.Screen(n.z), n.clip
			if clip != s.nodes[0].clip {
				clipped.Clip(clip)
			}
		}
		if n.shown && n.area.Overlaps(n.clip) {
			s.canvas = clipped
			n.draw(&s.canvas)
		}
	}
	s.canvas = s.renderer.Screen(s.nodes[len(s.nodes)-1].z)
	s.drawPopup(&s.canvas)
	s.drawCarried(&s.canvas)
	s.drawTooltip(&s.canvas)
}

func (n *node) draw(c *render.Canvas) {
	s := n.system
	c.Opacity = n.opacity
	if n.index == s.modal {
		n.drawSkin(c, "backdrop", n.clip, false, false)
	}
	if n.disabled || s.isCarrying(n) {
		c.Opacity *= disabledOpacity
	}
	n.drawOwn(c)
	if n.entity == s.focus && s.showsFocus() && s.popup.owner == 0 && s.editing == 0 {
		n.drawFocus(c)
	}
}

func (n *node) drawFocus(c *render.Canvas) {
	margin := n.skinNamed("focus").Padding
	if n.skin == nil && !isA[*Tabs](n) { // its words reach its edges
		margin.X += ringRoom
	}
	if area := n.focusArea(); area.W > 0 {
		n.drawSkin(c, "focus", inset(area, margin.Scale(-1)), false, false)
	}
}

// drawOwn draws a node's skin and widget.
func (n *node) drawOwn(c *render.Canvas) {
	if _, isTouchControl := n.widget.(touchControl); n.skin != nil && !isTouchControl {
		n.drawLook(c, n.skin, n.ownLook(), n.area)
	}
	if n.widget != nil {
		n.widget.draw(n, c)
	}
}

// ownLook returns the look of a node's own skin, which it must have.
func (n *node) ownLook() Look {
	_, isButton := n.widget.(*Button)
	isTarget := n.system.target == n
	return n.skin.lookWhen(isButton && n.isHovered() || isTarget, isButton && n.isHeld())
}

// focusArea returns the part of a node that the focus is on.
func (n *node) focusArea() pack.Rect {
	if part, ok := n.widget.(interface{ focusArea(n *node) pack.Rect }); ok {
		return part.focusArea(n)
	}
	return n.area
}

// drawSkin draws one of the theme's skins in a state, and returns its look.
func (n *node) drawSkin(c *render.Canvas, name string, area pack.Rect, hovered, pressed bool) Look {
	skin := n.skinNamed(name)
	look := skin.lookWhen(hovered, pressed)
	n.drawLook(c, skin, look, area)
	return look
}

func (n *node) drawLook(c *render.Canvas, skin *Skin, look Look, area pack.Rect) {
	s := n.system
	if look.Image != "" {
		img, err := s.library.Frame(string(look.Image), look.Frame)
		s.host.Report(err)
		if err == nil {
			c.NineSlice(render.Quad{Image: img, Area: area}, skin.Slice)
		}
		return
	}
	s.drawRounded(c, area, skin.Radius, 0, look.Color)
	if skin.BorderWidth > 0 {
		s.drawRounded(c, area, skin.Radius, skin.BorderWidth, look.Border)
	}
}
