package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// shader gives the colour at a point of a canvas. Where it gives a clear one, the pixel stays as it was.
type shader func(x, y float64) pack.Color

// flat is one colour everywhere.
func flat(hex uint32) shader { return func(_, _ float64) pack.Color { return pack.RGB(hex) } }

// where masks a shader: it is clear wherever inside is false.
func (s shader) where(inside func(x, y float64) bool) shader {
	return func(x, y float64) pack.Color {
		if inside(x, y) {
			return s(x, y)
		}
		return pack.Color{}
	}
}

// stripes takes turns between two shaders, in horizontal bands of a height.
func stripes(height float64, odd, even shader) shader {
	return func(x, y float64) pack.Color {
		if inOddBand(y, height) {
			return odd(x, y)
		}
		return even(x, y)
	}
}

// ramp is the shades of one material, as 0xRRGGBB, darkest first.
type ramp []uint32

// shades makes a ramp from one colour: two darker shades, the colour itself, and a lighter one.
func shades(hex uint32) ramp {
	base, dark, white := pack.RGB(hex), pack.RGB(0x1a1030), pack.RGB(0xffffff)
	var r ramp
	for _, shade := range []pack.Color{base.Lerp(dark, 0.6), base.Lerp(dark, 0.3), base, base.Lerp(white, 0.3)} {
		r = append(r, uint32(shade.R*255)<<16|uint32(shade.G*255)<<8|uint32(shade.B*255))
	}
	return r
}

// at picks the shade for a light from 0 to 1. The pixel's place dithers it, so that shades meet in a checkerboard.
func (r ramp) at(light, x, y float64) pack.Color {
	dither := 0.12 - 0.24*float64((int(x)+int(y))&1)
	index := clamp(light*float64(len(r))+dither, 0, float64(len(r)-1))
	return pack.RGB(r[int(index)])
}

// gradient blends smoothly through the shades as t goes from 0 to 1.
func (r ramp) gradient(t float64) pack.Color {
	index := clamp(t, 0, 0.999) * float64(len(r)-1)
	below, above := pack.RGB(r[int(index)]), pack.RGB(r[int(index)+1])
	return below.Lerp(above, index-math.Floor(index))
}

// cylinder shades an upright cylinder that is lit from the left.
func (r ramp) cylinder(centreX, radius float64) shader {
	return func(x, y float64) pack.Color { return r.at(1-math.Abs((x-centreX)/radius+0.4)*0.68, x, y) }
}
