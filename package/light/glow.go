package light

import (
	"image"
	"image/color"
	"maps"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

const (
	// A glow is a circle in the middle of its image, with room around it for its square to turn in. Both are in pixels.
	glowRadius, glowSide = 64, 183
	// falloffSteps is how many different glows there are for each unit of falloff.
	falloffSteps = 8
	// softShare is the share of a cone, at each side, over which it fades.
	softShare = 0.2
	// Past glowsAlwaysKept images, those that were not drawn in the last frame are dropped.
	glowsAlwaysKept = 64
)

// glowShape is a light's falloff and cone, rounded so that lights can share an image.
type glowShape struct{ falloffSteps, coneDegrees int }

func shapeOf(l *Light) glowShape {
	limited := func(value, most float64) float64 {
		if !(value > 0) {
			return 0
		}
		return min(value, most)
	}
	return glowShape{
		falloffSteps: int(math.Round(limited(l.Falloff, maxFalloff) * falloffSteps)),
		coneDegrees:  int(math.Ceil(limited(l.Cone, fullTurn))) % fullTurn,
	}
}

// brightnessAt returns a glow's brightness, from 0 to 1, at a point that is counted in radii from its middle.
func (s glowShape) brightnessAt(p pack.Vec) float64 {
	squared := p.Dot(p)
	if squared >= 1 {
		return 0
	}
	brightness := math.Pow(1-squared, float64(s.falloffSteps)/falloffSteps)
	if s.coneDegrees == 0 {
		return brightness
	}
	width := float64(s.coneDegrees)
	inside := min(max((width/2-math.Abs(p.Angle()))/(softShare*width), 0), 1)
	return brightness * inside * inside * (3 - 2*inside)
}

// glows makes the images of glows as they are first needed.
type glows struct{ made map[glowShape]*glow }

type glow struct {
	image    *assets.Image
	lastUsed int // a frame
}

func (g *glows) imageOf(shape glowShape, frame int) *assets.Image {
	if g.made[shape] == nil {
		if g.made == nil {
			g.made = map[glowShape]*glow{}
		}
		if len(g.made) >= glowsAlwaysKept { // a cone that is being tweened makes many
			maps.DeleteFunc(g.made, func(_ glowShape, old *glow) bool { return frame-old.lastUsed > 1 })
		}
		g.made[shape] = &glow{image: drawGlow(shape)}
	}
	g.made[shape].lastUsed = frame
	return g.made[shape].image
}

func drawGlow(shape glowShape) *assets.Image {
	const middle = glowSide / 2
	pixels := image.NewGray(image.Rect(0, 0, glowSide, glowSide))
	for y := range glowSide {
		for x := range glowSide {
			brightness := shape.brightnessAt(pack.V(float64(x-middle), float64(y-middle)).Scale(1.0 / glowRadius))
			pixels.SetGray(x, y, color.Gray{Y: uint8(math.Round(math.MaxUint8 * brightness))})
		}
	}
	img := assets.NewImage(pixels)
	img.Texture.Smooth = true
	return img
}
