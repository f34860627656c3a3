package render

import "image"

// halfPlane is one side of a straight line: the points whose depth is not below zero.
type halfPlane struct{ x, y, offset float64 }

func (p halfPlane) depthOf(v *Vertex) float64 { return p.x*float64(v.X) + p.y*float64(v.Y) + p.offset }

// cutter cuts triangles to a convex area, by Sutherland and Hodgman's method. Cutting here, and not with the graphics card's
// scissor, lets a clip be turned, and does not end a batch. It keeps its slices from frame to frame.
type cutter struct {
	planes         []halfPlane
	polygon, spare []Vertex
	vertices       []Vertex
	indices        []uint32
}

// reset lets everything through.
func (c *cutter) reset() { c.planes = c.planes[:0] }

// keepInsidePixels narrows the area to an upright rectangle.
func (c *cutter) keepInsidePixels(r image.Rectangle) {
	c.planes = append(c.planes,
		halfPlane{x: 1, offset: -float64(r.Min.X)}, halfPlane{x: -1, offset: float64(r.Max.X)},
		halfPlane{y: 1, offset: -float64(r.Min.Y)}, halfPlane{y: -1, offset: float64(r.Max.Y)})
}

// keepInside narrows the area to a parallelogram, whose corners may go either way round.
func (c *cutter) keepInside(corners []Vertex) {
	for i := range corners {
		from, to, opposite := &corners[i], &corners[(i+1)%len(corners)], &corners[(i+2)%len(corners)]
		plane := halfPlane{x: float64(from.Y) - float64(to.Y), y: float64(to.X) - float64(from.X)}
		plane.offset = -plane.depthOf(from)
		switch depth := plane.depthOf(opposite); {
		case depth < 0:
			plane = halfPlane{x: -plane.x, y: -plane.y, offset: -plane.offset}
		case !(depth > 0): // it has no area, so nothing is inside
			plane = halfPlane{offset: -1}
		}
		c.planes = append(c.planes, plane)
	}
}

// cut returns what is left of some triangles. That is they themselves if none is touched, and else good until the next call.
func (c *cutter) cut(vertices []Vertex, indices []uint32) ([]Vertex, []uint32) {
	touched := false
	for _, plane := range c.planes {
		outside := 0
		for i := range vertices {
			if plane.depthOf(&vertices[i]) < 0 {
				outside++
			}
		}
		if outside == len(vertices) {
			return nil, nil
		}
		touched = touched || outside > 0
	}
	if !touched {
		return vertices, indices
	}
	c.vertices, c.indices = c.vertices[:0], c.indices[:0]
	for ; len(indices) >= 3; indices = indices[3:] {
		c.polygon = append(c.polygon[:0], vertices[indices[0]], vertices[indices[1]], vertices[indices[2]])
		for _, plane := range c.planes {
			c.cutPolygon(plane)
		}
		first := uint32(len(c.vertices))
		c.vertices = append(c.vertices, c.polygon...)
		for i := uint32(2); int(i) < len(c.polygon); i++ {
			c.indices = append(c.indices, first, first+i-1, first+i)
		}
	}
	return c.vertices, c.indices
}

// cutPolygon cuts off the part of c.polygon that is outside a half plane.
func (c *cutter) cutPolygon(plane halfPlane) {
	kept := c.spare[:0]
	for i := range c.polygon {
		from, to := &c.polygon[i], &c.polygon[(i+1)%len(c.polygon)]
		fromDepth, toDepth := plane.depthOf(from), plane.depthOf(to)
		if fromDepth >= 0 {
			kept = append(kept, *from)
		}
		// A crossing is always measured from the inside, so that two triangles agree about the edge that they share.
		if fromDepth > 0 && toDepth < 0 {
			kept = append(kept, between(from, to, fromDepth/(fromDepth-toDepth)))
		} else if fromDepth < 0 && toDepth > 0 {
			kept = append(kept, between(to, from, toDepth/(toDepth-fromDepth)))
		}
	}
	c.polygon, c.spare = kept, c.polygon
}

// between returns the vertex that is some share of the way from one to another.
func between(a, b *Vertex, share float64) Vertex {
	mix := func(from, to float32) float32 { return float32(float64(from) + (float64(to)-float64(from))*share) }
	return Vertex{
		X: mix(a.X, b.X), Y: mix(a.Y, b.Y), U: mix(a.U, b.U), V: mix(a.V, b.V),
		R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A),
	}
}
