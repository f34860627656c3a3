package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// The limits of a font's TrueType outlines. A file can describe far more points than it has bytes.
const (
	maxGlyphPoints = 1 << 16 // with all of its parts
	maxFontPoints  = 1 << 25
)

// withoutGradients turns a colour table of version 1 into one of version 0, which has only the layers of plain colour.
// The rest is never drawn, and the parser follows every path through it: a few hundred bytes can take years.
func withoutGradients(loader *opentype.Loader) (*opentype.Loader, error) {
	colorTag := opentype.MustNewTag("COLR")
	colors, _ := loader.RawTable(colorTag) // most fonts have none
	if len(colors) < 2 || binary.BigEndian.Uint16(colors) == 0 {
		return loader, nil
	}
	var all []opentype.Table
	for _, tag := range loader.Tables() {
		content, err := loader.RawTable(tag)
		if err != nil {
			continue // the parser says so, if it is one that it needs
		}
		if tag == colorTag {
			binary.BigEndian.PutUint16(content, 0)
		}
		all = append(all, opentype.Table{Tag: tag, Content: content})
	}
	return opentype.NewLoader(bytes.NewReader(opentype.WriteTTF(all)))
}

// checkOutlines refuses a font whose TrueType glyphs would take too long to read or to draw.
// A glyph can be made of others, which can be too, so their points multiply.
func checkOutlines(loader *opentype.Loader) error {
	counter := newPointCounter(loader)
	if !slices.IsSorted(counter.starts) { // glyphs could then share their bytes, and each be as long as the file
		return errors.New("the file is damaged: its glyphs are out of order")
	}
	for id := range counter.points {
		if _, err := counter.count(id); err != nil {
			return fmt.Errorf("the file is damaged: glyph %d %w", id, err)
		}
	}
	if counter.stored > maxFontPoints {
		return fmt.Errorf("its glyphs have %d points, and the limit is %d", counter.stored, maxFontPoints)
	}
	return nil
}

// pointCounter counts each glyph once.
type pointCounter struct {
	outlines []byte
	starts   []uint32 // of each glyph within outlines, and then the end of the last
	points   []int    // of each glyph with its parts, and one for itself; 0 until it is known
	stored   int64    // in all the glyphs that are not made of others
}

// newPointCounter gives one with no glyphs for tables that cannot be read, since the parser then reads no outlines either.
func newPointCounter(loader *opentype.Loader) *pointCounter {
	table := func(name string) []byte {
		content, _ := loader.RawTable(opentype.MustNewTag(name))
		return content
	}
	head, _, _ := font.LoadHeadTable(loader, nil)
	profile, _, _ := tables.ParseMaxp(table("maxp"))
	starts, _ := tables.ParseLoca(table("loca"), int(profile.NumGlyphs), head.IndexToLocFormat == 1)
	return &pointCounter{outlines: table("glyf"), starts: starts, points: make([]int, max(len(starts)-1, 0))}
}

func (c *pointCounter) count(id int) (int, error) {
	const beingCounted = -1
	switch {
	case id >= len(c.points):
		return 1, nil
	case c.points[id] == beingCounted:
		return 0, errors.New("has a part that is made of itself")
	case c.points[id] > 0:
		return c.points[id], nil
	}
	c.points[id] = beingCounted
	own, parts := c.read(id)
	c.stored += int64(own)
	total := 1 + own
	for _, part := range parts {
		points, err := c.count(int(part.GlyphIndex))
		if err != nil {
			return 0, err
		}
		total += points
		if total > maxGlyphPoints {
			return 0, fmt.Errorf("has more than %d points and parts", maxGlyphPoints)
		}
	}
	c.points[id] = total
	return total, nil
}

// read returns how many points a glyph has of its own, or else its parts. One that is cut short has neither.
func (c *pointCounter) read(id int) (points int, parts []tables.CompositeGlyphPart) {
	const headerSize = 10
	start, end := int64(c.starts[id]), min(int64(c.starts[id+1]), int64(len(c.outlines)))
	if end-start < headerSize {
		return 0, nil
	}
	glyph := c.outlines[start:end]
	contours := int(int16(binary.BigEndian.Uint16(glyph)))
	if contours < 0 {
		composite, _, _ := tables.ParseCompositeGlyph(glyph[headerSize:])
		return 0, composite.Glyphs
	}
	lastPointAt := headerSize + 2*(contours-1) // each contour gives the number of its last point
	if contours == 0 || lastPointAt+2 > len(glyph) {
		return 0, nil
	}
	return int(binary.BigEndian.Uint16(glyph[lastPointAt:])) + 1, nil
}
