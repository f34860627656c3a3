package audio

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
	"sync"
)

// SampleRate is the number of frames a second in [Mixer.Output].
const SampleRate = 48000

const (
	frameBytes = 8 // of output: two 32-bit floats

	// A track plays on after its voice is over, until the device has read its end. In case the device has stalled,
	// these bound how many game frames that may take, and how many tracks there may be.
	maxGameFramesOver = 120
	maxTracks         = 2 * maxVoices
)

// Output returns the mix as an endless stream of 32-bit little-endian floats, left then right, at [SampleRate].
// Any goroutine may read it, at any pace: the game never waits for it or learns from it. It ends when it or the
// engine is closed. A second call closes the first stream. Until the first call, nothing is mixed.
func (m *Mixer) Output() io.ReadCloser {
	if m.output != nil {
		_ = m.output.Close()
	}
	m.output = &output{}
	m.output.joinPlaying(m, func(*voice) bool { return true })
	m.output.syncTracks(m)
	return m.output
}

// output is the stream that Mixer.Output returns. The device's goroutine reads it while the engine's updates its
// tracks, so mu guards all of it.
type output struct {
	mu      sync.Mutex
	closed  bool
	tracks  []*track
	lastID  int       // of the newest voice that has had its chance of a track
	mix     []float32 // a buffer for the sum of the tracks
	encoded []byte    // a buffer for mix as bytes
	unread  []byte    // the rest of a frame that did not fit in the last Read
}

// syncTracks brings the tracks into line with the voices. It runs on the engine's goroutine.
func (o *output) syncTracks(m *Mixer) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return
	}
	for _, v := range m.voices {
		if v.id > o.lastID && !v.stopped {
			o.tracks = append(o.tracks, newTrack(m, v, v.seekTarget))
		}
	}
	o.lastID = m.lastID
	o.dropTracks(func(t *track) bool {
		t.sync(m)
		return t.done || t.gameFramesOver > maxGameFramesOver
	})
	if len(o.tracks) > maxTracks { // the device is not reading
		o.dropTracks(func(t *track) bool { return t.gameFramesOver > 0 })
	}
}

// dropTracks calls unwanted once for each track, and lets go of those for which it is true, and of their files.
func (o *output) dropTracks(unwanted func(*track) bool) {
	o.tracks = slices.DeleteFunc(o.tracks, func(t *track) bool {
		if !unwanted(t) {
			return false
		}
		t.closeStream()
		return true
	})
}

// joinPlaying catches up with voices that did not just start: those that were playing before there was an output, or
// that a restore has brought back. Each that has no track and is wanted gets one, from its playhead.
func (o *output) joinPlaying(m *Mixer, wanted func(*voice) bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.lastID = m.lastID
	for _, v := range m.voices {
		i := slices.IndexFunc(o.tracks, func(t *track) bool { return t.follows(v) })
		if i >= 0 {
			o.tracks[i].seekCount = v.seekCount // it plays on, though the voice's jumps may have been undone
		} else if !o.closed && !v.isOver() && wanted(v) {
			o.tracks = append(o.tracks, newTrack(m, v, v.position))
		}
	}
}

func (o *output) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	o.dropTracks(func(*track) bool { return true })
	return nil
}

// Read always fills p, with silence if nothing plays, until the stream is closed.
func (o *output) Read(p []byte) (int, error) {
	o.decodeAhead(len(p)/frameBytes + 1)
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return 0, io.EOF
	}
	filled := copy(p, o.unread)
	o.unread = o.unread[filled:]
	if filled == len(p) {
		return filled, nil
	}
	frames := (len(p) - filled + frameBytes - 1) / frameBytes // rounded up
	encoded := o.mixFrames(frames)
	used := copy(p[filled:], encoded)
	o.unread = encoded[used:]
	return len(p), nil
}

// decodeAhead has the streams ready what the next frames will need. The lock is not held meanwhile, so that the game does
// not wait for a decoder or a disk.
func (o *output) decodeAhead(frames int) {
	var needs []need
	o.mu.Lock()
	for _, t := range o.tracks {
		needs = t.appendNeeds(needs, frames)
	}
	o.mu.Unlock()
	for _, n := range needs {
		n.stream.blockAt(n.frame)
	}
}

// mixFrames sums the next frames of every track, clips them, and returns their bytes, which are good until the next call.
func (o *output) mixFrames(frames int) []byte {
	samples := frames * 2
	o.mix = slices.Grow(o.mix[:0], samples)[:samples]
	clear(o.mix)
	for _, t := range o.tracks {
		t.mixInto(o.mix)
	}
	o.encoded = o.encoded[:0]
	for _, sample := range o.mix {
		clipped := min(max(sample, -1), 1)
		o.encoded = binary.LittleEndian.AppendUint32(o.encoded, math.Float32bits(clipped))
	}
	return o.encoded
}
