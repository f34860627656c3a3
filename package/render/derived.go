package render

import (
	"image"
	"image/color"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

const (
	bytesPerPixel = 4
	// Past derivedBytesKept, the textures that were not drawn in the last frame are dropped. A colour that is being tweened
	// makes a new one in every frame.
	derivedBytesKept = 32 << 20
	// bytesPerEntry is about what a texture takes beyond its pixels, here and in a backend.
	bytesPerEntry = 1024
)

// derivedTextures holds textures that are worked out from others, or from colours: silhouettes, outlines, swapped palettes and
// gradients. They need no shader, so they join batches and show in every backend.
type derivedTextures struct {
	textures map[derivedKey]*derivedTexture
	bytes    int // about how much they take
	sweepAt  int // how many bytes there must be before the idle ones are next dropped
}

type derivedKey struct {
	kind   derivedKind
	from   *assets.Texture // nil for a gradient
	source image.Rectangle
	detail uint64 // a width, or a hash of colours
}

type derivedKind int

const (
	derivedSilhouette derivedKind = iota
	derivedOutline
	derivedPalette
	derivedLinearGradient
	derivedRadialGradient
)

type derivedTexture struct {
	texture  assets.Texture
	version  int // of the texture that it is from
	lastUsed int // a frame
}

// derive returns the texture for a key. It calls makePixels the first time, and when the texture that it is from has changed.
func (r *Renderer) derive(key derivedKey, makePixels func() *image.RGBA) *assets.Texture {
	version, smooth := 0, true
	if key.from != nil {
		version, smooth = key.from.Version(), key.from.Smooth
	}
	now := r.host.FramesRun()
	derived := r.derived.textures[key]
	if derived == nil {
		derived = &derivedTexture{texture: assets.Texture{Pixels: makePixels()}, version: version}
		r.derived.add(key, derived, now)
	}
	if derived.version != version {
		derived.texture.Pixels = makePixels()
		derived.texture.Changed()
		derived.version = version
	}
	derived.texture.Smooth = smooth
	derived.lastUsed = now
	return &derived.texture
}

func (d *derivedTextures) add(key derivedKey, derived *derivedTexture, now int) {
	if d.textures == nil {
		d.textures = map[derivedKey]*derivedTexture{}
	}
	if d.bytes >= max(d.sweepAt, derivedBytesKept) {
		d.dropIdle(now)
	}
	d.textures[key] = derived
	d.bytes += derived.bytes()
}

func (d *derivedTextures) dropIdle(now int) {
	for key, old := range d.textures {
		if now-old.lastUsed > 1 {
			d.bytes -= old.bytes()
			delete(d.textures, key)
		}
	}
	d.sweepAt = 2 * d.bytes
}

// bytes does not change, since the key decides the texture's size.
func (t *derivedTexture) bytes() int { return len(t.texture.Pixels.Pix) + bytesPerEntry }

// hashColors folds colours into a hash, by FNV-1a over their channels.
func hashColors(hash uint64, colors []pack.Color) uint64 {
	const offsetBasis, prime = 14695981039346656037, 1099511628211
	hash ^= offsetBasis
	for _, c := range colors {
		for _, channel := range [...]float32{c.R, c.G, c.B, c.A} {
			hash = (hash ^ uint64(math.Float32bits(channel))) * prime
		}
	}
	return hash
}

// newPixels returns an image of a size, with a colour for each pixel.
func newPixels(size image.Point, colorAt func(at image.Point) color.RGBA) *image.RGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			pixels.SetRGBA(x, y, colorAt(image.Pt(x, y)))
		}
	}
	return pixels
}

// pixelIn returns a pixel of a part of a texture, counted from that part's corner. Outside the part it is clear.
func pixelIn(texture *assets.Texture, part image.Rectangle, at image.Point) color.RGBA {
	at = at.Add(part.Min)
	if !at.In(part) {
		return color.RGBA{}
	}
	return texture.Pixels.RGBAAt(at.X, at.Y)
}

func whiteWithAlpha(alpha uint8) color.RGBA {
	return color.RGBA{R: alpha, G: alpha, B: alpha, A: alpha}
}

// premultiplied returns a colour as an image holds it.
func premultiplied(c pack.Color) color.RGBA {
	r, g, b, a := c.RGBA()
	level := func(wide uint32) uint8 { return uint8((wide + 128) / 257) }
	return color.RGBA{R: level(r), G: level(g), B: level(b), A: level(a)}
}

// silhouetteOf returns a part of a texture in plain white.
func (r *Renderer) silhouetteOf(texture *assets.Texture, source image.Rectangle) *assets.Texture {
	return r.derive(derivedKey{kind: derivedSilhouette, from: texture, source: source}, func() *image.RGBA {
		return newPixels(source.Size(), func(at image.Point) color.RGBA { return whiteWithAlpha(pixelIn(texture, source, at).A) })
	})
}

// swapColors returns an image with a palette's colours swapped.
func (r *Renderer) swapColors(img *assets.Image, palette *Palette) assets.Image {
	texture, source := img.Texture, img.Source
	key := derivedKey{kind: derivedPalette, from: texture, source: source, detail: hashColors(hashColors(0, palette.From), palette.To)}
	swapped := r.derive(key, func() *image.RGBA {
		known := map[color.RGBA]color.RGBA{}
		return newPixels(source.Size(), func(at image.Point) color.RGBA {
			old := pixelIn(texture, source, at)
			if _, ok := known[old]; !ok {
				known[old] = palette.swap(old)
			}
			return known[old]
		})
	})
	return assets.Image{Texture: swapped, Source: swapped.Pixels.Rect, Size: img.Size, Offset: img.Offset, Borders: img.Borders}
}

// swap returns a pixel's new colour. One that is partly clear stays so, and is matched to within the rounding that this brought.
func (p *Palette) swap(pixel color.RGBA) color.RGBA {
	opacity := float64(pixel.A) / math.MaxUint8
	slack := 1
	if pixel.A == math.MaxUint8 {
		slack = 0
	}
	isNear := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) <= slack }
	for i, from := range p.From[:min(len(p.From), len(p.To))] {
		from.A = 1
		old := premultiplied(from.Fade(opacity))
		if isNear(old.R, pixel.R) && isNear(old.G, pixel.G) && isNear(old.B, pixel.B) {
			return premultiplied(p.To[i].Fade(opacity))
		}
	}
	return pixel
}
