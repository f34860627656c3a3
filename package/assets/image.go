package assets

import (
	"image"
	"image/draw"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// Texture is pixels that a backend keeps a copy of. Images cut from one texture are drawn in one batch.
type Texture struct {
	// Pixels start at (0, 0). Call Changed after writing to them.
	Pixels *image.RGBA
	// Smooth blends neighbouring pixels when the texture is scaled or turned. Pixel art leaves it off.
	Smooth bool

	version int
	changed image.Rectangle // since the version takenAt
	takenAt int
}

// Changed tells backends to copy the pixels again.
func (t *Texture) Changed() { t.ChangedIn(everywhere()) }

// ChangedIn tells backends to copy a part of the pixels again, which is quicker than Changed for a small part of a large texture.
func (t *Texture) ChangedIn(part image.Rectangle) {
	t.version++
	t.changed = t.changed.Union(part)
}

// TakeChanges gives a backend the part of the texture to copy again, which holds all that has changed since a version.
// It suits one backend, which asks each time with the version that it last copied. Any other caller is given the whole texture.
func (t *Texture) TakeChanges(since int) image.Rectangle {
	part := t.Pixels.Rect
	if since == t.takenAt {
		part = part.Intersect(t.changed)
	}
	t.changed = image.Rectangle{}
	t.takenAt = t.version
	return part
}

func everywhere() image.Rectangle { return image.Rect(0, 0, math.MaxInt32, math.MaxInt32) }

// Version changes with each call of Changed or ChangedIn.
func (t *Texture) Version() int { return t.version }

// Image is a picture that can be drawn: all or part of a texture.
type Image struct {
	Texture *Texture
	// Source is the part of the texture.
	Source image.Rectangle
	// Size is the picture's. It is larger than Source if clear edges were trimmed away.
	Size pack.Vec
	// Offset is where Source sits within Size.
	Offset pack.Vec
	// Pivot is the point that a sprite with no origin stands on and turns about. It counts from the centre, in fractions
	// of Size: (0, 0.5) is the middle of the bottom edge.
	Pivot pack.Vec
	// Borders are those that its file gives it for a nine-slice, or zero.
	Borders Borders
}

// Borders are the widths, in pixels, of the edges of an image that a nine-slice does not stretch.
type Borders struct{ Left, Top, Right, Bottom float64 }

// bordersAround returns the borders that leave a centre in an image of some size. An empty centre gives none.
func bordersAround(center image.Rectangle, size image.Point) Borders {
	center = center.Intersect(image.Rectangle{Max: size})
	if center.Empty() {
		return Borders{}
	}
	beyond := size.Sub(center.Max)
	return Borders{Left: float64(center.Min.X), Top: float64(center.Min.Y), Right: float64(beyond.X), Bottom: float64(beyond.Y)}
}

// pivotAt returns the Pivot for a point that counts from the top left of an image of some size.
func pivotAt(point, size pack.Vec) pack.Vec { return pack.V(point.X/size.X-0.5, point.Y/size.Y-0.5) }

func vecOf(p image.Point) pack.Vec { return pack.V(float64(p.X), float64(p.Y)) }

func areaOf(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// NewImage copies pixels into a texture of their own.
func NewImage(src image.Image) *Image {
	pixels := image.NewRGBA(image.Rectangle{Max: src.Bounds().Size()})
	draw.Draw(pixels, pixels.Rect, src, src.Bounds().Min, draw.Src)
	return imageOf(pixels)
}

// imageOf makes a texture of some pixels, with no copy, and returns all of it.
func imageOf(pixels *image.RGBA) *Image {
	whole := Image{Texture: &Texture{Pixels: pixels}, Source: pixels.Rect}
	return whole.Sub(pixels.Rect)
}

// Sub returns a part of the image, which shares its texture. r counts from the top left of Source.
func (img *Image) Sub(r image.Rectangle) *Image {
	r = r.Add(img.Source.Min).Intersect(img.Source)
	return &Image{Texture: img.Texture, Source: r, Size: pack.V(float64(r.Dx()), float64(r.Dy()))}
}
