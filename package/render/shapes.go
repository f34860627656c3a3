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

	cache imageCache `keep:"-"`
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
	s.Color = cmp.Or(s.Color, white())
	s.Width = cmp.Or(s.Width, 1)
	ecs.Set(h.World(), e, s)
}

// AddTo makes the component a [pack.Part].
func (s Mesh) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, s) }

// registerShape registers a component, and returns the function that draws all of them.
func registerShape[T any](r *Renderer, c pack.Component[T], draw func(*Canvas, *T)) func() {
	c.Requires = []string{"transform"}
	pack.Register(r.host, c)
	all := ecs.NewQuery2[T, transform.Transform](r.host.World())
	var canvas Canvas
	return func() {
		for e, row := range all.All() {
			shown := r.setUpForEntity(&canvas, e, row.B)
			if shown {
				draw(&canvas, row.A)
			}
		}
	}
}

// installShapes registers the four shapes, and returns the function that draws them all.
func (r *Renderer) installShapes() (draw func()) {
	drawRects := registerShape(r, pack.Component[Rect]{
		Key: "rect", Doc: "Draws a filled rectangle.", Default: Rect{Size: pack.V(32, 32), Color: white()},
	}, drawRect)
	drawCircles := registerShape(r, pack.Component[Circle]{
		Key: "circle", Doc: "Draws a filled circle.", Default: Circle{Radius: 16, Color: white()},
	}, drawCircle)
	drawLines := registerShape(r, pack.Component[Line]{
		Key: "line", Doc: "Draws lines through points.", Default: Line{Width: 1, Color: white()},
	}, drawLine)
	drawMeshes := registerShape(r, pack.Component[Mesh]{
		Key: "mesh", Doc: "Draws triangles.", OnAdd: r.checkMesh, OnChange: r.checkMesh,
	}, r.drawMesh)
	return func() {
		drawRects()
		drawCircles()
		drawLines()
		drawMeshes()
	}
}

func drawRect(c *Canvas, rect *Rect) { c.Rect(rect.Origin.Place(rect.Size), rect.Color) }

func drawCircle(c *Canvas, circle *Circle) { c.Circle(pack.Vec{}, circle.Radius, circle.Color) }

// maxUnjoinedWidth is the width of a line above which its corners get round joins. A thinner one shows no notch.
const maxUnjoinedWidth = 2

func drawLine(c *Canvas, line *Line) {
	for i, point := range line.Points {
		isLast := i == len(line.Points)-1
		if !isLast || line.Closed {
			c.Line(point, line.Points[(i+1)%len(line.Points)], line.Width, line.Color)
		}
		isCorner := line.Closed || (i > 0 && !isLast)
		if isCorner && line.Width > maxUnjoinedWidth {
			c.Circle(point, line.Width/2, line.Color)
		}
	}
}

func (r *Renderer) drawMesh(c *Canvas, mesh *Mesh) {
	img := r.imageToDraw(c.entity, &mesh.cache, mesh.Image, "")
	c.Mesh(img, mesh.Points, mesh.Indices)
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
	return r.lookUpImage(&m.cache, m.Image, "")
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
	if s := ecs.Get[Sprite](w, e); s != nil {
		if img := r.imageToDraw(e, &s.cache, s.Image, s.Frame); img != nil {
			return pack.Shape{Bounds: s.area(img)}, true
		}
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
