package render

import (
	"image"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// drawItem draws one item, if it is seen.
func (c *composer) drawItem(it *item, on *place) {
	state := c.frame.state(it.state)
	if on.view != nil && !on.view.sees(state) {
		return
	}
	if state.sheet != 0 {
		c.drawSheet(state.sheet, on)
		return
	}
	c.placed = c.appendPlaced(c.placed[:0], it, on)
	extent := extentOf(c.placed)
	if !extent.overlaps(on.pixels) || c.isPending(it.texture) {
		return
	}
	c.cutter.reset()
	if on.isInset && !extent.isInside(on.pixels) {
		c.cutter.keepInsidePixels(on.pixels)
	}
	for id := state.clip; id != 0; id = c.frame.clips[id-1].parent {
		var corners [verticesPerQuad]Vertex
		c.cutter.keepInside(c.appendPlaced(corners[:0], &c.frame.items[c.frame.clips[id-1].item], on))
	}
	look, drawn := c.materialOf(it, state)
	if !drawn {
		return
	}
	look.isSurface = c.isDrawn[it.texture]
	if state.flash.A > 0 && !state.blend.goesByAlpha() {
		c.drawFlashed(it, look, state.flash, on)
		return
	}
	c.drawTriangles(it, it.texture, c.placed, look, on)
}

// appendPlaced appends an item's vertices, in the pixels of a place's target.
func (c *composer) appendPlaced(placed []Vertex, it *item, on *place) []Vertex {
	m := &on.matrix
	if on.view != nil && it.state != 0 {
		moved := m.moved(on.view.shiftOf(c.frame.state(it.state)))
		m = &moved
	}
	start := len(placed)
	placed = append(placed, c.frame.verticesOf(it)...)
	for i := start; i < len(placed); i++ {
		v := &placed[i]
		v.X, v.Y = m.apply(float64(v.X), float64(v.Y))
	}
	return placed
}

// materialOf returns how the item in hand is drawn. It is not drawn at all if it only erases, and the composer is flat.
func (c *composer) materialOf(it *item, state *drawState) (look material, drawn bool) {
	if c.flat {
		return material{}, !state.blend.goesByAlpha()
	}
	look.blend = state.blend
	if state.shading == 0 {
		return look, true
	}
	shading := c.shadingFor(state.shading, 1, 0)
	shading.Source = image.Rect(0, 0, 1, 1)
	if it.texture != nil {
		shading.Source = texelsOf(c.placed, it.texture)
	} else {
		for i := range c.placed { // the middle of the one white pixel
			c.placed[i].U, c.placed[i].V = 0.5, 0.5
		}
	}
	look.shading = c.keepShading(shading)
	return look, !shading.Source.Empty()
}

// shadingFor returns one of the frame's shadings, ready to be drawn with. It lacks any image that is not ready to be read.
func (c *composer) shadingFor(id shadingID, scale float64, pass int) Shading {
	shading := c.frame.shadings[id-1]
	shading.setBuiltIns(shading.builtIns[timeUniform], scale, pass)
	for i := range shading.Images {
		extra := &shading.Images[i]
		if extra.Texture != nil {
			extra.Source = extra.Source.Intersect(extra.Texture.Pixels.Rect) // it may have been made smaller since
		}
		if extra.Source.Empty() || c.isPending(extra.Texture) {
			*extra = assets.Image{}
		}
	}
	return shading
}

// drawTriangles draws an item's triangles with some vertices, as far as the cutter leaves them. It may change the vertices.
func (c *composer) drawTriangles(it *item, texture *assets.Texture, vertices []Vertex, look material, on *place) {
	indices := c.frame.indices[it.firstIndex:][:it.indexCount]
	if it.isQuad() {
		indices = c.quadIndices[:]
	}
	vertices, indices = c.cutter.cut(vertices, indices)
	c.write(on.target, texture, look, vertices, indices)
}

// drawFlashed draws the item in hand dimmed, and then adds its silhouette in the flash's colour. The sum is the mix of the
// two colours, and needs no shader.
func (c *composer) drawFlashed(it *item, look material, flash pack.Color, on *place) {
	strength := min(flash.A, 1)
	c.flash = append(c.flash[:0], c.placed...)
	for i := range c.placed {
		dimmed, added := &c.placed[i], &c.flash[i]
		opacity := dimmed.A
		if opacity == 0 { // it is additive
			opacity = max(dimmed.R, dimmed.G, dimmed.B)
		}
		light := strength * opacity
		added.R, added.G, added.B, added.A = flash.R*light, flash.G*light, flash.B*light, 0
		dimmed.R, dimmed.G, dimmed.B = dimmed.R*(1-strength), dimmed.G*(1-strength), dimmed.B*(1-strength)
	}
	var silhouette *assets.Texture // a viewport's image is not at hand, and is taken to be opaque
	if it.texture != nil && !look.isSurface {
		source := texelsOf(c.placed, it.texture).Inset(-1).Intersect(it.texture.Pixels.Rect) // with all that smoothing reads
		silhouette = c.renderer.silhouetteOf(it.texture, source)
		for i := range c.flash {
			c.flash[i].U -= float32(source.Min.X)
			c.flash[i].V -= float32(source.Min.Y)
		}
	}
	c.drawTriangles(it, it.texture, c.placed, look, on)
	c.drawTriangles(it, silhouette, c.flash, material{blend: look.blend}, on)
}
