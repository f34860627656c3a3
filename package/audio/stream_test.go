package audio_test

import (
	"bytes"
	"io"
	"io/fs"
	"math"
	"slices"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/script"
)

// counting returns a mono WAV whose samples count its frames, up to 30000 and round again.
func counting(frames int) []byte {
	samples := make([]int16, frames)
	for i := range samples {
		samples[i] = int16(i % 30000)
	}
	return wav(1, 1, 16, little(samples...))
}

// wantCounting fails unless each sample that was heard is the frame of a counting file that frameAt gives.
func wantCounting(t *testing.T, heard []float32, frameAt func(i int) int) {
	t.Helper()
	for i, sample := range heard {
		if got, want := int(sample*32768), frameAt(i)%30000; got != want {
			t.Fatalf("sample %d is frame %d, want %d", i, got, want)
		}
	}
}

// archive is a file system whose files cannot seek, as in a zip. It counts those that are open.
type archive struct {
	files fs.FS
	open  atomic.Int32
}

type archivedFile struct {
	fs.File
	in *archive
}

func (a *archive) Open(name string) (fs.File, error) {
	file, err := a.files.Open(name)
	if err != nil {
		return nil, err
	}
	a.open.Add(1)
	return archivedFile{file, a}, nil
}

func (f archivedFile) Close() error {
	f.in.open.Add(-1)
	return f.File.Close()
}

func TestStreamedMusicSoundsAsItDoesDecodedWhole(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"tone.ogg", "tone.mp3", "22kHz-32kbps.mp3"} {
		play := func(streamed bool) []float32 {
			r := start(t, enginetest.Assets(map[string]string{name: string(testdata(t, name))}))
			if !streamed {
				r.Call("audio_duration", name)
			}
			music := r.PlayMusic(name, audio.LoopBetween(0.1, 0.45), audio.Pitch(1.3))
			heard := r.listen(40)
			music.SetPosition(0.02)
			return append(heard, r.listen(10)...)
		}
		if streamed := play(true); !slices.Equal(streamed, play(false)) || slices.Max(streamed) < 0.4 {
			t.Errorf("%s sounds different, or is silent", name)
		}
	}
}

func TestALargeFileLoopsToTheSampleWhetherOrNotItCanSeek(t *testing.T) {
	t.Parallel()
	const rate = audio.SampleRate
	const first, loopStart, loopEnd = 66*rate - 900, 60*rate + 7, 66*rate + 11
	files := fstest.MapFS{"long.wav": {Data: counting(67 * rate)}}
	zipped := &archive{files: files}
	for _, assets := range []fs.FS{files, zipped} {
		r := start(t, jengine.WithAssets(assets))
		r.Frames(1)
		music := r.PlayMusic("long.wav", audio.StartAt(float64(first)/rate), audio.LoopBetween(float64(loopStart)/rate, float64(loopEnd)/rate))
		wantCounting(t, r.listen(6), func(i int) int { return loopStart + (first+i-loopStart)%(loopEnd-loopStart) })
		near(t, "the playhead", music.Position()*rate, first+6*perFrame-(loopEnd-loopStart), 1e-3)
		music.Stop()
		r.listen(3)
	}
	if open := zipped.open.Load(); open != 0 {
		t.Errorf("%d files are left open", open)
	}
}

func TestAnMP3LoopsWithNoGap(t *testing.T) {
	t.Parallel()
	r := start(t, enginetest.Assets(map[string]string{"a.mp3": string(testdata(t, "48kHz.mp3"))}))
	music := r.PlayMusic("a.mp3")
	for i, sample := range r.listen(40) {
		if want := 0.5 * math.Sin(2*math.Pi*440*float64(i)/audio.SampleRate); math.Abs(float64(sample)-want) > 0.1 {
			t.Fatalf("sample %d is %v, want %v", i, sample, want)
		}
	}
	near(t, "the playhead", music.Position(), 40.0/60-3*0.2, 1e-9)
}

