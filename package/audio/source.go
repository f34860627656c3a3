package audio

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Source plays a sound, a tone or the music for an entity. It starts when it is added and stops when it is removed. A script's
// write to its path, tone, loop or music starts it again, and any other changes the playing voice. From Go, use [Source.Voice].
type Source struct {
	Path   pack.Asset `doc:"A file, or the name of a sound that was added. Left out, the tone plays."`
	Tone   Tone
	Volume float64 `doc:"1 is as recorded."`
	Pitch  float64 `doc:"2 is an octave up, and twice as fast."`
	Pan    float64 `doc:"From -1 (left) to 1 (right)."`
	Loop   bool
	Music  bool `doc:"Plays the file as the music, which loops and outlasts the entity."`

	FadeIn    float64 `doc:"Seconds to rise from silence. Earlier music fades out meanwhile."`
	LoopStart float64 `doc:"Seconds. The loop goes back to here, so what comes before is an intro."`
	LoopEnd   float64 `doc:"Seconds. 0 is the sound's end. With either of these two, it loops."`

	Positional bool    `doc:"It is heard from where the entity is."`
	Near       float64 `doc:"Pixels within which a positional sound has its full volume. 0 is a quarter of far."`
	Far        float64 `doc:"Pixels from which it is silent. 0 is the screen's width, or four times near."`

	voice   Voice
	playing playback // what voice was started with
}

// playback is the part of a source that cannot change while it plays: a change starts a new voice.
type playback struct {
	path        pack.Asset
	tone        Tone
	loop, music bool
}

// AddTo makes the component a [pack.Part]. A zero Volume or Pitch is taken as 1.
func (s Source) AddTo(h *pack.Host, e ecs.Entity) {
	s.Volume = cmp.Or(s.Volume, 1)
	s.Pitch = cmp.Or(s.Pitch, 1)
	s.voice = Voice{}
	// Removing any earlier source first stops its voice, and has this one start as a new component.
	ecs.StoreOf[Source](h.World()).Remove(e)
	ecs.Set(h.World(), e, s)
}

// Voice returns what the source is playing.
func (s *Source) Voice() Voice { return s.voice }

func (s *Source) playback() playback {
	return playback{path: s.Path, tone: s.Tone, loop: s.loops(), music: s.Music}
}

func (s *Source) loops() bool { return s.Loop || s.LoopStart != 0 || s.LoopEnd != 0 }

func (s *Source) settings(e ecs.Entity) settings {
	all := settings{
		Volume: s.Volume, Pitch: s.Pitch, Pan: s.Pan, FadeIn: s.FadeIn,
		Loop: s.loops() || s.Music, LoopStart: s.LoopStart, LoopEnd: s.LoopEnd,
		Near: s.Near, Far: s.Far,
	}
	if s.Positional {
		all.placeOn(e)
	}
	return all
}

// stopEffect stops the source's voice, unless that is music, which outlasts its source.
func (s *Source) stopEffect() {
	if !s.playing.music {
		s.voice.Stop()
	}
}

func (m *Mixer) registerSource() {
	pack.Register(m.host, pack.Component[Source]{
		Key: "sound", Doc: "Plays a sound, a tone or the music.", Default: Source{Volume: 1, Pitch: 1},
		OnAdd: func(e ecs.Entity, s *Source) error {
			if m.host.Resuming() { // its voice is in the save too
				s.voice.mixer = m
				return nil
			}
			s.voice = Voice{} // it may be a copy of another entity's
			return m.startSource(e, s)
		},
		CheckChange: func(e ecs.Entity, s *Source) error { return s.settings(e).check() },
		OnChange: func(e ecs.Entity, s *Source) error {
			if s.playback() != s.playing {
				return m.startSource(e, s)
			}
			s.voice.change(func(v *voice) { v.settings = s.settings(e) })
			return nil
		},
		OnRemove: func(_ ecs.Entity, s *Source) { s.stopEffect() },
	})
}

// startSource plays a source in place of what it was playing. On an error the old voice plays on.
func (m *Mixer) startSource(e ecs.Entity, s *Source) (err error) {
	var started Voice
	switch {
	case s.Music:
		started, err = m.playMusic(string(s.Path), s.settings(e))
	case s.Path == "":
		started, err = m.beep(s.Tone, s.settings(e))
	default:
		started, err = m.play(string(s.Path), asEffect, s.settings(e))
	}
	if err != nil {
		return err
	}
	s.stopEffect()
	s.voice = started
	s.playing = s.playback()
	started.change(func(v *voice) { v.ownedByEntity = true })
	return nil
}
