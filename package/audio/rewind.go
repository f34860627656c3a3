package audio

import (
	"fmt"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// volumes leads to the mixer's. A frame that is run again needs them as they were, but a save must not change them.
type volumes struct {
	master, effects, music *float64 `keep:"memory"`
}

// keep declares the mixer's part of the game's state, and follows restores.
func (m *Mixer) keep() {
	h := m.host
	pack.Keep(h, "voices", &m.voices)
	pack.Keep(h, "last_voice_id", &m.lastID)
	pack.Keep(h, "music_voice_id", &m.musicID)
	pack.Keep(h, "finished_voices", &m.finished)
	pack.Keep(h, "volumes", &volumes{master: &m.MasterVolume, effects: &m.EffectsVolume, music: &m.MusicVolume})
	pack.Restored.On(h, func(struct{}) {
		if h.Rerunning() {
			return
		}
		m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v == nil || !m.resume(v) })
		if m.output != nil {
			m.output.joinPlaying(m, (*voice).lasts)
			m.output.syncTracks(m)
		}
	})
}

// resume readies a voice that may have come from a save, and reports whether it can play.
func (m *Mixer) resume(v *voice) bool {
	err := v.check()
	mayBeReloaded := v.takesReloads() && m.files[v.origin.name] != nil
	if err == nil && (v.sound == nil || v.soundFrom != v.origin || mayBeReloaded) {
		err = m.findSound(v)
	}
	if err != nil {
		m.host.Report(fmt.Errorf("audio: the saved voice %d: %w", v.id, err))
		return false
	}
	v.length = v.sound.Duration()
	v.moveTo(clamp(v.position, 0, math.MaxFloat64))
	v.fadeLevel = clamp(v.fadeLevel, -math.MaxFloat64, 1)
	return true
}

func (m *Mixer) findSound(v *voice) (err error) {
	var sound *Sound
	if v.origin.name == "" {
		sound, err = Synthesize(v.origin.tone)
	} else {
		sound, err = m.loader(v.origin.name)(v.use())
	}
	if err == nil {
		v.setSound(sound, m.host.Rules())
	}
	return err
}
