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
	frameBytes = 8
	rampFrames = SampleRate / 200 // a change of volume takes 5 ms
	maxDrift   = 0.2              // seconds between the device's music and the playhead
	tailFrames = 120              // game frames that a track may outlast its voice, in case the device has stalled
)

// Output returns the mix as an endless stream of 32-bit little-endian floats, left then right, at [SampleRate].
// Any goroutine may read it, at any pace: the game never waits for it or learns from it. It ends when it or the
// engine is closed. A second call closes the first stream. Until the first call, nothing is mixed.
func (m *Mixer) Output() io.ReadCloser {
	if m.output != nil {
		_ = m.output.Close()
	}
	m.output = &output{}
	for _, v := range m.voices {
		v.track = nil
		v.seek(v.position)
	}
	m.output.follow(m)
	return m.output
}

type output struct {
	mu     sync.Mutex
	closed bool
	tracks []*track
	mix    []float32
	bytes  []byte
	unread []byte // the rest of a frame that did not fit
}

// follow brings the tracks into line with the voices. It runs on the engine's goroutine.
func (o *output) follow(m *Mixer) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return
	}
	for _, v := range m.voices {
		if v.track == nil && !v.stopped {
			v.track = &track{voice: v, sound: v.sound, loop: v.Loop}
			o.tracks = append(o.tracks, v.track)
		}
	}
	o.tracks = slices.DeleteFunc(o.tracks, func(t *track) bool {
		t.follow(m)
		return t.done || t.overFor > tailFrames
	})
	if extra := len(o.tracks) - 2*maxVoices; extra > 0 { // the device is not reading
		o.tracks = slices.DeleteFunc(o.tracks, func(t *track) bool { return t.overFor > 0 })
	}
}

func (o *output) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed, o.tracks = true, nil
	return nil
}

func (o *output) Read(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return 0, io.EOF
	}
	n := copy(p, o.unread)
	if o.unread = o.unread[n:]; n == len(p) {
		return n, nil
	}
	samples := (len(p) - n + frameBytes - 1) / frameBytes * 2
	o.mix = slices.Grow(o.mix[:0], samples)[:samples]
	clear(o.mix)
	for _, t := range o.tracks {
		t.mixInto(o.mix)
	}
	o.bytes = o.bytes[:0]
	for _, sample := range o.mix {
		o.bytes = binary.LittleEndian.AppendUint32(o.bytes, math.Float32bits(min(max(sample, -1), 1)))
	}
	o.unread = o.bytes[copy(p[n:], o.bytes):]
	return len(p), nil
}
