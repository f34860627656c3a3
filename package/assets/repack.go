package assets

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// cut is where a frame's pixels are in an image.
type cut struct {
	stored  image.Rectangle
	rotated bool // stored a quarter turn clockwise
}

func (c cut) size() image.Point {
	if c.rotated {
		return image.Pt(c.stored.Dy(), c.stored.Dx())
	}
	return c.stored.Size()
}

// repack copies cuts, upright, onto new textures, each inside a border one pixel wide that repeats its edge.
// Equal cuts share their pixels. The cuts must lie inside src.
func repack(src *Image, cuts []cut) ([]*Image, error) {
	placed := map[cut]*Image{}
	var distinct []cut
	var pixels, padded int64
	for _, c := range cuts {
		if placed[c] == nil {
			size := c.size()
			placed[c], distinct = &Image{Size: pack.V(float64(size.X), float64(size.Y))}, append(distinct, c)
			pixels, padded = pixels+int64(size.X*size.Y), padded+int64((size.X+2)*(size.Y+2))
		}
	}
	if pixels > maxSide*maxSide {
		return nil, fmt.Errorf("the frames cover %d pixels between them, and the limit is %d", pixels, maxSide*maxSide)
	}
	slices.SortStableFunc(distinct, func(a, b cut) int { return cmp.Compare(b.size().Y, a.size().Y) })
	width := min(int(math.Sqrt(float64(padded)))+1, maxSide)
	for len(distinct) > 0 {
		count, extent := shelve(distinct, width, placed)
		page := &Texture{Pixels: image.NewRGBA(extent), Smooth: src.Texture.Smooth}
		for _, c := range distinct[:count] {
			placed[c].Texture = page
			extrude(placed[c], src, c)
		}
		distinct = distinct[count:]
	}
	images := make([]*Image, len(cuts))
	for i, c := range cuts {
		own := *placed[c]
		images[i] = &own
	}
	return images, nil
}

// shelve lays out as many cuts as fit on one texture, in rows, tallest first. At least one always fits.
func shelve(cuts []cut, width int, placed map[cut]*Image) (count int, extent image.Rectangle) {
	var at image.Point
	for i, c := range cuts {
		size := c.size().Add(image.Pt(2, 2))
		if at.X > 0 && at.X+size.X > width {
			at = image.Pt(0, extent.Max.Y)
		}
		if at.Y > 0 && at.Y+size.Y > maxSide {
			return i, extent
		}
		placed[c].Source = image.Rectangle{Max: c.size()}.Add(at).Add(image.Pt(1, 1))
		extent = extent.Union(image.Rectangle{Min: at, Max: at.Add(size)})
		at.X += size.X
	}
	return len(cuts), extent
}

func extrude(dst, src *Image, c cut) {
	if c.stored.Empty() {
		return
	}
	from, to, size := src.Texture.Pixels, dst.Texture.Pixels, c.size()
	corner := c.stored.Min.Add(src.Source.Min)
	for y := -1; y <= size.Y; y++ {
		for x := -1; x <= size.X; x++ {
			u, v := min(max(x, 0), size.X-1), min(max(y, 0), size.Y-1)
			if c.rotated {
				u, v = size.Y-1-v, u
			}
			copy(to.Pix[to.PixOffset(dst.Source.Min.X+x, dst.Source.Min.Y+y):][:4], from.Pix[from.PixOffset(corner.X+u, corner.Y+v):])
		}
	}
}
