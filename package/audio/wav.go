package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	wavIntegers   = 1
	wavFloats     = 3
	wavExtensible = 0xfffe
	// A program that streams a WAV cannot know its size, and writes one about this large.
	wavUnknownSize = 0x7fff0000
)

func decodeWAV(data []byte) (*Sound, error) {
	if len(data) < 12 || string(data[8:12]) != "WAVE" {
		return nil, errors.New("it is a RIFF file of another kind")
	}
	var format, body []byte
	for rest := data[12:]; len(rest) >= 8 && (format == nil || body == nil); {
		id, size := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:]))
		if rest = rest[8:]; size > int64(len(rest)) {
			if id != "data" || size < wavUnknownSize {
				return nil, fmt.Errorf("%w: its %q chunk has %d of %d bytes", errCutOff, id, len(rest), size)
			}
			size = int64(len(rest))
		}
		switch id {
		case "fmt ":
			format = rest[:size]
		case "data":
			body = rest[:size]
		}
		rest = rest[min(size+size&1, int64(len(rest))):]
	}
	if len(format) < 16 || body == nil {
		return nil, errors.New(`it needs a "fmt " chunk and a "data" chunk`)
	}
	le := binary.LittleEndian
	encoding, channels, rate, bits := le.Uint16(format), int(le.Uint16(format[2:])), int(le.Uint32(format[4:])), int(le.Uint16(format[14:]))
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = le.Uint16(format[24:])
	}
	read := sampleReader(encoding, bits)
	if read == nil {
		return nil, fmt.Errorf("encoding %d with %d bits a sample is not read: save it as 16-bit PCM", encoding, bits)
	}
	width := bits / 8
	if len(body)/width > maxSamples {
		return nil, errTooLong
	}
	samples := make([]int16, len(body)/width)
	for i := range samples {
		samples[i] = read(body[i*width:])
	}
	return newSound(rate, channels, samples)
}

func sampleReader(encoding uint16, bits int) func([]byte) int16 {
	le := binary.LittleEndian
	switch {
	case encoding == wavIntegers && bits == 8:
		return func(b []byte) int16 { return (int16(b[0]) - 128) << 8 }
	case encoding == wavIntegers && (bits == 16 || bits == 24 || bits == 32):
		return func(b []byte) int16 { return int16(le.Uint16(b[bits/8-2:])) }
	case encoding == wavFloats && bits == 32:
		return func(b []byte) int16 { return quantize(float64(math.Float32frombits(le.Uint32(b)))) }
	case encoding == wavFloats && bits == 64:
		return func(b []byte) int16 { return quantize(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}
