package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The encodings that a WAV file's "fmt " chunk can name.
const (
	wavIntegers   = 1
	wavFloats     = 3
	wavExtensible = 0xfffe // the real encoding is further on in the chunk
)

// Sizes in a WAV file, in bytes.
const (
	riffHeaderBytes    = 12 // "RIFF", the file's size and "WAVE"
	chunkHeaderBytes   = 8  // four letters and the chunk's size
	minFormatBytes     = 16 // of the "fmt " chunk
	minExtensibleBytes = 26 // of a "fmt " chunk that reaches to the real encoding

	// A program that streams a WAV cannot know its size, and writes one about this large.
	wavUnknownSize = 0x7fff0000
)

// wavFormat is what a "fmt " chunk says about the samples.
type wavFormat struct {
	encoding      uint16
	channels      int
	rate          int
	bitsPerSample int
}

// decodeWAV decodes a whole WAV file.
func decodeWAV(data []byte) (*Sound, error) {
	if len(data) < riffHeaderBytes || string(data[8:riffHeaderBytes]) != "WAVE" {
		return nil, errors.New("it is a RIFF file of another kind")
	}
	formatChunk, dataChunk, err := findWAVChunks(data[riffHeaderBytes:])
	if err != nil {
		return nil, err
	}
	format := parseWAVFormat(formatChunk)
	read := sampleReader(format.encoding, format.bitsPerSample)
	if read == nil {
		return nil, fmt.Errorf("encoding %d with %d bits a sample is not read: save it as 16-bit PCM", format.encoding, format.bitsPerSample)
	}
	bytesPerSample := format.bitsPerSample / 8
	count := len(dataChunk) / bytesPerSample
	if count > maxSamples {
		return nil, errTooLong
	}
	samples := make([]int16, count)
	for i := range samples {
		samples[i] = read(dataChunk[i*bytesPerSample:])
	}
	return newSound(format.rate, format.channels, samples)
}

// findWAVChunks returns the contents of the "fmt " and "data" chunks, from what follows the RIFF header.
// Whatever comes after both is not looked at.
func findWAVChunks(rest []byte) (format, data []byte, err error) {
	for len(rest) >= chunkHeaderBytes && (format == nil || data == nil) {
		id := string(rest[:4])
		size := int64(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[chunkHeaderBytes:]
		if size > int64(len(rest)) {
			streamed := id == "data" && size >= wavUnknownSize
			if !streamed {
				return nil, nil, fmt.Errorf("%w: its %q chunk has %d of %d bytes", errCutOff, id, len(rest), size)
			}
			size = int64(len(rest))
		}
		switch id {
		case "fmt ":
			format = rest[:size]
		case "data":
			data = rest[:size]
		}
		paddedSize := size + size%2 // every chunk starts at an even offset
		rest = rest[min(paddedSize, int64(len(rest))):]
	}
	if len(format) < minFormatBytes || data == nil {
		return nil, nil, errors.New(`it needs a "fmt " chunk and a "data" chunk`)
	}
	return format, data, nil
}

// parseWAVFormat reads a "fmt " chunk of at least minFormatBytes.
func parseWAVFormat(chunk []byte) wavFormat {
	le := binary.LittleEndian
	format := wavFormat{
		encoding:      le.Uint16(chunk),
		channels:      int(le.Uint16(chunk[2:])),
		rate:          int(le.Uint32(chunk[4:])),
		bitsPerSample: int(le.Uint16(chunk[14:])),
	}
	if format.encoding == wavExtensible && len(chunk) >= minExtensibleBytes {
		format.encoding = le.Uint16(chunk[24:])
	}
	return format
}

// sampleReader returns the function that turns the sample at the start of some bytes into 16 bits, or nil for an
// encoding that is not read.
func sampleReader(encoding uint16, bits int) func([]byte) int16 {
	le := binary.LittleEndian
	switch {
	case encoding == wavIntegers && bits == 8: // unsigned, with silence at 128
		return func(b []byte) int16 { return (int16(b[0]) - 128) << 8 }
	case encoding == wavIntegers && (bits == 16 || bits == 24 || bits == 32): // the two highest bytes are kept
		return func(b []byte) int16 { return int16(le.Uint16(b[bits/8-2:])) }
	case encoding == wavFloats && bits == 32:
		return func(b []byte) int16 { return quantize(float64(math.Float32frombits(le.Uint32(b)))) }
	case encoding == wavFloats && bits == 64:
		return func(b []byte) int16 { return quantize(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}
