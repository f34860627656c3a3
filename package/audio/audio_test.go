package audio_test

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

const perFrame = audio.SampleRate / 60

// rig is a game whose output is read as a device would read it.
type rig struct {
	*enginetest.Game
	*audio.Mixer
	t   testing.TB
	out io.Reader
}

func start(t testing.TB, opts ...jengine.Option) *rig {
	g := enginetest.Start(t, opts...)
	r := &rig{Game: g, Mixer: audio.From(g.Host), t: t}
	r.out = r.Mixer.Output()
	r.add("half", audio.SampleRate, 1, slices.Repeat([]float32{0.5}, audio.SampleRate))
	return r
}

func (r *rig) add(name string, rate, channels int, samples []float32) {
	s, err := audio.NewSound(rate, channels, samples)
	if err != nil {
		r.t.Fatal(err)
	}
	r.Add(name, s)
}

func (r *rig) read(frames int) (left, right []float32) {
	both := make([]float32, 2*frames)
	if err := binary.Read(r.out, binary.LittleEndian, both); err != nil {
		r.t.Fatal(err)
	}
	for pair := range slices.Chunk(both, 2) {
		left, right = append(left, pair[0]), append(right, pair[1])
	}
	return left, right
}

// listen runs game frames, and returns the left side of what they played.
func (r *rig) listen(frames int) (all []float32) {
	for range frames {
		r.Frames(1)
		left, _ := r.read(perFrame)
		all = append(all, left...)
	}
	return all
}

// level returns the last sample of one more frame.
func (r *rig) level() float64 { return float64(r.listen(1)[perFrame-1]) }

