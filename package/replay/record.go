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
	// framesPerFlush is how often the file is brought up to date, which bounds what a crash loses.
	framesPerFlush = 30
	// valuesPerFrame is how many values are hashed in a frame, on average. A larger state is hashed less often.
	valuesPerFrame = 4000
	// maxFramesPerHash is the longest gap between two hashes, however large the state is.
	maxFramesPerHash = 300
)

// recorder writes a recording as the game runs.
type recorder struct {
	host   *pack.Host
	hasher *stateHasher
	out    io.Writer
	packer *gzip.Writer // nil until the first write

	pending       encoder // the records since the last flush
	streamBytes   int     // flushed so far, before packing
	frame         int     // that records are going to
	buttonPressed bool    // in this frame, and not yet flushed
	failed        bool    // nothing more is written

	lastHashes    partHashes
	nextHashFrame int
}

func newRecorder(h *pack.Host, out io.Writer, hasher *stateHasher) *recorder {
	r := &recorder{host: h, hasher: hasher, out: out}
	onBackstop(h, func(message string) { r.frameEncoder().backstop(message) })
	onFirstRun(h, pack.FrameStart, func(dt float64) { r.frameEncoder().time(dt) })
	input.Latching.On(h, func(events *[]input.Event) {
		if len(*events) > 0 {
			r.frameEncoder().input(*events)
			r.buttonPressed = slices.ContainsFunc(*events, isPress)
		}
	})
	// A press is flushed before the game acts on it, so that it is in the file even if it makes the game hang.
	h.System("record", pack.PhasePreUpdate, math.MinInt, func(float64) {
		if r.buttonPressed {
			r.buttonPressed = false
			r.flush((*gzip.Writer).Flush)
		}
	})
	atFrameEnd(h, r.endFrame)
	h.Cleanup(func() { r.flush((*gzip.Writer).Close) })
	return r
}

func isPress(event input.Event) bool { return event.Kind == input.ButtonChanged && event.Value == 1 }

// frameEncoder returns the encoder for a record of the engine's present frame, after ending any earlier frames.
func (r *recorder) frameEncoder() *encoder {
	if r.pending.items > maxFrameItems {
		r.fail(errTooManyItems)
	}
	for r.frame < r.host.FramesRun() {
		r.pending.tag(tagNextFrame)
		r.frame++
	}
	return &r.pending
}

// endFrame records the state's hashes and flushes, each if it is due.
func (r *recorder) endFrame() {
	if now := r.host.FramesRun(); now >= r.nextHashFrame && !r.failed {
		current := r.hasher.hashParts()
		r.frameEncoder().hashes(current.changedSince(r.lastHashes))
		r.lastHashes = current
		r.nextHashFrame = now + min(1+r.hasher.valueCount/valuesPerFrame, maxFramesPerHash)
	}
	if r.host.FramesRun()%framesPerFlush == 0 {
		r.flush((*gzip.Writer).Flush)
	}
}

// flush writes out the pending records, or drops them if the recording has failed. finish is the gzip writer's Flush,
// or at the end its Close.
func (r *recorder) flush(finish func(*gzip.Writer) error) {
	data := r.pending.data
	r.pending.data = data[:0]
	if r.streamBytes == 0 {
		data = append(r.header(), data...)
	}
	r.streamBytes += len(data)
	switch {
	case r.streamBytes > maxStreamBytes:
		r.fail(errTooLong)
	case r.pending.items > maxFrameItems:
		r.fail(errTooManyItems)
	}
	if r.failed {
		return
	}
	if err := r.write(data, finish); err != nil {
		r.fail(err)
	}
}

// header returns the start of the stream. It waits for the first flush, when the rules are final.
func (r *recorder) header() []byte {
	var header encoder
	header.uvarint(uint64(r.host.Rules()))
	header.uvarint(r.host.Seed())
	header.text(r.host.GameName())
	return header.data
}

// write packs data into the file. The first time, it writes the file's first line before it.
func (r *recorder) write(data []byte, finish func(*gzip.Writer) error) error {
	if r.packer == nil {
		if _, err := fmt.Fprintf(r.out, "%s%d\n", magic, version); err != nil {
			return err
		}
		r.packer = gzip.NewWriter(r.out)
	}
	if _, err := r.packer.Write(data); err != nil {
		return err
	}
	return finish(r.packer)
}

// fail stops the recording, and reports the first error only. The game goes on.
func (r *recorder) fail(err error) {
	if r.failed {
		return
	}
	r.failed = true
	r.host.Report(fmt.Errorf("the recording stops at frame %d: %w", r.host.FramesRun()+1, err))
}
