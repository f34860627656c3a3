package text

import (
	"image"
	"image/color"
	"math"
)

// grow returns a glyph's shape in white, widened on every side by some pixels. That is drawn under the glyph as its outline.
// Without smooth, each pixel is all or nothing, as pixel art needs.
func grow(glyph *image.RGBA, radius float64, smooth bool) *image.RGBA {
	reach := int(math.Ceil(radius))
	grown := image.NewRGBA(glyph.Rect.Inset(-reach))
	alpha := func(x, y int) uint8 { return glyph.RGBAAt(x, y).A }
	for y := glyph.Rect.Min.Y; y < glyph.Rect.Max.Y; y++ {
		for x := glyph.Rect.Min.X; x < glyph.Rect.Max.X; x++ {
			own := alpha(x, y)
			if own < faintest {
				continue
			}
			ownReach := reach
			weakest := min(alpha(x-1, y), alpha(x+1, y), alpha(x, y-1), alpha(x, y+1))
			if weakest >= faintest && int(own)-int(weakest) <= nearerBy {
				ownReach = 0 // it is inside, so its neighbours reach further than it does
			}
			stampDisc(grown, image.Pt(x, y), radius+float64(own)/math.MaxUint8, ownReach, smooth)
		}
	}
	return grown
}

// faintest is the least alpha that counts as a part of a glyph.
const faintest = 8

// nearerBy is 0.4 of a pixel, as an alpha. One of a pixel's four neighbours is at least that much nearer to any other pixel.
const nearerBy = 102

// stampDisc covers the pixels around one, fading to nothing over the last pixel before edge.
func stampDisc(onto *image.RGBA, center image.Point, edge float64, reach int, smooth bool) {
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			share := min(edge-math.Sqrt(float64(dx*dx+dy*dy)), 1)
			if !smooth {
				share = math.Round(share)
			}
			if share > 0 {
				cover(onto, center.X+dx, center.Y+dy, share)
			}
		}
	}
}

func cover(onto *image.RGBA, x, y int, share float64) {
	if a := uint8(share * math.MaxUint8); a > onto.RGBAAt(x, y).A {
		onto.SetRGBA(x, y, color.RGBA{R: a, G: a, B: a, A: a})
	}
}
