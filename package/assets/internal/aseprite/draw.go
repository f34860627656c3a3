package aseprite

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math/bits"
)

// Draw returns the picture of each frame.
func (s *Sprite) Draw() ([]*image.NRGBA, error) {
	var cost int64
	for i := range s.Frames {
		cost += s.cost(s.plan(&s.root, &s.Frames[i]))
		if cost > maxPixelsDrawn {
			return nil, fmt.Errorf("its cels are over the limit of %d pixels between them: merge or hide some layers", maxPixelsDrawn)
		}
	}
	pictures := make([]*image.NRGBA, len(s.Frames))
	for i := range s.Frames {
		var err error
		pictures[i], err = s.drawSteps(s.plan(&s.root, &s.Frames[i]), s.Frames[i].palette)
		if err != nil {
			return nil, fmt.Errorf("frame %d: %w", i+1, err)
		}
	}
	return pictures, nil
}

// drawSteps draws on a new, clear canvas.
func (s *Sprite) drawSteps(steps []step, colors *palette) (*image.NRGBA, error) {
	canvas := image.NewNRGBA(image.Rectangle{Max: s.Size})
	for _, st := range steps {
		b := brush{canvas: canvas, blend: st.layer.blend, opacity: int(st.layer.opacity)}
		if st.cel == nil {
			group, err := s.drawSteps(st.inside, colors)
			if err != nil {
				return nil, err
			}
			b.paint(group.Rect, group.NRGBAAt)
			continue
		}
		b.opacity = multiply(b.opacity, int(st.cel.opacity))
		if err := s.drawCel(b, st.layer, st.cel, colors); err != nil {
			return nil, fmt.Errorf("layer %q: %w", st.layer.name, err)
		}
	}
	return canvas, nil
}

// brush blends pixels into a canvas.
type brush struct {
	canvas  *image.NRGBA
	blend   blendMode
	opacity int
}

// paint covers an area of the canvas. colorAt counts from the area's top left.
func (b brush) paint(area image.Rectangle, colorAt func(x, y int) color.NRGBA) {
	visible := area.Intersect(b.canvas.Rect)
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			if source := colorAt(x-area.Min.X, y-area.Min.Y); source.A != 0 {
				b.canvas.SetNRGBA(x, y, b.blend.apply(b.canvas.NRGBAAt(x, y), source, b.opacity))
			}
		}
	}
}

func (s *Sprite) drawCel(b brush, l *layer, c *cel, colors *palette) error {
	if !l.isBackground {
		seeThrough := *colors
		seeThrough[s.clearIndex] = color.NRGBA{}
		colors = &seeThrough
	}
	if l.tileset != nil {
		return s.drawTiles(b, l.tileset, c, colors)
	}
	pixels, err := c.unpack(s.bytesPerPixel)
	if err != nil {
		return err
	}
	b.paint(image.Rectangle{Max: c.size}.Add(c.position), func(x, y int) color.NRGBA {
		return s.colorOf(pixels, y*c.size.X+x, colors)
	})
	return nil
}

func (s *Sprite) drawTiles(b brush, set *tileset, c *cel, colors *palette) error {
	if set.isExternal {
		return fmt.Errorf("its tileset, %q, is kept in another file, and only one inside the sprite is read", set.name)
	}
	cells, err := c.unpack(bytesPerTile)
	if err != nil {
		return err
	}
	size := set.tileSize
	for i := range c.size.X * c.size.Y {
		cell := binary.LittleEndian.Uint32(cells[i*bytesPerTile:])
		id := (cell & c.tileBits.ID) >> bits.TrailingZeros32(c.tileBits.ID)
		if cell == set.emptyTile || id >= uint32(set.count) { // the editor too draws nothing for a tile that has been deleted
			continue
		}
		corner := c.position.Add(image.Pt(i%c.size.X*size.X, i/c.size.X*size.Y))
		b.paint(image.Rectangle{Max: size}.Add(corner), func(x, y int) color.NRGBA {
			x, y = c.tileBits.flip(cell, x, y, size)
			if x >= size.X || y >= size.Y { // an oblong tile that is flipped diagonally does not fill its cell
				return color.NRGBA{}
			}
			return s.colorOf(set.pixels, (int(id)*size.Y+y)*size.X+x, colors)
		})
	}
	return nil
}

// flip returns the pixel of a tile that shows at a point of its cell.
func (t tileBits) flip(cell uint32, x, y int, size image.Point) (tileX, tileY int) {
	if cell&t.FlipX != 0 {
		x = size.X - 1 - x
	}
	if cell&t.FlipY != 0 {
		y = size.Y - 1 - y
	}
	if cell&t.FlipDiagonal != 0 {
		return y, x
	}
	return x, y
}

// unpack returns the cel's pixels or tiles, row by row, given how many bytes each takes.
func (c *cel) unpack(bytesEach int) ([]byte, error) {
	size := areaOf(c.size) * int64(bytesEach)
	if c.isCompressed {
		return inflate(c.data, size)
	}
	raw := cursor{data: c.data}
	pixels := raw.take(size)
	return pixels, raw.err
}

// colorOf returns one of a run of pixels in the sprite's format.
func (s *Sprite) colorOf(pixels []byte, index int, colors *palette) color.NRGBA {
	p := pixels[index*s.bytesPerPixel:]
	switch s.bytesPerPixel {
	case 1:
		return colors[p[0]]
	case 2:
		return color.NRGBA{R: p[0], G: p[0], B: p[0], A: p[1]}
	default:
		return color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}
	}
}
