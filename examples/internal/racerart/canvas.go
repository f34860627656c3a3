package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
)

// canvas is one frame being painted. Its shapes have hard edges, with no antialiasing.
type canvas struct {
	*image.NRGBA
	width, height float64
	rng           *rand.Rand // seeded from the size alone, so that one frame never changes another
}

func newCanvas(width, height int) *canvas {
	return &canvas{
		NRGBA:  image.NewNRGBA(image.Rect(0, 0, width, height)),
		width:  float64(width),
		height: float64(height),
		rng:    rand.New(rand.NewPCG(uint64(width), uint64(height))),
	}
}

// random returns the canvas's next random number from low to high.
func (c *canvas) random(low, high float64) float64 { return low + (high-low)*c.rng.Float64() }

// rect paints a rectangle, asking the shader for the colour at the middle of each pixel. Every other shape uses it.
func (c *canvas) rect(x, y, width, height float64, s shader) {
	left, right := max(int(math.Round(x)), 0), int(math.Round(min(x+width, c.width)))
	top, bottom := max(int(math.Round(y)), 0), int(math.Round(min(y+height, c.height)))
	for py := top; py < bottom; py++ {
		for px := left; px < right; px++ {
			pixel := s(float64(px)+0.5, float64(py)+0.5)
			if pixel.A > 0 {
				c.SetNRGBA(px, py, color.NRGBA{R: quantize(pixel.R), G: quantize(pixel.G), B: quantize(pixel.B), A: quantize(pixel.A)})
			}
		}
	}
}

// quantize rounds a channel from 0 to 1 to five bits, as arcade machines had, and scales it to a byte.
func quantize(channel float32) uint8 {
	return uint8(math.Round(clamp(float64(channel), 0, 1)*31) * 255 / 31)
}

// fill paints the whole canvas, and returns it.
func (c *canvas) fill(s shader) *canvas {
	c.rect(0, 0, c.width, c.height, s)
	return c
}

// oval paints an ellipse with its centre at (cx, cy), and the radii rx and ry.
func (c *canvas) oval(cx, cy, rx, ry float64, s shader) {
	inside := func(x, y float64) bool { return math.Hypot((x-cx)/rx, (y-cy)/ry) <= 1 }
	c.rect(cx-rx-1, cy-ry-1, 2*rx+2, 2*ry+2, s.where(inside))
}

// polygon paints the shape whose corners are x, y, x, y and so on.
func (c *canvas) polygon(s shader, xy ...float64) {
	// A point is inside if an odd number of edges pass to its right.
	c.fill(s.where(func(x, y float64) (inside bool) {
		for i := 0; i < len(xy); i += 2 {
			next := (i + 2) % len(xy)
			x0, y0 := xy[i], xy[i+1]
			x1, y1 := xy[next], xy[next+1]
			spansRow := (y0 > y) != (y1 > y)
			if spansRow && x < x0+(y-y0)/(y1-y0)*(x1-x0) {
				inside = !inside
			}
		}
		return inside
	}))
}

// line paints a stroke whose radius goes from r0 to r1, as a disc every half a pixel.
func (c *canvas) line(x0, y0, x1, y1, r0, r1 float64, s shader) {
	step := 0.5 / max(math.Hypot(x1-x0, y1-y0), 1)
	for t := 0.0; t <= 1; t += step {
		radius := lerp(r0, r1, t)
		c.oval(lerp(x0, x1, t), lerp(y0, y1, t), radius, radius, s)
	}
}

// isPainted reports whether the pixel at a point has any colour.
func (c *canvas) isPainted(x, y float64) bool {
	return c.NRGBAAt(int(math.Floor(x)), int(math.Floor(y))).A > 0
}

// outline adds an edge of one pixel round all that is painted, and returns the canvas.
func (c *canvas) outline(hex uint32) *canvas {
	before := newCanvas(int(c.width), int(c.height))
	copy(before.Pix, c.Pix)
	return c.fill(flat(hex).where(func(x, y float64) bool {
		besidePaint := before.isPainted(x-1, y) || before.isPainted(x+1, y) || before.isPainted(x, y-1) || before.isPainted(x, y+1)
		return besidePaint && !before.isPainted(x, y)
	}))
}
