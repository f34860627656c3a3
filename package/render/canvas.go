package render

import (
	"cmp"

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

	renderer      *Renderer
	matrix        matrix     // from the canvas's own space to the screen, or only to the world until inScreenSpace is set
	entity        ecs.Entity // that a click on what it draws goes to, or zero
	order         uint32     // decides between things at the same Z
	tie           uint32     // if ySorted, decides between things at the same Y
	state         stateID
	fixed         bool // to the screen, so the view does not apply
	ySorted       bool // order is from yOrder
	inScreenSpace bool // matrix is final: the canvas is fixed, or the view has been applied
	gradient      gradientFill
}

// World returns a canvas in the world's coordinates.
func (r *Renderer) World(z float64) Canvas { return r.newCanvas(z, false) }

// Screen returns a canvas in the screen's coordinates, over all of the world.
func (r *Renderer) Screen(z float64) Canvas { return r.newCanvas(z, true) }

// newCanvas returns a canvas that belongs to no entity.
func (r *Renderer) newCanvas(z float64, fixed bool) (c Canvas) {
	r.setUpCanvas(&c, 0, new(transform.At(0, 0).WithZ(z)), nil, fixed)
	c.order = lastOrder
	return c
}

// Fixed reports whether the canvas is fixed to the screen, and not in the world.
func (c *Canvas) Fixed() bool { return c.fixed }

// CanvasOf returns a canvas in an entity's own space, with its Z and its [Style]; a click on what it draws is a click
// on the entity. onScreen fixes it to the screen whatever its style says. ok is false if the entity is hidden.
func (r *Renderer) CanvasOf(e ecs.Entity, onScreen bool) (c Canvas, ok bool) {
	ok = r.setUpInHierarchy(&c, e, onScreen)
	return c, ok
}

// setUpForEntity is CanvasOf for a caller that has the entity's own transform at hand.
func (r *Renderer) setUpForEntity(c *Canvas, e ecs.Entity, own *transform.Transform) bool {
	if r.host.Parent(e) != 0 {
		return r.setUpInHierarchy(c, e, false)
	}
	shown := r.setUpCanvas(c, e, own, r.styles.Get(e), false)
	if shown && r.hasScopes() {
		c.enterScopes(r.scopesOf(e, c.fixed))
	}
	return shown
}

// setUpInHierarchy sets up a canvas for an entity that may have ancestors.
func (r *Renderer) setUpInHierarchy(c *Canvas, e ecs.Entity, fixed bool) bool {
	style := r.inheritedStyle(e)
	if !r.setUpCanvas(c, e, new(r.transforms.World(e)), &style, fixed) {
		return false
	}
	if style.YSort {
		c.sortAtY(r.standingY(e))
	}
	if r.hasScopes() {
		c.enterScopes(r.scopesOf(e, c.fixed))
	}
	return true
}

// setUpCanvas puts a canvas in an entity's space, and reports whether the entity is shown. style may be nil.
// It runs for every sprite, so it writes fields in place and copies no struct.
func (r *Renderer) setUpCanvas(c *Canvas, e ecs.Entity, at *transform.Transform, style *Style, fixed bool) bool {
	c.renderer = r
	c.entity = e
	c.order = at.Order()
	c.Z = at.Z
	c.Opacity = 1
	c.Additive = false
	c.fixed = fixed
	c.state = 0
	c.ySorted = false
	c.gradient.texture = nil
	if style != nil {
		c.applyStyle(style, at)
	}
	c.inScreenSpace = c.fixed || r.viewLocked
	c.matrix.set(at.Drawn(), at.DrawnRotation(), at.Scale)
	if !c.fixed && r.viewLocked {
		c.matrix.multiply(&r.viewMatrix, &c.matrix)
	}
	return style == nil || (!style.Hidden && style.Opacity > 0)
}

// moveOrigin puts the canvas's origin at a point, and turns it there.
func (c *Canvas) moveOrigin(to pack.Vec, degrees float64) {
	var local matrix
	local.set(to, degrees, pack.V(1, 1))
	c.matrix.multiply(&c.matrix, &local)
}

// Shift moves what is drawn next by some pixels of the world, or of the screen if the canvas is fixed to that.
// The scale and rotation of the canvas's entity do not count.
func (c *Canvas) Shift(by pack.Vec) {
	if c.inScreenSpace && !c.fixed { // the view is part of the matrix, so it must zoom and turn the shift too
		view := &c.renderer.viewMatrix
		by = pack.V(float64(view.a*by.X)+float64(view.c*by.Y), float64(view.b*by.X)+float64(view.d*by.Y))
	}
	c.matrix.x0 += by.X
	c.matrix.y0 += by.Y
}

// applyView updates a canvas that was made before the view was locked, if it has been locked since.
func (c *Canvas) applyView() {
	if r := c.renderer; r.viewLocked {
		c.matrix.multiply(&r.viewMatrix, &c.matrix)
		c.inScreenSpace = true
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
		c.addQuad(q.Image, q.Area, tint)
		return
	}
	turned := *c
	area := turned.turnTo(&q)
	turned.addQuad(q.Image, area, tint)
}

