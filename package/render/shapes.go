package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
	"github.com/jengine-go/jengine/package/transform"
)

// Rect draws a filled rectangle.
type Rect struct {
	Size   pack.Vec
	Color  pack.Color
	Origin Origin  `doc:"The point of the rectangle that is at the entity's position."`
	Radius float64 `doc:"Of its corners."`
}

// Circle draws a filled circle around the entity's position.
type Circle struct {
	Radius float64
	Color  pack.Color
}

// Arc draws a part of a ring, or a slice of a circle, around the entity's position.
type Arc struct {
	Radius float64
	Width  float64 `doc:"Of the ring, inward from the radius. 0 fills to the middle."`
	Start  float64 `doc:"Degrees clockwise from the right."`
	Sweep  float64 `doc:"Degrees clockwise from the start."`
	Color  pack.Color
}

// Polygon draws a filled polygon in the entity's own space. It may be concave, but should not cross itself.
type Polygon struct {
	Points []pack.Vec `doc:"Up to 2,048, either way round."`
	Color  pack.Color

	triangles *triangulated `keep:"-"`
}

// triangulated is a polygon's triangles. It is replaced, and never changed, as snapshots share it.
type triangulated struct {
	points  []pack.Vec
	indices []uint32
}

// Line draws straight lines through points in the entity's own space. One that is partly clear is even all along, except where it
// crosses itself, repeats a point, or turns too tightly for its width.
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

// AddTo makes the component a [pack.Part]. A zero Color is taken as white. A zero Sweep draws nothing, as an empty gauge should.
func (s Arc) AddTo(h *pack.Host, e ecs.Entity) {
	s.Color = cmp.Or(s.Color, white())
	ecs.Set(h.World(), e, s)
}

// AddTo makes the component a [pack.Part]. A zero Color is taken as white.
func (s Polygon) AddTo(h *pack.Host, e ecs.Entity) {
	s.Color = cmp.Or(s.Color, white())
	ecs.Set(h.World(), e, s)
}

// AddTo makes the component a [pack.Part].
func (s Mesh) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, s) }

// registerShape registers a component, and returns the function that draws all of them.
func registerShape[T any](r *Renderer, h *pack.Host, c pack.Component[T], draw func(*Canvas, *T)) func() {
	c.Requires = []string{"transform"}
	pack.Register(h, c)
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

// installShapes registers the shapes, and returns the function that draws them all.
func (r *Renderer) installShapes() (draw func()) {
	drawRects := registerShape(r, r.host, pack.Component[Rect]{
		Key: "rect", Doc: "Draws a filled rectangle.", Default: Rect{Size: pack.V(32, 32), Color: white()},
	}, drawRect)
	drawCircles := registerShape(r, r.host, pack.Component[Circle]{
		Key: "circle", Doc: "Draws a filled circle.", Default: Circle{Radius: 16, Color: white()},
	}, drawCircle)
	drawLines := registerShape(r, r.host, pack.Component[Line]{
		Key: "line", Doc: "Draws lines through points.", Default: Line{Width: 1, Color: white()},
	}, drawLine)
	drawMeshes := registerShape(r, r.host, pack.Component[Mesh]{
		Key: "mesh", Doc: "Draws triangles.", OnAdd: r.checkMesh, OnChange: r.checkMesh,
	}, r.drawMesh)
	drawArcs := registerShape(r, r.host.GivingWay(), pack.Component[Arc]{
		Key: "arc", Doc: "Draws a part of a ring or of a circle.", Default: Arc{Radius: 16, Sweep: fullTurn, Color: white()},
	}, drawArc)
	checkPoints := func(_ ecs.Entity, p *Polygon) error { return checkPolygon(p.Points) }
	drawPolygons := registerShape(r, r.host.GivingWay(), pack.Component[Polygon]{
		Key: "polygon", Doc: "Draws a filled polygon, which may be concave.", Default: Polygon{Color: white()},
		OnAdd: checkPoints, CheckChange: checkPoints,
	}, r.drawPolygon)
	return func() {
		drawRects()
		drawCircles()
		drawArcs()
		drawPolygons()
		drawLines()
		drawMeshes()
	}
}

// useOwnGradient gives a canvas the gradient of its entity, if that has one, over a shape's bounds.
func (c *Canvas) useOwnGradient(bounds pack.Rect) {
	if gradient := c.renderer.looks.gradients.Get(c.entity); gradient != nil {
		c.SetGradient(*gradient, bounds)
	}
}

func drawRect(c *Canvas, rect *Rect) {
	area := rect.Origin.Place(rect.Size)
	c.useOwnGradient(area)
	c.RoundedRect(area, rect.Radius, rect.Color)
}

func drawCircle(c *Canvas, circle *Circle) {
	c.useOwnGradient(boxAround(pack.Vec{}, circle.Radius))
	c.Circle(pack.Vec{}, circle.Radius, circle.Color)
}

func drawArc(c *Canvas, arc *Arc) {
	c.useOwnGradient(boxAround(pack.Vec{}, arc.Radius))
	c.Arc(pack.Vec{}, *arc)
}

func (r *Renderer) drawPolygon(c *Canvas, shape *Polygon) {
	points := shape.Points
	if err := checkPolygon(points); err != nil {
		r.reportOf(c.entity, err)
		return
	}
	bounds := polygon.Bounds(points...)
	if c.isOutOfSight(bounds) {
		return
	}
	if shape.triangles == nil || !slices.Equal(shape.triangles.points, points) {
		shape.triangles = &triangulated{points: slices.Clone(points), indices: slices.Clone(r.scratch.triangulator.Triangles(points))}
	}
	c.useOwnGradient(bounds)
	c.addTriangles(points, shape.triangles.indices, shape.Color)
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

// isDrawn reports whether an entity has a sprite or a shape.
func (r *Renderer) isDrawn(e ecs.Entity) bool {
	w := r.host.World()
	return ecs.Has[Sprite](w, e) || ecs.Has[Rect](w, e) || ecs.Has[Circle](w, e) || ecs.Has[Arc](w, e) ||
		ecs.Has[Polygon](w, e) || ecs.Has[Line](w, e) || ecs.Has[Mesh](w, e)
}

// ShapeOf returns the outline of the entity's rectangle, circle, sprite, mesh, polygon or arc, in that order of choice.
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
			return pack.Shape{Bounds: r.spriteArea(s, img)}, true
		}
	}
	if s := ecs.Get[Mesh](w, e); s != nil && len(s.Points) > 0 {
		return pack.Shape{Bounds: r.boundsOfMesh(s)}, true
	}
	if s := ecs.Get[Polygon](w, e); s != nil && len(s.Points) > 0 {
		return pack.Shape{Bounds: polygon.Bounds(s.Points...), Polygon: &s.Points}, true
	}
	if s := ecs.Get[Arc](w, e); s != nil {
		return pack.Shape{Bounds: boxAround(pack.Vec{}, s.Radius), Round: true}, true
	}
	return pack.Shape{}, false
}

func (r *Renderer) boundsOfMesh(m *Mesh) pack.Rect {
	corners := r.scratch.corners[:0]
	for _, p := range m.Points {
		corners = append(corners, p.Position)
	}
	r.scratch.corners = corners
	bounds := polygon.Bounds(corners...)
	return pack.RectAround(bounds.Center(), bounds.Size()) // recordings hold areas that were rounded this way
}
