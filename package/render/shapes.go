package render

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// Rect draws a filled rectangle.
type Rect struct {
	Size   pack.Vec
	Color  pack.Color
	Origin Origin `doc:"The point of the rectangle that is at the entity's position."`
}

// Circle draws a filled circle around the entity's position.
type Circle struct {
	Radius float64
	Color  pack.Color
}

// Line draws straight lines through points in the entity's own space.
type Line struct {
	Points []pack.Vec
	Width  float64
	Color  pack.Color
	Closed bool `doc:"Joins the last point to the first."`
}

// Mesh draws triangles in the entity's own space.
type Mesh struct {
	Points  []Point
	Indices []int      `doc:"Three to a triangle, counted from 0. With none, the points are a convex polygon."`
	Image   pack.Asset `doc:"Empty for plain colour."`

	found found
}

// AddTo makes the component a [pack.Part]. A zero Color is taken as white.
func (s Rect) AddTo(h *pack.Host, e ecs.Entity) {
	s.Color = cmp.Or(s.Color, white())
	ecs.Set(h.World(), e, s)
}

// AddTo makes the component a [pack.Part]. A zero Color is taken as white.
func (s Circle) AddTo(h *pack.Host, e ecs.Entity) {
	s.Color = cmp.Or(s.Color, white())
	ecs.Set(h.World(), e, s)
}

// AddTo makes the component a [pack.Part]. A zero Color is taken as white, and a zero Width as 1.
func (s Line) AddTo(h *pack.Host, e ecs.Entity) {
	s.Color, s.Width = cmp.Or(s.Color, white()), cmp.Or(s.Width, 1)
	ecs.Set(h.World(), e, s)
}

// AddTo makes the component a [pack.Part].
func (s Mesh) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, s) }

// drawable registers a component, and returns the function that draws all of them.
func drawable[T any](r *Renderer, c pack.Component[T], draw func(*Canvas, *T)) func() {
	c.Requires = []string{"transform"}
	pack.Register(r.host, c)
	all := ecs.NewQuery2[T, transform.Transform](r.host.World())
	var canvas Canvas
	return func() {
		for e, row := range all.All() {
			if r.onOwn(&canvas, e, row.B) {
				draw(&canvas, row.A)
			}
		}
	}
}

func (r *Renderer) installShapes() (draw func()) {
	rects := drawable(r, pack.Component[Rect]{Key: "rect", Doc: "Draws a filled rectangle.", Default: Rect{Size: pack.V(32, 32), Color: white()}},
		func(c *Canvas, s *Rect) { c.Rect(s.Origin.Place(s.Size), s.Color) })
	circles := drawable(r, pack.Component[Circle]{Key: "circle", Doc: "Draws a filled circle.", Default: Circle{16, white()}},
		func(c *Canvas, s *Circle) { c.Circle(pack.Vec{}, s.Radius, s.Color) })
	lines := drawable(r, pack.Component[Line]{Key: "line", Doc: "Draws lines through points.", Default: Line{Width: 1, Color: white()}}, drawLine)
	meshes := drawable(r, pack.Component[Mesh]{Key: "mesh", Doc: "Draws triangles.", OnAdd: r.checkMesh, OnChange: r.checkMesh},
		func(c *Canvas, s *Mesh) { c.Mesh(r.imageOf(c.entity, &s.found, s.Image, ""), s.Points, s.Indices) })
	return func() {
		rects()
		circles()
		lines()
		meshes()
	}
}

func drawLine(c *Canvas, s *Line) {
	for i, p := range s.Points {
		last := i == len(s.Points)-1
		if !last || s.Closed {
			c.Line(p, s.Points[(i+1)%len(s.Points)], s.Width, s.Color)
		}
		if corner := s.Closed || i > 0 && !last; corner && s.Width > 2 {
			c.Circle(p, s.Width/2, s.Color)
		}
	}
}

func (r *Renderer) checkMesh(_ ecs.Entity, m *Mesh) error {
	if len(m.Indices)%3 != 0 {
		return fmt.Errorf("there are %d indices, and each triangle takes three", len(m.Indices))
	}
	for _, i := range m.Indices {
		if i < 0 || i >= len(m.Points) {
			return fmt.Errorf("the index %d is outside the %d points, which count from 0", i, len(m.Points))
		}
	}
	return r.find(&m.found, m.Image, "")
}

// ShapeOf returns the outline of the entity's rectangle, circle, sprite or mesh, in that order of choice.
func (r *Renderer) ShapeOf(e ecs.Entity) (pack.Shape, bool) {
	w := r.host.World()
	if s := ecs.Get[Rect](w, e); s != nil {
		return pack.Shape{Bounds: s.Origin.Place(s.Size)}, true
	}
	if s := ecs.Get[Circle](w, e); s != nil {
		return pack.Shape{Bounds: Center.Place(pack.V(2*s.Radius, 2*s.Radius)), Round: true}, true
	}
	if s := ecs.Get[Sprite](w, e); s != nil && r.imageOf(e, &s.found, s.Image, s.Frame) != nil {
		return pack.Shape{Bounds: s.area(s.found.image)}, true
	}
	if s := ecs.Get[Mesh](w, e); s != nil && len(s.Points) > 0 {
		low, high := s.Points[0].Position, s.Points[0].Position
		for _, p := range s.Points {
			low = pack.V(min(low.X, p.Position.X), min(low.Y, p.Position.Y))
			high = pack.V(max(high.X, p.Position.X), max(high.Y, p.Position.Y))
		}
		return pack.Shape{Bounds: pack.RectAround(low.Lerp(high, 0.5), high.Sub(low))}, true
	}
	return pack.Shape{}, false
}
