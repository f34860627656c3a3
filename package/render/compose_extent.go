package render

import (
	"image"
	"math"
	"slices"

	"github.com/jengine-go/jengine/package/assets"
)

// extent is the upright box around some points.
type extent struct{ left, top, right, bottom float32 }

func noExtent() extent {
	const far = math.MaxFloat32
	return extent{left: far, top: far, right: -far, bottom: -far}
}

// include grows the extent to hold a point. It passes over a NaN, and is quicker than min and max for that.
func (e *extent) include(x, y float32) {
	if x < e.left {
		e.left = x
	}
	if x > e.right {
		e.right = x
	}
	if y < e.top {
		e.top = y
	}
	if y > e.bottom {
		e.bottom = y
	}
}

func extentOf(vertices []Vertex) extent {
	e := noExtent()
	for i := range vertices {
		e.include(vertices[i].X, vertices[i].Y)
	}
	return e
}

// texelExtentOf returns the extent of some vertices in their texture.
func texelExtentOf(vertices []Vertex) extent {
	e := noExtent()
	for i := range vertices {
		e.include(vertices[i].U, vertices[i].V)
	}
	return e
}

// texelsOf returns the part of a texture that some vertices span.
func texelsOf(vertices []Vertex, texture *assets.Texture) image.Rectangle {
	return texelExtentOf(vertices).pixelsIn(texture.Pixels.Rect)
}

func (e extent) overlaps(r image.Rectangle) bool {
	return e.right > float32(r.Min.X) && e.left < float32(r.Max.X) && e.bottom > float32(r.Min.Y) && e.top < float32(r.Max.Y)
}

func (e extent) isInside(r image.Rectangle) bool {
	return e.left >= float32(r.Min.X) && e.right <= float32(r.Max.X) && e.top >= float32(r.Min.Y) && e.bottom <= float32(r.Max.Y)
}

// pixelsIn returns the pixels of a rectangle that the extent touches.
func (e extent) pixelsIn(r image.Rectangle) image.Rectangle {
	if !e.overlaps(r) {
		return image.Rectangle{}
	}
	left, top := max(float64(e.left), float64(r.Min.X)), max(float64(e.top), float64(r.Min.Y))
	right, bottom := min(float64(e.right), float64(r.Max.X)), min(float64(e.bottom), float64(r.Max.Y))
	return image.Rect(int(left), int(top), int(math.Ceil(right)), int(math.Ceil(bottom)))
}

// pixelsOfItems returns the pixels of a place that some items may touch.
func (c *composer) pixelsOfItems(items []uint32, on *place) image.Rectangle {
	if slices.ContainsFunc(items, c.maySpread) {
		return on.pixels
	}
	var all image.Rectangle
	for _, index := range items {
		c.placed = c.appendPlaced(c.placed[:0], &c.frame.items[index], on)
		all = all.Union(extentOf(c.placed).pixelsIn(on.pixels))
	}
	return all
}

// maySpread reports whether an item may show outside its own triangles: it stands for a sheet, or is in a shaded group.
func (c *composer) maySpread(index uint32) bool {
	f := c.frame
	state := f.state(f.items[index].state)
	for id := state.group; id != 0; id = f.groups[id-1].parent {
		if f.groups[id-1].kind == shadedGroup {
			return true
		}
	}
	return state.sheet != 0
}
