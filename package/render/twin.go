package render

import (
	"image"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// RGBA is a colour as a shader's [Twin] works on it: red, green, blue and alpha from 0 to 1, premultiplied. It stands for Kage's vec4.
// Everywhere else a colour is a [pack.Color], which is not premultiplied.
type RGBA [4]float64

// Scale multiplies every channel.
func (c RGBA) Scale(by float64) RGBA { return RGBA{c[0] * by, c[1] * by, c[2] * by, c[3] * by} }

// Add adds channel to channel.
func (c RGBA) Add(o RGBA) RGBA { return RGBA{c[0] + o[0], c[1] + o[1], c[2] + o[2], c[3] + o[3]} }

// Mul multiplies channel by channel.
func (c RGBA) Mul(o RGBA) RGBA { return RGBA{c[0] * o[0], c[1] * o[1], c[2] * o[2], c[3] * o[3]} }

// Lerp returns the colour a share of the way to another, as Kage's mix does.
func (c RGBA) Lerp(o RGBA, share float64) RGBA { return c.Scale(1 - share).Add(o.Scale(share)) }

// Twin is a shader written again in Go, so that screenshots and paint can run it with no graphics card.
// It is called for each draw, to read the uniforms, and returns the function for the pixels.
type Twin func(in *TwinInput) Fragment

// Fragment returns the colour of one pixel for a [Twin], as the function of that name does in Kage.
// dst is in the target's pixels, and src in those of image 0, from its top left.
// In Kage they are dstPos.xy - imageDstOrigin() and srcPos - imageSrc0Origin(). color is the tint.
type Fragment func(dst, src pack.Vec, color RGBA) RGBA

// TwinInput is the uniforms and images that a [Twin] reads.
type TwinInput struct {
	shading *Shading
	images  [1 + maxExtraImages]twinImage
}

type twinImage struct {
	pixels *image.RGBA // nil for one that is not given
	part   image.Rectangle
}

// Uniform returns a uniform's numbers. There are always at least four, with zeros for those that were not given.
func (in *TwinInput) Uniform(name string) Uniform {
	given := in.shading.Uniform(name)
	numbers := make(Uniform, max(len(given), len(RGBA{})))
	copy(numbers, given)
	return numbers
}

// Number returns a uniform that is one number.
func (in *TwinInput) Number(name string) float64 { return in.Uniform(name)[0] }

// Size returns the size in pixels of an image, from 0 to 3.
func (in *TwinInput) Size(index int) pack.Vec {
	size := in.images[index].part.Size()
	return pack.V(float64(size.X), float64(size.Y))
}

// At returns the pixel of an image, from 0 to 3, at a point from its top left. Outside the image it is clear.
func (in *TwinInput) At(index int, at pack.Vec) RGBA {
	img := &in.images[index]
	x, y := math.Floor(at.X+texelNudge), math.Floor(at.Y+texelNudge)
	isInside := x >= 0 && y >= 0 && x < float64(img.part.Dx()) && y < float64(img.part.Dy())
	if !isInside {
		return RGBA{}
	}
	return texel(img.pixels, img.part.Min.X+int(x), img.part.Min.Y+int(y))
}
