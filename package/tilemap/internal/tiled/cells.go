package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/klauspost/compress/zstd"
)

const maxCoordinate = 1 << 28

// chunk is a rectangle of cells, still encoded.
type chunk struct {
	X, Y, Width, Height int
	Data                raw
}

func (c *chunk) bounds() (image.Rectangle, error) {
	if min(c.Width, c.Height) < 0 || max(c.Width, c.Height, c.X, c.Y, -c.X, -c.Y) > maxCoordinate {
		return image.Rectangle{}, fmt.Errorf("%d by %d cells at (%d, %d): no size may be negative, and no number over %d", c.Width, c.Height, c.X, c.Y, maxCoordinate)
	}
	return image.Rect(c.X, c.Y, c.X+c.Width, c.Y+c.Height), nil
}

// fillCells decodes a tile layer. Its size is checked before anything is unpacked.
func (r *reader) fillCells(out *Layer, def *layerFile) error {
	chunks, place := def.Chunks, func(i int, err error) error { return at("chunks", i, err) }
	if chunks == nil {
		if r.infinite && blank(def.Data.data) {
			return nil
		}
		chunks, place = []chunk{{Width: def.Width, Height: def.Height, Data: def.Data}}, func(_ int, err error) error { return err }
	}
	var all image.Rectangle
	var stored float64
	for i := range chunks {
		bounds, err := chunks[i].bounds()
		if err != nil {
			return place(i, err)
		}
		all, stored = all.Union(bounds), stored+float64(bounds.Dx())*float64(bounds.Dy())
	}
	cells := max(float64(all.Dx())*float64(all.Dy()), stored)
	if float64(r.cells)+cells > MaxCells {
		return fmt.Errorf("it is %d by %d, which takes the map past the limit of %d cells", all.Dx(), all.Dy(), MaxCells)
	}
	r.cells += int(cells)
	out.Column, out.Row, out.Width, out.Tiles = all.Min.X, all.Min.Y, all.Dx(), make([]uint32, all.Dx()*all.Dy())
	for i, c := range chunks {
		tiles, err := r.decode(c.Data.data, def.Encoding, def.Compression, c.Width*c.Height)
		if err == nil && len(tiles) != c.Width*c.Height {
			err = fmt.Errorf("there are %d tiles, and %d by %d needs %d", len(tiles), c.Width, c.Height, c.Width*c.Height)
		}
		if err != nil {
			return place(i, plaindata.At("data", err))
		}
		for y := 0; y < c.Height && c.Width > 0; y++ {
			copy(out.Tiles[(c.Y+y-out.Row)*out.Width+c.X-out.Column:], tiles[y*c.Width:][:c.Width])
		}
	}
	return nil
}

func blank(data any) bool {
	text, _ := data.(string)
	list, _ := data.([]any)
	return strings.TrimSpace(text) == "" && len(list) == 0
}

func (r *reader) decode(data any, encoding, compression string, count int) ([]uint32, error) {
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
	plain, err := r.inflate(packed, compression, 4*count)
	if err != nil {
		return nil, err
	}
	if len(plain)%4 != 0 {
		return nil, fmt.Errorf("%d bytes are not a whole number of tiles, which take 4 each", len(plain))
	}
	tiles := make([]uint32, len(plain)/4)
	for i := range tiles {
		tiles[i] = binary.LittleEndian.Uint32(plain[4*i:])
	}
	return tiles, nil
}

const aTile = "a tile's number, from 0 to 4294967295"

func listedTiles(data any) ([]uint32, error) {
	list, ok := data.([]any)
	if !ok {
		return nil, plaindata.Mismatch("a list", data)
	}
	tiles := make([]uint32, len(list))
	for i, item := range list {
		n, ok := item.(float64)
		if !ok || n < 0 || n > math.MaxUint32 || n != math.Trunc(n) {
			return nil, plaindata.At(strconv.Itoa(i), plaindata.Mismatch(aTile, item))
		}
		tiles[i] = uint32(n)
	}
	return tiles, nil
}

func csvTiles(text string) (tiles []uint32, err error) {
	for field := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || c <= ' ' }) {
		n, err := strconv.ParseUint(field, 10, 32)
		if err != nil {
			return nil, plaindata.At(strconv.Itoa(len(tiles)), plaindata.Mismatch(aTile, field))
		}
		tiles = append(tiles, uint32(n))
	}
	return tiles, nil
}

// inflater keeps one Zstandard decoder for all of a map's chunks.
type inflater struct{ zstd *zstd.Decoder }

func (in *inflater) close() {
	if in.zstd != nil {
		in.zstd.Close()
	}
}

// inflate unpacks at most limit bytes, and fails as soon as there are more.
func (in *inflater) inflate(packed []byte, compression string, limit int) (plain []byte, err error) {
	var stream io.Reader
	switch source := bytes.NewReader(packed); compression {
	case "":
		return packed, nil
	case "gzip":
		stream, err = gzip.NewReader(source)
	case "zlib":
		stream, err = zlib.NewReader(source)
	case "zstd":
		if in.zstd == nil {
			in.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxMemory(4*MaxCells))
		}
		if err == nil {
			stream, err = in.zstd, in.zstd.Reset(source)
		}
	default:
		return nil, fmt.Errorf("the compression is %q, and must be gzip, zlib or zstd", compression)
	}
	if err == nil {
		plain, err = io.ReadAll(io.LimitReader(stream, int64(limit)+1))
	}
	if err != nil {
		return nil, fmt.Errorf("it cannot be unpacked as %s: %w", compression, err)
	}
	if len(plain) > limit {
		return nil, fmt.Errorf("it unpacks to more than the %d tiles that the layer holds", limit/4)
	}
	return plain, nil
}
