package audio

import (
	"cmp"
	"math"
	"slices"

	"github.com/jengine-go/jengine/package/audio/internal/soundfile"
)

const (
	// rampFrames spreads a change of volume over 5 ms, so that it does not click.
	rampFrames = SampleRate / 200

	// maxDrift is how many seconds the device's music may be from the playhead before it jumps back into step.
	maxDrift = 0.2
)

// track is a playing sound as the device sees it. The output's lock guards it.
// A frame here is one sample for each channel; the game's own are called game frames.
type track struct {
	voice  voice // a copy from the last sync, since a restore may take the voice away
	sound  *Sound
	stream *stream // nil unless the sound is streamed

	relayedFrom *Mixer // nil unless its voice is another engine's, which the relay copies

	cursor         float64    // the next place to read, in the sound's frames
	step           float64    // how far the cursor moves for each frame of output
	gain           [2]float32 // left and right
	targetGain     [2]float32
	rampLeft       int // frames until gain reaches targetGain
	seekCount      int // the voice's, at the last sync
	gameFramesOver int // game frames since the voice was over

	suspended      bool // it ramps down to silence, and waits
	stopping       bool // it ramps down to silence, and is then done
	done           bool
	synced         bool // at least once
	mixedSinceSync bool // the device has read it since the last sync
}

// newTrack returns a track that starts some seconds into a voice's sound.
func newTrack(m *Mixer, v *voice, seconds float64) *track {
	t := &track{voice: *v, seekCount: v.seekCount}
	t.takeSound(m, seconds)
	return t
}

// takeSound has the track play its voice's sound, from some seconds into that.
func (t *track) takeSound(m *Mixer, seconds float64) {
	t.closeStream()
	t.sound = t.voice.sound
	t.cursor = seconds * float64(t.sound.rate)
	if t.sound.file != nil {
		name := t.voice.origin.name
		t.stream = newStream(t.sound, func(err error) { m.host.Post(func() { m.streamFailed(name, err) }) })
	}
}

func (t *track) closeStream() {
	if t.stream != nil {
		t.stream.close()
		t.stream = nil
	}
}

// seconds returns how far into the sound the cursor is.
func (t *track) seconds() float64 { return t.cursor / float64(t.sound.rate) }

// follows reports whether the track is that of a voice. After a restore ids are used again, so one that is over follows none.
// It goes by the origin and not the sound, since a frame that is run again synthesises its tones anew.
func (t *track) follows(v *voice) bool {
	return t.relayedFrom == nil && t.voice.id == v.id && t.voice.origin == v.origin && !t.voice.isOver()
}

// sync copies to the track what has happened to its voice. It runs on the engine's goroutine, once in a game frame.
func (t *track) sync(m *Mixer) {
	i := slices.IndexFunc(m.voices, t.follows)
	if i >= 0 {
		t.voice = *m.voices[i]
	} else if !t.voice.isOver() && t.relayedFrom == nil {
		t.voice.stop(0)
	}
	v := &t.voice
	if v.sound != t.sound && v.origin.name != "" { // its file was read again
		t.takeSound(m, t.seconds())
	}
	if v.isOver() {
		t.gameFramesOver++
	}
	firstSync := !t.synced
	t.synced = true
	t.syncCursor()
	t.mixedSinceSync = false
	t.step = v.Pitch * float64(t.sound.rate) / SampleRate
	t.suspended = cmp.Or(t.relayedFrom, m).isSuspended(v)
	t.stopping = v.stopped

	target := t.wantedGain(m)
	if firstSync { // a sound starts at its full volume, with no ramp to soften it
		t.gain = target
	} else if target != t.targetGain {
		t.rampLeft = rampFrames
	}
	t.targetGain = target
}

// syncCursor makes the track jump if its voice has, or if it is music that has drifted from the playhead.
func (t *track) syncCursor() {
	v := &t.voice
	rate := float64(t.sound.rate)
	if t.seekCount != v.seekCount {
		t.seekCount = v.seekCount
		t.cursor = v.seekTarget * rate
		return
	}
	isAudibleMusic := v.music && !v.isOver() && t.mixedSinceSync
	if isAudibleMusic && t.drift() > maxDrift*max(v.Pitch, 1) {
		t.cursor = v.position * rate
	}
}

