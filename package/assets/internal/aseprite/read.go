package aseprite

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
)

const (
	fileMagic  = 0xa5e0
	frameMagic = 0xf1fa
)

// The flags of the file's header.
const (
	layersHaveOpacity = 1 << iota
	groupsAreComposed
)

// The kinds of chunk that are read.
const (
	oldPaletteChunk    = 0x0004
	sixBitPaletteChunk = 0x0011
	layerChunk         = 0x2004
	celChunk           = 0x2005
	tagsChunk          = 0x2018
	paletteChunk       = 0x2019
	sliceChunk         = 0x2022
	tilesetChunk       = 0x2023
)

type fileHeader struct {
	_             uint32 // the file's size
	Magic         uint16
	Frames        uint16
	Width, Height uint16
	BitsPerPixel  uint16
	Flags         uint32
	Milliseconds  uint16 // for a frame that does not say
	_             [8]byte
	ClearIndex    uint8
	_             [99]byte
}

// parser is a sprite that is being read.
type parser struct {
	*Sprite
	header        fileHeader
	frame         Frame    // the one that is being read
	openGroups    []*layer // those that the next layer can be in, by its level
	tilesets      map[uint32]*tileset
	tilesetPixels int64
	hasNewPalette bool
}

// Read parses a file. The sprite refers to data, and cels are unpacked only by [Sprite.Draw].
// Errors count frames from 1, as the editor does.
func Read(data []byte) (*Sprite, error) {
	file := &cursor{data: data}
	p := &parser{Sprite: &Sprite{}, tilesets: map[uint32]*tileset{}, frame: Frame{palette: &palette{}}}
	if err := p.readHeader(file); err != nil {
		return nil, err
	}
	for i := range int(p.header.Frames) {
		if err := p.readFrame(file); err != nil {
			return nil, fmt.Errorf("frame %d: %w", i+1, err)
		}
	}
	return p.Sprite, nil
}

func (p *parser) readHeader(file *cursor) error {
	h := &p.header
	file.read(h)
	p.Size = image.Pt(int(h.Width), int(h.Height))
	switch {
	case h.Magic != fileMagic:
		return errors.New("not an Aseprite file")
	case h.BitsPerPixel != 8 && h.BitsPerPixel != 16 && h.BitsPerPixel != 32:
		return fmt.Errorf("it has %d bits to a pixel, and must have 8, 16 or 32", h.BitsPerPixel)
	case min(h.Width, h.Height) < 1 || max(h.Width, h.Height) > maxSide:
		return fmt.Errorf("the sprite is %d by %d, and a side must be from 1 to %d", h.Width, h.Height, maxSide)
	case h.Frames == 0:
		return errors.New("it has no frames")
	case areaOf(p.Size)*int64(h.Frames) > maxPixels:
		return fmt.Errorf("its %d frames of %d by %d are over the limit of %d pixels between them", h.Frames, h.Width, h.Height, maxPixels)
	}
	p.bytesPerPixel = int(h.BitsPerPixel) / 8
	p.clearIndex = h.ClearIndex
	p.composesGroups = h.Flags&groupsAreComposed != 0
	p.openGroups = []*layer{&p.root}
	return nil
}

func (p *parser) readFrame(file *cursor) error {
	var header struct {
		Size         uint32 // with this header
		Magic        uint16
		OldChunks    uint16
		Milliseconds uint16
		_            uint16
		Chunks       uint32
	}
	file.read(&header)
	chunks := &cursor{data: file.take(int64(header.Size) - int64(binary.Size(header)))}
	if file.err != nil {
		return file.err
	}
	if header.Magic != frameMagic {
		return errors.New("its header is damaged")
	}
	p.frame = Frame{Milliseconds: int(cmp.Or(header.Milliseconds, p.header.Milliseconds)), cels: map[*layer]*cel{}, palette: p.frame.palette}
	for range cmp.Or(header.Chunks, uint32(header.OldChunks)) {
		if err := p.readChunk(chunks); err != nil {
			return err
		}
	}
	p.Frames = append(p.Frames, p.frame)
	return nil
}

func (p *parser) readChunk(chunks *cursor) error {
	var header struct {
		Size uint32 // with this header
		Kind uint16
	}
	chunks.read(&header)
	c := &cursor{data: chunks.take(int64(header.Size) - int64(binary.Size(header)))}
	if chunks.err != nil {
		return chunks.err
	}
	var err error
	switch header.Kind {
	case oldPaletteChunk, sixBitPaletteChunk:
		p.readOldPalette(c, header.Kind == sixBitPaletteChunk)
	case paletteChunk:
		p.readPalette(c)
	case layerChunk:
		err = p.readLayer(c)
	case celChunk:
		err = p.readCel(c)
	case tilesetChunk:
		err = p.readTileset(c)
	case tagsChunk:
		p.readTags(c)
	case sliceChunk:
		p.readSlice(c)
	}
	if c.err != nil { // this comes first, since any other error is then about zeros that the file does not hold
		return fmt.Errorf("a chunk of kind %#04x: %w", header.Kind, c.err)
	}
	return err
}
