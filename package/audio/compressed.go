package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
	"github.com/jfreymuth/oggvorbis"
)

// decodeChunk is the length of the buffer that a decoder fills in one read.
const decodeChunk = 1 << 14

var errCutOff = errors.New("the file is cut off")

// decodeOgg decodes a whole Ogg Vorbis file.
func decodeOgg(data []byte) (*Sound, error) {
	const codecNameWithin = 64 // bytes; the first packet, which names the codec, starts well inside these
	if bytes.Contains(data[:min(len(data), codecNameWithin)], []byte("OpusHead")) {
		return nil, errors.New("it holds Opus, and only Vorbis is read")
	}
	if err := checkVorbis(data); err != nil {
		return nil, err
	}
	decoder, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, explainEOF(err)
	}
	if err := checkFormat(decoder.SampleRate(), decoder.Channels()); err != nil {
		return nil, err
	}
	if decoder.Length() > int64(maxSamples/decoder.Channels()) {
		return nil, errTooLong
	}
	samples := make([]int16, 0, max(decoder.Length(), 0)*int64(decoder.Channels()))
	chunk := make([]float32, decodeChunk)
	for len(samples) <= maxSamples {
		n, err := decoder.Read(chunk)
		samples = appendQuantized(samples, chunk[:n])
		if errors.Is(err, io.EOF) {
			return newSound(decoder.SampleRate(), decoder.Channels(), samples)
		}
		if err != nil {
			return nil, explainEOF(err)
		}
	}
	return nil, errTooLong
}

// decodeMP3 decodes a whole MP3 file. The library always gives 16-bit stereo, and counts its length in bytes.
func decodeMP3(data []byte) (*Sound, error) {
	const bytesPerSample, channels = 2, 2
	if id3TagSize(data) > len(data) { // the library would allocate whatever size the tag claims
		return nil, errCutOff
	}
	decoder, err := mp3.NewDecoder(bytes.NewReader(data))
	if err != nil {
		return nil, explainEOF(err)
	}
	if decoder.Length()/bytesPerSample > maxSamples {
		return nil, errTooLong
	}
	samples := make([]int16, 0, max(decoder.Length()/bytesPerSample, 0))
	chunk := make([]byte, decodeChunk)
	for len(samples) <= maxSamples {
		n, err := decoder.Read(chunk)
		for i := 0; i+1 < n; i += bytesPerSample {
			samples = append(samples, int16(binary.LittleEndian.Uint16(chunk[i:])))
		}
		if errors.Is(err, io.EOF) {
			return newSound(decoder.SampleRate(), channels, samples)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, errTooLong
}

// id3TagSize returns the size that an MP3 file's leading "ID3" tag claims, or 0 if it has none.
// The tag's header ends with that size, in four bytes of seven bits each.
func id3TagSize(data []byte) int {
	const headerBytes = 10
	if len(data) < headerBytes || data[0] != 'I' {
		return 0
	}
	return int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9])
}

// explainEOF turns a decoder's bare "EOF" into an error that says what is wrong with the file.
func explainEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutOff
	}
	return err
}
