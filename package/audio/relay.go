package audio

import "slices"

// These are in frames of the engine that is relayed.
const (
	// maxShift is how far a correction may move a sound in time, and still have it count as the same one.
	maxShift = 12
	// maxLateness is how long after its start a sound effect is still worth playing.
	maxLateness = 30
	// rememberedFrames is how long a voice is remembered once it has played to its end. It is longer than any rewind.
	rememberedFrames = 90
)

// Relay has the mixer play the sounds of another engine too, through its own volumes, or of none for nil. It is for an engine that
// is rewound and corrected between this one's frames, as a match of net/rollback is. Each sound is heard once, however often its
// frame is run. One that a correction brings in starts late, and one that a correction takes away is stopped.
// Both engines must run on one goroutine, and the other must have run no frame yet.
func (m *Mixer) Relay(from *Mixer) {
	if m.relay != nil && m.output != nil {
		m.output.syncRelayed(m, nil)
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
	origin    origin
	startedAt int
	track     *track // nil if it came too late
}

// finishedVoices has those that have lately played to their ends, which a relay may not have seen: a correction can run the whole
// of a short sound between two frames.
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
		if v.finished {
			list = append(slices.Clip(list), finishedVoice{voice: *v, endedAt: now})
		}
	}
	m.finished.list = list
}

// relayedVoices returns the voices that the game has started, as it now stands, and has not stopped.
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
			r.hear(v, unmatched[i].track)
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
		t := r.newTrack(v)
		if t != nil && !o.closed {
			o.tracks = append(o.tracks, t)
		}
		r.hear(v, t)
	}
}

func (h heardVoice) isLike(v *voice, shift int) bool {
	return h.origin == v.origin && max(h.startedAt-v.startedAt, v.startedAt-h.startedAt) <= shift
}

func (r *relay) hear(v *voice, t *track) {
	if t != nil {
		t.voice = *v
	}
	r.heard = append(r.heard, heardVoice{origin: v.origin, startedAt: v.startedAt, track: t})
}

// newTrack returns nil for a sound effect that began too long ago. Music and loops join in where they have got to.
func (r *relay) newTrack(v *voice) *track {
	var t *track
	switch {
	case r.from.host.Frame()-v.startedAt <= maxLateness && !v.lasts():
		t = newTrack(r.from, v, v.seekTarget)
	case v.lasts() && !v.finished:
		t = newTrack(r.from, v, v.position)
	default:
		return nil
	}
	t.relayedFrom = r.from
	return t
}
