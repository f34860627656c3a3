package aseprite

import "image"

// The directions of a tag.
const (
	forward = iota
	reverse
	pingPong
	pingPongReverse
)

// The flags of a slice.
const (
	hasCenter = 1 << iota
	hasPivot
)

func (p *parser) readTags(c *cursor) {
	var header struct {
		Count uint16
		_     [8]byte
	}
	c.read(&header)
	for i := 0; i < int(header.Count) && c.err == nil; i++ {
		var tag struct {
			From, To  uint16
			Direction uint8
			Repeat    uint16
			_         [10]byte
		}
		c.read(&tag)
		p.Tags = append(p.Tags, Tag{
			Name: c.text(), From: int(tag.From), To: int(tag.To), Repeat: int(tag.Repeat),
			Reverse:  tag.Direction == reverse || tag.Direction == pingPongReverse,
			PingPong: tag.Direction == pingPong || tag.Direction == pingPongReverse,
		})
	}
}

func (p *parser) readSlice(c *cursor) {
	var header struct {
		Keys, Flags uint32
		_           uint32
	}
	c.read(&header)
	slice := Slice{Name: c.text()}
	for i := uint32(0); i < header.Keys && c.err == nil; i++ {
		var frame int32
		c.read(&frame)
		key := SliceKey{Frame: int(frame), Bounds: readRectangle(c)}
		if header.Flags&hasCenter != 0 {
			key.Center = readRectangle(c)
		}
		if header.Flags&hasPivot != 0 {
			var pivot struct{ X, Y int32 }
			c.read(&pivot)
			key.Pivot = &image.Point{X: int(pivot.X), Y: int(pivot.Y)}
		}
		slice.Keys = append(slice.Keys, key)
	}
	p.Slices = append(p.Slices, slice)
}

func readRectangle(c *cursor) image.Rectangle {
	var r struct{ X, Y, Width, Height int32 }
	c.read(&r)
	return image.Rectangle{Max: image.Pt(int(r.Width), int(r.Height))}.Add(image.Pt(int(r.X), int(r.Y)))
}
