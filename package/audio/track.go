package audio

import "math"

// track is a playing sound as the device sees it. The output's lock guards it.
type track struct {
	voice *voice // only for the engine's goroutine
	sound *Sound
	loop  bool

	at, step     float64 // in the sound's frames
	gain, target [2]float32
	ramp         int // frames until gain reaches target
	seeks        int
	overFor      int // game frames since the voice was over

	held, stopping, done bool
	heard                bool // has been mixed since it last followed
}

func (t *track) follow(m *Mixer) {
	v := t.voice
	if v.over() {
		t.overFor++
	}
	rate, first := float64(t.sound.rate), t.seeks == 0
	if t.seeks != v.seeks {
		t.seeks, t.at = v.seeks, v.soughtTo*rate
	} else if v.music && !v.over() && t.heard && t.drift() > maxDrift*max(v.Pitch, 1) {
		t.at = v.position * rate
	}
	t.heard, t.step, t.held, t.stopping = false, v.Pitch*rate/SampleRate, m.held(v), v.stopped

	group := m.EffectsVolume
	if v.music {
		group = m.MusicVolume
	}
	volume := v.Volume * max(v.fade, 0) * clamp(group, 0, 1) * clamp(m.MasterVolume, 0, 1) / fullScale
	if t.held || t.stopping || t.step == 0 {
		volume = 0
	}
	target := [2]float32{float32(volume * min(1-v.Pan, 1)), float32(volume * min(1+v.Pan, 1))}
	if first {
		t.gain = target
	} else if target != t.target {
		t.ramp = rampFrames
	}
	t.target = target
}

func (t *track) drift() float64 {
	apart := math.Abs(t.at/float64(t.sound.rate) - t.voice.position)
	if t.loop {
		return min(apart, t.sound.Duration()-apart)
	}
	return apart
}

// mixInto adds the track to stereo frames, interpolating between the sound's samples.
func (t *track) mixInto(mix []float32) {
	t.heard = true
	samples, frames, channels := t.sound.samples(), t.sound.frames, t.sound.channels
	for i := 0; i < len(mix); i += 2 {
		if t.ramp > 0 {
			for side := range t.gain {
				t.gain[side] += (t.target[side] - t.gain[side]) / float32(t.ramp)
			}
			t.ramp--
		} else if t.held || t.stopping {
			t.done = t.stopping
			return
		}
		if t.at >= float64(frames) {
			if !t.loop {
				t.done = t.overFor > 0 // until then the voice may still seek
				return
			}
			t.at = math.Mod(t.at, float64(frames))
		}
		this := int(t.at)
		next, share := this+1, float32(t.at-float64(this))
		if next == frames {
			if next = this; t.loop {
				next = 0
			}
		}
		for side := range 2 {
			channel := side & (channels - 1)
			a, b := float32(samples[this*channels+channel]), float32(samples[next*channels+channel])
			mix[i+side] += (a + (b-a)*share) * t.gain[side]
		}
		t.at += t.step
	}
}
