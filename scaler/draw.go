package scaler

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
)

const (
	skyZOffset    = 70 // how far below z_base the sky is drawn
	groundZOffset = 1  // how far below z_base the ground is drawn

	stripeSegments = 4     // the length of one stripe; a power of two, for it is used as a bit mask
	rumbleEdge     = 1.1   // half-widths from the road's centre to the outside of the rumble strip
	vergeEdge      = 1.4   // half-widths from the road's centre to the outside of the verge
	lineWidth      = 0.028 // of a lane marking, in half-widths

	hazeFadeIn        = 40 // segments from the camera over which the haze sets in
	stripeMergeStart  = 30 // segments from the camera at which a stripe's two colours start to merge
	stripeMergeLength = 60 // segments more, after which they are one colour
)

// painter draws a run. It keeps its slices from frame to frame, so that drawing allocates nothing.
type painter struct {
	view
	palette
	canvas       render.Canvas
	topLeft      pack.Vec // of the view, on the canvas
	drawDistance float64  // in segments
	cars         []visibleCar
	rockCorners  []pack.Vec     // of the rock face that is being drawn, on the canvas
	rockPoints   []render.Point // the mesh of that rock face
	linearHaze   pack.Color     // the haze's colour in linear light, converted once a frame
	croppedImage assets.Image   // the part of a sprite that shows over a hill
}

// paint draws a frame centred on the canvas's origin.
func (p *painter) paint(canvas render.Canvas, r *run, size pack.Vec, zBase, alpha float64) {
	p.build(r, size, alpha)
	p.canvas = canvas
	p.topLeft = size.Scale(-0.5)
	p.drawDistance = float64(r.DrawDistance)
	p.palette = r.here.palette
	if blend := r.paletteBlend(); blend < 1 {
		p.palette = r.here.palette.blendFrom(&r.behind.palette, blend)
	}
	p.linearHaze = toLinear.apply(p.colors[colorHaze])
	p.canvas.Z = zBase - skyZOffset
	p.paintSky()
	p.canvas.Z = zBase - groundZOffset
	for i := range p.strips {
		p.paintStrip(&p.strips[i])
	}
	p.canvas.Z = zBase
	p.paintObjects(r, alpha)
}

// rect fills a rectangle that is measured from the view's top left.
func (p *painter) rect(x, y, w, h float64, color pack.Color) {
	p.canvas.Rect(pack.Rect{X: p.topLeft.X + x, Y: p.topLeft.Y + y, W: w, H: h}, color)
}

// paintSky draws the sky's gradient as flat bands down to the horizon, and its lowest colour from there on down.
func (p *painter) paintSky() {
	const bands = 48 // the horizon is at the foot of the last
	if p.colors[colorSkyTop].A == 0 {
		return
	}
	topOf := func(band int) float64 { return math.Round(p.size.Y / 2 * float64(band) / bands) }
	for band := range bands {
		// The upper half of the bands goes from the top colour to the middle one, and the lower half on to the low one.
		share := 2 * float64(band) / (bands - 1)
		from := colorSkyTop
		if share > 1 {
			share--
			from = colorSkyMid
		}
		p.rect(0, topOf(band), p.size.X, topOf(band+1)-topOf(band), p.mix(p.colors[from], p.colors[from+1], share))
	}
	p.rect(0, topOf(bands), p.size.X, p.size.Y-topOf(bands), p.colors[colorSkyLow])
}

// hazeAt returns the share of haze in something that is a number of segments ahead of the camera.
func (p *painter) hazeAt(ahead float64) float64 {
	remaining := 1 - min(ahead/p.drawDistance, 1)
	return p.hazeAmount * (1 - remaining*remaining) * min(ahead/hazeFadeIn, 1)
}

// withHaze mixes a share of haze into a colour, whose opacity stays.
func (p *painter) withHaze(color pack.Color, haze float64) (mixed pack.Color) {
	if p.linear && haze > 0 && haze < 1 {
		mixed = toSRGB.apply(toLinear.apply(color).Lerp(p.linearHaze, haze))
	} else {
		mixed = p.mix(color, p.colors[colorHaze], haze)
	}
	mixed.A = color.A
	return mixed
}

// isAltStripe reports whether a row lies in one of the stripes that take the alt colours, which is every other one.
func (p *painter) isAltStripe(rowIndex int) bool {
	return (p.stripeOffset+rowIndex)&(2*stripeSegments-1) >= stripeSegments
}

// stripeColor returns a colour or its alt, whichever a row's stripe takes. Stripes thinner than a scanline would
// flicker, so the two colours merge with distance.
func (p *painter) stripeColor(color colorIndex, rowIndex int, ahead float64) pack.Color {
	altShare := 0.5 * clamp((ahead-stripeMergeStart)/stripeMergeLength, 0, 1)
	if p.isAltStripe(rowIndex) {
		altShare = 1 - altShare
	}
	return p.colors[color].Lerp(p.colors[color+1], altShare)
}
