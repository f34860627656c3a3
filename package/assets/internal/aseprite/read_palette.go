package aseprite

import (
	"cmp"
	"image/color"
)

// changePalette gives the frame a palette of its own to change, since earlier frames share the one that it has.
func (p *parser) changePalette() *palette {
	own := *p.frame.palette
	p.frame.palette = &own
	return &own
}

// set passes over the entries of a long palette that no pixel can name.
func (p *palette) set(index int64, c color.NRGBA) {
	if index < int64(len(p)) {
		p[index] = c
	}
}

func (p *parser) readPalette(c *cursor) {
	const hasName = 1
	var header struct {
		_           uint32 // the palette's size
		First, Last uint32
		_           [8]byte
	}
	c.read(&header)
	p.hasNewPalette = true
	colors := p.changePalette()
	for i := int64(header.First); i <= int64(header.Last) && c.err == nil; i++ {
		var entry struct {
			Flags uint16
			Color color.NRGBA
		}
		c.read(&entry)
		if entry.Flags&hasName != 0 {
			c.text()
		}
		colors.set(i, entry.Color)
	}
}

// readOldPalette reads a palette with no alpha. Some versions save one after the new kind too, only for older programs.
func (p *parser) readOldPalette(c *cursor, hasSixBits bool) {
	if p.hasNewPalette {
		return
	}
	colors := p.changePalette()
	var runs uint16
	c.read(&runs)
	var index int64
	for ; runs > 0 && c.err == nil; runs-- {
		var run struct{ Skip, Count uint8 }
		c.read(&run)
		index += int64(run.Skip)
		for range cmp.Or(int(run.Count), len(colors)) {
			var rgb [3]uint8
			c.read(rgb[:])
			if hasSixBits {
				for i, value := range rgb {
					rgb[i] = value<<2 | value>>4
				}
			}
			colors.set(index, color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: opaque})
			index++
		}
	}
}
