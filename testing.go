package jengine

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/replay"
)

// Replay plays a recording in a test, with no window and at full speed, and returns the engine as the last frame left
// it. The test fails if the state differs from the recording's, or the game reports an error.
// The engine is closed when the test ends.
func Replay(t testing.TB, file string, opts ...Option) *Engine {
	t.Helper()
	return replayIn(t, file, opts)
}

// ReplayInput is [Replay] without comparing the state. It suits the recording of a bug that has since been fixed.
func ReplayInput(t testing.TB, file string, opts ...Option) *Engine {
	t.Helper()
	return replayIn(t, file, opts, replay.InputOnly())
}

func replayIn(t testing.TB, file string, opts []Option, how ...replay.Option) *Engine {
	t.Helper()
	recording, err := replay.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	eng, err := New(slices.Concat(opts, withReplay(recording, how...))...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(eng.Close)
	playErr := replay.From(eng.host).Run(t.Context(), nil)
	if err := errors.Join(playErr, eng.host.Err()); err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	return eng
}

// SyncTest starts a game in a test under [pack.Host.StartSyncTest], plays that many ticks, and returns the engine as the
// last one left it. The test fails if a tick differs when it is rewound and run again, if no tick could be checked, or if the
// game reports an error. To check a game with input, pass 0 and step the engine yourself: the check is made again, and the
// engine closed, when the test ends.
func SyncTest(t testing.TB, ticks int, opts ...Option) *Engine {
	t.Helper()
	eng, err := New(opts...)
	if err != nil {
		t.Fatal(err)
	}
	h := eng.host
	t.Cleanup(func() {
		eng.Close()
		if err := h.Err(); err != nil {
			t.Error(err)
		} else if err := summarizeSyncTest(h); err != nil {
			t.Error(err)
		}
	})
	if err := h.WaitForLoads(t.Context()); err != nil {
		t.Fatal(err)
	}
	h.StartSyncTest()
	for tick := 0; tick < ticks && !h.Quitting(); tick++ {
		h.Step(pack.FixedStep)
	}
	if h.Err() != nil {
		t.FailNow() // the cleanup says why
	}
	return eng
}

// WantScreenshot fails the test unless the engine's last frame matches a PNG file, to within 2 of 255 in each channel.
// For "a.png" it then writes the frame to "a.got.png", and marks what differs in "a.diff.png".
// With JENGINE_UPDATE=1 in the environment it writes the frame to the file itself, and passes.
func WantScreenshot(t testing.TB, eng *Engine, file string) {
	t.Helper()
	renderer := render.From(eng.host)
	if renderer == nil {
		t.Fatal("a screenshot needs the package " + render.Name)
	}
	got := renderer.Screenshot()
	stem := strings.TrimSuffix(file, ".png")
	if os.Getenv("JENGINE_UPDATE") == "1" {
		if err := writePNG(file, got); err != nil {
			t.Fatal(err)
		}
	}
	diff, err := compare(got, file)
	if err == nil {
		// An earlier failure may have left these.
		_ = os.Remove(stem + ".got.png")
		_ = os.Remove(stem + ".diff.png")
		return
	}
	err = fmt.Errorf("%s: %w; the frame is in %s.got.png, and JENGINE_UPDATE=1 accepts it", file, err, stem)
	err = errors.Join(err, writePNG(stem+".got.png", got))
	if diff != nil {
		err = errors.Join(err, writePNG(stem+".diff.png", diff))
	}
	t.Error(err)
}

// compare returns an error if the pictures differ, and if it can, a dimmed copy of got with the differences in red.
func compare(got *image.RGBA, file string) (*image.RGBA, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if header, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && image.Pt(header.Width, header.Height) != got.Rect.Size() {
		return nil, fmt.Errorf("it is %d by %d, and the screen is %d by %d", header.Width, header.Height, got.Rect.Dx(), got.Rect.Dy())
	}
	want, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	apart := func(a uint8, b uint32) bool { return max(uint32(a), b>>8)-min(uint32(a), b>>8) > 2 }
	diff := image.NewRGBA(got.Rect)
	var area image.Rectangle
	count := 0
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			c := got.RGBAAt(x, y)
			mark := color.RGBA{c.R / 4, c.G / 4, c.B / 4, 255}
			if r, g, b, a := want.At(x, y).RGBA(); apart(c.R, r) || apart(c.G, g) || apart(c.B, b) || apart(c.A, a) {
				mark = color.RGBA{255, 0, 0, 255}
				area = area.Union(image.Rect(x, y, x+1, y+1))
				count++
			}
			diff.SetRGBA(x, y, mark)
		}
	}
	if count == 0 {
		return nil, nil
	}
	return diff, fmt.Errorf("%d pixels differ, within %v", count, area)
}
