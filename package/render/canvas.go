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

// Canvas draws into the current frame, at any time from [pack.FrameStart] on. What it draws lasts that frame.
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
func (r *Renderer) World(z float64) Canvas {
	return r.canvas(placed(pack.Vec{}, 0, pack.V(1, 1)), z, false)
}

// Screen returns a canvas in the screen's coordinates, over all of the world.
func (r *Renderer) Screen(z float64) Canvas {
	return r.canvas(placed(pack.Vec{}, 0, pack.V(1, 1)), z, true)
}

func (r *Renderer) canvas(m matrix, z float64, screen bool) Canvas {
	if !screen && r.viewFixed {
		m = r.viewMatrix.after(m)
	}
	return Canvas{Z: z, Opacity: 1, renderer: r, matrix: m, age: newest, screen: screen, final: screen || r.viewFixed}
}

// On returns a canvas in an entity's own space, with its Z and its [Style]; a click on what it draws is a click
// on the entity. onScreen fixes it to the screen whatever its style says. ok is false if the entity is hidden.
func (r *Renderer) On(e ecs.Entity, onScreen bool) (c Canvas, ok bool) {
	world := r.transforms.World(e)
	ok = r.aim(&c, e, &world, r.styleOf(e), onScreen)
	return c, ok
}

// onOwn is On for a caller that has the entity's own transform at hand.
func (r *Renderer) onOwn(c *Canvas, e ecs.Entity, own *transform.Transform) bool {
	if r.host.Parent(e) != 0 {
		world := r.transforms.World(e)
		return r.aim(c, e, &world, r.styleOf(e), false)
	}
	if style := r.styles.Get(e); style != nil {
		return r.aim(c, e, own, *style, false)
	}
	return r.aim(c, e, own, Style{Opacity: 1}, false)
}

func (r *Renderer) aim(c *Canvas, e ecs.Entity, at *transform.Transform, style Style, onScreen bool) bool {
	*c = r.canvas(placed(at.Drawn(), at.Rotation, at.Scale), at.Z, onScreen || style.Fixed)
	c.Opacity, c.Additive, c.entity, c.age = style.Opacity, style.Additive, e, at.Order()
	return !style.Hidden && style.Opacity > 0
}

// Shift moves what is drawn next by some pixels of the screen, whatever the canvas's scale and rotation.
func (c *Canvas) Shift(by pack.Vec) { c.matrix.x0, c.matrix.y0 = c.matrix.x0+by.X, c.matrix.y0+by.Y }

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
	turned.matrix = c.matrix.after(placed(q.Area.Center(), q.Rotation, pack.V(1, 1)))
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

func (c *Canvas) shade(color pack.Color) Vertex {
	a := color.A * float32(c.Opacity)
	if a > 1 {
		a = 1
	} else if !(a > 0) {
		a = 0
	}
	v := Vertex{R: color.R * a, G: color.G * a, B: color.B * a, A: a}
	if c.Additive {
		v.A = 0
	}
	return v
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
	m := &c.matrix
	if c.final && r.offScreen(m, area) {
		return
	}
	first := len(r.vertices)
	r.vertices = slices.Grow(r.vertices, 4)[:first+4]
	corners := (*[4]Vertex)(r.vertices[first:])
	shade := c.shade(color)
	*corners = [4]Vertex{shade, shade, shade, shade}
	corners[0].X, corners[0].Y = m.apply(area.X, area.Y)
	corners[1].X, corners[1].Y = m.apply(area.X+area.W, area.Y)
	corners[2].X, corners[2].Y = m.apply(area.X+area.W, area.Y+area.H)
	corners[3].X, corners[3].Y = m.apply(area.X, area.Y+area.H)
	corners[0].U, corners[0].V, corners[1].U, corners[1].V = u0, v0, u1, v0
	corners[2].U, corners[2].V, corners[3].U, corners[3].V = u1, v1, u0, v1
	r.items = append(r.items, item{
		key: sortKey(c.screen, c.Z, c.age), texture: texture, entity: c.entity, firstVertex: uint32(first), vertexCount: 4,
	})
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
