package tiled

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	// maxCoordinate bounds a chunk's position and size, in cells, so that no sum of them overflows.
	maxCoordinate = 1 << 28
	// bytesPerTile is the size of a tile's number in Base64 data.
	bytesPerTile = 4
)

// chunk is a rectangle of cells, still encoded.
type chunk struct {
	X, Y, Width, Height int
	Data                deferred
}

func (c *chunk) bounds() (image.Rectangle, error) {
	if min(c.Width, c.Height) < 0 || max(c.Width, c.Height, c.X, c.Y, -c.X, -c.Y) > maxCoordinate {
		return image.Rectangle{}, fmt.Errorf("%d by %d cells at (%d, %d): no size may be negative, and no number over %d",
			c.Width, c.Height, c.X, c.Y, maxCoordinate)
	}
	return image.Rect(c.X, c.Y, c.X+c.Width, c.Y+c.Height), nil
}

// fillCells decodes a tile layer into out. Its size is checked before anything is unpacked.
func (r *reader) fillCells(out *Layer, def *layerFile) error {
	chunks := def.Chunks
	if chunks == nil {
		if r.out.Infinite && isBlank(def.Data.data) {
			return nil // an infinite layer with nothing in it
		}
		chunks = []chunk{{Width: def.Width, Height: def.Height, Data: def.Data}} // a finite layer is read as one chunk
	}
	inChunk := func(i int, err error) error {
		if def.Chunks == nil {
			return err
		}
		return errorAtItem("chunks", i, err)
	}
	var extent image.Rectangle
	var storedCells float64 // may be more than the extent holds, if chunks overlap
	for i := range chunks {
		bounds, err := chunks[i].bounds()
		if err != nil {
			return inChunk(i, err)
		}
		extent = extent.Union(bounds)
		storedCells += float64(float64(bounds.Dx()) * float64(bounds.Dy()))
	}
	cells := max(float64(extent.Dx())*float64(extent.Dy()), storedCells) // as floats, which cannot overflow
	if float64(r.cellCount)+cells > MaxCells {
		return fmt.Errorf("it is %d by %d, which takes the map past the limit of %d cells", extent.Dx(), extent.Dy(), MaxCells)
	}
	r.cellCount += int(cells)
	out.Column, out.Row = extent.Min.X, extent.Min.Y
	out.Width = extent.Dx()
	out.Tiles = make([]uint32, extent.Dx()*extent.Dy())
	for i := range chunks {
		if err := r.copyChunk(out, def, &chunks[i]); err != nil {
			return inChunk(i, plaindata.At("data", err))
		}
	}
	return nil
}

// copyChunk decodes one chunk of a layer into its place in out.
func (r *reader) copyChunk(out *Layer, def *layerFile, c *chunk) error {
	count := c.Width * c.Height
	tiles, err := r.decodeTiles(c.Data.data, def.Encoding, def.Compression, count)
	if err != nil {
		return err
	}
	if len(tiles) != count {
		return fmt.Errorf("there are %d tiles, and %d by %d needs %d", len(tiles), c.Width, c.Height, count)
	}
	if c.Width == 0 {
		return nil
	}
	for y := range c.Height {
		start := (c.Y+y-out.Row)*out.Width + c.X - out.Column
		copy(out.Tiles[start:], tiles[y*c.Width:][:c.Width])
	}
	return nil
}

// isBlank reports whether a layer's data is absent, only white space, or an empty list.
func isBlank(data any) bool {
	text, _ := data.(string)
	list, _ := data.([]any)
	return strings.TrimSpace(text) == "" && len(list) == 0
}

// decodeTiles reads a chunk's data, in any of Tiled's encodings. It unpacks no more than count tiles.
func (r *reader) decodeTiles(data any, encoding, compression string, count int) ([]uint32, error) {
	text, isText := data.(string)
	switch {
	case !isText:
		return listedTiles(data)
	case encoding == "csv":
		return csvTiles(text)
	case encoding != "base64":
		return nil, fmt.Errorf("the encoding is %q, and must be csv or base64", encoding)
	}
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, err
	}
	plain, err := r.decompress(packed, compression, bytesPerTile*count)
	if err != nil {
		return nil, err
	}
	if len(plain)%bytesPerTile != 0 {
		return nil, fmt.Errorf("%d bytes are not a whole number of tiles, which take 4 each", len(plain))
	}
	tiles := make([]uint32, len(plain)/bytesPerTile)
	for i := range tiles {
		tiles[i] = binary.LittleEndian.Uint32(plain[bytesPerTile*i:])
	}
	return tiles, nil
}

// wantedTile says, in errors, what a cell must hold.
const wantedTile = "a tile's number, from 0 to 4294967295"

// listedTiles reads tiles that are written as a list of numbers. As in all plain data, an empty map is an empty list.
func listedTiles(data any) ([]uint32, error) {
	if object, isMap := data.(map[string]any); isMap && len(object) == 0 {
		return nil, nil
	}
	list, ok := data.([]any)
	if !ok {
		return nil, plaindata.Mismatch("a list", data)
	}
	tiles := make([]uint32, len(list))
	for i, item := range list {
		n, ok := item.(float64)
		if !ok || n < 0 || n > math.MaxUint32 || n != math.Trunc(n) {
			return nil, plaindata.At(strconv.Itoa(i), plaindata.Mismatch(wantedTile, item))
		}
		tiles[i] = uint32(n)
	}
	return tiles, nil
}

func csvTiles(text string) (tiles []uint32, err error) {
	for field := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || c <= ' ' }) {
		n, err := strconv.ParseUint(field, 10, 32)
		if err != nil {
			return nil, plaindata.At(strconv.Itoa(len(tiles)), plaindata.Mismatch(wantedTile, field))
		}
		tiles = append(tiles, uint32(n))
	}
	return tiles, nil
}
