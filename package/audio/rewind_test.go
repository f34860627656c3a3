package audio_test

import (
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/script"
)

func TestAFrameThatIsRunAgainIsHeardOnce(t *testing.T) {
	t.Parallel()
	r := start(t)
	var answers []float64
	pack.Keep(r.Host, "answers", &answers)
	var voice audio.Voice
	pack.Keep(r.Host, "voice", &voice)
	pack.Update.On(r.Host, func(float64) {
		if r.Frame() == 2 {
			voice = r.Play("half")
			r.MasterVolume /= 2
		}
		answers = append(answers, voice.Position())
	})
	r.StartSyncTest()
	r.listen(4)
	near(t, "the level", r.level(), 0.25, 0.001)
	near(t, "the playhead", answers[4], 2.0/60, 1e-9)
	r.listen(60)
	near(t, "the level after its end", r.level(), 0, 0)
}

func TestTheDeviceFollowsARestore(t *testing.T) {
	t.Parallel()
	r := start(t)
	loop := r.Play("half", audio.Loop(), audio.Volume(0.5))
	once := r.Play("half", audio.Volume(0.25))
	r.listen(2)
	var both pack.Snapshot
	r.Report(r.Snapshot(&both))
	r.StopAll()
	later := r.Play("half")
	r.listen(2)
	near(t, "the later sound alone", r.level(), 0.5, 0.001)

	r.Report(r.Restore(&both))
	if !loop.Playing() || !once.Playing() || later.Playing() {
		t.Error("the voices were not rewound")
	}
	r.listen(1)
	near(t, "the loop alone", r.level(), 0.25, 0.001)
	r.Play("half", audio.Volume(0.1))
	near(t, "the loop, and a sound that has the later one's id", r.level(), 0.3, 0.001)
}

func TestASaveResumesMusicAndSources(t *testing.T) {
	t.Parallel()
	saving := start(t)
	saving.PlayMusic("half", audio.Volume(0.5))
	e := saving.Spawn(audio.Source{Tone: audio.Tone{Freq: 80}, Loop: true})
	saving.listen(30)
	save, err := pack.SaveGame(saving.Host)
	saving.Report(err)

	r := start(t)
	r.EffectsVolume = 0
	r.Play("half")
	r.listen(1)
	r.Report(pack.LoadGame(r.Host, save, script.DecodeOptions{}))
	near(t, "the music's playhead", r.Music().Position(), 0.5, 1e-9)
	near(t, "the source's playhead", ecs.Get[audio.Source](r.World(), e).Voice().Position(), 0.5, 1e-9)
	near(t, "the music alone, as the player has turned the effects off", r.level(), 0.25, 0.001)
}

func TestTheSyncTestLetsAToneRingOut(t *testing.T) {
	t.Parallel()
	play := func(checked bool) []float32 {
		r := start(t)
		if checked {
			r.StartSyncTest()
		}
		pack.Update.On(r.Host, func(float64) {
			if r.Frame() == 1 {
				r.Beep(audio.Tone{Duration: 0.2})
			}
		})
		return r.listen(10)
	}
	if !slices.Equal(play(true), play(false)) {
		t.Error("the tone sounds different under the sync test")
	}
}

func TestASavedLoopDoesNotTakeTheSoundOfAVoiceThatPlaysOnce(t *testing.T) {
	t.Parallel()
	tone := audio.Tone{Freq: 80}
	saving := start(t)
	saving.Beep(tone, audio.Loop())
	save, err := pack.SaveGame(saving.Host)
	saving.Report(err)

	r := start(t)
	r.Beep(tone)
	r.Report(pack.LoadGame(r.Host, save, script.DecodeOptions{}))
	if !slices.Equal(r.listen(20), saving.listen(20)) {
		t.Error("the loop sounds different once it is loaded")
	}
}
