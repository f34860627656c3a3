package ui

import (
	"cmp"
	"image"
	"image/color"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
)

// A stamp is a small white shape with smooth edges, which is drawn at the picture's own resolution and tinted.
// Round corners are stamps, since triangles have jagged edges.
type stampKey struct {
	shape        stampShape
	side, stroke int // in the picture's pixels; stroke is in quarters of them
}

type stampShape int

const (
	cornerStamp  stampShape = iota // the top left of a disc, or with a stroke of a ring
	chevronStamp                   // pointing down
)

const (
	maxStampSide = 256
	maxStamps    = 256 // a window that is being resized makes many
	strokeSteps  = 4
)

// stamp returns the image of a shape that is some of the game's pixels square.
func (s *System) stamp(c *render.Canvas, shape stampShape, side, stroke float64) *assets.Image {
	pixels := min(max(math.Round(side*c.Density()), 1), maxStampSide)
	key := stampKey{shape: shape, side: int(pixels), stroke: int(math.Round(min(stroke/side, 1) * pixels * strokeSteps))}
	if s.stamps[key] == nil {
		if len(s.stamps) >= maxStamps {
			clear(s.stamps)
		}
		s.stamps[key] = key.image()
	}
	return s.stamps[key]
}

func (k stampKey) image() *assets.Image {
	pixels := image.NewAlpha(image.Rect(0, 0, k.side, k.side))
	for y := range k.side {
		for x := range k.side {
			covered := min(max(k.depthAt(pack.V(float64(x)+0.5, float64(y)+0.5))+0.5, 0), 1)
			pixels.SetAlpha(x, y, color.Alpha{A: uint8(math.Round(math.MaxUint8 * covered))})
		}
	}
	return assets.NewImage(pixels)
}

// depthAt returns how many pixels a point is inside the shape. It is negative outside.
func (k stampKey) depthAt(p pack.Vec) float64 {
	side, stroke := float64(k.side), float64(k.stroke)/strokeSteps
	if k.shape == chevronStamp {
		tip, end := pack.V(0, 0.68*side), pack.V(0.32*side, 0.36*side)
		p.X = math.Abs(p.X - side/2)
		arm := end.Sub(tip)
		nearest := tip.Add(arm.Scale(min(max(p.Sub(tip).Dot(arm)/arm.Dot(arm), 0), 1)))
		return stroke/2 - p.Sub(nearest).Len()
	}
	depth := side - p.Sub(pack.V(side, side)).Len()
	if k.stroke > 0 {
		return min(depth, stroke-depth)
	}
	return depth
}

// drawRounded fills a rectangle with round corners or, with a stroke, draws its border.
func (s *System) drawRounded(c *render.Canvas, area pack.Rect, radius, stroke float64, tint pack.Color) {
	if !(tint.A > 0 && area.W > 0 && area.H > 0) {
		return
	}
	radius = min(radius, area.W/2, area.H/2)
	if !(radius > stroke) {
		if stroke > 0 {
			c.Outline(area, stroke, tint)
		} else {
			c.Rect(area, tint)
		}
		return
	}
	corner, far := s.stamp(c, cornerStamp, radius, stroke), area.Max()
	for _, flipped := range [...]pack.Rect{
		{X: area.X, Y: area.Y, W: radius, H: radius}, {X: far.X, Y: area.Y, W: -radius, H: radius},
		{X: area.X, Y: far.Y, W: radius, H: -radius}, {X: far.X, Y: far.Y, W: -radius, H: -radius},
	} {
		c.Quad(render.Quad{Image: corner, Area: flipped, Color: tint})
	}
	straight, band := inset(area, pack.V(radius, radius)), cmp.Or(stroke, radius)
	c.Rect(pack.Rect{X: straight.X, Y: area.Y, W: straight.W, H: band}, tint)
	c.Rect(pack.Rect{X: straight.X, Y: far.Y - band, W: straight.W, H: band}, tint)
	if stroke == 0 {
		c.Rect(pack.Rect{X: area.X, Y: straight.Y, W: area.W, H: straight.H}, tint)
		return
	}
	c.Rect(pack.Rect{X: area.X, Y: straight.Y, W: stroke, H: straight.H}, tint)
	c.Rect(pack.Rect{X: far.X - stroke, Y: straight.Y, W: stroke, H: straight.H}, tint)
}

// drawChevron draws an arrowhead that points down, in a square.
func (s *System) drawChevron(c *render.Canvas, square pack.Rect, tint pack.Color) {
	c.Quad(render.Quad{Image: s.stamp(c, chevronStamp, square.W, square.W/7), Area: square, Color: tint})
}
