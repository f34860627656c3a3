package soundfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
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

func scanWAV(in *cursor) (*Layout, error) {
	if head := in.peek(riffHeaderBytes); len(head) < riffHeaderBytes || string(head[8:]) != "WAVE" {
		return nil, errors.New("it is a RIFF file of another kind")
	}
	in.skip(riffHeaderBytes)
	format, data, err := findWAVChunks(in)
	if err != nil {
		return nil, err
	}
	read := sampleReader(format.encoding, format.bitsPerSample)
	if read == nil {
		return nil, fmt.Errorf("encoding %d with %d bits a sample is not read: save it as 16-bit PCM", format.encoding, format.bitsPerSample)
	}
	if err := CheckFormat(format.rate, format.channels); err != nil {
		return nil, err
	}
	frames := int(min(data.size/int64(format.bytesPerFrame()), maxFrames+1))
	newDecoder := func(in *cursor) decoder {
		return &wavDecoder{in: in, format: *format, start: data.offset, frames: frames, read: read}
	}
	return &Layout{Rate: format.rate, Channels: format.channels, Frames: frames, newDecoder: newDecoder}, nil
}

func (f wavFormat) bytesPerFrame() int { return f.channels * f.bitsPerSample / 8 }

// span is a part of a file.
type span struct{ offset, size int64 }

// findWAVChunks reads the "fmt " chunk and finds the "data" chunk, in what follows the RIFF header.
// Whatever comes after both is not looked at.
func findWAVChunks(in *cursor) (format *wavFormat, data *span, err error) {
	for format == nil || data == nil {
		head := in.peek(chunkHeaderBytes)
		if len(head) < chunkHeaderBytes {
			return nil, nil, errors.New(`it needs a "fmt " chunk and a "data" chunk`)
		}
		id := string(head[:4])
		size := int64(binary.LittleEndian.Uint32(head[4:]))
		in.skip(chunkHeaderBytes)
		if size > in.left() {
			streamed := id == "data" && size >= wavUnknownSize
			if !streamed {
				return nil, nil, fmt.Errorf("%w: its %q chunk has %d of %d bytes", errCutOff, id, in.left(), size)
			}
			size = in.left()
		}
		switch {
		case id == "fmt " && size >= minFormatBytes:
			format = new(parseWAVFormat(in.peek(int(min(size, minExtensibleBytes)))))
		case id == "data":
			data = &span{offset: in.offset, size: size}
		}
		in.moveTo(in.offset + size + size%2) // every chunk starts at an even offset
	}
	return format, data, nil
}

// wavDecoder reads the "data" chunk.
type wavDecoder struct {
	in     *cursor
	format wavFormat
	start  int64 // the chunk's offset
	frames int
	read   func([]byte) int16

	frame   int // the next to be read
	samples []int16
}

func (d *wavDecoder) seek(frame int) error {
	d.frame = frame
	d.in.moveTo(d.start + int64(frame)*int64(d.format.bytesPerFrame()))
	return nil
}

func (d *wavDecoder) next() (chunk, error) {
	const framesAtOnce = 1024
	frames := min(d.frames-d.frame, framesAtOnce)
	if frames <= 0 {
		return chunk{}, io.EOF
	}
	size := frames * d.format.bytesPerFrame()
	data := d.in.peek(size)
	if len(data) < size {
		return chunk{}, errCutOff
	}
	d.samples = d.samples[:0]
	for sample := range slices.Chunk(data, d.format.bitsPerSample/8) {
		d.samples = append(d.samples, d.read(sample))
	}
	d.in.skip(size)
	d.frame += frames
	return chunk{first: d.frame - frames, samples: d.samples}, nil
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
		return func(b []byte) int16 { return Quantize(float64(math.Float32frombits(le.Uint32(b)))) }
	case encoding == wavFloats && bits == 64:
		return func(b []byte) int16 { return Quantize(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}