func TestAnMP3KeepsItsReleasedLength(t *testing.T) {
	t.Parallel()
	const seconds = 11 * 1152.0 / 48000 // every frame in the file
	older := pack.Func(func(h *pack.Host) error {
		pack.Provide(h, pack.RulesPlatform)
		return nil
	})
	r := start(t, jengine.WithPackages(older), enginetest.Assets(map[string]string{"a.mp3": string(testdata(t, "48kHz.mp3"))}))
	music := r.PlayMusic("a.mp3")
	r.Frames(20)
	near(t, "the playhead under the first rules", music.Position(), 20.0/60-seconds, 1e-9)
	duration, _ := r.Call("audio_duration", "a.mp3").(float64)
	near(t, "the duration", duration, seconds, 0)
}

func TestAStreamIsRewoundAndSaved(t *testing.T) {
	t.Parallel()
	assets := enginetest.Assets(map[string]string{"a.wav": string(counting(audio.SampleRate))})
	r := start(t, assets)
	r.StartSyncTest()
	r.Call("audio_play_music", "a.wav", map[string]any{"loop_start": 0.1, "loop_end": 0.2})
	r.listen(9)
	save, err := pack.SaveGame(r.Host)
	r.Report(err)
	var before pack.Snapshot
	r.Report(r.Snapshot(&before))
	r.StopAll()
	r.listen(3)
	r.Report(r.Restore(&before))
	loaded := start(t, assets)
	loaded.Report(pack.LoadGame(loaded.Host, save, script.DecodeOptions{}))
	for _, game := range []*rig{r, loaded} {
		heard := game.listen(4)
		for i := range heard {
			heard[i] += 0.5 / 32768 // the playhead is a sum, and may be a hair before the sample
		}
		wantCounting(t, heard[:2399], func(i int) int { return 7200 + i })
		near(t, "the playhead", game.Music().Position(), 0.05+4.0/60, 1e-9)
	}
}

func TestASourceLoopsBetweenItsPoints(t *testing.T) {
	t.Parallel()
	r := start(t)
	e := r.Spawn(audio.Source{Path: "half", LoopStart: 0.25, LoopEnd: 0.5})
	voice := ecs.Get[audio.Source](r.World(), e).Voice()
	r.Frames(33)
	near(t, "the playhead", voice.Position(), 0.3, 1e-9)
	r.Report(r.SetField(e, "sound", "loop_end", 0.9))
	r.Frames(30)
	near(t, "the playhead with a later end", voice.Position(), 0.8, 1e-9)
	enginetest.Contains(t, r.SetField(e, "sound", "loop_end", 0.1), "loop's end is 0.1", "0.25")
	r.PlayMusic("half", audio.LoopBetween(2, 0))
	r.WantError("loop's start is 2", "half lasts only 1.000")
}

func TestADeviceReadsStreamsWhileTheGameChangesThem(t *testing.T) {
	t.Parallel()
	zipped := &archive{files: fstest.MapFS{"a.wav": {Data: counting(67 * audio.SampleRate)}, "b.ogg": {Data: testdata(t, "tone.ogg")}}}
	r := start(t, jengine.WithAssets(zipped))
	reading, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for {
			if _, err := io.CopyN(io.Discard, r.out, 8*perFrame); err != nil {
				return
			}
			reading <- struct{}{}
		}
	}()
	for i := range 12 {
		r.PlayMusic([]string{"a.wav", "b.ogg"}[i%2], audio.FadeIn(0.03)).SetPosition(0.25)
		r.Report(r.Reload("a.wav"))
		r.Frames(1)
		<-reading
	}
	r.Close()
	select {
	case <-reading:
		<-done
	case <-done:
	}
	if open := zipped.open.Load(); open != 0 {
		t.Errorf("%d files are left open", open)
	}
}

func TestDamageInAStreamIsReportedOnceAndPlayedPast(t *testing.T) {
	t.Parallel()
	file := bytes.Clone(testdata(t, "skeleton.ogg"))
	file[len(file)-20] ^= 1
	r := start(t, enginetest.Assets(map[string]string{"a.ogg": string(file)}))
	music := r.PlayMusic("a.ogg", audio.StartAt(9.7))
	heard := r.listen(30)
	r.WantError("a.ogg", "checksum")
	near(t, "the damaged part", float64(slices.Max(heard[:10*perFrame])), 0, 0)
	near(t, "the note after it", hertz(heard[20*perFrame:]), 440, 7)
	near(t, "the playhead", music.Position(), 0.2, 1e-9)
}
