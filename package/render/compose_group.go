package render

import (
	"image"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// surfacePool lends out the spare surfaces that groups and shaders are drawn on. All are of one size, which is enough for
// any target, so a part of one can stand in for the same pixels of another.
type surfacePool struct {
	all, free []*assets.Texture
	size      image.Point
}

func (p *surfacePool) reset(size image.Point) {
	p.size = size
	p.free = append(p.free[:0], p.all...)
	for _, surface := range p.all {
		surface.Pixels.Rect.Max = size
	}
}

func (p *surfacePool) take() *assets.Texture {
	if len(p.free) == 0 {
		surface := &assets.Texture{Pixels: &image.RGBA{Rect: image.Rectangle{Max: p.size}}} // only a backend has its pixels
		p.all = append(p.all, surface)
		return surface
	}
	surface := p.free[0]
	p.free = slices.Delete(p.free, 0, 1)
	return surface
}

func (p *surfacePool) release(surface *assets.Texture) { p.free = slices.Insert(p.free, 0, surface) }

// spare returns a place like another, but on a spare surface, which is cleared there to a colour.
func (c *composer) spare(like place, color pack.Color) place {
	like.target = c.surfaces.take()
	like.isInset = false // what strays outside is never read
	c.clear(like, color)
	return like
}

// merge draws a spare place on the same pixels of a target, and gives its surface back.
func (c *composer) merge(spare place, target *assets.Texture, blend Blend) {
	look := material{blend: blend.beyondAlpha(), isAdded: blend == BlendAdd}
	c.drawSurface(spare.target, spare.pixels, target, spare.pixels, look)
	c.surfaces.release(spare.target)
}

// drawGroup draws items that are next to each other in order, and all in one masked or shaded group.
func (c *composer) drawGroup(id groupID, items []uint32, on *place) {
	group := &c.frame.groups[id-1]
	part := *on
	part.pixels = c.pixelsOfItems(items, on)
	if group.kind == maskedGroup && group.blend == BlendKeep {
		part.pixels = part.pixels.Intersect(c.pixelsOfItems(c.held[id-1], on))
	}
	if part.pixels.Empty() {
		return
	}
	inner := c.spare(part, pack.Color{})
	c.drawItems(items, id, &inner)
	if group.kind == shadedGroup {
		inner = c.shade(inner, group.shading)
	} else {
		shapes := c.spare(part, pack.Color{})
		c.drawItems(c.held[id-1], 0, &shapes)
		c.merge(shapes, inner.target, group.blend)
	}
	c.merge(inner, on.target, BlendAlpha)
}

// drawSheet draws a sheet, and blends it into a place.
func (c *composer) drawSheet(id groupID, on *place) {
	if c.flat {
		return
	}
	sheet := &c.frame.groups[id-1]
	inner := c.spare(*on, sheet.background)
	c.drawItems(c.held[id-1], 0, &inner)
	c.merge(inner, on.target, sheet.blend)
}

// shade runs a shader's passes over a spare place, and returns the spare place that has the result.
func (c *composer) shade(original place, id shadingID) place {
	from := original
	for pass := range max(c.frame.shadings[id-1].Shader.Passes, 1) {
		shading := c.shadingFor(id, from.scale, pass)
		shading.Source = from.pixels
		if pass > 0 {
			size := pack.V(float64(from.pixels.Dx()), float64(from.pixels.Dy()))
			shading.Images[originalImage] = assets.Image{Texture: original.target, Source: from.pixels, Size: size}
		}
		to := c.spare(from, pack.Color{})
		c.drawSurface(from.target, from.pixels, to.target, to.pixels, material{shading: c.keepShading(shading)})
		if pass > 0 {
			c.surfaces.release(from.target)
		}
		from = to
	}
	c.surfaces.release(original.target)
	return from
}

// beginFiltered returns the place to draw on for the frame or a camera: a spare one if that has shaders, and else the same.
func (c *composer) beginFiltered(on place, subject EffectSubject, viewport ecs.Entity) place {
	if !c.flat {
		for _, f := range c.frame.filters {
			if f.subject == subject && f.viewport == viewport {
				return c.spare(on, pack.Color{})
			}
		}
	}
	return on
}

// endFiltered runs those shaders over what was drawn, and puts the result in its place.
func (c *composer) endFiltered(drawn, on place, subject EffectSubject, viewport ecs.Entity) {
	if drawn.target == on.target {
		return
	}
	for _, f := range c.frame.filters {
		if f.subject == subject && f.viewport == viewport {
			drawn = c.shade(drawn, f.shading)
		}
	}
	c.merge(drawn, on.target, BlendAlpha)
}
