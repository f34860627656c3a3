package render

import (
	"cmp"
	"iter"
	"math"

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
