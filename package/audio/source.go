package audio

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Source is the component "sound". It starts when it is added and stops when it is removed. A script's write to its
// volume, pitch or pan changes the playing voice, and any other starts it again. From Go, use [Source.Voice].
type Source struct {
	Path   pack.Asset `doc:"A file, or the name of a sound that was added. Left out, the tone plays."`
	Tone   Tone
	Volume float64 `doc:"1 is as recorded."`
	Pitch  float64 `doc:"2 is an octave up, and twice as fast."`
	Pan    float64 `doc:"From -1 (left) to 1 (right)."`
	Loop   bool
	Music  bool `doc:"Plays the file as the music, which loops and outlasts the entity."`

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
	return playback{path: s.Path, tone: s.Tone, loop: s.Loop, music: s.Music}
}

func (s *Source) settings() settings {
	return settings{Volume: s.Volume, Pitch: s.Pitch, Pan: s.Pan, Loop: s.Loop || s.Music}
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
		OnAdd: func(_ ecs.Entity, s *Source) error {
			if m.host.Resuming() { // its voice is in the save too
				s.voice.mixer = m
				return nil
			}
			s.voice = Voice{} // it may be a copy of another entity's
			return m.startSource(s)
		},
		CheckChange: func(_ ecs.Entity, s *Source) error { return s.settings().check() },
		OnChange: func(_ ecs.Entity, s *Source) error {
			if s.playback() != s.playing {
				return m.startSource(s)
			}
			s.voice.change(func(v *voice) { v.settings = s.settings() })
			return nil
		},
		OnRemove: func(_ ecs.Entity, s *Source) { s.stopEffect() },
	})
}

// startSource plays a source in place of what it was playing. On an error the old voice plays on.
func (m *Mixer) startSource(s *Source) (err error) {
	var started Voice
	switch {
	case s.Music:
		started, err = m.playMusic(string(s.Path), s.settings())
	case s.Path == "":
		started, err = m.beep(s.Tone, s.settings())
	default:
		started, err = m.play(string(s.Path), s.settings())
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
