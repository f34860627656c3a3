package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
	"github.com/jfreymuth/oggvorbis"
)

var errCutOff = errors.New("the file is cut off")

func decodeOgg(data []byte) (*Sound, error) {
	if bytes.Contains(data[:min(len(data), 64)], []byte("OpusHead")) {
		return nil, errors.New("it holds Opus, and only Vorbis is read")
	}
	if err := checkVorbis(data); err != nil {
		return nil, err
	}
	r, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, plainEOF(err)
	}
	if err := checkFormat(r.SampleRate(), r.Channels()); err != nil {
		return nil, err
	}
	if r.Length() > int64(maxSamples/r.Channels()) {
		return nil, errTooLong
	}
	samples, chunk := make([]int16, 0, max(r.Length(), 0)*int64(r.Channels())), make([]float32, 1<<14)
	for len(samples) <= maxSamples {
		n, err := r.Read(chunk)
		samples = appendFloats(samples, chunk[:n])
		if errors.Is(err, io.EOF) {
			return newSound(r.SampleRate(), r.Channels(), samples)
		} else if err != nil {
			return nil, plainEOF(err)
		}
	}
	return nil, errTooLong
}

func decodeMP3(data []byte) (*Sound, error) {
	if len(data) >= 10 && data[0] == 'I' { // the library would allocate whatever size the tag claims
		if size := int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9]); size > len(data) {
			return nil, errCutOff
		}
	}
	r, err := mp3.NewDecoder(bytes.NewReader(data))
	if err != nil {
		return nil, plainEOF(err)
	}
	if r.Length()/2 > maxSamples {
		return nil, errTooLong
	}
	samples, chunk := make([]int16, 0, max(r.Length()/2, 0)), make([]byte, 1<<14)
	for len(samples) <= maxSamples {
		n, err := r.Read(chunk)
		for i := 0; i+1 < n; i += 2 {
			samples = append(samples, int16(binary.LittleEndian.Uint16(chunk[i:])))
		}
		if errors.Is(err, io.EOF) {
			return newSound(r.SampleRate(), 2, samples)
		} else if err != nil {
			return nil, err
		}
	}
	return nil, errTooLong
}

func plainEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutOff
	}
	return err
}
