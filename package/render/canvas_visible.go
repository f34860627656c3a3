package render

import (
	"cmp"
	"iter"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
)

// Visible returns the smallest upright rectangle of the canvas's own space that covers the screen, so that
// a caller can skip what is outside it. It is empty for a canvas that is scaled to nothing.
// With several cameras it covers all that they show, and what lies between: [Canvas.PerCamera] avoids that.
func (c *Canvas) Visible() pack.Rect {
	r := c.renderer
	if !c.inScreenSpace {
		c.applyView()
	}
	if !c.isInWorldSpace() {
		return c.matrix.sourceOf(r.screen)
	}
	if !r.viewLocked {
		r.views = r.appendViews(r.views[:0])
	}
	state := r.state(c.state)
	var all pack.Rect
	views := r.viewsFor(state)
	for i := range views {
		view := &views[i]
		if !view.sees(state) {
			continue
		}
		m := view.matrixFor(state)
		m.multiply(&m, &c.matrix)
		all = union(all, m.sourceOf(view.area))
	}
	return all
}

// union returns the smallest rectangle around two, of which it passes over an empty one.
func union(a, b pack.Rect) pack.Rect {
	if a == (pack.Rect{}) || b == (pack.Rect{}) {
		return cmp.Or(a, b)
	}
	return polygon.Bounds(a.Min(), a.Max(), b.Min(), b.Max())
}

// PerCamera yields a copy of the canvas for each camera that sees it. What is drawn on a copy shows in that camera alone,
// and its [Canvas.Visible] is that camera's. It suits what is large, or looks different from each place.
// With one camera, on the screen, or before the Render hook, it yields just the canvas.
func (c *Canvas) PerCamera() iter.Seq[Canvas] {
	return func(yield func(Canvas) bool) {
		for i := range c.cameraCount() {
			one, seen := c.forCamera(i)
			if seen && !yield(one) {
				return
			}
		}
	}
}

func (c *Canvas) isInSeveralViews() bool { return !c.fixed && c.renderer.inWorld }

func (c *Canvas) cameraCount() int {
	if c.isInSeveralViews() {
		return len(c.renderer.views)
	}
	return 1
}

func (c *Canvas) forCamera(index int) (one Canvas, seen bool) {
	one = *c
	if !c.isInSeveralViews() {
		return one, true
	}
	state := c.currentState()
	if !c.renderer.views[index].sees(&state) {
		return one, false
	}
	state.onlyView = index + 1
	one.setState(&state)
	return one, true
}

// isInWorldSpace reports whether the canvas's matrix leads to the world, and not to the screen.
func (c *Canvas) isInWorldSpace() bool { return !c.inScreenSpace || c.isInSeveralViews() }

// isOutOfSight reports whether the upright bounds of an area miss all that is shown. It is also true of an area that
// holds a NaN. The canvas's matrix must be final.
func (c *Canvas) isOutOfSight(area pack.Rect) bool {
	r := c.renderer
	center, half := c.matrix.boundsOf(area)
	if !c.isInSeveralViews() {
		return !touches(r.screen, center, half)
	}
	state := r.state(c.state)
	views := r.viewsFor(state)
	for i := range views {
		view := &views[i]
		if touches(view.visible, center.Add(view.shiftOf(state)), half) && view.sees(state) {
			return false
		}
	}
	return true
}

// touches reports whether a rectangle meets a box with some centre and half size.
func touches(area pack.Rect, center, half pack.Vec) bool {
	gap := center.Sub(area.Center())
	return math.Abs(gap.X) <= float64(area.W/2)+half.X && math.Abs(gap.Y) <= float64(area.H/2)+half.Y
}

// maxRepeats bounds the copies that Repeat draws, for a tiny image or a view zoomed far out.
const maxRepeats = 1 << 16

// Repeat draws copies of a quad, edge to edge, across the screen, down it, or both. It leaves out the quad
// itself, and draws at most 65,536 copies for each camera.
func (c *Canvas) Repeat(q Quad, across, down bool) {
	for one := range c.PerCamera() {
		one.repeat(q.Area, across, down, func(area pack.Rect) {
			copied := q
			copied.Area = area
			one.Quad(copied)
		})
	}
}

// RepeatSprite is [Canvas.Repeat] for an entity's sprite, with its palette and all else that changes how it looks.
func (r *Renderer) RepeatSprite(e ecs.Entity, across, down bool) {
	sprite := ecs.Get[Sprite](r.host.World(), e)
	canvas, shown := r.CanvasOf(e, false)
	if sprite == nil || !shown || sprite.Color.A == 0 {
		return
	}
	img := r.imageToDraw(e, &sprite.cache, sprite.Image, sprite.Frame)
	if img == nil {
		return
	}
	changed := r.looks.changesSprite(e)
	for one := range canvas.PerCamera() {
		one.repeat(flipped(r.spriteArea(sprite, img), sprite.FlipX, sprite.FlipY), across, down, func(area pack.Rect) {
			if changed {
				r.drawChangedSprite(&one, img, area, sprite.Color)
			} else {
				one.addQuad(img, area, sprite.Color)
			}
		})
	}
}

// repeat calls draw with each copy of an area that one camera needs.
func (c *Canvas) repeat(original pack.Rect, across, down bool, draw func(area pack.Rect)) {
	visible := c.Visible()
	area := original
	left, columns := repeatRange(across, original.X, original.W, visible.X, visible.W)
	top, rows := repeatRange(down, original.Y, original.H, visible.Y, visible.H)
	for row := range min(rows, maxRepeats/columns) {
		for column := range columns {
			x, y := left+float64(column), top+float64(row)
			if x == 0 && y == 0 { // the quad itself
				continue
			}
			area.X = original.X + float64(x*math.Abs(original.W))
			area.Y = original.Y + float64(y*math.Abs(original.H))
			draw(area)
		}
	}
}

// repeatRange returns the copies of a quad that cover what is visible along one axis: the number of the first, where
// the quad itself is 0, and how many there are.
func repeatRange(repeat bool, start, size, visibleStart, visibleSize float64) (first float64, count int) {
	size = math.Abs(size)
	usable := size > 0 && !math.IsInf(size, 0)
	if !repeat || !usable {
		return 0, 1
	}
	// One more for the copies that are only partly in view, and one for a quad that is flipped, and so reaches back
	// from its corner.
	const spares = 2
	return math.Floor((visibleStart - start) / size), int(min(math.Ceil(visibleSize/size)+spares, maxRepeats))
}

// Fixed reports whether the canvas is fixed to the screen, and not in the world.
func (c *Canvas) Fixed() bool { return c.fixed }
