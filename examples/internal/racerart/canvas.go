package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	pack "github.com/jengine-go/jengine/package"
)

// canvas is one frame being painted, with hard edges and dice of its own.
type canvas struct {
	*image.NRGBA
	w, h float64
	dice *rand.Rand
}

func newCanvas(w, h int) *canvas {
	return &canvas{image.NewNRGBA(image.Rect(0, 0, w, h)), float64(w), float64(h), rand.New(rand.NewPCG(uint64(w), uint64(h)))}
}

func (c *canvas) between(low, high float64) float64 { return low + (high-low)*c.dice.Float64() }

// paint gives a pixel's colour. A clear one leaves the pixel as it was.
type paint func(x, y float64) pack.Color

func flat(hex uint32) paint { return func(_, _ float64) pack.Color { return pack.RGB(hex) } }

// ramp is shades of one material, darkest first.
type ramp []uint32

func shades(hex uint32) ramp {
	c := pack.RGB(hex)
	var r ramp
	for _, shade := range []pack.Color{c.Lerp(pack.RGB(0x1a1030), 0.6), c.Lerp(pack.RGB(0x1a1030), 0.3), c, c.Lerp(pack.RGB(0xffffff), 0.3)} {
		r = append(r, uint32(shade.R*255)<<16|uint32(shade.G*255)<<8|uint32(shade.B*255))
	}
	return r
}

// at picks the shade for a light from 0 to 1, with a checkered seam between shades.
func (r ramp) at(light, x, y float64) pack.Color {
	dither := 0.12 - 0.24*float64((int(x)+int(y))&1)
	return pack.RGB(r[int(clamp(light*float64(len(r))+dither, 0, float64(len(r)-1)))])
}

// smooth blends between the shades instead.
func (r ramp) smooth(t float64) pack.Color {
	t = clamp(t, 0, 0.999) * float64(len(r)-1)
	return pack.RGB(r[int(t)]).Lerp(pack.RGB(r[int(t)+1]), t-math.Floor(t))
}

// round shades an upright cylinder that is lit from the left.
func (r ramp) round(centre, radius float64) paint {
	return func(x, y float64) pack.Color { return r.at(1-math.Abs((x-centre)/radius+0.4)*0.68, x, y) }
}

func (c *canvas) rect(x, y, w, h float64, p paint) {
	for py := max(int(math.Round(y)), 0); py < int(math.Round(min(y+h, c.h))); py++ {
		for px := max(int(math.Round(x)), 0); px < int(math.Round(min(x+w, c.w))); px++ {
			if k := p(float64(px)+0.5, float64(py)+0.5); k.A > 0 {
				level := func(v float32) uint8 { return uint8(math.Round(clamp(float64(v), 0, 1)*31) * 255 / 31) }
				c.SetNRGBA(px, py, color.NRGBA{level(k.R), level(k.G), level(k.B), level(k.A)})
			}
		}
	}
}

func (c *canvas) all(p paint) *canvas {
	c.rect(0, 0, c.w, c.h, p)
	return c
}

func (p paint) where(inside func(x, y float64) bool) paint {
	return func(x, y float64) pack.Color {
		if inside(x, y) {
			return p(x, y)
		}
		return pack.Color{}
	}
}

func (c *canvas) oval(cx, cy, rx, ry float64, p paint) {
	c.rect(cx-rx-1, cy-ry-1, 2*rx+2, 2*ry+2, p.where(func(x, y float64) bool { return math.Hypot((x-cx)/rx, (y-cy)/ry) <= 1 }))
}

// polygon fills the shape whose corners are x, y, x, y and so on.
func (c *canvas) polygon(p paint, xy ...float64) {
	c.all(p.where(func(x, y float64) (inside bool) {
		for i := 0; i < len(xy); i += 2 {
			x0, y0, x1, y1 := xy[i], xy[i+1], xy[(i+2)%len(xy)], xy[(i+3)%len(xy)]
			if (y0 > y) != (y1 > y) && x < x0+(y-y0)/(y1-y0)*(x1-x0) {
				inside = !inside
			}
		}
		return inside
	}))
}

// line draws a stroke whose radius goes from r0 to r1.
func (c *canvas) line(x0, y0, x1, y1, r0, r1 float64, p paint) {
	for t, step := 0.0, 0.5/max(math.Hypot(x1-x0, y1-y0), 1); t <= 1; t += step {
		c.oval(lerp(x0, x1, t), lerp(y0, y1, t), lerp(r0, r1, t), lerp(r0, r1, t), p)
	}
}

// clump is a ragged ball of leaves, lit from the top left.
func (c *canvas) clump(cx, cy, radius, light float64, r ramp) {
	c.rect(cx-radius-3, cy-radius-3, 2*radius+6, 2*radius+6, func(x, y float64) pack.Color {
		dx, dy, rough := (x-cx)/radius, (y-cy)/radius, noise(x/2.3, y/1.8)-0.5
		if math.Hypot(dx, dy)+0.55*rough > 1 {
			return pack.Color{}
		}
		return r.at(light-0.14*dx-0.3*dy+0.35*rough, x, y)
	})
}

func (c *canvas) solid(x, y float64) bool {
	return c.NRGBAAt(int(math.Floor(x)), int(math.Floor(y))).A > 0
}

// outlined adds an edge of one pixel round all that is painted.
func (c *canvas) outlined(hex uint32) *canvas {
	before := newCanvas(int(c.w), int(c.h))
	copy(before.Pix, c.Pix)
	return c.all(flat(hex).where(func(x, y float64) bool {
		return !before.solid(x, y) && (before.solid(x-1, y) || before.solid(x+1, y) || before.solid(x, y-1) || before.solid(x, y+1))
	}))
}

func hash(x, y float64) float64 {
	h := uint32(int32(math.Floor(x)))*0x9e3779b1 + uint32(int32(math.Floor(y)))*0x7feb352d + 0x68e31da4
	h = (h ^ h>>16) * 0x846ca68b
	h = (h ^ h>>13) * 0x2c1b3c6d
	return float64(h>>8) / (1 << 24)
}

// noise is smooth, from 0 to 1, with features one unit across.
func noise(x, y float64) float64 {
	u, v := x-math.Floor(x), y-math.Floor(y)
	return lerp(lerp(hash(x, y), hash(x+1, y), u), lerp(hash(x, y+1), hash(x+1, y+1), u), v)
}

func clamp(v, low, high float64) float64 { return min(max(v, low), high) }

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

// odd is true in every other band of a width.
func odd(v, width float64) bool { return int(math.Floor(v/width))&1 == 1 }
