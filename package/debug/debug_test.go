package debug_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/debug"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script/lua"
)

func tap(g *enginetest.Game, key input.Button, dt float64) {
	input.From(g.Host).Tap(key)
	g.Step(dt)
}

// pixels counts those of one colour.
func pixels(g *enginetest.Game, want color.RGBA) (n int) {
	for pixel := range slices.Chunk(render.From(g.Host).Screenshot().Pix, 4) {
		if (color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}) == want {
			n++
		}
	}
	return n
}

func TestF1ShowsMarksInTheWorld(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	var told []bool
	pack.DebugInspect.On(g.Host, func(on bool) { told = append(told, on) })
	pack.DebugDraw.On(g.Host, func(pen pack.Pen) { pen(pack.V(340, 200.25), pack.V(360, 200.25), pack.RGB(0xff00ff)) })
	camera.From(g.Host).Zoom = 2
	magenta := color.RGBA{255, 0, 255, 255}
	tap(g, "f1", pack.FixedStep)
	if n := pixels(g, magenta); n != 40 || render.From(g.Host).Screenshot().RGBAAt(380, 220) != magenta {
		t.Errorf("want a line of 40 pixels through (380, 220), got %d", n)
	}
	tap(g, "f1", pack.FixedStep)
	if n := pixels(g, magenta); n != 0 || !slices.Equal(told, []bool{true, false}) {
		t.Errorf("hidden, it left %d pixels, and told %v", n, told)
	}
}

func TestPauseAndSingleStep(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	steps := 0
	pack.FixedUpdate.On(g.Host, func(float64) {
		if steps++; g.TimeScale() != 0.5 {
			t.Errorf("the game saw a time scale of %v", g.TimeScale())
		}
	})
	g.SetTimeScale(0.5)
	if tap(g, "f2", 0); g.Paused() {
		t.Fatal("F2 worked with the overlay hidden")
	}
	tap(g, "f1", 0)
	tap(g, "f2", 0.1)
	for i, dt := range []float64{1.0 / 144, 0.2, 1.0 / 60} {
		tap(g, "f3", dt)
		g.Frames(3)
		if want := i + 1; steps != want || math.Abs(g.Time()-float64(want)/60) > 1e-9 || !g.Paused() {
			t.Fatalf("after %d presses: %d steps, %v seconds, paused %v", want, steps, g.Time(), g.Paused())
		}
	}
	if tap(g, "f1", 0); g.Paused() {
		t.Error("hiding the overlay left its pause")
	}
	g.SetPaused(true)
	tap(g, "f1", 0)
	if tap(g, "f1", 0); !g.Paused() {
		t.Error("hiding the overlay ended the game's own pause")
	}
}

func TestScriptErrorsWarningsAndWatchesAreDrawn(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithScripts(lua.New()), enginetest.Assets(map[string]string{
		"a.lua":             `function update() warn("low fuel"); Debug.log({ 1 }); Debug.watch("fuel", 3); error("stalled") end`,
		"scenes/main.scene": `{"version": 2, "entities": [{"components": {"script": {"path": "a.lua"}}}]}`,
	}))
	g.Frames(1)
	g.WantError("stalled")
	tap(g, "f1", 0)
	for what, ink := range map[string]color.RGBA{"error": {255, 120, 120, 255}, "warning": {255, 208, 96, 255}, "watch": {112, 224, 144, 255}} {
		if pixels(g, ink) < 30 {
			t.Errorf("the %s is not on the screen", what)
		}
	}
	for i := range 100 {
		g.Logger().With("a", 1).Warn("filler", "i", i)
	}
	if kept := g.RecentLog(); len(kept) != 50 || kept[0].Message != "filler" {
		t.Errorf("the log keeps %d records", len(kept))
	}
}

func TestASettingTurnsTheKeysOff(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithProject(fstest.MapFS{"project.jengine": {Data: []byte(`{"settings": {"debug_keys": false}}`)}}))
	if tap(g, "f1", 0); debug.From(g.Host).Shown() {
		t.Error("F1 worked")
	}
}

func TestTheOverlayLeavesMostOfASmallScreen(t *testing.T) {
	t.Parallel()
	const width, height = 384, 216
	g := enginetest.Start(t, jengine.WithSize(width, height))
	for i := range 20 {
		g.System(fmt.Sprint("busy", i), pack.PhasePreUpdate, 0, func(float64) { time.Sleep(time.Microsecond) })
		g.Logger().Info("a short line")
	}
	g.Frames(1)
	background := render.From(g.Host).Screenshot().RGBAAt(0, 0)
	tap(g, "f1", pack.FixedStep)
	g.Frames(2)
	if covered := 1 - float64(pixels(g, background))/(width*height); covered < 0.15 || covered > 0.26 {
		t.Errorf("the overlay covers %.0f%% of the screen", 100*covered)
	}
}
