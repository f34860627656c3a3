package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/transform"
)

// Canvas draws into the current frame, at any time from [pack.FrameStart] to the end of [pack.PhasePostRender].
// What it draws lasts that frame, and a steady frame allocates nothing.
// It is a small value: keep one in a variable while you draw, and get a new one in the next frame.
type Canvas struct {
	// Z is the drawing order of what is drawn next. At one Z, later calls are on top.
	Z float64
	// Opacity multiplies the alpha of what is drawn next.
	Opacity float64
	// Additive adds light to what is behind, instead of covering it.
	Additive bool

	renderer *Renderer
	matrix   matrix
	entity   ecs.Entity
	age      uint32
	screen   bool
	final    bool // matrix leads all the way to the screen
}

// World returns a canvas in the world's coordinates.
func (r *Renderer) World(z float64) Canvas { return r.canvas(z, false) }

// Screen returns a canvas in the screen's coordinates, over all of the world.
func (r *Renderer) Screen(z float64) Canvas { return r.canvas(z, true) }

func (r *Renderer) canvas(z float64, screen bool) (c Canvas) {
	r.aim(&c, 0, new(transform.At(0, 0).WithZ(z)), nil, screen)
	c.age = newest
	return c
}

// CanvasOf returns a canvas in an entity's own space, with its Z and its [Style]; a click on what it draws is a click
// on the entity. onScreen fixes it to the screen whatever its style says. ok is false if the entity is hidden.
func (r *Renderer) CanvasOf(e ecs.Entity, onScreen bool) (c Canvas, ok bool) {
	ok = r.aim(&c, e, new(r.transforms.World(e)), new(r.styleOf(e)), onScreen)
	return c, ok
}

// onOwn is CanvasOf for a caller that has the entity's own transform at hand.
func (r *Renderer) onOwn(c *Canvas, e ecs.Entity, own *transform.Transform) bool {
	if r.host.Parent(e) != 0 {
		return r.aim(c, e, new(r.transforms.World(e)), new(r.styleOf(e)), false)
	}
	return r.aim(c, e, own, r.styles.Get(e), false)
}

// aim sets up a canvas; style may be nil. It runs for every sprite, so it writes fields in place and copies no struct.
func (r *Renderer) aim(c *Canvas, e ecs.Entity, at *transform.Transform, style *Style, onScreen bool) bool {
	c.renderer, c.entity, c.age, c.Z = r, e, at.Order(), at.Z
	c.Opacity, c.Additive, c.screen = 1, false, onScreen
	if style != nil {
		c.Opacity, c.Additive, c.screen = style.Opacity, style.Additive, onScreen || style.Fixed
	}
	c.final = c.screen || r.viewFixed
	c.matrix.place(at.Drawn(), at.Rotation, at.Scale)
	if !c.screen && r.viewFixed {
		c.matrix.join(&r.viewMatrix, &c.matrix)
	}
	return style == nil || !style.Hidden && style.Opacity > 0
}

// move puts the canvas's origin at a point, and turns it there.
func (c *Canvas) move(to pack.Vec, degrees float64) {
	var local matrix
	local.place(to, degrees, pack.V(1, 1))
	c.matrix.join(&c.matrix, &local)
}

// Shift moves what is drawn next by some pixels of the world, or of the screen if the canvas is fixed to that.
// The scale and rotation of the canvas's entity do not count.
func (c *Canvas) Shift(by pack.Vec) {
	if view := &c.renderer.viewMatrix; c.final && !c.screen {
		by = pack.V(view.a*by.X+view.c*by.Y, view.b*by.X+view.d*by.Y)
	}
	c.matrix.x0, c.matrix.y0 = c.matrix.x0+by.X, c.matrix.y0+by.Y
}

// catchUp applies the view to a canvas that was made before the view was settled.
func (c *Canvas) catchUp() {
	if r := c.renderer; r.viewFixed {
		c.matrix.join(&r.viewMatrix, &c.matrix)
		c.final = true
	}
}

// Quad is an image, or a plain rectangle, stretched over an area.
type Quad struct {
	Image    *assets.Image // nil for a plain rectangle
	Area     pack.Rect     // a negative width or height flips the image
	Color    pack.Color    // tints the image; the zero colour is white
	Rotation float64       // degrees clockwise, about the area's centre
	Z        float64       // added to the canvas's
}

func white() pack.Color { return pack.Color{R: 1, G: 1, B: 1, A: 1} }

