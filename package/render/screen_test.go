package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/replay"
	"golang.org/x/image/font/gofont/goregular"
)

// showIn runs frames as a window of some size would, and returns what it shows.
func showIn(g *enginetest.Game, width, height int) *image.RGBA {
	r := render.From(g.Host)
	for range 2 {
		r.FitWindow(image.Pt(width, height))
		g.Frames(1)
	}
	return r.WindowScreenshot()
}

func TestResolutions(t *testing.T) {
	t.Parallel()
	for resolution, want := range map[string]string{"game": "6 RR.BB.", "hud": "12 RRRR..BBB...", "window": "12 RRR...BBB..."} {
		project := fstest.MapFS{"project.jengine": {Data: fmt.Appendf(nil, `{"settings": {"resolution": %q, "background": "#000"}}`, resolution)}}
		g := enginetest.Start(t, jengine.WithProject(project), jengine.WithSize(6, 2))
		g.Spawn(bar(0, 1.6, red)...)
		g.Spawn(append(bar(3, 1.6, blue), render.Style{Fixed: true})...)
		picture := showIn(g, 12, 100)
		got := fmt.Sprint(picture.Rect.Dx(), " ")
		for x := range picture.Rect.Dx() {
			got += map[color.RGBA]string{{255, 0, 0, 255}: "R", {0, 0, 255, 255}: "B", {0, 0, 0, 255}: "."}[picture.RGBAAt(x, 1)]
		}
		if got != want {
			t.Errorf("%s shows %s, want %s", resolution, got, want)
		}
		if at := render.From(g.Host).FromPicture(pack.V(float64(picture.Rect.Dx()), 0)); at.X != 6 {
			t.Errorf("with %s the picture's right edge is at %v", resolution, at)
		}
		showsNow(t, g, "RR.BB. RR.BB.")
	}
}

func TestTextIsSharpAtTheWindowsResolution(t *testing.T) {
	t.Parallel()
	shown := func(scale int, resolution render.Resolution) *image.RGBA {
		g := enginetest.Start(t, jengine.WithSize(40*scale, 20*scale), enginetest.Assets(map[string]string{"font.ttf": string(goregular.TTF)}))
		render.From(g.Host).Resolution = resolution
		g.Spawn(hud.Text{Text: "g", Font: "font.ttf", Size: float64(12 * scale), Anchor: render.TopLeft})
		return showIn(g, 160, 80)
	}
	levels := func(picture *image.RGBA) (count [256]int) {
		for pixel := range slices.Chunk(picture.Pix, 4) {
			count[pixel[0]]++
		}
		return count
	}
	if levels(shown(1, render.HUDResolution)) != levels(shown(4, render.GameResolution)) {
		t.Error("the letter is not that of a font four times the size")
	}
}

func TestFillingAWindowIsRecorded(t *testing.T) {
	t.Parallel()
	play := func(tape pack.Package, width int) *enginetest.Game {
		g := enginetest.Start(t, jengine.WithSize(6, 2), jengine.WithPackages(tape))
		r := render.From(g.Host)
		r.FillWindow, r.Background = true, pack.RGB(0)
		g.Spawn(bar(-2, 1, red)...)
		panel := g.Spawn(hud.Panel{Size: pack.V(1, 2), Color: blue, Anchor: render.TopRight})
		picture := showIn(g, width, 20)
		if got := r.ScreenArea(); got != (pack.Rect{X: -2, W: 10, H: 2}) || g.Size() != pack.V(6, 2) {
			t.Fatalf("the screen is %v", got)
		}
		if picture.RGBAAt(0, 0).R != 255 || picture.RGBAAt(9, 0).B != 255 || r.Pick(r.FromPicture(pack.V(9.5, 1))) != panel {
			t.Errorf("the window shows %v", picture.Pix)
		}
		return g
	}
	var file bytes.Buffer
	play(replay.Record(&file), 100).Close()
	recording, err := replay.Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	play(replay.Play(recording), 60)
}

func TestTransitionsRunInAPauseAndAreNotRestarted(t *testing.T) {
	t.Parallel()
	filled := func(c pack.Color) func(*pack.Host) error {
		return func(h *pack.Host) error {
			if !h.Resuming() {
				h.Spawn(bar(0, 6, c)...)
			}
			return nil
		}
	}
	for kind, halves := range map[string][2]string{
		"fade": {"rrrrrr rrrrrr", "gggggg gggggg"}, "wipe": {"...RRR ...RRR", "GGG... GGG..."}, "iris": {"..RR.. ..RR..", "..GG.. ..GG.."},
	} {
		g := enginetest.Start(t, jengine.WithSize(6, 2), jengine.WithScene("red", filled(red)), jengine.WithScene("green", filled(green)),
			jengine.WithStartScene("red"))
		g.Frames(1)
		g.SetPaused(true)
		for range 2 {
			g.Call("Scene.go", "green", nil, map[string]any{"transition": kind, "seconds": 1})
			g.Step(0.125)
		}
		showsNow(t, g, halves[0])
		saved := g.SaveJSON()
		g.Step(0.25)
		showsNow(t, g, "...... ......")
		if g.Scene() != "green" {
			t.Errorf("%s: it is covered, and the scene is %q", kind, g.Scene())
		}
		if err := g.LoadJSON(saved); err != nil {
			t.Fatal(err)
		}
		g.Step(0.25)
		g.Step(0.25)
		showsNow(t, g, halves[1])
		g.Step(0.25)
		showsNow(t, g, "GGGGGG GGGGGG")
	}
}

func TestSwitchingFillWindowPassesTheSyncTest(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	r.FillWindow = true
	g.StartSyncTest()
	pack.Update.On(g.Host, func(float64) { g.Call("Render.set_fill_window", g.Frame() < 4) })
	showIn(g, 100, 20)
	wide := r.ScreenArea().W
	g.Frames(20)
	if narrow := r.ScreenArea().W; wide != 10 || narrow != 6 {
		t.Errorf("the screen was %v wide, and then %v", wide, narrow)
	}
}

func TestASaveWithADamagedTransitionIsRefused(t *testing.T) {
	t.Parallel()
	empty := func(*pack.Host) error { return nil }
	g := enginetest.Start(t, jengine.WithScene("empty", empty))
	g.Frames(1)
	g.Call("Scene.go", "empty", nil, map[string]any{"transition": "fade", "seconds": 1})
	g.Step(0.125)
	damaged := regexp.MustCompile(`"covered": ?0.25`).ReplaceAllString(g.SaveJSON(), `"covered": -1e30`)
	enginetest.Contains(t, g.LoadJSON(damaged), "transition", "from 0 to 1")
}
