package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

// decompressor unpacks cells. It keeps one Zstandard decoder, which is costly to make, for all of a map's chunks.
type decompressor struct{ zstd *zstd.Decoder }

func (d *decompressor) close() {
	if d.zstd != nil {
		d.zstd.Close()
	}
}

// decompress unpacks at most limit bytes, and fails as soon as there are more.
func (d *decompressor) decompress(packed []byte, compression string, limit int) (plain []byte, err error) {
	source := bytes.NewReader(packed)
	var stream io.Reader
	switch compression {
	case "":
		return packed, nil
	case "gzip":
		stream, err = gzip.NewReader(source)
	case "zlib":
		stream, err = zlib.NewReader(source)
	case "zstd":
		stream, err = d.zstdReader(source)
	default:
		return nil, fmt.Errorf("the compression is %q, and must be gzip, zlib or zstd", compression)
	}
	if err == nil {
		plain, err = io.ReadAll(io.LimitReader(stream, int64(limit)+1)) // one more, to tell whether there are more
	}
	if err != nil {
		return nil, fmt.Errorf("it cannot be unpacked as %s: %w", compression, err)
	}
	if len(plain) > limit {
		return nil, fmt.Errorf("it unpacks to more than the %d tiles that the layer holds", limit/bytesPerTile)
	}
	return plain, nil
}

// zstdReader points the Zstandard decoder at source. It makes the decoder the first time.
func (d *decompressor) zstdReader(source io.Reader) (io.Reader, error) {
	if d.zstd == nil {
		decoder, err := zstd.NewReader(nil,
			zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxMemory(bytesPerTile*MaxCells))
		if err != nil {
			return nil, err
		}
		d.zstd = decoder
	}
	if err := d.zstd.Reset(source); err != nil {
		return nil, err
	}
	return d.zstd, nil
}
