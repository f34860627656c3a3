package audio

import (
	"context"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Name is the package's name.
const Name = "jengine-audio"

// maxVoices is the most sounds that play at once.
const maxVoices = 64

// Ended carries a voice that has played to its end, at the start of a frame. One that is stopped is not announced.
var Ended = pack.NewHook[Voice]("audio.Ended")

// Mixer is the package's Go API. Its methods that return no error report it to the engine.
type Mixer struct {
	// The volumes, for an options menu, go from 0 to 1. They start at 1.
	MasterVolume, EffectsVolume, MusicVolume float64

	host    *pack.Host
	added   map[string]*Sound     // by cleaned name
	files   map[string]*soundFile // by cleaned path
	voices  []*voice              // oldest first; those that are over leave at the end of the frame
	lastID  int
	musicID int     // the latest music's voice, or 0
	output  *output // nil until Output is called

	listeners *ecs.Query1[Listener]

	relay     *relay // nil unless it plays another's voices too
	isRelayed bool   // another plays its voices
	finished  finishedVoices
}

// From returns the engine's mixer, or nil if it has none.
func From(h *pack.Host) *Mixer { return pack.Get[*Mixer](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Sounds, music and synthesised tones.",
		Optional: []string{transform.Name},
	}, install)
}

func install(h *pack.Host) error {
	m := &Mixer{MasterVolume: 1, EffectsVolume: 1, MusicVolume: 1, host: h, added: map[string]*Sound{}, files: map[string]*soundFile{}}
	pack.FrameStart.On(h, m.advance)
	pack.FrameEnd.On(h, func(float64) {
		for _, v := range m.voices {
			m.follow(v)
		}
		if m.isRelayed {
			m.rememberFinished()
		}
		if m.output != nil && m.relay != nil && !h.Rerunning() {
			m.output.syncRelayed(m, m.relay.from.relayedVoices())
		}
		if m.output != nil && !h.Rerunning() {
			m.output.syncTracks(m)
		}
		m.voices = slices.DeleteFunc(m.voices, (*voice).isOver)
	})
	pack.SceneLeave.On(h, func(string) {
		for _, v := range m.voices {
			if v.isLoopingEffect() && !v.ownedByEntity {
				v.stop(0)
			}
		}
	})
	h.Cleanup(func() {
		if m.output != nil {
			_ = m.output.Close()
		}
	})
	pack.FileSaved.On(h, m.reload)
	m.keep()
	m.registerSource()
	m.registerListener()
	m.registerCommands()
	pack.Provide(h, m)
	return nil
}

// Add puts a sound under a name, which is then played as a path would be.
func (m *Mixer) Add(name string, s *Sound) {
	key := plaindata.CleanPath(name)
	m.added[key] = s
	delete(m.files, key)
}

// Sound returns the sound with a name, or at a path under the assets folder. A file that failed is tried again.
func (m *Mixer) Sound(name string) (*Sound, error) { return m.loader(name)(asEffect) }

// Preload readies files in the background: it decodes short ones, and measures those that are streamed.
// Before the first scene, it holds that back until they are in.
func (m *Mixer) Preload(paths ...string) {
	if m.host.Rerunning() { // the frame's first run has begun to decode them
		return
	}
	for _, path := range paths {
		load := m.loader(path)
		m.host.Load("a sound", func(context.Context) (func() error, error) {
			_, err := load(asEffect)
			return nil, err
		})
	}
}

// Play starts a sound effect.
func (m *Mixer) Play(name string, opts ...Option) Voice {
	return m.reportError(m.play(name, asEffect, effectDefaults.with(opts)))
}

// Beep plays a synthesised tone.
func (m *Mixer) Beep(tone Tone, opts ...Option) Voice {
	return m.reportError(m.beep(tone, effectDefaults.with(opts)))
}

// PlayMusic starts a piece, which loops unless [Once] is given, in place of the one that is playing. With [FadeIn]
// the old one fades out meanwhile. Asking for the piece that is playing leaves it as it is.
func (m *Mixer) PlayMusic(name string, opts ...Option) Voice {
	return m.reportError(m.playMusic(name, musicDefaults.with(opts)))
}

