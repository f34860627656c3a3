package aseprite

import (
	"image/color"
	"math"
)

// The modes are those of the W3C's "Compositing and Blending", and three more. The arithmetic is in whole numbers from 0 to 255,
// and rounds where the editor does, so that a frame has the very colours of its export.

// opaque is the largest alpha, opacity or channel.
const opaque = 255

// blendMode is how a layer's colours mix with those below.
type blendMode uint16

// The modes, by their numbers in a file.
const (
	blendNormal blendMode = iota
	blendMultiply
	blendScreen
	blendOverlay
	blendDarken
	blendLighten
	blendColorDodge
	blendColorBurn
	blendHardLight
	blendSoftLight
	blendDifference
	blendExclusion
	blendHue
	blendSaturation
	blendColor
	blendLuminosity
	blendAddition
	blendSubtract
	blendDivide

	lastBlendMode = blendDivide
)

// apply returns what a pixel becomes when another is drawn over it.
func (m blendMode) apply(below, source color.NRGBA, opacity int) color.NRGBA {
	source.A = uint8(multiply(int(source.A), opacity))
	plain := over(below, source)
	if m == blendNormal || below.A == 0 {
		return plain
	}
	// A mode counts only as far as there is something below to mix with.
	mixed := over(below, m.mix(below, source))
	result := between(plain, mixed, int(below.A))
	return between(result, mixed, multiply(int(below.A), int(source.A)))
}

// over lays one colour over another.
func over(below, source color.NRGBA) color.NRGBA {
	if below.A == 0 || source.A == opaque {
		return source
	}
	alpha := int(source.A) + int(below.A) - multiply(int(below.A), int(source.A))
	channel := func(from, to uint8) uint8 { return uint8(int(from) + (int(to)-int(from))*int(source.A)/alpha) }
	return color.NRGBA{R: channel(below.R, source.R), G: channel(below.G, source.G), B: channel(below.B, source.B), A: uint8(alpha)}
}

// between goes some of the way from one colour to another that has the same alpha.
func between(a, b color.NRGBA, amount int) color.NRGBA {
	channel := func(from, to uint8) uint8 { return uint8(int(from) + multiply(int(to)-int(from), amount)) }
	return color.NRGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: a.A}
}

// mix returns the colour that the mode makes of two, with the source's alpha.
func (m blendMode) mix(below, source color.NRGBA) color.NRGBA {
	b, s := fractionsOf(below), fractionsOf(source)
	switch m {
	case blendHue:
		return s.withSaturation(b.saturation()).withLuminosity(b.luminosity()).color(source.A)
	case blendSaturation:
		return b.withSaturation(s.saturation()).withLuminosity(b.luminosity()).color(source.A)
	case blendColor:
		return s.withLuminosity(b.luminosity()).color(source.A)
	case blendLuminosity:
		return b.withLuminosity(s.luminosity()).color(source.A)
	default:
		channel := func(b, s uint8) uint8 { return uint8(m.mixChannel(int(b), int(s))) }
		return color.NRGBA{R: channel(below.R, source.R), G: channel(below.G, source.G), B: channel(below.B, source.B), A: source.A}
	}
}

// mixChannel is mix for the modes that take each channel by itself.
func (m blendMode) mixChannel(below, source int) int {
	switch m {
	case blendMultiply:
		return multiply(below, source)
	case blendScreen:
		return screen(below, source)
	case blendOverlay:
		return hardLight(source, below)
	case blendDarken:
		return min(below, source)
	case blendLighten:
		return max(below, source)
	case blendColorDodge:
		return divide(below, opaque-source)
	case blendColorBurn:
		return opaque - divide(opaque-below, source)
	case blendHardLight:
		return hardLight(below, source)
	case blendSoftLight:
		return softLight(below, source)
	case blendDifference:
		return max(below-source, source-below)
	case blendExclusion:
		return below + source - 2*multiply(below, source)
	case blendAddition:
		return min(below+source, opaque)
	case blendSubtract:
		return max(below-source, 0)
	case blendDivide:
		return divide(below, source)
	default:
		return source
	}
}

// multiply returns a×b/255, rounded. The shifts round a negative product as the editor does.
func multiply(a, b int) int {
	product := a*b + 128
	return (product + product>>8) >> 8
}

// divide returns 255×a/b, rounded, and at most 255. Zero over zero is zero.
func divide(a, b int) int {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return opaque
	default:
		return (a*opaque + b/2) / b
	}
}

func screen(a, b int) int { return a + b - multiply(a, b) }

func hardLight(below, source int) int {
	if 2*source <= opaque {
		return multiply(below, 2*source)
	}
	return screen(below, 2*source-opaque)
}

func softLight(below, source int) int {
	b := float64(below) / opaque
	strength := float64(2*source)/opaque - 1 // below zero it darkens
	var reach float64                        // how far full strength would move b
	switch {
	case strength <= 0:
		reach = float64(b * (1 - b))
	case b <= 0.25:
		reach = float64((float64((float64(16*b)-12)*b)+4)*b) - b
	default:
		reach = math.Sqrt(b) - b
	}
	return int(math.Round((b + float64(strength*reach)) * opaque))
}

// fractions is red, green and blue, each from 0 to 1.
type fractions [3]float64

func fractionsOf(c color.NRGBA) fractions {
	return fractions{float64(c.R) / opaque, float64(c.G) / opaque, float64(c.B) / opaque}
}

func (f fractions) color(alpha uint8) color.NRGBA {
	channel := func(value float64) uint8 { return uint8(int(value * opaque)) }
	return color.NRGBA{R: channel(f[0]), G: channel(f[1]), B: channel(f[2]), A: alpha}
}

func (f fractions) lowest() float64     { return min(f[0], f[1], f[2]) }
func (f fractions) highest() float64    { return max(f[0], f[1], f[2]) }
func (f fractions) saturation() float64 { return f.highest() - f.lowest() }

func (f fractions) luminosity() float64 {
	return float64(0.3*f[0]) + float64(0.59*f[1]) + float64(0.11*f[2])
}

func (f fractions) withSaturation(saturation float64) fractions {
	lowest, spread := f.lowest(), f.saturation()
	if spread == 0 {
		return fractions{}
	}
	for i := range f {
		f[i] = (f[i] - lowest) * saturation / spread
	}
	return f
}

func (f fractions) withLuminosity(luminosity float64) fractions {
	shift := luminosity - f.luminosity()
	for i := range f {
		f[i] += shift
	}
	// If that has taken a channel out of range, all three are drawn towards their grey until it fits.
	grey, lowest, highest := f.luminosity(), f.lowest(), f.highest()
	for i := range f {
		if lowest < 0 {
			f[i] = grey + (f[i]-grey)*grey/(grey-lowest)
		}
		if highest > 1 {
			f[i] = grey + (f[i]-grey)*(1-grey)/(highest-grey)
		}
	}
	return f
}
