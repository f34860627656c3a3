package aseprite

import (
	"fmt"
	"image"
	"math"
)

// The flags of a layer.
const (
	visibleLayer    = 1
	backgroundLayer = 8
	referenceLayer  = 64
)

// The kinds of layer.
const (
	imageLayer = iota
	groupLayer
	tilemapLayer
)

// The kinds of cel.
const (
	rawCel = iota
	linkedCel
	compressedCel
	tilemapCel
)

// The flags of a tileset.
const (
	linksToFile = 1 << iota
	holdsTiles
	zeroIsEmpty
)

// bytesPerTile is the size of a tilemap's cell.
const bytesPerTile = 4

func (p *parser) readLayer(c *cursor) error {
	var header struct {
		Flags, Kind, Level uint16
		_                  [4]byte
		Blend              blendMode
		Opacity            uint8
		_                  [3]byte
	}
	c.read(&header)
	l := &layer{
		name: c.text(), index: len(p.layers), isGroup: header.Kind == groupLayer, opacity: opaque,
		isVisible:    header.Flags&visibleLayer != 0,
		isBackground: header.Flags&backgroundLayer != 0,
		isReference:  header.Flags&referenceLayer != 0,
	}
	if !l.isBackground && (!l.isGroup || p.composesGroups) { // otherwise the two fields mean nothing
		l.blend = header.Blend
		if p.header.Flags&layersHaveOpacity != 0 {
			l.opacity = header.Opacity
		}
	}
	if header.Kind == tilemapLayer {
		var id uint32
		c.read(&id)
		l.tileset = p.tilesets[id]
		if l.tileset == nil {
			return fmt.Errorf("layer %q: the file has no tileset %d", l.name, id)
		}
	}
	switch {
	case header.Kind > tilemapLayer:
		return fmt.Errorf("layer %q is of the unknown kind %d", l.name, header.Kind)
	case l.blend > lastBlendMode:
		return fmt.Errorf("layer %q has the unknown blend mode %d", l.name, l.blend)
	case int(header.Level) >= len(p.openGroups):
		return fmt.Errorf("layer %q is inside a group that is not there", l.name)
	case (len(p.layers)+1)*int(p.header.Frames) > maxCells:
		return fmt.Errorf("the layers times the frames are over the limit of %d", maxCells)
	}
	p.addLayer(l, int(header.Level))
	return nil
}

// addLayer puts a layer at the top of the group that is open at a level.
func (p *parser) addLayer(l *layer, level int) {
	l.parent = p.openGroups[level]
	l.parent.children = append(l.parent.children, l)
	p.layers = append(p.layers, l)
	p.openGroups = p.openGroups[:level+1]
	if l.isGroup {
		p.openGroups = append(p.openGroups, l)
	}
}

func (p *parser) readCel(c *cursor) error {
	var header struct {
		Layer   uint16
		X, Y    int16
		Opacity uint8
		Kind    uint16
		ZIndex  int16
		_       [5]byte
	}
	c.read(&header)
	if int(header.Layer) >= len(p.layers) {
		return fmt.Errorf("a cel is on layer %d, and there are %d layers", int(header.Layer)+1, len(p.layers))
	}
	l := p.layers[header.Layer]
	var made *cel
	var err error
	if header.Kind == linkedCel {
		made, err = p.readLink(c, l)
	} else {
		made, err = readOwnCel(c, l, header.Kind)
	}
	if err != nil {
		return fmt.Errorf("layer %q: %w", l.name, err)
	}
	made.position = image.Pt(int(header.X), int(header.Y))
	made.opacity = header.Opacity
	made.zIndex = int(header.ZIndex)
	p.frame.cels[l] = made
	return nil
}

// readLink returns a copy of the earlier cel that a linked one shares its pixels with.
func (p *parser) readLink(c *cursor, l *layer) (*cel, error) {
	var frame uint16
	c.read(&frame)
	if int(frame) >= len(p.Frames) || p.Frames[frame].cels[l] == nil {
		return nil, fmt.Errorf("it is linked to frame %d, which has no earlier cel", int(frame)+1)
	}
	copied := *p.Frames[frame].cels[l]
	return &copied, nil
}

// readOwnCel reads a cel that is not linked.
func readOwnCel(c *cursor, l *layer, kind uint16) (*cel, error) {
	var size struct{ Width, Height uint16 }
	c.read(&size)
	made := &cel{size: image.Pt(int(size.Width), int(size.Height)), isCompressed: kind != rawCel}
	switch {
	case kind > tilemapCel || l.isGroup || (kind == tilemapCel) != (l.tileset != nil):
		return nil, fmt.Errorf("it cannot hold a cel of kind %d", kind)
	case areaOf(made.size) > maxPixels:
		return nil, fmt.Errorf("a cel of %d by %d is over the limit of %d pixels", size.Width, size.Height, maxPixels)
	case kind == tilemapCel:
		var header struct {
			BitsPerTile uint16
			Bits        tileBits
			_           [10]byte
		}
		c.read(&header)
		if header.BitsPerTile != 8*bytesPerTile {
			return nil, fmt.Errorf("it has %d bits to a tile, and must have %d", header.BitsPerTile, 8*bytesPerTile)
		}
		made.tileBits = header.Bits
	}
	made.data = c.data
	return made, nil
}

func (p *parser) readTileset(c *cursor) error {
	var header struct {
		ID, Flags, Count uint32
		Width, Height    uint16
		_                [16]byte
	}
	c.read(&header)
	set := &tileset{name: c.text(), tileSize: image.Pt(int(header.Width), int(header.Height)), isExternal: header.Flags&holdsTiles == 0}
	if min(header.Width, header.Height) < 1 || max(header.Width, header.Height) > maxSide {
		return fmt.Errorf("tileset %q: a tile is %d by %d, and a side must be from 1 to %d", set.name, header.Width, header.Height, maxSide)
	}
	if header.Flags&zeroIsEmpty == 0 { // as the first betas of tilemaps saved them
		set.emptyTile = math.MaxUint32
	}
	p.tilesets[header.ID] = set
	if set.isExternal {
		return nil
	}
	pixels := areaOf(set.tileSize) * int64(header.Count)
	p.tilesetPixels += pixels
	if p.tilesetPixels > maxPixels {
		return fmt.Errorf("the tilesets are over the limit of %d pixels between them", maxPixels)
	}
	if header.Flags&linksToFile != 0 {
		var link struct{ File, Tileset uint32 }
		c.read(&link)
	}
	var length uint32
	c.read(&length)
	var err error
	set.count = int(header.Count)
	set.pixels, err = inflate(c.take(int64(length)), pixels*int64(p.bytesPerPixel))
	if err != nil {
		return fmt.Errorf("tileset %q: %w", set.name, err)
	}
	return nil
}
