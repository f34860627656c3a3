package scaler

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// picture draws a drive from a distance along it. Its sheet has one frame, "red".
func picture(t *testing.T, d Drive, z float64) *image.RGBA {
	t.Helper()
	g := enginetest.Start(t, jengine.WithSize(320, 180), jengine.WithPackages(New()))
	pixels := image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(pack.RGB(0xff0000)), image.Point{}, draw.Src)
	assets.From(g.Host).Add("sheet", assets.NewImage(pixels))
	assets.From(g.Host).AddFrame("sheet", "red", assets.NewImage(pixels))
	d.Sheet = "sheet"
	From(g.Host).find(g.Spawn(transform.At(160, 90), d)).z = z
	g.Frames(1)
	return render.From(g.Host).Screenshot()
}

// extent returns the box round the pixels that are pure red of any brightness.
func extent(img *image.RGBA) (box image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if c := img.RGBAAt(x, y); c.R > 60 && c.G < 25 && c.B < 25 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestTheSkyTheGroundAndTheHaze(t *testing.T) {
	t.Parallel()
	d := road("s:900")
	s := &d.Stages[0]
	s.SkyTop, s.SkyLow, s.Haze, s.HazeAmount = pack.RGB(0), pack.RGB(0xffffff), pack.RGB(0xff00ff), 1
	s.Road, s.RoadAlt, s.Grass, s.GrassAlt = pack.RGB(0x404040), pack.RGB(0x404040), pack.RGB(0x00ff00), pack.RGB(0x00ff00)
	img := picture(t, d, 100)
	for at, want := range map[image.Point]color.RGBA{{5, 0}: {0, 0, 0, 255}, {5, 89}: {255, 255, 255, 255}} {
		if got := img.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
	near(t, "the road's green", float64(img.RGBAAt(160, 179).G), 64, 1)
	near(t, "near grass's green", float64(img.RGBAAt(2, 120).G), 255, 10)
	near(t, "far grass's green", float64(img.RGBAAt(2, 91).G), 0, 30)
	near(t, "the mid sky", float64(img.RGBAAt(5, 45).R), 128, 4)
	s.SRGB = true
	near(t, "the mid sky, mixed in linear light", float64(picture(t, d, 100).RGBAAt(5, 45).R), 188, 4)
}

func TestPalettesBlendAfterACheckpoint(t *testing.T) {
	t.Parallel()
	d := forked(0)
	d.Stages[0].Sky, d.Stages[1].Sky = pack.RGB(0), pack.RGB(0xffffff)
	g, s, e := play(t, d)
	r := &s.find(e).run
	r.enterNextStage()
	r.z = blendSegments / 2
	g.Frames(1)
	near(t, "the sky", float64(render.From(g.Host).Screenshot().RGBAAt(5, 5).R), 128, 1)
	if got := s.Status(e); got.Theme != "sand" || got.LastTheme != "sea" {
		t.Errorf("the themes are %q and %q", got.LastTheme, got.Theme)
	}
}

func TestSpritesAreScaledAndHidden(t *testing.T) {
	t.Parallel()
	board := func(recipe Recipe, at int, width, z float64) image.Rectangle {
		d := road(recipe)
		d.Stages[0].Scenery = []Scenery{{Art: "red", Side: Right, Offset: 2, Width: width, From: at, To: at + 1}}
		return extent(picture(t, d, z))
	}
	// Five times as far as the car, where the road's half-width is 64 pixels and the ground is 18 below the horizon.
	if got := board("s:900", 100, 0.5, 100-4*new(DefaultTuning()).cameraSetback()); got != image.Rect(272, 76, 304, 108) {
		t.Errorf("on the flat the board covers %v", got)
	}
	const hill = "h:20:100 h:-20:100 s:300"
	if got := board(hill, 200, 1, 70); !got.Empty() {
		t.Errorf("behind a hill the board covers %v", got)
	}
	if got := board(hill, 160, 3, 70); got.Empty() || got.Dy() > got.Dx()-5 {
		t.Errorf("half behind a hill the board covers %v", got)
	}
	if got := board("s:50 t:100 s:300", 160, 1, 30); !got.Empty() {
		t.Errorf("behind a rock face the board covers %v", got)
	}
	if got := board("s:50 t:100 s:300", 48, 0.5, 30); got.Dx() < 20 {
		t.Errorf("before a rock face the board covers %v", got)
	}
}

func TestATunnelShutsOutTheSky(t *testing.T) {
	t.Parallel()
	d := road("s:10 tc:3:400")
	d.Stages[0].Sky = pack.RGB(0xff0000)
	for _, z := range []float64{20, 20.19, 20.2, 20.7} {
		if got := extent(picture(t, d, z)); !got.Empty() {
			t.Errorf("at %v the sky shows in %v", z, got)
		}
	}
}

func TestSceneryRules(t *testing.T) {
	t.Parallel()
	for want, rule := range map[string]Scenery{
		"0:-1.6 0:1.6 20:-1.6 20:1.6 ": {To: 60},
		"5:-2 15:-2 ":                  {Side: Left, Offset: 2, Every: 10, From: 5, To: 25},
		"10:-1.6 20:1.6m ":             {Curves: true, Every: 10},
		"0:1.6m ":                      {Mirror: true, Side: Right, To: 1},
	} {
		d := road("c:1:10 c:3:10 c:-3:10 t:30")
		rule.Art = "post"
		d.Stages[0].Scenery = []Scenery{rule}
		got := ""
		for i, s := range started(t, d).here.segments {
			for _, p := range s.props {
				got += fmt.Sprint(i, ":", p.offset, map[bool]string{true: "m"}[p.flip], " ")
			}
		}
		if got != want {
			t.Errorf("%+v plants %q, want %q", rule, got, want)
		}
	}
}

// endless returns a game on a loop that has all there is to draw, already driven once round.
func endless(t testing.TB, distance int) (*enginetest.Game, *System) {
	tuning := DefaultTuning()
	tuning.DrawDistance = distance
	g, s, e := play(t, Drive{Route: true, Stages: []Stage{{
		ID: "lap", Seconds: 60, Traffic: 7, Recipe: "s:120 ch:3:30:200 h:-30:200 tc:-2:100 s:80", Left: "lap", Right: "lap",
		SRGB: true, Sky: pack.RGB(0x4080ff), HazeAmount: 0.6, Shore: -3, Gate: "gate", Scenery: []Scenery{{Art: "palm", Every: 4}},
	}}}, WithTuning(tuning))
	g.Add(e, Autopilot{Route: "LR"})
	must(t, s.Start(e))
	for s.Status(e).Distance < 1200 {
		g.Step(5 * pack.FixedStep)
		render.From(g.Host).List()
	}
	return g, s
}

func TestAFrameAllocatesNothing(t *testing.T) {
	g, _ := endless(t, 300)
	if n := testing.AllocsPerRun(300, func() { g.Frames(1) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

// BenchmarkFrame steps, draws and sorts a frame. The engine has no script backend, so nothing can call a script.
func BenchmarkFrame(b *testing.B) {
	for _, distance := range []int{300, 3000} {
		b.Run(fmt.Sprint("distance=", distance), func(b *testing.B) {
			g, s := endless(b, distance)
			for range 1200 { // until the renderer's buffers have grown to the busiest frame
				g.Frames(1)
				render.From(g.Host).List()
			}
			strips := 0
			b.ReportAllocs()
			for b.Loop() {
				g.Frames(1)
				render.From(g.Host).List()
				strips = max(strips, len(s.painter.strips))
			}
			if b.ReportMetric(float64(strips), "strips"); strips > int(g.Size().Y) {
				b.Errorf("%d strips on a screen %v high", strips, g.Size().Y)
			}
		})
	}
}
