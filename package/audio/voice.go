package audio

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const (
	// endTolerance, in seconds, absorbs rounding in sums of frame times, so that a sound does not end a frame late.
	endTolerance = 1e-9

	// A fade's length is kept between these, in seconds, so that its rate is neither infinite nor zero.
	minFadeSeconds = 1e-6
	maxFadeSeconds = 1e6
)

// origin is what a voice's sound was found by.
type origin struct {
	name string // the cleaned path; empty for a tone
	tone Tone
	loop bool // a tone or an MP3 has another sound for looping
}

// voice is a playing sound as the game sees it. The device has a track of its own for it.
// Saves hold its fields by their names.
type voice struct {
	settings
	id     int
	origin origin
	length float64 // the sound's, in seconds

	sound     *Sound `keep:"-"`
	soundFrom origin `keep:"-"` // what sound was found by; loading a save may change origin

	position   float64 // the playhead, in seconds
	fadeLevel  float64 // from 0 to 1; it scales the volume
	fadeRate   float64 // the change of fadeLevel in a second
	seekCount  int     `keep:"memory"` // how often the playhead has jumped; the track jumps too when this changes
	seekTarget float64 `keep:"memory"` // where it jumped to the last time, in seconds
	startedAt  int     `keep:"memory"` // the frame

	music         bool
	ownedByEntity bool // it ends with the entity of its Source, and not with the scene
	paused        bool
	stopped       bool // it was cut short
	finished      bool // it played to its end
}

// setSound gives the voice the sound that its origin leads to.
func (v *voice) setSound(sound *Sound, rules pack.Rules) {
	keepsGap := sound.padded && rules == pack.RulesPlatform // older recordings hold playheads that ran through it
	if v.origin.loop && sound.looped != nil && !keepsGap {
		sound = sound.looped
	}
	v.sound = sound
	v.soundFrom = v.origin
	v.length = sound.Duration()
}

func (v *voice) isOver() bool { return v.stopped || v.finished }

func (v *voice) isLoopingEffect() bool { return v.Loop && !v.music }

// lasts reports whether the voice is music or a loop, which are heard again after a restore.
func (v *voice) lasts() bool { return v.Loop || v.music }

// takesReloads reports whether the voice moves to the new sound when its file is read again. A short effect rings out instead.
func (v *voice) takesReloads() bool { return v.lasts() || v.sound != nil && v.sound.file != nil }

func (v *voice) use() use {
	if v.music {
		return asMusic
	}
	return asEffect
}

func (v *voice) isFadingOut() bool { return v.fadeRate < 0 }

// fadeRateFor returns the change a second that takes a fade from 0 to 1 in so many seconds.
func fadeRateFor(seconds float64) float64 { return 1 / max(seconds, minFadeSeconds) }

// stop ends the voice after a fade from its present level, or at once if there is no time or no level to fade.
func (v *voice) stop(fadeSeconds float64) {
	if fadeSeconds > 0 && v.fadeLevel > 0 {
		v.fadeRate = -v.fadeLevel * fadeRateFor(min(fadeSeconds, maxFadeSeconds))
	} else {
		v.stopped = true
	}
}

// advanceFade runs the fade for dt seconds, and stops a voice that has faded out.
func (v *voice) advanceFade(dt float64) {
	v.fadeLevel = min(v.fadeLevel+float64(v.fadeRate*dt), 1)
	if v.isFadingOut() && v.fadeLevel <= 0 {
		v.stop(0)
	}
}

// advancePlayhead plays for dt seconds, and notes whether that has reached the end.
func (v *voice) advancePlayhead(dt float64) {
	v.moveTo(v.position + float64(dt*v.Pitch))
	v.finished = !v.Loop && v.position >= v.length-endTolerance
}

// moveTo sets the playhead. Past the end, a loop wraps round and any other sound stays at its end.
func (v *voice) moveTo(seconds float64) {
	if !v.Loop {
		v.position = min(seconds, v.length)
		return
	}
	rate := float64(v.sound.rate)
	part := v.playedPart()
	v.position = wrap(seconds, float64(part.start)/rate, float64(part.end)/rate)
}

// seek sets the playhead, and has the device's track jump there too.
func (v *voice) seek(seconds float64) {
	v.moveTo(seconds)
	v.seekCount++
	v.seekTarget = v.position
}

// Voice is a handle on a sound that was started. Once that is over, and for the zero Voice, its methods do nothing.
// Its setters bring a value that is out of range to the nearest limit, and take effect at the end of the frame.
type Voice struct {
	mixer *Mixer `keep:"-"`
	id    int
}

// state returns the voice behind the handle, or nil if that is over.
func (v Voice) state() *voice {
	if v.mixer == nil {
		return nil
	}
	for _, state := range v.mixer.voices {
		if state.id == v.id && !state.isOver() {
			return state
		}
	}
	return nil
}

// change calls fn with the voice behind the handle, unless that is over.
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
