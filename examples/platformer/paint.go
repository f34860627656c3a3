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

// noise returns the same number from 0 to 1 for the same pair.
func noise(x, y int) float64 {
	n := uint32(x)*0x2c1b3c6d + uint32(y)*0x9e3779b1 + 0x51ed27
	n = (n ^ n>>15) * 0x85ebca6b
	return float64((n^n>>13)*0xc2b2ae35>>8) / (1 << 24)
}

// banded rounds a share to one of some steps, with a checked seam between them.
func banded(share float64, steps, x, y int) float64 {
	return math.Floor(min(max(share, 0), 1)*float64(steps)+0.3*float64((x+y)%2)) / float64(steps)
}

// blob is a circle, of which clouds and treetops are made.
type blob struct{ x, y, radius float64 }

func covered(blobs []blob, x, y int) bool {
	for _, b := range blobs {
		if dx, dy := float64(x)-b.x, float64(y)-b.y; dx*dx+dy*dy < b.radius*b.radius {
			return true
		}
	}
	return false
}
