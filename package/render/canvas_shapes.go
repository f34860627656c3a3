package render

import (
	"cmp"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Point is a corner of a mesh.
type Point struct {
	Position pack.Vec
	UV       pack.Vec   `doc:"From (0, 0) at the image's top left to (1, 1). A trimmed frame counts without its clear edges."`
	Color    pack.Color `doc:"The zero colour is white."`
}

// Mesh draws triangles, with an image or, for nil, plain. With no indices the points are a convex polygon.
// A triangle with an index out of range is left out.
func (c *Canvas) Mesh(img *assets.Image, points []Point, indices []int) {
	it := c.begin()
	for _, p := range points {
		v := c.vertex(p.Position, cmp.Or(p.Color, white()))
		if img != nil {
			it.texture = img.Texture
			v.U = float32(float64(img.Source.Min.X) + p.UV.X*float64(img.Source.Dx()))
			v.V = float32(float64(img.Source.Min.Y) + p.UV.Y*float64(img.Source.Dy()))
		}
	}
	if len(indices) == 0 {
		c.fan(len(points))
	}
	for ; len(indices) >= 3; indices = indices[3:] {
		if i, j, k := indices[0], indices[1], indices[2]; min(i, j, k) >= 0 && max(i, j, k) < len(points) {
			c.renderer.indices = append(c.renderer.indices, uint32(i), uint32(j), uint32(k))
		}
	}
	c.end(it)
}

// Circle fills a circle.
func (c *Canvas) Circle(center pack.Vec, radius float64, color pack.Color) {
	if !(radius > 0) || c.final && c.renderer.offScreen(&c.matrix, pack.RectAround(center, pack.V(2*radius, 2*radius))) {
		return
	}
	// Enough sides to stay within a quarter of a pixel of round.
	onScreen := radius * max(math.Hypot(c.matrix.a, c.matrix.b), math.Hypot(c.matrix.c, c.matrix.d))
	if !c.final {
		onScreen *= c.renderer.View.zoom()
	}
	sides := 4 * max(int(min(1.2*math.Sqrt(onScreen)+1, 48)), 2)
	it := c.begin()
	for i := range sides {
		c.vertex(center.Add(pack.V(radius, 0).Rotate(360*float64(i)/float64(sides))), color)
	}
	c.fan(sides)
	c.end(it)
}

// Line draws a straight line with square-cut ends.
func (c *Canvas) Line(from, to pack.Vec, width float64, color pack.Color) {
	along := to.Sub(from).Unit()
	side := pack.V(-along.Y, along.X).Scale(width / 2)
	it := c.begin()
	for _, corner := range [...]pack.Vec{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)} {
		c.vertex(corner, color)
	}
	c.fan(4)
	c.end(it)
}

func (c *Canvas) begin() item {
	if !c.final {
		c.catchUp()
	}
	r := c.renderer
	return item{key: sortKey(c.screen, c.Z, c.age), entity: c.entity, firstVertex: uint32(len(r.vertices)), firstIndex: uint32(len(r.indices))}
}

func (c *Canvas) vertex(at pack.Vec, color pack.Color) *Vertex {
	r := c.renderer
	var v Vertex
	v.R, v.G, v.B, v.A = c.shade(color)
	v.X, v.Y = c.matrix.apply(at.X, at.Y)
	r.vertices = append(r.vertices, v)
	return &r.vertices[len(r.vertices)-1]
}

func (c *Canvas) fan(corners int) {
	for i := 2; i < corners; i++ {
		c.renderer.indices = append(c.renderer.indices, 0, uint32(i-1), uint32(i))
	}
}

func (c *Canvas) end(it item) {
	r := c.renderer
	it.vertexCount, it.indexCount = uint32(len(r.vertices))-it.firstVertex, uint32(len(r.indices))-it.firstIndex
	if it.indexCount == 0 {
		r.vertices = r.vertices[:it.firstVertex]
		return
	}
	r.items = append(r.items, it)
}
