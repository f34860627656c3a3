package replay

import (
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

const (
	flushEvery     = 30
	valuesPerFrame = 4000 // hashed, on average
	maxUnhashed    = 300  // frames
)

type recorder struct {
	host   *pack.Host
	state  *state
	to     io.Writer
	packed *gzip.Writer // nil until the first write

	pending encoder
	written int // bytes, unpacked
	at      int // the frame that records are going to
	pressed bool
	failed  bool

	last     hashes
	nextHash int
}

func newRecorder(h *pack.Host, to io.Writer, s *state) *recorder {
	r := &recorder{host: h, state: s, to: to}
	r.pending.number(h.Seed())
	r.pending.text(h.GameName())
	pack.FrameStart.On(h, func(dt float64) { r.frame().time(dt) })
	input.Latching.On(h, func(events *[]input.Event) {
		if len(*events) > 0 {
			r.frame().input(*events)
			r.pressed = slices.ContainsFunc(*events, func(e input.Event) bool { return e.Kind == input.ButtonChanged && e.Value == 1 })
		}
	})
	h.System("record", pack.PhasePreUpdate, math.MinInt, func(float64) {
		if r.pressed { // before the game has a chance to hang on it
			r.pressed = false
			r.flush((*gzip.Writer).Flush)
		}
	})
	atFrameEnd(h, r.endFrame)
	h.Cleanup(func() { r.flush((*gzip.Writer).Close) })
	return r
}

// frame returns the encoder, at the present frame.
func (r *recorder) frame() *encoder {
	if r.pending.items > maxItems {
		r.fail(errTooManyItems)
	}
	for ; r.at < r.host.Frame(); r.at++ {
		r.pending.tag(tagNext)
	}
	return &r.pending
}

func (r *recorder) endFrame() {
	if now := r.host.Frame(); now >= r.nextHash && !r.failed {
		current := r.state.hash()
		r.frame().hashes(current.changedSince(r.last))
		r.last, r.nextHash = current, now+min(1+r.state.values/valuesPerFrame, maxUnhashed)
	}
	if r.host.Frame()%flushEvery == 0 {
		r.flush((*gzip.Writer).Flush)
	}
}

func (r *recorder) flush(finish func(*gzip.Writer) error) {
	data := r.pending.data
	r.pending.data = data[:0]
	if r.written += len(data); r.written > maxStream {
		r.fail(errTooLong)
	} else if r.pending.items > maxItems {
		r.fail(errTooManyItems)
	}
	if !r.failed {
		r.fail(r.write(data, finish))
	}
}

func (r *recorder) write(data []byte, finish func(*gzip.Writer) error) error {
	if r.packed == nil {
		if _, err := fmt.Fprintf(r.to, "%s%d\n", magic, version); err != nil {
			return err
		}
		r.packed = gzip.NewWriter(r.to)
	}
	if _, err := r.packed.Write(data); err != nil {
		return err
	}
	return finish(r.packed)
}

func (r *recorder) fail(err error) {
	if err != nil && !r.failed {
		r.failed = true
		r.host.Report(fmt.Errorf("the recording stops at frame %d: %w", r.host.Frame()+1, err))
	}
}
