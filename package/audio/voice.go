package audio

import "math"

// voice is a playing sound as the game sees it. The device has a track of its own for it.
type voice struct {
	settings
	id    int
	sound *Sound
	name  string // of music
	track *track // nil if there is no output

	position       float64
	fade, fadeRate float64
	seeks          int     // how often the track has been told to jump
	soughtTo       float64 // and where to, the last time

	music, owned      bool // an owned voice ends with its entity, not its scene
	paused            bool
	stopped, finished bool
}

func (v *voice) over() bool { return v.stopped || v.finished }

func (v *voice) stop(fade float64) {
	if fade > 0 && v.fade > 0 {
		v.fadeRate = -v.fade * rateOver(min(fade, 1e6))
	} else {
		v.stopped = true
	}
}

func (v *voice) moveTo(seconds float64) {
	if length := v.sound.Duration(); v.Loop {
		v.position = math.Mod(seconds, length)
	} else {
		v.position = min(seconds, length)
	}
}

func (v *voice) seek(seconds float64) {
	v.moveTo(seconds)
	v.seeks, v.soughtTo = v.seeks+1, v.position
}

// Voice is a handle on a sound that was started. Once that is over, and for the zero Voice, its methods do nothing.
// Its setters bring a value that is out of range to the nearest limit, and take effect at the end of the frame.
type Voice struct {
	mixer *Mixer
	id    int
}

func (v Voice) state() *voice {
	if v.mixer != nil {
		for _, state := range v.mixer.voices {
			if state.id == v.id && !state.over() {
				return state
			}
		}
	}
	return nil
}

func (v Voice) change(fn func(*voice)) {
	if state := v.state(); state != nil {
		fn(state)
	}
}

// Playing reports whether the voice has neither ended nor been stopped. A paused one counts as playing.
func (v Voice) Playing() bool { return v.state() != nil }

// Position returns the playhead, in seconds into the sound. It is 0 once the voice is over.
func (v Voice) Position() float64 {
	if state := v.state(); state != nil {
		return state.position
	}
	return 0
}

// SetVolume changes what [Volume] sets. The change is smoothed, so it does not click.
func (v Voice) SetVolume(volume float64) {
	v.change(func(s *voice) { s.Volume = clamp(volume, 0, maxVolume) })
}

// SetPitch changes what [Pitch] sets.
func (v Voice) SetPitch(pitch float64) {
	v.change(func(s *voice) { s.Pitch = clamp(pitch, 0, maxPitch) })
}

// SetPan changes what [Pan] sets.
func (v Voice) SetPan(pan float64) { v.change(func(s *voice) { s.Pan = clamp(pan, -1, 1) }) }

// SetPaused holds the voice where it is, or lets it go on.
func (v Voice) SetPaused(paused bool) { v.change(func(s *voice) { s.paused = paused }) }

// SetPosition moves the playhead.
func (v Voice) SetPosition(seconds float64) {
	v.change(func(s *voice) { s.seek(clamp(seconds, 0, math.MaxFloat64)) })
}

// Stop ends the voice.
func (v Voice) Stop() { v.FadeOut(0) }

// FadeOut lowers the voice to silence over some seconds, and then ends it.
func (v Voice) FadeOut(seconds float64) { v.change(func(s *voice) { s.stop(seconds) }) }
