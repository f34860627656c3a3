package replay_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/transform"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// game moves a dot by every kind of input, by dice and by frame time. extra runs in each update.
func game(extra func(h *pack.Host, dot ecs.Entity)) jengine.Option {
	return jengine.WithScene("game", func(h *pack.Host) error {
		in, dot := input.From(h), h.Spawn(pack.Name("Dot"), transform.At(0, 0))
		pack.Update.On(h, func(dt float64) {
			at := transform.From(h).Of(dot)
			at.Position = at.Position.Add(in.Pointer()).Add(in.Wheel()).Add(pack.V(in.Pad(2).Value(input.StickLeft)+dt, h.Rand().Float64()))
			if at.Rotation += float64(len(in.Text()) + len(in.Touches()) + len(in.Pads())); in.Pressed(input.Space) {
				h.Spawn(pack.Tags("shot"))
			}
			if extra != nil {
				extra(h, dot)
			}
		})
		return nil
	})
}

// record plays at random, with uneven frames.
func record(t testing.TB, frames int, opts ...jengine.Option) (file []byte, dot transform.Transform) {
	var tape bytes.Buffer
	g := enginetest.Start(t, append(opts, jengine.WithSeed(7), jengine.WithPackages(replay.Record(&tape)))...)
	random := rand.New(rand.NewPCG(1, 2))
	for range frames {
		at := pack.V(random.Float64(), random.Float64())
		input.From(g.Host).Inject([]input.Event{
			{Button: input.Space, Value: float64(random.IntN(2))}, {Button: input.StickLeft, ID: 2, Value: at.X},
			{Kind: input.PointerMoved, Position: at}, {Kind: input.WheelTurned, Position: at}, {Kind: input.TextTyped, Text: "é\n"},
			{Kind: input.TouchChanged, ID: -random.IntN(3), Value: 1}, {Kind: input.PadChanged, ID: 2, Value: 1},
		}[random.IntN(7)])
		g.Step(random.Float64() / 20)
	}
	dot = *transform.From(g.Host).Of(g.Find("Dot"))
	g.Close()
	return tape.Bytes(), dot
}

func open(t testing.TB, file []byte, opts ...jengine.Option) (*enginetest.Game, *replay.Player) {
	r, err := replay.Read(bytes.NewReader(file))
	must(t, err)
	g := enginetest.Start(t, append(opts, jengine.WithSeed(r.Seed), jengine.WithPackages(replay.Play(r)))...)
	return g, replay.From(g.Host)
}

func TestAReplayEndsWhereTheRunDidAndIgnoresLiveInput(t *testing.T) {
	t.Parallel()
	file, want := record(t, 300, game(nil))
	g, player := open(t, file, game(nil))
	for player.Step() {
		input.From(g.Host).Click(pack.V(9, 9))
	}
	must(t, player.Err())
	if got := *transform.From(g.Host).Of(g.Find("Dot")); got != want || g.Frame() != 300 {
		t.Errorf("at frame %d the dot is %v, want %v", g.Frame(), got, want)
	}
}

func TestTheFirstFrameAndPartThatDifferAreNamed(t *testing.T) {
	t.Parallel()
	// Each change is made in frame 78, on one side only.
	for part, change := range map[string]func(*pack.Host, ecs.Entity, *int){
		`component "transform"`: func(h *pack.Host, e ecs.Entity, _ *int) { transform.From(h).Of(e).Z = 1e-300 },
		`bag "Score"`:           func(h *pack.Host, e ecs.Entity, _ *int) { must(t, h.SetCustom(e, "Score", "points", 0)) },
		"the entities":          func(h *pack.Host, e ecs.Entity, _ *int) { h.AddTag(e, "hurt") },
		"the clock or scene":    func(h *pack.Host, _ ecs.Entity, _ *int) { h.SetPaused(true) },
		`watched value "lives"`: func(_ *pack.Host, _ ecs.Entity, lives *int) { *lives++ },
	} {
		version := func(changed bool) jengine.Option {
			lives := 0
			return game(func(h *pack.Host, e ecs.Entity) {
				if h.Frame() == 0 {
					replay.Watch(h, "lives", func() int { return lives })
				} else if h.Frame() == 77 && changed {
					change(h, e, &lives)
				}
			})
		}
		for _, recorded := range []bool{false, true} {
			file, _ := record(t, 100, version(recorded))
			g, player := open(t, file, version(!recorded))
			err := player.Run(t.Context(), nil)
			if m, ok := errors.AsType[*replay.Mismatch](err); !ok || m.Frame != 78 || m.Agreed != 77 || !slices.Equal(m.Parts, []string{part}) || g.Frame() != 78 {
				t.Errorf("%s: stopped at frame %d with: %v", part, g.Frame(), err)
			}
		}
	}
}

