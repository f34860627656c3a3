package main

import (
	"encoding/binary"
	"math"
)

// encodeWAV returns a WAV file of the samples, in 8-bit mono. Samples that are too loud are squeezed, not clipped.
func encodeWAV(samples []float64) []byte {
	const (
		headerBytes = 36 // between the file's length and its first sample
		formatBytes = 16
		pcm         = 1 // the format's code for samples with no compression
		channels    = 1
		sampleBytes = 1
	)
	samples = samples[:len(samples)&^1] // a chunk's length must be even
	le := binary.LittleEndian

	out := []byte("RIFF")
	out = le.AppendUint32(out, uint32(headerBytes+len(samples)))
	out = append(out, "WAVEfmt "...)
	out = le.AppendUint32(out, formatBytes)
	out = le.AppendUint16(out, pcm)
	out = le.AppendUint16(out, channels)
	out = le.AppendUint32(out, sampleRate)
	out = le.AppendUint32(out, sampleRate*channels*sampleBytes)
	out = le.AppendUint16(out, channels*sampleBytes)
	out = le.AppendUint16(out, 8*sampleBytes)
	out = append(out, "data"...)
	out = le.AppendUint32(out, uint32(len(samples)))
	for _, sample := range samples {
		out = append(out, byte(128+127*math.Tanh(sample*1.2)))
	}
	return out
}
