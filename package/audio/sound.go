package audio

import (
	"bytes"
	"fmt"
	"io"

	"github.com/jengine-go/jengine/package/audio/internal/soundfile"
)

// maxSamples bounds a sound that is held in memory, over all its channels: 128 MiB.
const maxSamples = 1 << 26

var errTooLong = fmt.Errorf("the sound is over the limit of %d samples", maxSamples)

// Sound is audio that is ready to play: decoded, or streamed from its file. It never changes, so engines can share it.
type Sound struct {
	rate     int // frames a second
	channels int
	frames   int // each is one sample for each channel

	// A sound has one of these two.
	samples func() []int16 // a function, so that a tone's are worked out only if a device needs them
	file    *scannedFile
	skipped int // the frames of file that come before the sound

	looped *Sound // what plays in its place in a loop, or nil
	padded bool   // an encoder has added silence at its ends, which looped leaves out
}

// Duration returns the sound's length in seconds.
func (s *Sound) Duration() float64 { return float64(s.frames) / float64(s.rate) }

// NewSound copies samples from -1 to 1 into a sound. Stereo samples alternate, left first.
func NewSound(rate, channels int, samples []float32) (*Sound, error) {
	if len(samples) > maxSamples {
		return nil, errTooLong
	}
	if err := soundfile.CheckFormat(rate, channels); err != nil {
		return nil, err
	}
	if len(samples) < channels {
		return nil, soundfile.ErrEmpty
	}
	quantized := make([]int16, len(samples))
	for i, sample := range samples {
		quantized[i] = soundfile.Quantize(float64(sample))
	}
	return &Sound{rate: rate, channels: channels, frames: len(samples) / channels, samples: func() []int16 { return quantized }}, nil
}

// Decode reads all the content of a WAV, Ogg Vorbis or MP3 file.
func Decode(data []byte) (*Sound, error) {
	file := bytes.NewReader(data)
	layout, err := soundfile.Scan(file, file.Size())
	if err != nil {
		return nil, err
	}
	return decodeWhole(layout, file)
}

func decodeWhole(layout *soundfile.Layout, file io.ReaderAt) (*Sound, error) {
	if layout.Frames > maxSamples/layout.Channels {
		return nil, errTooLong
	}
	samples := make([]int16, layout.Frames*layout.Channels)
	if err := layout.NewReader(file).ReadAt(samples, 0); err != nil {
		return nil, err
	}
	return soundOfFile(layout, func(skipped int) Sound {
		return Sound{samples: func() []int16 { return samples[skipped*layout.Channels:] }}
	}), nil
}

// soundOfFile returns a file's sound, with its looped form. from gives a sound that has only its source, from a frame on.
func soundOfFile(layout *soundfile.Layout, from func(skipped int) Sound) *Sound {
	without := func(lead, trail int) *Sound {
		sound := from(lead)
		sound.rate = layout.Rate
		sound.channels = layout.Channels
		sound.frames = layout.Frames - lead - trail
		return &sound
	}
	sound := without(0, 0)
	if layout.Lead+layout.Trail > 0 {
		sound.padded = true
		sound.looped = without(layout.Lead, layout.Trail)
	}
	return sound
}