// Quad draws an image or a plain rectangle.
func (c *Canvas) Quad(q Quad) {
	tint := cmp.Or(q.Color, white())
	if q.Rotation == 0 && q.Z == 0 {
		c.quad(q.Image, q.Area, tint)
		return
	}
	turned := *c
	turned.move(q.Area.Center(), q.Rotation)
	turned.Z += q.Z
	turned.quad(q.Image, pack.RectAround(pack.Vec{}, q.Area.Size()), tint)
}

// Rect fills a rectangle.
func (c *Canvas) Rect(area pack.Rect, color pack.Color) { c.quad(nil, area, color) }

// Outline draws the edge of a rectangle, on its inside.
func (c *Canvas) Outline(area pack.Rect, width float64, color pack.Color) {
	width = min(width, area.W/2, area.H/2)
	c.Rect(pack.Rect{X: area.X, Y: area.Y, W: area.W, H: width}, color)
	c.Rect(pack.Rect{X: area.X, Y: area.Y + area.H - width, W: area.W, H: width}, color)
	c.Rect(pack.Rect{X: area.X, Y: area.Y + width, W: width, H: area.H - 2*width}, color)
	c.Rect(pack.Rect{X: area.X + area.W - width, Y: area.Y + width, W: width, H: area.H - 2*width}, color)
}

// Target makes an area take clicks for the canvas's entity, without drawing anything.
func (c *Canvas) Target(area pack.Rect) {
	before := len(c.renderer.items)
	if c.quad(nil, area, pack.Color{}); len(c.renderer.items) > before {
		c.renderer.items[before].unseen = true
	}
}

// shade premultiplies a colour.
func (c *Canvas) shade(color pack.Color) (red, green, blue, alpha float32) {
	a := color.A * float32(c.Opacity)
	if a > 1 {
		a = 1
	} else if !(a > 0) {
		a = 0
	}
	if !c.Additive {
		alpha = a
	}
	return color.R * a, color.G * a, color.B * a, alpha
}

func (c *Canvas) quad(img *assets.Image, area pack.Rect, color pack.Color) {
	r := c.renderer
	var texture *assets.Texture
	var u0, v0, u1, v1 float32
	if img != nil {
		src := img.Source
		texture, u0, v0, u1, v1 = img.Texture, float32(src.Min.X), float32(src.Min.Y), float32(src.Max.X), float32(src.Max.Y)
		if stored := pack.V(float64(src.Dx()), float64(src.Dy())); stored != img.Size {
			kx, ky := area.W/img.Size.X, area.H/img.Size.Y
			area = pack.Rect{X: area.X + img.Offset.X*kx, Y: area.Y + img.Offset.Y*ky, W: stored.X * kx, H: stored.Y * ky}
		}
	}
	if !c.final {
		c.catchUp()
	}
	m := &c.matrix
	right, bottom := area.X+area.W, area.Y+area.H
	x, y := m.apply(right, bottom)
	if c.final && !r.View.shows(x, y) && r.offScreen(m, area) { // most areas have that corner on the screen
		return
	}
	first := len(r.vertices)
	r.vertices = slices.Grow(r.vertices, 4)[:first+4]
	corners := (*[4]Vertex)(r.vertices[first:])
	red, green, blue, alpha := c.shade(color)
	corner := func(v *Vertex, x, y, u, w float32) {
		v.X, v.Y, v.U, v.V, v.R, v.G, v.B, v.A = x, y, u, w, red, green, blue, alpha
	}
	x0, y0 := m.apply(area.X, area.Y)
	x1, y1 := m.apply(right, area.Y)
	x3, y3 := m.apply(area.X, bottom)
	corner(&corners[0], x0, y0, u0, v0)
	corner(&corners[1], x1, y1, u1, v0)
	corner(&corners[2], x, y, u1, v1)
	corner(&corners[3], x3, y3, u0, v1)
	r.items = append(r.items, item{})
	it := &r.items[len(r.items)-1]
	it.key, it.texture, it.entity, it.firstVertex, it.vertexCount = sortKey(c.screen, c.Z, c.age), texture, c.entity, uint32(first), 4
}

func (v *View) shows(x, y float32) bool {
	return x >= 0 && y >= 0 && float64(x) <= v.size.X && float64(y) <= v.size.Y
}

// offScreen is also true of an area that holds a NaN.
func (r *Renderer) offScreen(m *matrix, area pack.Rect) bool {
	x, y := m.apply(area.X+area.W/2, area.Y+area.H/2)
	half := r.View.size.Scale(0.5)
	reachX := (math.Abs(m.a*area.W) + math.Abs(m.c*area.H)) / 2
	reachY := (math.Abs(m.b*area.W) + math.Abs(m.d*area.H)) / 2
	inside := math.Abs(float64(x)-half.X) <= half.X+reachX && math.Abs(float64(y)-half.Y) <= half.Y+reachY
	return !inside
}
