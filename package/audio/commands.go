package audio

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// playOptions is a script's table of settings. What it leaves out has its default.
type playOptions struct {
	Volume *float64 `doc:"1 is as recorded."`
	Pitch  *float64 `doc:"2 is an octave up, and twice as fast."`
	Pan    float64  `doc:"From -1 (left) to 1 (right)."`
	Loop   *bool    `doc:"Music loops unless this is false."`
	Start  float64  `doc:"Seconds into the sound."`
	FadeIn float64  `doc:"Seconds to rise from silence."`

	LoopStart float64 `doc:"Seconds. The loop goes back to here, so what comes before is an intro."`
	LoopEnd   float64 `doc:"Seconds. 0 is the sound's end. With either of these two, it loops."`

	At     *pack.Vec   `doc:"The point of the world that it comes from."`
	Follow *ecs.Entity `doc:"The entity that it comes from, in place of a point."`
	Near   float64     `doc:"Pixels within which a sound with a place has its full volume. 0 is a quarter of far."`
	Far    float64     `doc:"Pixels from which it is silent. 0 is the screen's width, or four times near."`
}

// beepOptions is the one table that a script gives to beep: a tone, and how to play it.
type beepOptions struct {
	Tone
	playOptions
}

// toSettings fills in what the script left out from defaults.
func (o playOptions) toSettings(defaults settings) settings {
	s := settings{
		Volume: valueOr(o.Volume, defaults.Volume),
		Pitch:  valueOr(o.Pitch, defaults.Pitch),
		Pan:    o.Pan,
		Loop:   valueOr(o.Loop, defaults.Loop || o.LoopStart != 0 || o.LoopEnd != 0),
		Start:  o.Start,
		FadeIn: o.FadeIn,

		LoopStart: o.LoopStart, LoopEnd: o.LoopEnd,
		Near: o.Near, Far: o.Far,
	}
	if o.At != nil {
		s.placeAt(*o.At)
	}
	if o.Follow != nil {
		s.placeOn(*o.Follow)
	}
	return s
}

func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

func (m *Mixer) registerCommands() {
	p := m.host.Commands().Namespace("Audio", "audio_")
	voiceID := func(v Voice, err error) (int, error) { return v.id, err }
	script.Query2(p, "play(sound, options?)", "Plays a sound effect, and returns its voice.",
		func(name string, o playOptions) (int, error) {
			return voiceID(m.play(name, asEffect, o.toSettings(effectDefaults)))
		})
	script.Query1(p, "beep(tone?)", "Plays a synthesised tone, and returns its voice. The table also takes play's options.",
		func(o beepOptions) (int, error) { return voiceID(m.beep(o.Tone, o.toSettings(effectDefaults))) })
	script.Query2(p, "play_music(sound, options?)", "Plays a piece in place of the last, and returns its voice.",
		func(name string, o playOptions) (int, error) {
			return voiceID(m.playMusic(name, o.toSettings(musicDefaults)))
		})
	script.Command2(p, "define(name, tone)", "Names a tone, which can then be played as a file would be.", func(name string, tone Tone) error {
		sound, err := Synthesize(tone)
		if err != nil {
			return err
		}
		m.Add(name, sound)
		return nil
	})
	script.Command1(p, "preload(path)", "Readies a file in the background.", func(path string) error {
		m.Preload(path)
		return nil
	})
	script.Query1(p, "duration(sound)", "A sound's length in seconds.", func(name string) (float64, error) {
		sound, err := m.Sound(name)
		if err != nil {
			return 0, err
		}
		return sound.Duration(), nil
	})
	m.registerVoiceCommands(p)
	m.registerMusicCommands(p)
	m.registerPlaceCommands(p.GivingWay())
	script.Command0(p, "stop_all()", "Stops every effect and the music.", func() error {
		m.StopAll()
		return nil
	})
	registerVolumeCommands(p, "master", "everything", &m.MasterVolume)
	registerVolumeCommands(p, "effects", "the effects", &m.EffectsVolume)
	registerVolumeCommands(p, "music", "the music", &m.MusicVolume)
}

func (m *Mixer) registerMusicCommands(p *script.Group) {
	script.Query0(p, "music()", "The music's voice, if it is playing.", func() (*int, error) {
		if !m.Music().Playing() {
			return nil, nil
		}
		return new(m.musicID), nil
	})
	script.Query0(p, "music_position()", "The music's playhead in seconds, or 0.",
		func() (float64, error) { return m.Music().Position(), nil })
	script.Command1(p, "stop_music(fade?)", "Stops the music, after fading it for some seconds.", func(fade float64) error {
		m.Music().FadeOut(fade)
		return nil
	})
}

func (m *Mixer) registerPlaceCommands(p *script.Group) {
	script.Command3(p, "move_to(voice, x, y)", "Has a voice come from a point of the world.", func(id int, x, y float64) error {
		m.handle(id).MoveTo(pack.V(x, y))
		return nil
	})
	script.Command2(p, "follow(voice, e)", "Has a voice come from an entity.", func(id int, e ecs.Entity) error {
		m.handle(id).Follow(e)
		return nil
	})
}

// registerVolumeCommands adds set_NAME_volume and NAME_volume for one of the mixer's volumes.
// affects is how their documentation names what that volume applies to.
func registerVolumeCommands(p *script.Group, name, affects string, volume *float64) {
	script.Command1(p, "set_"+name+"_volume(volume)", "Sets the volume of "+affects+", from 0 to 1.", func(value float64) error {
		*volume = clamp(value, 0, 1)
		return nil
	})
	script.Query0(p, name+"_volume()", "The volume of "+affects+".", func() (float64, error) { return *volume, nil })
}

// voiceCommand adds a script command that takes a voice's id and one value, and calls a method of Voice with it.
func voiceCommand[T bool | float64](m *Mixer, p *script.Group, signature, doc string, set func(Voice, T)) {
	script.Command2(p, signature, doc, func(id int, value T) error {
		set(m.handle(id), value)
		return nil
	})
}

func (m *Mixer) registerVoiceCommands(p *script.Group) {
	voiceCommand(m, p, "set_volume(voice, volume)", "Changes a voice's volume, from 0 to 16. 1 is as recorded.", Voice.SetVolume)
	voiceCommand(m, p, "set_pitch(voice, pitch)", "Changes a voice's speed, from 0 to 64. 2 is an octave up.", Voice.SetPitch)
	voiceCommand(m, p, "set_pan(voice, pan)", "Moves a voice, from -1 (left) to 1 (right).", Voice.SetPan)
	voiceCommand(m, p, "set_paused(voice, paused)", "Holds a voice where it is, or lets it go on.", Voice.SetPaused)
	voiceCommand(m, p, "set_position(voice, seconds)", "Moves a voice's playhead.", Voice.SetPosition)
	voiceCommand(m, p, "stop(voice, fade?)", "Stops a voice, after fading it for some seconds.", Voice.FadeOut)
	script.Query1(p, "playing(voice)", "Whether a voice has neither ended nor been stopped.",
		func(id int) (bool, error) { return m.handle(id).Playing(), nil })
	script.Query1(p, "position(voice)", "A voice's playhead in seconds, or 0.",
		func(id int) (float64, error) { return m.handle(id).Position(), nil })
}
