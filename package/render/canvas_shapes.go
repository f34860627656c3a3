package render

import (
	"cmp"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/portable"
)

// Point is a corner of a mesh.
type Point struct {
	Position pack.Vec
	UV       pack.Vec   `doc:"From (0, 0) at the image's top left to (1, 1). A trimmed frame counts without its clear edges."`
	Color    pack.Color `doc:"The zero colour is white. Transparent black is #0000."`
}

// Mesh draws triangles, with an image or, for nil, plain. With no indices the points are a convex polygon.
// A triangle with an index out of range is left out.
func (c *Canvas) Mesh(img *assets.Image, points []Point, indices []int) {
	mesh := c.beginMesh()
	if img != nil {
		mesh.texture = img.Texture
	}
	for _, p := range points {
		v := c.addVertex(p.Position, cmp.Or(p.Color, white()))
		if img != nil {
			v.U = float32(float64(img.Source.Min.X) + float64(p.UV.X*float64(img.Source.Dx())))
			v.V = float32(float64(img.Source.Min.Y) + float64(p.UV.Y*float64(img.Source.Dy())))
		}
	}
	if len(indices) == 0 {
		c.addFan(len(points))
	}
	for ; len(indices) >= 3; indices = indices[3:] {
		if i, j, k := indices[0], indices[1], indices[2]; min(i, j, k) >= 0 && max(i, j, k) < len(points) {
			c.renderer.indices = append(c.renderer.indices, uint32(i), uint32(j), uint32(k))
		}
	}
	c.endMesh(mesh)
}

// Circle fills a circle.
func (c *Canvas) Circle(center pack.Vec, radius float64, color pack.Color) {
	if radius <= 0 || math.IsNaN(radius) {
		return
	}
	if c.inScreenSpace && c.isOutOfSight(boxAround(center, radius)) {
		return
	}
	sides := c.circleSides(radius)
	mesh := c.beginMesh()
	for _, way := range c.renderer.scratch.waysRound(sides)[:sides] {
		c.addVertex(center.Add(way.Scale(radius)), color)
	}
	c.addFan(sides)
	c.endMesh(mesh)
}

// circleSides returns how many sides keep a polygon within a quarter of a pixel of a circle, on the screen.
// It is a multiple of four, so that the polygon is symmetrical.
func (c *Canvas) circleSides(radius float64) int {
	const minPerQuarter, maxPerQuarter = 2, 48
	const usualDensity = 4 // not the real one, since picking must not depend on the window
	pixels := radius * max(portable.Hypot(c.matrix.a, c.matrix.b), portable.Hypot(c.matrix.c, c.matrix.d))
	if c.isInWorldSpace() {
		pixels *= c.renderer.greatestZoom()
	}
	if c.isAtWindowResolution() {
		pixels *= usualDensity
	}
	// The gap between a side and its arc grows with the radius, and shrinks with the square of the number of sides.
	perQuarter := int(min(float64(1.2*math.Sqrt(pixels))+1, maxPerQuarter))
	return 4 * max(perQuarter, minPerQuarter)
}

// Line draws a straight line with square-cut ends.
func (c *Canvas) Line(from, to pack.Vec, width float64, color pack.Color) {
	side := rightOf(to.Sub(from).Unit()).Scale(width / 2)
	c.addConvex([]pack.Vec{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)}, color)
}

// addConvex queues a convex polygon.
func (c *Canvas) addConvex(corners []pack.Vec, color pack.Color) {
	mesh := c.beginMesh()
	for _, corner := range corners {
		c.addVertex(corner, color)
	}
	c.addFan(len(corners))
	c.endMesh(mesh)
}

// beginMesh starts an item. Add its vertices and indices, and then give it to endMesh.
func (c *Canvas) beginMesh() item {
	if !c.inScreenSpace {
		c.applyView()
	}
	r := c.renderer
	return item{
		key:         sortKey(c.fixed, c.Z, c.order),
		texture:     c.gradient.texture,
		entity:      c.entity,
		state:       c.state,
		firstVertex: uint32(len(r.vertices)),
		firstIndex:  uint32(len(r.indices)),
	}
}

// addVertex appends a vertex. The pointer to it is good until the next is added.
func (c *Canvas) addVertex(at pack.Vec, color pack.Color) *Vertex {
	r := c.renderer
	var v Vertex
	v.R, v.G, v.B, v.A = c.premultiply(color)
	v.X, v.Y = c.matrix.apply(at.X, at.Y)
	if c.gradient.texture != nil {
		v.U, v.V = c.gradient.texelAt(at)
	}
	r.vertices = append(r.vertices, v)
	return &r.vertices[len(r.vertices)-1]
}

// addFan appends the triangles of a convex polygon, which all share its first corner.
func (c *Canvas) addFan(corners int) {
	for i := 2; i < corners; i++ {
		c.renderer.indices = append(c.renderer.indices, 0, uint32(i-1), uint32(i))
	}
}

// endMesh queues an item that beginMesh started, or drops its vertices if it has no triangles.
func (c *Canvas) endMesh(mesh item) {
	r := c.renderer
	mesh.vertexCount = uint32(len(r.vertices)) - mesh.firstVertex
	mesh.indexCount = uint32(len(r.indices)) - mesh.firstIndex
	if mesh.indexCount == 0 {
		r.vertices = r.vertices[:mesh.firstVertex]
		return
	}
	r.items = append(r.items, mesh)
	if c.ySorted {
		c.addTie()
	}
}