// turnTo gives the canvas a quad's rotation and Z, and returns the quad's area on it.
func (c *Canvas) turnTo(q *Quad) pack.Rect {
	c.moveOrigin(q.Area.Center(), q.Rotation)
	c.Z += q.Z
	return pack.RectAround(pack.Vec{}, q.Area.Size())
}

// Rect fills a rectangle.
func (c *Canvas) Rect(area pack.Rect, color pack.Color) {
	if c.gradient.texture == nil {
		c.addQuad(nil, area, color)
		return
	}
	corners := cornersOf(area)
	c.addConvex(corners[:], color)
}

// Outline draws the edge of a rectangle, on its inside.
func (c *Canvas) Outline(area pack.Rect, width float64, color pack.Color) {
	width = min(width, area.W/2, area.H/2)
	c.Rect(pack.Rect{X: area.X, Y: area.Y, W: area.W, H: width}, color)
	c.Rect(pack.Rect{X: area.X, Y: area.Y + area.H - width, W: area.W, H: width}, color)
	c.Rect(pack.Rect{X: area.X, Y: area.Y + width, W: width, H: area.H - float64(2*width)}, color)
	c.Rect(pack.Rect{X: area.X + area.W - width, Y: area.Y + width, W: width, H: area.H - float64(2*width)}, color)
}

// Target makes an area take clicks for the canvas's entity, without drawing anything.
func (c *Canvas) Target(area pack.Rect) {
	before := len(c.renderer.items)
	c.addQuad(nil, area, pack.Color{})
	if len(c.renderer.items) > before { // nothing is added for an area that is off the screen
		c.renderer.items[before].invisible = true
	}
}

// premultiply returns a colour as a [Vertex] holds it, with the canvas's opacity. An additive colour has no alpha.
func (c *Canvas) premultiply(color pack.Color) (red, green, blue, alpha float32) {
	opacity := clampOpacity(color.A * float32(c.Opacity))
	if !c.Additive {
		alpha = opacity
	}
	return color.R * opacity, color.G * opacity, color.B * opacity, alpha
}

func clampOpacity(opacity float32) float32 {
	if opacity > 1 {
		return 1
	}
	if opacity > 0 {
		return opacity
	}
	return 0 // for NaN too
}

// addQuad queues an image, or for nil a plain rectangle, unless it is off the screen. It runs for every sprite, so it
// is one function, and writes its vertices and its item in place.
func (c *Canvas) addQuad(img *assets.Image, area pack.Rect, color pack.Color) {
	r := c.renderer
	var texture *assets.Texture
	var uLeft, vTop, uRight, vBottom float32
	if img != nil {
		source := img.Source
		texture = img.Texture
		uLeft, vTop = float32(source.Min.X), float32(source.Min.Y)
		uRight, vBottom = float32(source.Max.X), float32(source.Max.Y)
		// A frame that an atlas has trimmed of its clear edges covers only part of the area.
		if stored := pack.V(float64(source.Dx()), float64(source.Dy())); stored != img.Size {
			scaleX, scaleY := area.W/img.Size.X, area.H/img.Size.Y
			corner := area.Min().Add(img.Offset.Mul(pack.V(scaleX, scaleY)))
			area = pack.Rect{X: corner.X, Y: corner.Y, W: stored.X * scaleX, H: stored.Y * scaleY}
		}
	}
	if !c.inScreenSpace {
		c.applyView()
	}
	m := &c.matrix
	right, bottom := area.X+area.W, area.Y+area.H
	// The corners are numbered clockwise from the top left. Corner 2 comes first, because when it is on the screen,
	// as it is for most areas, the full test can be skipped.
	x2, y2 := m.apply(right, bottom)
	if c.inScreenSpace && !r.View.shows(x2, y2) && c.isOutOfSight(area) {
		return
	}
	corners, it := r.queueQuad()
	red, green, blue, alpha := c.premultiply(color)
	x0, y0 := m.apply(area.X, area.Y)
	x1, y1 := m.apply(right, area.Y)
	x3, y3 := m.apply(area.X, bottom)
	corners[0].set(x0, y0, uLeft, vTop, red, green, blue, alpha)
	corners[1].set(x1, y1, uRight, vTop, red, green, blue, alpha)
	corners[2].set(x2, y2, uRight, vBottom, red, green, blue, alpha)
	corners[3].set(x3, y3, uLeft, vBottom, red, green, blue, alpha)
	it.key = sortKey(c.fixed, c.Z, c.order)
	it.texture = texture
	it.entity = c.entity
	it.state = c.state
	if c.ySorted {
		c.addTie()
	}
}

// addTie notes the order of the entity of the item that was queued last.
func (c *Canvas) addTie() {
	r := c.renderer
	r.yTies = append(r.yTies, yTie{item: uint32(len(r.items) - 1), order: c.tie})
}
