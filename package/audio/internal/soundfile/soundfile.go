// Package soundfile reads WAV, Ogg Vorbis and MP3 files from any place in them, in little memory.
//
// [Scan] walks a file's container once, for its exact length and an index, and a [Reader] then decodes what it is asked for.
// The containers are read here, and the compressed sound in them is left to libraries.
//
// A frame is one sample for each channel. What MP3 calls a frame is called a packet here, as it is in Ogg.
package soundfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
)

// FullScale is the 16-bit sample that stands for a level of 1.
const FullScale = 1 << 15

const (
	minRate = 1000 // hertz
	maxRate = 384000

	maxFrames = 1 << 30 // six hours at 48 kHz

	howToConvert = "convert it to Ogg Vorbis, as with `ffmpeg -i FILE -vn -c:a libvorbis new.ogg`"
)

var (
	errCutOff  = errors.New("the file is cut off")
	errTooLong = fmt.Errorf("the sound is over the limit of %d samples in a channel", maxFrames)

	// ErrEmpty is the error for a sound of no length.
	ErrEmpty = errors.New("the sound has no samples")
)

// Layout is what [Scan] has learned of a file. It never changes.
type Layout struct {
	Rate     int // frames a second
	Channels int
	Frames   int
	// Lead and Trail are how many of the frames, at the start and at the end, the encoder says that it has added.
	Lead, Trail int

	format     string
	size       int64
	newDecoder func(*cursor) decoder
}

// Scan finds the layout of a file, whose format is known by its content.
func Scan(file io.ReaderAt, size int64) (*Layout, error) {
	in := newCursor(file, size)
	format, scan, err := findFormat(in)
	if err != nil {
		return nil, cmp.Or(in.err, err)
	}
	var layout *Layout
	err = guard(format, in, func() (err error) {
		layout, err = scan(in)
		if err != nil {
			return err
		}
		return layout.check()
	})
	if err != nil {
		return nil, err
	}
	layout.format = format
	layout.size = size
	return layout, nil
}

// findFormat moves past any tags, and tells the format by what follows them.
func findFormat(in *cursor) (name string, scan func(*cursor) (*Layout, error), err error) {
	tagged := skipTags(in)
	switch {
	case in.startsWith("RIFF"):
		return "WAV", scanWAV, nil
	case in.startsWith("OggS"):
		return "Ogg", scanOgg, nil
	case in.startsWith("fLaC"):
		return "", nil, fmt.Errorf("it is FLAC, which is not read: %s", howToConvert)
	case tagged, peekMP3Header(in).hasSync():
		return "MP3", scanMP3, nil
	}
	return "", nil, fmt.Errorf("not a WAV, Ogg Vorbis or MP3 file: if it is a sound, %s", howToConvert)
}

// guard runs work that reads from a cursor, and names the format in its error. A failure to read comes before whatever
// it led to. The decoding libraries use numbers from the file as indices, so a damaged file can make them panic.
func guard(format string, in *cursor, work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the data is damaged (%v)", value)
		}
		err = cmp.Or(in.err, err)
		if err != nil {
			err = fmt.Errorf("reading %s: %w", format, err)
		}
	}()
	return work()
}

func (l *Layout) check() error {
	if err := CheckFormat(l.Rate, l.Channels); err != nil {
		return err
	}
	if l.Frames <= 0 {
		return ErrEmpty
	}
	if l.Frames > maxFrames {
		return errTooLong
	}
	return nil
}

// CheckFormat refuses a sample rate or a number of channels that cannot be played.
func CheckFormat(rate, channels int) error {
	if channels < 1 || channels > 2 {
		return fmt.Errorf("the number of channels is %d, and must be from 1 to 2", channels)
	}
	if rate < minRate || rate > maxRate {
		return fmt.Errorf("the sample rate is %d, and must be from %d to %d", rate, minRate, maxRate)
	}
	return nil
}

// Quantize turns a level from -1 to 1 into a 16-bit sample. It clips one that is out of range, and takes NaN as 0.
func Quantize(level float64) int16 {
	if math.IsNaN(level) {
		return 0
	}
	return int16(min(max(level*FullScale, -FullScale), FullScale-1))
}