// Music returns the music's voice, to read its playhead, pause it or stop it.
func (m *Mixer) Music() Voice {
	if m.musicID == 0 {
		return Voice{}
	}
	return m.handle(m.musicID)
}

// StopAll stops every effect and the music.
func (m *Mixer) StopAll() {
	for _, v := range m.voices {
		v.stop(0)
	}
}

// reportError passes any error on to the engine, and returns the voice.
func (m *Mixer) reportError(v Voice, err error) Voice {
	if err != nil {
		m.host.Report(fmt.Errorf("audio: %w", err))
	}
	return v
}

func (m *Mixer) play(name string, as use, s settings) (Voice, error) {
	sound, err := m.loader(name)(as)
	if err != nil {
		return Voice{}, err
	}
	return m.start(sound, origin{name: plaindata.CleanPath(name), loop: s.Loop}, s)
}

func (m *Mixer) beep(tone Tone, s settings) (Voice, error) {
	sound, err := Synthesize(tone)
	if err != nil {
		return Voice{}, err
	}
	return m.start(sound, origin{tone: tone, loop: s.Loop}, s)
}

func (m *Mixer) playMusic(name string, s settings) (Voice, error) {
	name = plaindata.CleanPath(name)
	current := m.Music().state()
	alreadyPlaying := current != nil && current.origin.name == name && !current.isFadingOut()
	if alreadyPlaying {
		return m.Music(), s.check()
	}
	started, err := m.play(name, asMusic, s)
	if err != nil {
		return Voice{}, err
	}
	m.Music().FadeOut(s.FadeIn)
	m.musicID = started.id
	started.state().music = true
	return started, nil
}

// start checks the settings, and adds a voice that plays the sound.
func (m *Mixer) start(sound *Sound, from origin, s settings) (Voice, error) {
	if err := s.check(); err != nil {
		return Voice{}, err
	}
	if s.Follows && !m.host.World().Alive(s.Entity) {
		return Voice{}, errNothingToFollow
	}
	v := &voice{settings: s, id: m.lastID + 1, origin: from, fadeLevel: 1, startedAt: m.host.Frame()}
	v.setSound(sound, m.host.Rules())
	if err := v.checkLoopFits(); err != nil {
		return Voice{}, err
	}
	m.makeRoom()
	m.lastID++
	m.follow(v)
	if s.FadeIn > 0 {
		v.fadeLevel = 0
		v.fadeRate = fadeRateFor(s.FadeIn)
	}
	v.seek(s.Start)
	m.voices = append(m.voices, v)
	return m.handle(v.id), nil
}

// handle returns the Voice that has an id.
func (m *Mixer) handle(id int) Voice { return Voice{mixer: m, id: id} }

// makeRoom frees a place for one more voice if all are taken. Stopped voices go first, then the oldest effect that
// does not loop, and then the oldest voice that is not the present music.
func (m *Mixer) makeRoom() {
	if len(m.voices) >= maxVoices {
		m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v.stopped })
	}
	if len(m.voices) < maxVoices {
		return
	}
	oldest := slices.IndexFunc(m.voices, func(v *voice) bool { return !v.music && !v.Loop })
	if oldest < 0 {
		oldest = slices.IndexFunc(m.voices, func(v *voice) bool { return v.id != m.musicID })
	}
	m.voices[oldest].stop(0)
	m.voices = slices.Delete(m.voices, oldest, oldest+1)
}

// isSuspended reports whether a voice's playhead stands still: it is paused, or is a looping effect in a paused game.
func (m *Mixer) isSuspended(v *voice) bool {
	return v.paused || v.isLoopingEffect() && m.host.Paused()
}

// advance moves every voice's fade and playhead on by a frame's real seconds.
func (m *Mixer) advance(dt float64) {
	var ended []Voice
	for _, v := range m.voices {
		if v.isOver() {
			continue
		}
		v.advanceFade(dt)
		if v.stopped || m.isSuspended(v) {
			continue
		}
		v.advancePlayhead(dt)
		if v.finished {
			ended = append(ended, m.handle(v.id))
		}
	}
	// Announced after the loop, because a listener may start and stop voices.
	for _, v := range ended {
		Ended.Emit(m.host, v)
	}
}