func TestALargeWorldIsHashedLessOften(t *testing.T) {
	t.Parallel()
	crowd := func(slip float64) jengine.Option {
		return game(func(h *pack.Host, e ecs.Entity) {
			for h.World().Len() < 2000 {
				h.Spawn(transform.At(1, 1))
			}
			if h.Frame() == 1 {
				transform.From(h).Of(e).Z += slip
			}
		})
	}
	file, _ := record(t, 30, crowd(0))
	_, player := open(t, file, crowd(1))
	enginetest.Contains(t, player.Run(t.Context(), nil), "from some frame between 2 and", `component "transform"`)
}

func TestOutsideDataAndSavesComeFromTheRecording(t *testing.T) {
	t.Parallel()
	played := func(saves storage.Backend, fetch func() [][]byte, heard *[]string) []jengine.Option {
		visit := func(h *pack.Host) {
			var visits int
			_, err := storage.Load(h, "visits", &visits)
			must(t, errors.Join(err, storage.Save(h, "visits", visits+1)))
			*heard = append(*heard, strconv.Itoa(visits))
		}
		return []jengine.Option{jengine.WithPackages(storage.Use(saves), pack.Func(func(h *pack.Host) error {
			visit(h)
			pack.SceneLeave.On(h, func(string) { visit(h) }) // on Close, after the last frame
			pack.FrameEnd.On(h, func(float64) {
				for _, item := range slices.Concat(h.Outside("wire", fetch), h.Outside("wire", fetch)) {
					*heard = append(*heard, strconv.Itoa(h.Frame())+":"+string(item))
				}
			})
			return nil
		})), game(nil)}
	}
	var live, replayed []string
	calls, theirs, mine := 0, storage.Memory(), storage.Memory()
	must(t, theirs.Write("visits", []byte(`{"version": 1, "data": 40}`)))
	file, _ := record(t, 20, played(theirs, func() [][]byte {
		calls++
		return [][]byte{[]byte(strconv.Itoa(calls)), nil}[:calls%3]
	}, &live)...)

	g, player := open(t, file, played(mine, func() [][]byte { panic("the replay went outside") }, &replayed)...)
	must(t, player.Run(t.Context(), nil))
	g.Close()
	if !slices.Equal(replayed, live) || live[0] != "40" || live[len(live)-1] != "41" || !g.Replaying() {
		t.Errorf("the run heard %q\nand the replay %q", live, replayed)
	}
	if keys, _ := mine.Keys(); len(keys) != 0 {
		t.Errorf("the replay saved %q", keys)
	}
}

func TestACutOffRecordingReplaysAsFarAsItGoes(t *testing.T) {
	t.Parallel()
	file, _ := record(t, 70, game(nil))
	reached := 0
	for size := range file {
		r, err := replay.Read(bytes.NewReader(file[:size]))
		if err != nil && reached == 0 {
			continue
		}
		if must(t, err); !r.CutOff || r.Frames < reached {
			t.Fatalf("%d bytes give %d frames, after %d; cut off: %v", size, r.Frames, reached, r.CutOff)
		}
		if reached = r.Frames; size%97 == 0 {
			g, player := open(t, file[:size], game(nil))
			if must(t, player.Run(t.Context(), nil)); g.Frame() != reached {
				t.Fatalf("%d bytes replayed %d frames of %d", size, g.Frame(), reached)
			}
		}
	}
	if reached != 70 {
		t.Errorf("all but the last byte gives %d frames", reached)
	}
}

func TestThePressThatHangsAGameIsAlreadyWritten(t *testing.T) {
	t.Parallel()
	var tape bytes.Buffer
	var atTheHang []byte
	hang := game(func(h *pack.Host, _ ecs.Entity) {
		if input.From(h).Pressed("x") {
			atTheHang = bytes.Clone(tape.Bytes())
		}
	})
	g := enginetest.Start(t, hang, jengine.WithPackages(replay.Record(&tape)))
	g.Frames(40)
	input.From(g.Host).Press("x")
	g.Frames(1)
	again, player := open(t, atTheHang, game(nil))
	if must(t, player.Run(t.Context(), nil)); again.Frame() != 41 || !input.From(again.Host).Pressed("x") {
		t.Errorf("the replay ended at frame %d, without the press", again.Frame())
	}
}

