package render

import (
	"image"
	"image/color"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Gradient colours the entity's rectangle, circle, arc or polygon. The shape's own colour tints it.
type Gradient struct {
	Colors []pack.Color `doc:"Two or more, evenly spaced."`
	Angle  float64      `doc:"The way from the first colour to the last, in degrees clockwise from the right."`
	Radial bool         `doc:"Runs from the middle outward instead."`
}

// AddTo makes the component a [pack.Part].
func (g Gradient) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, g) }

// The sizes of gradients' textures, in pixels. They are smoothed, so these serve for any size of shape.
const linearTexels, radialTexels = 256, 129

// gradientFill is the gradient of a canvas's plain shapes.
type gradientFill struct {
	texture  *assets.Texture // nil for none
	toTexels matrix          // from the canvas's own space
}

// texelAt returns the place in the texture for a point. It stays between the middles of the outermost texels.
func (g *gradientFill) texelAt(p pack.Vec) (u, v float32) {
	size := g.texture.Pixels.Rect.Size()
	u, v = g.toTexels.apply(p.X, p.Y)
	return min(max(u, 0.5), float32(size.X)-0.5), min(max(v, 0.5), float32(size.Y)-0.5)
}

// SetGradient colours the plain shapes that are drawn next, with a gradient that spans an area. They should be inside it.
// Their own colours tint it. A gradient with no colours ends it.
func (c *Canvas) SetGradient(g Gradient, area pack.Rect) {
	c.gradient = gradientFill{}
	if len(g.Colors) == 0 {
		return
	}
	var fromCenter matrix
	if g.Radial {
		c.gradient.texture = c.renderer.radialTexture(g.Colors)
		fromCenter = matrix{a: (radialTexels - 1) / area.W, d: (radialTexels - 1) / area.H, x0: radialTexels / 2.0, y0: radialTexels / 2.0}
	} else {
		c.gradient.texture = c.renderer.linearTexture(g.Colors)
		way := pack.V(1, 0).Rotate(g.Angle)
		way = way.Scale((linearTexels - 1) / (math.Abs(way.X*area.W) + math.Abs(way.Y*area.H)))
		fromCenter = matrix{a: way.X, c: way.Y, x0: linearTexels / 2.0, y0: 0.5}
	}
	c.gradient.toTexels = fromCenter.moved(area.Center().Scale(-1))
}

func (r *Renderer) linearTexture(colors []pack.Color) *assets.Texture {
	return r.derive(derivedKey{kind: derivedLinearGradient, detail: hashColors(0, colors)}, func() *image.RGBA {
		return newPixels(image.Pt(linearTexels, 1), func(at image.Point) color.RGBA {
			return colorAlong(colors, float64(at.X)/(linearTexels-1))
		})
	})
}

func (r *Renderer) radialTexture(colors []pack.Color) *assets.Texture {
	const middle = radialTexels / 2
	return r.derive(derivedKey{kind: derivedRadialGradient, detail: hashColors(0, colors)}, func() *image.RGBA {
		return newPixels(image.Pt(radialTexels, radialTexels), func(at image.Point) color.RGBA {
			return colorAlong(colors, pack.V(float64(at.X-middle), float64(at.Y-middle)).Len()/middle)
		})
	})
}

// colorAlong returns the colour at a share of the way along a gradient. Colours are mixed premultiplied, so that one
// which fades out does not take on the colour of the clear end.
func colorAlong(colors []pack.Color, share float64) color.RGBA {
	last := len(colors) - 1
	place := float64(min(share, 1) * float64(last))
	index := int(place)
	from, to := premultiplied(colors[index]), premultiplied(colors[min(index+1, last)])
	mix := func(a, b uint8) uint8 {
		return uint8(math.Round(float64(a) + float64((float64(b)-float64(a))*(place-float64(index)))))
	}
	return color.RGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}
