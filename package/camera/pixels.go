package camera

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

const (
	// edgeRounding is what is added to an edge before it is rounded down, to find the first pixel that a shape covers.
	// It is a little under a half, since an edge that is within 1/512 of a pixel's middle is drawn as being on it.
	edgeRounding = 0.5 - 1.0/512
	// gapSlack is how many pixels the target's true place on the screen may differ from the one that is shown. It is
	// over a half, so that a target that is midway between two pixels stays on one of them.
	gapSlack = 0.75
	// maxEdge is how many pixels from the origin a target can be, and still have a place within a pixel.
	maxEdge = 1e12
)

// pixelView picks the whole pixel that the view starts on, while the camera follows something.
//
// Rounding the camera's position will not do. The target is rounded too as it is drawn, and the two round at different
// moments, so the target would shake. So the gap between them is rounded, and the view is put that far from the target.
type pixelView struct {
	started bool // x and y hold the last frame's values
	x, y    pixelAxis
}

// pixelAxis is one axis of a pixelView. All is in pixels of the screen.
type pixelAxis struct {
	exact float64 // where the view would start if it were not rounded
	start float64 // where it does start
	gap   float64 // from there to the target's first pixel
}

// reset starts the axis afresh, with the view at start.
func (a *pixelAxis) reset(exact, start, targetEdge float64) {
	*a = pixelAxis{exact: exact, start: start, gap: firstPixel(targetEdge) - start}
}

// advance moves the view on by one frame.
func (a *pixelAxis) advance(exact, targetEdge float64) {
	if gap := targetEdge - exact; !(math.Abs(gap-a.gap) <= gapSlack) { // NaN too
		a.gap = firstPixel(gap)
	}
	start := firstPixel(targetEdge) - a.gap
	// The view never goes against the camera, or the world would shake behind a target that is pulling away.
	againstCamera := (start-a.start)*(exact-a.exact) <= 0
	if !againstCamera {
		a.start = start
	}
	a.exact = exact
}

// firstPixel returns the first pixel that is covered by a shape with an edge there.
func firstPixel(edge float64) float64 { return math.Floor(edge + edgeRounding) }

// viewCenter returns the point of the world to draw in the middle of the screen. unbounded is where the camera would
// be if it had no Bounds.
func (c *Camera) viewCenter(unbounded pack.Vec) pack.Vec {
	center := c.Position.Add(c.shake.offset)
	last := c.pixels
	c.pixels = pixelView{}
	switch {
	case c.Subpixel:
		return center
	case c.lastTarget == 0 || c.host.Rules() == pack.RulesPlatform: // older recordings hold points of the plain view
		return c.snapToPixels(center)
	case !isRightAngle(c.Rotation): // the world's pixels do not line up with the screen's, so rounding only shakes
		return center
	}
	c.pixels = c.nextPixelView(last, unbounded)
	steady := c.centerOf(pack.V(c.pixels.x.start, c.pixels.y.start))
	return c.snapToPixels(c.insideBounds(steady).Add(c.shake.offset))
}

// nextPixelView returns the pixel view for this frame, given that of the last.
func (c *Camera) nextPixelView(view pixelView, unbounded pack.Vec) pixelView {
	exact := c.cornerOf(c.Position)
	edge := c.drawnCorner(c.lastTarget).Scale(c.Zoom)
	move := func(axis *pixelAxis, exact, edge float64, atBound bool) {
		switch {
		case atBound || !(math.Abs(edge) < maxEdge): // NaN too
			axis.reset(exact, math.Round(exact), edge)
		case !view.started:
			axis.reset(exact, firstPixel(edge)-firstPixel(edge-exact), edge)
		default:
			axis.advance(exact, edge)
		}
	}
	move(&view.x, exact.X, edge.X, c.Position.X != unbounded.X)
	move(&view.y, exact.Y, edge.Y, c.Position.Y != unbounded.Y)
	view.started = true
	return view
}

// drawnCorner returns where in the world a corner of the entity's shape is drawn, or its origin if it has none. It is
// a shape's edges that fall on pixels, and those of one with an odd width are half a pixel out of step with its middle.
func (c *Camera) drawnCorner(e ecs.Entity) pack.Vec {
	shown := c.shownBy(e)
	world := c.transforms.World(shown)
	shape, _ := c.renderer.ShapeOf(shown)
	toCorner := shape.Bounds.Min().Mul(world.Scale)
	if isRightAngle(world.Rotation) { // at any other, no edge lines up with the pixels
		toCorner = toCorner.Rotate(world.Rotation)
	}
	return world.Drawn().Add(toCorner)
}

// shownBy returns the entity whose shape stands for e on the screen: e itself, or else its first child that has one.
func (c *Camera) shownBy(e ecs.Entity) ecs.Entity {
	if _, ok := c.renderer.ShapeOf(e); ok {
		return e
	}
	for _, child := range c.host.Children(e) {
		if _, ok := c.renderer.ShapeOf(child); ok {
			return child
		}
	}
	return e
}

func isRightAngle(degrees float64) bool { return math.Mod(degrees, 90) == 0 }

// snapToPixels returns the nearest centre that puts the view's top left corner on a whole pixel of the screen.
func (c *Camera) snapToPixels(center pack.Vec) pack.Vec {
	corner := c.cornerOf(center)
	return c.centerOf(pack.V(math.Round(corner.X), math.Round(corner.Y)))
}

// cornerOf returns the top left corner of a view, in pixels of the screen from the world's origin.
func (c *Camera) cornerOf(center pack.Vec) pack.Vec { return center.Sub(c.halfView()).Scale(c.Zoom) }

// centerOf is the inverse of cornerOf.
func (c *Camera) centerOf(corner pack.Vec) pack.Vec {
	return corner.Scale(1 / c.Zoom).Add(c.halfView())
}

func (c *Camera) halfView() pack.Vec { return c.size.Scale(0.5 / c.Zoom) }