func near(t testing.TB, what string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func hertz(samples []float32) float64 {
	rises := 0
	for i := 1; i < len(samples); i++ {
		if samples[i-1] < 0 && samples[i] >= 0 {
			rises++
		}
	}
	return float64(rises) * audio.SampleRate / float64(len(samples))
}

func largestStep(samples []float32) (step float64) {
	for i := 1; i < len(samples); i++ {
		step = max(step, math.Abs(float64(samples[i]-samples[i-1])))
	}
	return step
}

func TestMixedSamples(t *testing.T) {
	t.Parallel()
	plain := []float32{0, 0.25, 0.5, 0.75, 0, 0}
	for name, c := range map[string]struct {
		sound       string
		opts        []audio.Option
		copies      int
		left, right []float32
	}{
		"plain":      {sound: "ramp", left: plain},
		"volume":     {sound: "ramp", opts: []audio.Option{audio.Volume(0.5)}, left: []float32{0, 0.125, 0.25, 0.375, 0, 0}},
		"pitch":      {sound: "ramp", opts: []audio.Option{audio.Pitch(2)}, left: []float32{0, 0.5, 0, 0, 0, 0}},
		"pan":        {sound: "ramp", opts: []audio.Option{audio.Pan(-1)}, left: plain, right: make([]float32, 6)},
		"loop":       {sound: "ramp", opts: []audio.Option{audio.Loop()}, left: []float32{0, 0.25, 0.5, 0.75, 0, 0.25}},
		"start":      {sound: "ramp", opts: []audio.Option{audio.StartAt(2.0 / audio.SampleRate)}, left: []float32{0.5, 0.75, 0, 0, 0, 0}},
		"sum, clips": {sound: "ramp", copies: 2, left: []float32{0, 0.5, 1, 1, 0, 0}},
		"resampled":  {sound: "stereo", left: []float32{0, 0.25, 0.5, 0.5, 0, 0}, right: []float32{-0.5, -0.25, 0, 0, 0, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			r.add("ramp", audio.SampleRate, 1, plain[:4])
			r.add("stereo", audio.SampleRate/2, 2, []float32{0, -0.5, 0.5, 0})
			for range max(c.copies, 1) {
				r.Play(c.sound, c.opts...)
			}
			r.Frames(1)
			if c.right == nil {
				c.right = c.left
			}
			if left, right := r.read(6); !slices.Equal(left, c.left) || !slices.Equal(right, c.right) {
				t.Errorf("got %v and %v, want %v and %v", left, right, c.left, c.right)
			}
		})
	}
}

func TestLoopingToneHasNoSeamAndFollowsItsHandle(t *testing.T) {
	t.Parallel()
	r := start(t)
	v := r.Beep(audio.Tone{Wave: audio.Sine, Freq: 213, Duration: 0.03}, audio.Loop())
	heard := r.listen(60)
	near(t, "the note", hertz(heard), 213, 1.5)
	v.SetPitch(2)
	v.SetVolume(0.5)
	higher := r.listen(60)
	near(t, "the raised note", hertz(higher), 426, 1.5)
	near(t, "its peak", float64(slices.Max(higher[perFrame:])), 0.125, 0.001)
	v.Stop()
	heard = slices.Concat(heard, higher, r.listen(1))
	if step, smooth := largestStep(heard), 0.25*2*math.Pi*426/audio.SampleRate; step > smooth*1.1 {
		t.Errorf("a click: a step of %v, where the wave's own is %v", step, smooth)
	}
	near(t, "the level after Stop", r.level(), 0, 0)
}

func TestTones(t *testing.T) {
	t.Parallel()
	for _, wave := range []audio.Wave{audio.Square, audio.Sine, audio.Triangle, audio.Saw, audio.Noise} {
		r := start(t)
		r.Beep(audio.Tone{Wave: wave, Freq: 300, Duration: 0.5})
		heard := r.listen(30)
		near(t, string(wave)+"'s peak", float64(slices.Max(heard)), 0.25, 0.01)
		near(t, string(wave)+"'s end", float64(heard[len(heard)-1]), 0, 0.001)
		if wave != audio.Noise {
			near(t, string(wave)+"'s note", hertz(heard), 300, 4)
		}
	}
	r := start(t)
	r.Beep(audio.Tone{Wave: audio.Sine, Freq: 500, SlideTo: 2000, Duration: 1})
	near(t, "the middle of a slide", hertz(r.listen(60)[27*perFrame:33*perFrame]), 1000, 15)
}

func TestThePlayheadIgnoresTheDevice(t *testing.T) {
	t.Parallel()
	for _, pace := range []int{0, perFrame / 3, perFrame * 5} {
		r := start(t)
		endedAt := 0
		audio.Ended.On(r.Host, func(audio.Voice) { endedAt = r.Frame() + 1 })
		music, effect := r.PlayMusic("half"), r.Play("half", audio.Pitch(2))
		for range 90 {
			r.Frames(1)
			r.read(pace)
		}
		near(t, "the playhead", music.Position(), 0.5, 1e-9)
		if endedAt != 30 || effect.Playing() {
			t.Errorf("at pace %d the effect ended in frame %d, want 30", pace, endedAt)
		}
	}
}

func TestMusicJumpsBackIntoStep(t *testing.T) {
	t.Parallel()
	r := start(t)
	clock := make([]float32, 1000) // each sample is its own time
	for i := range clock {
		clock[i] = float32(i) / 1000
	}
	r.add("clock", 1000, 1, clock)
	music := r.PlayMusic("clock")
	r.listen(6)
	r.read(audio.SampleRate * 4 / 10) // the game stalls
	near(t, "the device's place", r.level(), music.Position()+1.0/60, 0.01)
}

func TestPausesScenesAndGroups(t *testing.T) {
	t.Parallel()
	empty := func(*pack.Host) error { return nil }
	r := start(t, jengine.WithScene("one", empty), jengine.WithScene("two", empty))
	r.Frames(1)
	music, hum := r.PlayMusic("half", audio.Volume(0.5)), r.Play("half", audio.Loop())
	near(t, "both", r.level(), 0.75, 1e-4)
	r.EffectsVolume, r.MasterVolume = 0.5, 0.5
	near(t, "turned down", r.level(), 0.25, 1e-4)
	r.EffectsVolume, r.MasterVolume = 1, 1
	r.SetPaused(true)
	near(t, "paused", r.level(), 0.25, 1e-4)
	near(t, "the held loop", hum.Position(), 2.0/60, 1e-9)
	r.SetPaused(false)
	near(t, "resumed", r.level(), 0.75, 1e-4)
	if err := r.Go("two"); err != nil {
		t.Fatal(err)
	}
	near(t, "the next scene", r.level(), 0.25, 1e-4)
	if hum.Playing() || r.PlayMusic("./half") != music {
		t.Error("want the loop stopped and the music left as it is")
	}
	r.add("low", 1000, 1, []float32{-0.25})
	r.PlayMusic("low", audio.FadeIn(1))
	r.listen(29)
	near(t, "half way through a crossfade", r.level(), 0, 1e-4)
	r.listen(31)
	if near(t, "after it", r.level(), -0.25, 1e-4); music.Playing() {
		t.Error("the old music plays on")
	}
	r.Close()
	if _, err := r.out.Read(make([]byte, 8)); !errors.Is(err, io.EOF) {
		t.Errorf("reading after Close gave %v", err)
	}
}

func TestTooManyVoicesStopTheOldestEffect(t *testing.T) {
	t.Parallel()
	r := start(t)
	music, hum, first := r.PlayMusic("half"), r.Play("half", audio.Loop()), r.Play("half")
	var last audio.Voice
	for range 1000 {
		last = r.Play("half")
	}
	if !music.Playing() || !hum.Playing() || first.Playing() || !last.Playing() {
		t.Error("the wrong voice was stopped")
	}
}

func TestOutputCanBeReadInAnyPieces(t *testing.T) {
	t.Parallel()
	r := start(t)
	r.Play("half")
	r.Frames(1)
	if _, err := io.CopyN(io.Discard, r.out, 3); err != nil {
		t.Fatal(err)
	}
	if _, err := io.CopyN(io.Discard, r.out, 13); err != nil {
		t.Fatal(err)
	}
	near(t, "the level", r.level(), 0.5, 0)
}

func TestScriptsHoldAnEngineNote(t *testing.T) {
	t.Parallel()
	for file, source := range map[string]string{
		"car.lua": `local note
			function init() note = Audio.beep({ wave = "saw", freq = 100, loop = true, volume = 0 }) end
			function update() Audio.set_pitch(note, 3); Audio.set_volume(note, 2) end`,
		"car.js": `let note
			function init() { note = Audio.beep({ wave: "saw", freq: 100, loop: true, volume: 0 }) }
			function update() { Audio.set_pitch(note, 3); Audio.set_volume(note, 2) }`,
	} {
		r := start(t, jengine.WithScripts(lua.New(), js.New()), enginetest.Assets(map[string]string{
			file: source, "scenes/main.scene": `{"version": 2, "entities": [{"components": {"script": {"path": "` + file + `"}}}]}`,
		}))
		heard := r.listen(60)
		near(t, file+": the note", hertz(heard), 300, 4)
		near(t, file+": the peak", float64(slices.Max(heard)), 0.5, 0.02)
	}
}

func TestSourcePlaysWhileItsEntityLives(t *testing.T) {
	t.Parallel()
	r := start(t)
	e := r.Spawn(audio.Source{Path: "half", Loop: true})
	near(t, "at first", r.level(), 0.5, 0)
	if err := r.SetField(e, "sound", "volume", 0.5); err != nil {
		t.Fatal(err)
	}
	enginetest.Contains(t, r.SetField(e, "sound", "path", "gone.wav"), "gone.wav")
	near(t, "turned down", r.level(), 0.25, 1e-4)
	r.Destroy(e)
	near(t, "destroyed", r.level(), 0, 0)
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	r := start(t, enginetest.Assets(map[string]string{"sounds/notes.wav": "do re mi"}))
	r.Play("sounds/notes.wav").SetPitch(2)
	r.WantError("sounds/notes.wav", "not a WAV")
	r.Play("half", audio.Pitch(math.NaN()))
	r.WantError("pitch is NaN")
	r.Beep(audio.Tone{Wave: "sqare"})
	r.WantError(`"square"`)
	_, err := r.Registry().Call("audio_beep", map[string]any{"duration": 1e9})
	enginetest.Contains(t, err, "Audio.beep", "duration", "to 10")
	_, err = r.Registry().Call("audio_play", "half", map[string]any{"volme": 1.0})
	enginetest.Contains(t, err, `"volume"`)
}

// BenchmarkMix mixes one game frame's worth of 64 voices.
func BenchmarkMix(b *testing.B) {
	r := start(b)
	for i := range 64 {
		r.Play("half", audio.Loop(), audio.Pitch(1+float64(i)/64))
	}
	r.Frames(1)
	frame := make([]byte, perFrame*8)
	b.ReportAllocs()
	for b.Loop() {
		_, _ = r.out.Read(frame)
	}
}

func TestADeviceReadsWhileTheGamePlays(t *testing.T) {
	t.Parallel()
	r := start(t)
	done := make(chan error)
	go func() {
		_, err := io.Copy(io.Discard, r.out)
		done <- err
	}()
	music := r.PlayMusic("half")
	for i := range 30 {
		r.Beep(audio.Tone{Duration: 0.02}).SetPan(1)
		music.SetVolume(float64(i % 2))
		r.Frames(1)
	}
	near(t, "the playhead", music.Position(), 0.5, 1e-9)
	r.Close()
	if err := <-done; err != nil {
		t.Error(err)
	}
}
