package audio

import "slices"

// These are in frames of the engine that is relayed.
const (
	// maxShift is how far a correction may move a sound in time, and still have it count as the same one.
	maxShift = 12
	// maxLateness is how long after its start a sound effect is still worth playing.
	maxLateness = 30
	// rememberedFrames is how long a voice is remembered once it is over. It is longer than any rewind.
	rememberedFrames = 90
)

// Relay is for package rollback, which has the player's mixer play the sounds of a match's engine too. A game has no need of it.
// They go through this mixer's volumes, and nil ends that.
//
// The other engine may be rewound and corrected between this one's frames. Each sound is heard once, however often its
// frame is run. One that a correction brings in starts late, and one that a correction takes away is stopped.
// When the relay ends, music and loops stop and other sounds ring out, for up to 120 frames. Both engines must run on one goroutine.
func (m *Mixer) Relay(from *Mixer) {
	if m.relay != nil && m.relay.from == from {
		return
	}
	if m.relay != nil && m.output != nil {
		m.output.endRelayed(m.relay)
	}
	m.relay = nil
	if from != nil {
		from.isRelayed = true
		m.relay = &relay{from: from}
	}
}

// relay is what a mixer has played of another's.
type relay struct {
	from  *Mixer
	heard []heardVoice
}

// heardVoice is a voice that has had its chance to be heard. Ids are no use here, since a correction gives them out anew.
type heardVoice struct {
	origin     origin
	startedAt  int
	wasStopped bool
	track      *track // nil if it came too late
}

// finishedVoices has those that have lately ended. A relay may not have seen one, since a correction can run the whole of a short sound
// between two frames. It must also tell one that the game has stopped and started again from one that a correction has moved.
type finishedVoices struct {
	list []finishedVoice `keep:"-"` // oldest first; replaced, never changed
}

type finishedVoice struct {
	voice   voice
	endedAt int
}

// rememberFinished runs as a frame ends, before the voices that are over are dropped.
func (m *Mixer) rememberFinished() {
	now := m.host.Frame()
	list := m.finished.list
	for len(list) > 0 && now-list[0].endedAt > rememberedFrames {
		list = list[1:]
	}
	for _, v := range m.voices {
		if v.isOver() {
			list = append(slices.Clip(list), finishedVoice{voice: *v, endedAt: now})
		}
	}
	m.finished.list = list
}

// relayedVoices returns the voices that the game has started, as it now stands.
func (m *Mixer) relayedVoices() []*voice {
	var voices []*voice
	for i := range m.finished.list {
		voices = append(voices, &m.finished.list[i].voice)
	}
	for _, v := range m.voices {
		if !v.isOver() {
			voices = append(voices, v)
		}
	}
	return voices
}

// syncRelayed brings the tracks of a mixer's relay into line with the other's voices.
func (o *output) syncRelayed(m *Mixer, voices []*voice) {
	o.mu.Lock()
	defer o.mu.Unlock()
	r := m.relay
	unmatched := r.heard
	r.heard = nil
	for _, shift := range []int{0, maxShift} { // so that of two like sounds, each keeps its own track
		voices = slices.DeleteFunc(voices, func(v *voice) bool {
			i := slices.IndexFunc(unmatched, func(h heardVoice) bool { return h.isLike(v, shift) })
			if i < 0 {
				return false
			}
			t := unmatched[i].track
			if unmatched[i].wasStopped && !v.isOver() { // by a wrong guess
				t = o.startRelayed(r, v, v.position)
			}
			r.hear(v, t)
			unmatched = slices.Delete(unmatched, i, i+1)
			return true
		})
	}
	for _, undone := range unmatched {
		if undone.track != nil {
			undone.track.voice.stop(0)
		}
	}
	for _, v := range voices {
		var t *track
		if seconds, isHeard := r.startOf(v); isHeard {
			t = o.startRelayed(r, v, seconds)
		}
		r.hear(v, t)
	}
}

// startRelayed adds a track that starts some seconds into a relayed voice's sound.
func (o *output) startRelayed(r *relay, v *voice, seconds float64) *track {
	t := newTrack(r.from, v, seconds)
	t.relayedFrom = r.from
	if !o.closed {
		o.tracks = append(o.tracks, t)
	}
	return t
}

// endRelayed stops the tracks of a relay that would never end by themselves.
func (o *output) endRelayed(r *relay) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, heard := range r.heard {
		switch t := heard.track; {
		case t == nil:
		case t.voice.lasts() || t.voice.paused:
			t.voice.stop(0)
		default:
			t.voice.finished = true
		}
	}
}

func (h heardVoice) isLike(v *voice, shift int) bool {
	return h.origin == v.origin && max(h.startedAt-v.startedAt, v.startedAt-h.startedAt) <= shift
}

func (r *relay) hear(v *voice, t *track) {
	if t != nil {
		t.voice = *v
	}
	r.heard = append(r.heard, heardVoice{origin: v.origin, startedAt: v.startedAt, wasStopped: v.stopped, track: t})
}

// startOf returns where in its sound a new voice is heard from, if at all. Music and loops join in where they have got to, and a sound
// effect is played whole unless it began too long ago.
func (r *relay) startOf(v *voice) (seconds float64, isHeard bool) {
	if v.lasts() {
		return v.position, !v.isOver()
	}
	return v.seekTarget, !v.stopped && r.from.host.Frame()-v.startedAt <= maxLateness
}
