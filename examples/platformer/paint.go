package main

import (
	"image"
	"image/color"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// paint makes an image from a function of its pixels. The zero colour is clear.
func paint(width, height int, pixel func(x, y int) pack.Color) *assets.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			if c := pixel(x, y); c.A > 0 {
				r, g, b, a := c.RGBA()
				img.SetRGBA64(x, y, color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)})
			}
		}
	}
	return assets.NewImage(img)
}

// noise hashes a pair to a number from 0 to 1. It looks random, but the same pair always gives the same number.
func noise(x, y int) float64 {
	n := uint32(x)*0x2c1b3c6d + uint32(y)*0x9e3779b1 + 0x51ed27
	n = (n ^ n>>15) * 0x85ebca6b
	n = (n ^ n>>13) * 0xc2b2ae35
	return float64(n>>8) / (1 << 24)
}

// dither rounds a share from 0 to 1 down to one of some steps, which turns a gradient into bands. Every other pixel
// rounds up a little sooner, so the bands meet in a checkerboard.
func dither(share float64, steps, x, y int) float64 {
	share = min(max(share, 0), 1)
	checker := float64((x + y) % 2)
	return math.Floor(share*float64(steps)+0.3*checker) / float64(steps)
}

// circle is in pixels. Clouds, treetops, bushes and stones are each a few circles that overlap.
type circle struct{ x, y, radius float64 }

// insideAny reports whether a pixel is inside one of the circles.
func insideAny(circles []circle, x, y int) bool {
	for _, c := range circles {
		dx, dy := float64(x)-c.x, float64(y)-c.y
		if dx*dx+dy*dy < c.radius*c.radius {
			return true
		}
	}
	return false
}
