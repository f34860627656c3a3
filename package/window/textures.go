package window

import (
	"fmt"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

const (
	// evictAfterFrames is how long an image is kept on the graphics card without being used: 10 s at 60 Hz.
	evictAfterFrames = 600
	// evictAfterBytes is how much may be put on the card before all that the last frame did not use is freed. A tweened
	// gradient, say, makes a new texture in every frame.
	evictAfterBytes = 64 << 20
	// border is the width in pixels of the edge that is added on each side of a texture's copy.
	border        = 1
	bytesPerPixel = 4
)

// textures holds the images on the graphics card.
type textures struct {
	host *pack.Host
	// A copy has a border that repeats its texture's edge, so that a sample on the edge clamps, as in the software rasteriser,
	// and never reads a neighbour in Ebitengine's own atlas.
	copies   cardImages
	surfaces cardImages // that passes draw into
	frame    int        // how many have been painted
	added    int        // the bytes of the images that have been made since the last eviction for evictAfterBytes
	upload   []byte     // a buffer that is reused for small changes
}

type cardImages map[*assets.Texture]*cardImage

type cardImage struct {
	image    *ebiten.Image
	version  int // of the texture, when its pixels were copied
	lastUsed int // a frame
}

func newTextures(h *pack.Host) textures {
	return textures{host: h, copies: cardImages{}, surfaces: cardImages{}}
}

// nextFrame counts a frame, and now and then frees the images that have not been used lately.
func (t *textures) nextFrame() {
	t.frame++
	if t.added > evictAfterBytes {
		t.added = 0
		t.evictIdle(1)
	} else if t.frame%evictAfterFrames == 0 {
		t.evictIdle(evictAfterFrames)
	}
}

// evictIdle frees the images that were last used more than some frames ago.
func (t *textures) evictIdle(frames int) {
	for _, images := range [...]cardImages{t.copies, t.surfaces} {
		for texture, held := range images {
			if t.frame-held.lastUsed > frames {
				images.evict(texture)
			}
		}
	}
}

// evict frees a texture's image now. The garbage collector would be late, since it cannot see how full the card is.
func (images cardImages) evict(texture *assets.Texture) {
	images[texture].image.Deallocate()
	delete(images, texture)
}

// ofSize returns a texture's image, or nil if there is none of that size.
func (images cardImages) ofSize(texture *assets.Texture, size image.Point) *cardImage {
	if held := images[texture]; held != nil && held.image.Bounds().Size() != size {
		images.evict(texture)
	}
	return images[texture]
}

// fits reports whether the card can hold an image of some size, and reports an error if not.
func (t *textures) fits(size image.Point) bool {
	err := checkTextureSize(size)
	t.host.Report(err)
	return err == nil
}

// surfaceFor returns the image that a pass draws into, or nil if the card cannot hold it.
func (t *textures) surfaceFor(target *assets.Texture) *ebiten.Image {
	bounds := target.Pixels.Rect
	surface := t.surfaces.ofSize(target, bounds.Size())
	if surface == nil {
		if !t.fits(bounds.Size()) {
			return nil
		}
		// Unmanaged keeps it out of Ebitengine's atlas, which it would have to leave each time that it is drawn into.
		surface = &cardImage{image: ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})}
		t.surfaces[target] = surface
		t.added += bytesPerPixel * bounds.Dx() * bounds.Dy()
	}
	surface.lastUsed = t.frame
	return surface.image
}

// imageOf returns the image to read a texture from, and how far in from its edges the texture is. That is the surface that
// this frame has drawn it on, or else its copy. It is nil for a texture that the card cannot hold.
func (t *textures) imageOf(texture *assets.Texture) (img *ebiten.Image, inset int) {
	if surface := t.surfaces[texture]; surface != nil && surface.lastUsed == t.frame {
		return surface.image, 0
	}
	bounds := texture.Pixels.Rect
	size := bounds.Inset(-border).Size()
	copied := t.copies.ofSize(texture, size)
	switch {
	case copied == nil && !t.fits(bounds.Size()):
		return nil, 0
	case copied == nil:
		copied = &cardImage{image: ebiten.NewImage(size.X, size.Y)}
		t.copies[texture] = copied
		t.added += bytesPerPixel * size.X * size.Y
		texture.TakeChanges(texture.Version()) // so that the next changes count from now
		t.write(copied.image, texture.Pixels, bounds)
	case copied.version != texture.Version():
		t.write(copied.image, texture.Pixels, texture.TakeChanges(copied.version))
	}
	copied.version = texture.Version()
	copied.lastUsed = t.frame
	return copied.image, border
}

// write copies a part of some pixels to their copy, with the pixels or the border around that part.
func (t *textures) write(copied *ebiten.Image, pixels *image.RGBA, part image.Rectangle) {
	const mostBytesKept = 1 << 20
	if part.Empty() {
		return
	}
	part = part.Inset(-border)
	buffer := appendClamped(t.upload[:0], pixels, part)
	partOf(copied, part.Add(image.Pt(border, border))).WritePixels(buffer)
	if cap(buffer) <= mostBytesKept {
		t.upload = buffer
	}
}

// checkTextureSize returns an error for a size that is too large for the graphics card.
func checkTextureSize(size image.Point) error {
	const ebitenginePadding = 1 // pixels that it adds to each image in its atlas
	limit := ebiten.MaxImageSize() - 2*border - ebitenginePadding
	if limit > 0 && max(size.X, size.Y) > limit {
		return fmt.Errorf("window: an image of %d by %d is not drawn: this graphics card takes at most %d a side", size.X, size.Y, limit)
	}
	return nil
}

// appendClamped appends a part of an image, which may reach past its edges by the border. There it repeats them.
func appendClamped(out []byte, src *image.RGBA, part image.Rectangle) []byte {
	out = slices.Grow(out, bytesPerPixel*part.Dx()*part.Dy())
	inside := part.Intersect(src.Rect)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		sourceY := min(max(y, inside.Min.Y), inside.Max.Y-1)
		row := src.Pix[src.PixOffset(inside.Min.X, sourceY):][:bytesPerPixel*inside.Dx()]
		if part.Min.X < inside.Min.X {
			out = append(out, row[:bytesPerPixel]...)
		}
		out = append(out, row...)
		if part.Max.X > inside.Max.X {
			out = append(out, row[len(row)-bytesPerPixel:]...)
		}
	}
	return out
}