// drift returns the seconds between the cursor and the voice's playhead. In a loop it takes the shorter way round.
func (t *track) drift() float64 {
	apart := math.Abs(t.seconds() - t.voice.position)
	rate := float64(t.sound.rate)
	part := t.voice.playedPart()
	if t.voice.Loop && min(t.cursor, t.voice.position*rate) >= float64(part.start) {
		return min(apart, float64(part.end-part.start)/rate-apart)
	}
	return apart
}

// wantedGain returns the left and right factors that turn the sound's 16-bit samples into output, from -1 to 1.
func (t *track) wantedGain(m *Mixer) [2]float32 {
	v := &t.voice
	volume := m.scaleVolume(v.Volume*max(v.fadeLevel, 0), v) / soundfile.FullScale
	if t.relayedFrom != nil {
		volume = t.relayedFrom.scaleVolume(volume, v)
	}
	if t.suspended || t.stopping || t.step == 0 {
		volume = 0
	}
	pan := v.Pan
	if v.Placed {
		level, side := cmp.Or(t.relayedFrom, m).hear(v)
		volume *= level
		pan = clamp(pan+side, -1, 1)
	}
	left := float32(volume * min(1-pan, 1))
	right := float32(volume * min(1+pan, 1))
	return [2]float32{left, right}
}

// scaleVolume applies the mixer's volumes for a voice of its kind.
func (m *Mixer) scaleVolume(volume float64, v *voice) float64 {
	groupVolume := m.EffectsVolume
	if v.music {
		groupVolume = m.MusicVolume
	}
	return volume * clamp(groupVolume, 0, 1) * clamp(m.MasterVolume, 0, 1)
}

// need is a frame of a stream that is about to be mixed.
type need struct {
	stream *stream
	frame  int
}

// appendNeeds adds a frame of each block that so many frames of output will read, as far as the stream can keep them.
func (t *track) appendNeeds(needs []need, frames int) []need {
	if t.stream == nil || t.done {
		return needs
	}
	part := t.voice.playedPart()
	frame := int(t.cursor)
	left := int(float64(frames)*t.step) + 2 // the last is interpolated with the one after
	for range keptBlocks / 2 {
		if frame >= part.end && t.voice.Loop {
			frame = int(wrap(float64(frame), float64(part.start), float64(part.end)))
		}
		if left <= 0 || frame >= part.end {
			break
		}
		needs = append(needs, need{stream: t.stream, frame: frame})
		next := min(blockStart(frame)+blockFrames, part.end)
		left -= next - frame
		frame = next
	}
	return needs
}

// blockAt returns samples of the sound, among which are those of a frame.
func (t *track) blockAt(frame int) block {
	if t.stream != nil {
		return t.stream.blockAt(frame)
	}
	return block{end: t.sound.frames, samples: t.sound.samples()}
}

// mixInto adds the track to stereo frames, interpolating between the sound's samples.
func (t *track) mixInto(mix []float32) {
	t.mixedSinceSync = true
	loop := t.voice.Loop
	part := t.voice.playedPart()
	var here, ahead block // those of the two frames that the cursor is between
	channels := t.sound.channels
	for i := 0; i < len(mix); i += 2 {
		if t.rampLeft > 0 {
			for side := range t.gain {
				t.gain[side] += (t.targetGain[side] - t.gain[side]) / float32(t.rampLeft)
			}
			t.rampLeft--
		} else if t.suspended || t.stopping { // the ramp has reached silence
			t.done = t.stopping
			return
		}
		if t.cursor >= float64(part.end) {
			if !loop {
				t.done = t.gameFramesOver > 0 // until the voice is over too, it may still seek back
				return
			}
			t.cursor = wrap(t.cursor, float64(part.start), float64(part.end))
		}
		current := int(t.cursor)
		fraction := float32(t.cursor - float64(current))
		next := current + 1
		if next == part.end { // a loop goes on to its first frame, and any other sound holds its last
			next = current
			if loop {
				next = part.start
			}
		}
		if !here.holds(current) {
			here = t.blockAt(current)
		}
		if !ahead.holds(next) {
			ahead = t.blockAt(next)
		}
		for side := range 2 {
			channel := side & (channels - 1) // mono feeds both sides from channel 0
			from := float32(here.samples[(current-here.first)*channels+channel])
			to := float32(ahead.samples[(next-ahead.first)*channels+channel])
			mix[i+side] += (from + (to-from)*fraction) * t.gain[side]
		}
		t.cursor += t.step
	}
}
