package soundfile

import (
	"errors"
	"io"
)

// decoder gives the samples of one format in order.
type decoder interface {
	// seek goes to a frame, or some way before it. The samples before that frame may be wrong.
	seek(frame int) error
	// next returns the next samples, which are good until it is called again, or io.EOF.
	next() (chunk, error)
}

// chunk is a run of samples, and the frame at which it starts.
type chunk struct {
	first   int
	samples []int16
}

// Reader decodes a file. It belongs to one goroutine.
type Reader struct {
	layout *Layout
	file   io.ReaderAt

	in      *cursor
	decoder decoder // nil at first, and after an error
	latest  chunk
	reached int // the frame after the last that was read
}

// NewReader returns a reader of the file that the layout was scanned from.
func (l *Layout) NewReader(file io.ReaderAt) *Reader { return &Reader{layout: l, file: file} }

// ReadAt fills samples from a frame on. Going on from the last read is quickest. What could not be decoded is left silent,
// and other parts of the file can still be read after an error.
func (r *Reader) ReadAt(samples []int16, frame int) error {
	clear(samples)
	if r.decoder == nil {
		r.in = newCursor(r.file, r.layout.size)
		r.decoder = r.layout.newDecoder(r.in)
		r.reached = -1
	}
	err := guard(r.layout.format, r.in, func() error { return r.fill(samples, frame) })
	if err != nil {
		r.decoder = nil
	}
	return err
}

func (r *Reader) fill(samples []int16, frame int) (err error) {
	if frame != r.reached {
		r.latest = chunk{}
		if err := r.decoder.seek(frame); err != nil {
			return err
		}
	}
	channels := r.layout.Channels
	r.reached = frame + len(samples)/channels
	for {
		latestEnd := r.latest.first + len(r.latest.samples)/channels
		if from := max(r.latest.first, frame); from < min(latestEnd, r.reached) {
			copy(samples[(from-frame)*channels:], r.latest.samples[(from-r.latest.first)*channels:])
		}
		if latestEnd >= r.reached {
			return nil
		}
		r.latest, err = r.decoder.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}