// monitor is a driver with a steady rate.
type monitor struct{ hertz, frames float64 }

func (m *monitor) Drive(_ context.Context, step func(float64) bool) error {
	for m.frames = 1; step(1 / m.hertz); m.frames++ {
	}
	return nil
}

func TestAWindowPlaysAtTheRecordedSpeed(t *testing.T) {
	t.Parallel()
	file, _ := record(t, 200, game(nil))
	for _, hertz := range []float64{10, 60, 240} {
		g, player := open(t, file, game(nil))
		m := &monitor{hertz: hertz}
		must(t, player.Run(t.Context(), m))
		if gap := m.frames/hertz - g.Time(); g.Frame() != 200 || max(gap, -gap) > 0.11 {
			t.Errorf("at %v Hz, %d frames and %v seconds took %v", hertz, g.Frame(), g.Time(), m.frames/hertz)
		}
	}
}

func TestMisuseIsNamed(t *testing.T) {
	t.Parallel()
	file, _ := record(t, 10, game(nil))
	g, player := open(t, file, game(nil))
	g.Frames(1)
	enginetest.Contains(t, player.Err(), "frame 1", "Player")

	_, player = open(t, file, game(func(h *pack.Host, _ ecs.Entity) { h.Quit() }))
	enginetest.Contains(t, player.Run(t.Context(), nil), "quit at frame 1", "frame 10")

	r, _ := replay.Read(bytes.NewReader(file))
	_, err := jengine.New(jengine.WithPackages(replay.Play(r)))
	enginetest.Contains(t, err, "seed 7", "WithSeed")

	reader, full := io.Pipe()
	_ = reader.CloseWithError(errors.New("the disk is full"))
	g = enginetest.Start(t, game(nil), jengine.WithPackages(replay.Record(full)))
	g.Frames(100)
	g.WantError("recording stops at frame 1", "the disk is full")
}

func packed(stream []byte) []byte {
	file := bytes.NewBufferString("jengine replay 2\n")
	w, _ := gzip.NewWriterLevel(file, gzip.NoCompression)
	_, _ = w.Write(stream)
	_ = w.Close()
	return file.Bytes()
}

func TestBadFilesAreNamed(t *testing.T) {
	t.Parallel()
	damaged, _ := record(t, 10, game(nil))
	damaged[len(damaged)-6]++
	for want, file := range map[string][]byte{
		"not a jengine recording":    []byte("\x89PNG\r\n"),
		"version 3":                  []byte("jengine replay 3\n"),
		"version 0":                  []byte("jengine replay 0\n"),
		"under rules 99":             packed([]byte("\x63\x00\x00")),
		"under rules 0":              packed([]byte("\x00\x00\x00")),
		"before its first frame":     []byte("jengine replay 1\n"),
		"checksum":                   damaged,
		"frame 1: there is no kind":  packed([]byte("\x02\x00\x00?")),
		"frame 1: it has no length":  packed([]byte("\x02\x00\x00nnn")),
		"middle of a record":         packed([]byte("\x02\x00\x00t123")),
		"over the limit of 1048576 ": packed([]byte("\x02\x00\x00i\xff\xff\xff\xff\x0f")),
	} {
		_, err := replay.Read(bytes.NewReader(file))
		enginetest.Contains(t, err, want)
	}
}

// FuzzRead changes the records inside the packing, which would otherwise refuse nearly every change.
func FuzzRead(f *testing.F) {
	file, _ := record(f, 8, game(nil))
	r, err := gzip.NewReader(bytes.NewReader(bytes.TrimPrefix(file, []byte("jengine replay 2\n"))))
	must(f, err)
	stream, err := io.ReadAll(r)
	must(f, err)
	f.Add(stream)
	f.Add([]byte("\x02\x00\x00o\x01a\x00\x01\x01b"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		recording, err := replay.Read(bytes.NewReader(packed(stream)))
		if err != nil {
			return
		}
		h, err := pack.NewHost(pack.Config{Seed: recording.Seed, Packages: []pack.Package{input.New(), replay.Play(recording, replay.InputOnly())}})
		must(t, err)
		defer h.Close()
		must(t, replay.From(h).Run(t.Context(), nil))
		// An event that no device makes is reported, and the replay goes on. One that closes the window ends it.
		isOver := h.Frame() == recording.Frames || h.Quitting()
		if !isOver || h.Err() != nil && strings.Contains(h.Err().Error(), "panic at ") {
			t.Errorf("played %d frames of %d: %v", h.Frame(), recording.Frames, h.Err())
		}
	})
}
