package assets

import (
	"fmt"
	"image"
	"math"
	"sort"
)

// border is the width, in pixels, of the copy of its own edge that surrounds each frame on a texture.
// A sample that falls just outside the frame then gets the frame's colour, and not a neighbour's.
const border = 1

// region is where a frame's pixels are in an image.
type region struct {
	from    *Image
	stored  image.Rectangle // from the top left of its Source
	rotated bool            // stored a quarter turn clockwise
}

// size is that of the upright frame.
func (r region) size() image.Point {
	if r.rotated {
		return image.Pt(r.stored.Dy(), r.stored.Dx())
	}
	return r.stored.Size()
}

func (r region) sizeWithBorder() image.Point { return r.size().Add(image.Pt(2*border, 2*border)) }

// repack copies regions, upright and each inside a border, onto new textures. It returns an image for each.
// Equal regions share their pixels. The regions must lie inside their images.
func repack(regions []region) ([]*Image, error) {
	placed := map[region]*Image{}
	var distinct []region
	var area, areaWithBorders int64
	for _, r := range regions {
		if placed[r] != nil {
			continue
		}
		size := r.size()
		outer := r.sizeWithBorder()
		placed[r] = &Image{Size: vecOf(size)}
		distinct = append(distinct, r)
		area += areaOf(size)
		areaWithBorders += areaOf(outer)
	}
	if area > maxPixels {
		return nil, fmt.Errorf("the frames cover %d pixels between them, and the limit is %d", area, maxPixels)
	}
	// Tallest first wastes the least of each row, and this width makes a texture about square.
	sort.SliceStable(distinct, func(i, j int) bool { return distinct[i].size().Y > distinct[j].size().Y })
	width := min(int(math.Sqrt(float64(areaWithBorders)))+1, maxSide)
	for len(distinct) > 0 {
		count, extent := placeInRows(distinct, width, placed)
		texture := &Texture{Pixels: image.NewRGBA(extent), Smooth: distinct[0].from.Texture.Smooth}
		for _, r := range distinct[:count] {
			placed[r].Texture = texture
			copyWithBorder(placed[r], r)
		}
		distinct = distinct[count:]
	}
	images := make([]*Image, len(regions))
	for i, r := range regions {
		own := *placed[r] // a copy, because frames that share pixels may have been trimmed differently
		images[i] = &own
	}
	return images, nil
}

// placeInRows lays out regions in order, in rows of the given width, and sets the Source of each one's image in placed.
// It returns how many fit on one texture, which is at least one, and the rectangle that they cover.
func placeInRows(regions []region, width int, placed map[region]*Image) (count int, extent image.Rectangle) {
	var corner image.Point // where the next one goes
	for i, r := range regions {
		size := r.sizeWithBorder()
		if corner.X > 0 && corner.X+size.X > width { // the row is full
			corner = image.Pt(0, extent.Max.Y)
		}
		if corner.Y > 0 && corner.Y+size.Y > maxSide { // the texture is full
			return i, extent
		}
		placed[r].Source = image.Rectangle{Max: r.size()}.Add(corner).Add(image.Pt(border, border))
		extent = extent.Union(image.Rectangle{Min: corner, Max: corner.Add(size)})
		corner.X += size.X
	}
	return len(regions), extent
}

// copyWithBorder copies a region to dst, turning it upright, and repeats its edge pixels around it.
func copyWithBorder(dst *Image, r region) {
	const bytesPerPixel = 4
	if r.stored.Empty() {
		return
	}
	from, to := r.from.Texture.Pixels, dst.Texture.Pixels
	size := r.size()
	corner := r.stored.Min.Add(r.from.Source.Min)
	for y := -border; y < size.Y+border; y++ {
		for x := -border; x < size.X+border; x++ {
			// In the border, this is the nearest pixel of the frame.
			srcX := min(max(x, 0), size.X-1)
			srcY := min(max(y, 0), size.Y-1)
			if r.rotated {
				srcX, srcY = size.Y-1-srcY, srcX
			}
			fromOffset := from.PixOffset(corner.X+srcX, corner.Y+srcY)
			toOffset := to.PixOffset(dst.Source.Min.X+x, dst.Source.Min.Y+y)
			copy(to.Pix[toOffset:][:bytesPerPixel], from.Pix[fromOffset:])
		}
	}
}
