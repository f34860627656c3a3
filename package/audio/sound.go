package audio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
)

const (
	maxSamples = 1 << 26 // in one sound, over all its channels: 128 MiB
	fullScale  = 1 << 15 // the 16-bit sample that stands for a level of 1

	minSampleRate = 1000 // hertz
	maxSampleRate = 384000
)

var errTooLong = fmt.Errorf("the sound is over the limit of %d samples", maxSamples)

// Sound is decoded audio. It never changes, so engines can share it.
type Sound struct {
	rate     int // frames a second
	channels int
	frames   int            // each is one sample for each channel
	samples  func() []int16 // a function, so that a tone's are worked out only if a device needs them
	looped   *Sound         // what a tone plays when it loops; nil for a file
}

// Duration returns the sound's length in seconds.
func (s *Sound) Duration() float64 { return float64(s.frames) / float64(s.rate) }

// NewSound copies samples from -1 to 1 into a sound. Stereo samples alternate, left first.
func NewSound(rate, channels int, samples []float32) (*Sound, error) {
	if len(samples) > maxSamples {
		return nil, errTooLong
	}
	return newSound(rate, channels, appendQuantized(make([]int16, 0, len(samples)), samples))
}

// newSound checks the format, and makes a sound that keeps the samples without copying them.
func newSound(rate, channels int, samples []int16) (*Sound, error) {
	if err := checkFormat(rate, channels); err != nil {
		return nil, err
	}
	if len(samples) < channels {
		return nil, errors.New("the sound has no samples")
	}
	return &Sound{rate: rate, channels: channels, frames: len(samples) / channels, samples: func() []int16 { return samples }}, nil
}

func checkFormat(rate, channels int) error {
	return cmp.Or(
		checkRange("number of channels", float64(channels), 1, 2),
		checkRange("sample rate", float64(rate), minSampleRate, maxSampleRate),
	)
}

// quantize turns a level from -1 to 1 into a 16-bit sample, and clips one that is out of range.
func quantize(sample float64) int16 { return int16(clamp(sample*fullScale, -fullScale, fullScale-1)) }

func appendQuantized(to []int16, samples []float32) []int16 {
	for _, sample := range samples {
		to = append(to, quantize(float64(sample)))
	}
	return to
}

// Decode reads the content of a WAV, Ogg Vorbis or MP3 file.
func Decode(data []byte) (s *Sound, err error) {
	var format string
	var decode func([]byte) (*Sound, error)
	switch {
	case bytes.HasPrefix(data, []byte("RIFF")):
		format, decode = "WAV", decodeWAV
	case bytes.HasPrefix(data, []byte("OggS")):
		format, decode = "Ogg", decodeOgg
	case bytes.HasPrefix(data, []byte("ID3")), startsWithMP3Frame(data):
		format, decode = "MP3", decodeMP3
	default:
		return nil, errors.New("not a WAV, Ogg Vorbis or MP3 file")
	}
	defer func() {
		// The decoding libraries use numbers from the file as indices, so a damaged file can make them panic.
		if value := recover(); value != nil {
			s = nil
			err = fmt.Errorf("the data is damaged (%v)", value)
		}
		if err != nil {
			err = fmt.Errorf("reading %s: %w", format, err)
		}
	}()
	return decode(data)
}

// startsWithMP3Frame looks for the eleven set bits that begin every MP3 frame.
func startsWithMP3Frame(data []byte) bool {
	return len(data) > 1 && data[0] == 0xff && data[1]&0xe0 == 0xe0
}
