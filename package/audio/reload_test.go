package audio_test

import (
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
)

// steady returns a WAV that holds one level for some seconds.
func steady(level, seconds float64) *fstest.MapFile {
	return &fstest.MapFile{Data: wav(1, 1, 8, slices.Repeat([]byte{byte(128 + 128*level)}, int(seconds*audio.SampleRate)))}
}

func TestASavedFileIsHeardAndABadSaveIsNot(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		seconds float64
		play    func(*rig) audio.Voice
	}{
		"long music":  {31, func(r *rig) audio.Voice { return r.PlayMusic("./a.wav") }},
		"short music": {1, func(r *rig) audio.Voice { return r.PlayMusic("a.wav", audio.Once()) }},
		"a loop":      {1, func(r *rig) audio.Voice { return r.Play("a.wav", audio.Loop()) }},
	} {
		t.Run(name, func(t *testing.T) {
			files := fstest.MapFS{"a.wav": steady(0.5, c.seconds)}
			r := start(t, jengine.WithAssets(files))
			voice := c.play(r)
			near(t, "at first", r.level(), 0.5, 0)
			var before pack.Snapshot
			r.Report(r.Snapshot(&before))

			files["a.wav"] = &fstest.MapFile{Data: files["a.wav"].Data[:1000]}
			r.Report(r.Reload("a.wav"))
			r.WantError("a.wav", "cut off")
			runtime.GC()
			r.listen(10)
			near(t, "after a bad save", r.level(), 0.5, 0)

			files["a.wav"] = steady(0.25, c.seconds+1)
			r.Report(r.Reload("a.wav"))
			near(t, "after a good one", r.level(), 0.25, 0)
			near(t, "the playhead", voice.Position(), 13.0/60, 1e-9)
			r.Report(r.Restore(&before))
			near(t, "after a rewind", r.level(), 0.25, 0)
		})
	}
}

func TestAnEffectRingsOutAndIsNewAtItsNextPlay(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{"a.wav": steady(0.5, 1)}
	r := start(t, jengine.WithAssets(files))
	r.Play("a.wav")
	files["a.wav"] = steady(0.25, 1)
	r.Report(r.Reload("a.wav"))
	near(t, "the old one", r.level(), 0.5, 0)
	r.Play("a.wav")
	near(t, "both", r.level(), 0.75, 0)
}

func TestMusicThatIsSavedShorterThanItsLoopGoesOn(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{"a.wav": steady(0.5, 2)}
	r := start(t, jengine.WithAssets(files))
	music := r.PlayMusic("a.wav", audio.LoopBetween(1, 2), audio.StartAt(1.6))
	r.listen(1)
	files["a.wav"] = steady(0.25, 0.5)
	r.Report(r.Reload("a.wav"))
	near(t, "the level", r.level(), 0.25, 0)
	near(t, "the playhead", music.Position(), 0.1+2.0/60, 1e-9)
}

func TestAStreamThatChangedUnwatchedIsReadAgain(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{"a.wav": steady(0.5, 140)}
	r := start(t, jengine.WithAssets(files))
	r.Call("audio_duration", "a.wav")
	files["a.wav"] = steady(0.25, 1)
	r.Play("a.wav")
	r.listen(1)
	near(t, "the level", r.level(), 0.25, 0)
}
