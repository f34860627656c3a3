package render_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

var red, green, blue = pack.RGB(0xff0000), pack.RGB(0x00ff00), pack.RGB(0x0000ff)

// tiny starts an engine with a black screen of 6 by 2, and an image "rg" of a red pixel and a green one.
func tiny(t *testing.T) (*enginetest.Game, *render.Renderer) {
	t.Helper()
	g := enginetest.Start(t, jengine.WithSize(6, 2))
	pixels := image.NewRGBA(image.Rect(0, 0, 2, 1))
	pixels.Set(0, 0, red)
	pixels.Set(1, 0, green)
	assets.From(g.Host).Add("rg", assets.NewImage(pixels))
	render.From(g.Host).Background = pack.RGB(0)
	return g, render.From(g.Host)
}

// shows runs a frame and compares the screen with rows of letters: capitals at full strength, small at half.
func shows(t *testing.T, g *enginetest.Game, want string) {
	t.Helper()
	g.Frames(1)
	showsNow(t, g, want)
}

// showsNow is shows with no frame run.
func showsNow(t *testing.T, g *enginetest.Game, want string) {
	t.Helper()
	letters := map[color.RGBA]string{
		{0, 0, 0, 255}: ".", {255, 0, 0, 255}: "R", {0, 255, 0, 255}: "G", {0, 0, 255, 255}: "B", {255, 255, 0, 255}: "Y", {128, 0, 0, 255}: "r",
		{255, 255, 255, 255}: "W", {255, 0, 255, 255}: "M", {0, 128, 0, 255}: "g",
	}
	var got strings.Builder
	picture := render.From(g.Host).Screenshot()
	for i := range 12 {
		letter, known := letters[picture.RGBAAt(i%6, i/6)]
		if !known {
			letter = fmt.Sprint(picture.RGBAAt(i%6, i/6))
		}
		if got.WriteString(letter); i == 5 {
			got.WriteString(" ")
		}
	}
	if got.String() != want {
		t.Fatalf("the screen shows %s, want %s", &got, want)
	}
}

func bar(x, width float64, c pack.Color) []pack.Part {
	return []pack.Part{transform.At(x, 0), render.Rect{Size: pack.V(width, 2), Color: c, Origin: render.TopLeft}}
}

func TestOrderIsByZThenAgeAndTheScreenIsOnTop(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	oldest := g.Spawn(bar(0, 6, red)...)
	g.Spawn(transform.At(1, 0), render.Sprite{Image: "rg", Origin: render.TopLeft, Color: green})
	g.Spawn(bar(2, 2, blue)...)
	fixed := g.Spawn(append(bar(5, 1, green), render.Style{Fixed: true})...)
	transform.From(g.Host).Of(fixed).Z = -50
	g.Add(oldest, pack.Tags("moves to another table"))
	shows(t, g, "R.BBRG RRBBRG")
	g.Call("Entity.set", oldest, "transform", "z", 0.5)
	shows(t, g, "RRRRRG RRRRRG")
	g.Call("Entity.set", oldest, "transform", "z", -0.5)
	shows(t, g, "R.BBRG RRBBRG")
}

func TestSpritesScaleFlipAndTurn(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	g.Spawn(transform.Transform{Position: pack.V(2, 1), Scale: pack.V(2, 2)}, render.Sprite{Image: "rg", FlipX: true})
	e := g.Spawn(transform.Transform{Position: pack.V(5.5, 1), Rotation: 90}, render.Sprite{Image: "rg"})
	shows(t, g, "GGRR.R GGRR.G")
	ecs.Get[render.Sprite](g.World(), e).Image = "gone.png"
	g.Frames(20)
	g.WantError("gone.png")
}

func TestStyleReachesChildrenAndSharedEdgesBlendOnce(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	parent := g.Spawn(render.Style{Opacity: 0.5}, pack.Child(bar(0, 2, red)...))
	g.Spawn(bar(4, 1, red)...)
	g.Spawn(append(bar(4, 2, green), render.Style{Additive: true})...)
	shows(t, g, "rr..YG rr..YG")
	r.SetHidden(parent, true)
	shows(t, g, "....YG ....YG")
}

func TestABatchIsDrawnUntilItsOwnerEnds(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	owner := g.Spawn()
	world, fixed := r.NewBatch(g.For(owner)), r.NewBatch(g.Host)
	world.Quads = append(world.Quads, render.Quad{Area: pack.Rect{X: 103, W: 1, H: 1}, Color: green})
	fixed.Fixed, fixed.Quads = true, append(fixed.Quads, render.Quad{Area: pack.Rect{Y: 1, W: 1, H: 1}, Color: blue})
	camera.From(g.Host).Position.X = 103
	shows(t, g, "...G.. B.....")
	shows(t, g, "...G.. B.....")
	g.Destroy(owner)
	shows(t, g, "...... B.....")
}

func TestCanvasesFollowTheFinalView(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	owner := g.Spawn()
	var early, earlyToo render.Canvas
	pack.Render.On(g.For(owner), func(float64) {
		early.Quad(render.Quad{Area: pack.Rect{X: 103, W: 1, H: 1}, Color: green})
		earlyToo.Line(pack.V(100, 0.5), pack.V(101, 0.5), 1, blue)
	})
	pack.Update.On(g.For(owner), func(float64) {
		early, earlyToo = r.World(0), r.World(0)
		g.Call("Draw.rect", 101, 0, 1, 2, "#f00", map[string]bool{"world": true})
		g.Call("Draw.line", pack.V(4, 1.5), pack.V(6, 1.5), 1, "#00f")
		camera.From(g.Host).Position.X = 103
	})
	shows(t, g, "BR.G.. .R..BB")
	g.Destroy(owner)
	shows(t, g, "...... ......")
}

func TestSpritesOfOneTextureAreOneRunAndOffScreenOnesAreCulled(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	for i := range 100 {
		g.Spawn(transform.At(float64(i%2*1000), 1).WithZ(float64(-i)), render.Sprite{Image: "rg"})
	}
	g.Frames(1)
	if runs := r.List().Runs; len(runs) != 1 || len(runs[0].Indices) != 50*6 {
		t.Fatalf("%d runs, the first with %d indices", len(runs), len(runs[0].Indices))
	}
}

func TestShiftIsTheSameBeforeAndAfterTheViewIsSettled(t *testing.T) {
	t.Parallel()
	for _, hook := range []pack.Hook[float64]{pack.Update, pack.Render} {
		g, r := tiny(t)
		cam := camera.From(g.Host)
		cam.Zoom, cam.Position = 2, pack.V(1.5, 0.5)
		hook.On(g.Host, func(float64) {
			c := r.World(0)
			c.Shift(pack.V(1, 0))
			c.Rect(pack.Rect{W: 1, H: 1}, red)
		})
		shows(t, g, "..RR.. ..RR..")
	}
}

func TestAnImageThatIsReplacedShowsWhereverItIsUsed(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	library := assets.From(g.Host)
	dot := func(c pack.Color) *assets.Image {
		pixels := image.NewRGBA(image.Rect(0, 0, 1, 1))
		pixels.Set(0, 0, c)
		return assets.NewImage(pixels)
	}
	library.Add("dot", dot(red))
	library.AddFrame("sheet", "first", dot(red))
	g.Spawn(transform.At(0.5, 0.5), render.Sprite{Image: "dot"})
	g.Spawn(transform.At(1.5, 0.5), render.Sprite{Image: "sheet", Frame: "first"})
	g.Spawn(transform.At(2, 0), render.Mesh{Image: "dot", Points: []render.Point{{}, {Position: pack.V(1.4, 0)}, {Position: pack.V(0, 1.4)}}})
	white := pack.RGB(0xffffff)
	g.Spawn(transform.At(3.5, 0.5), particles.Emitter{Burst: 1, Effect: particles.Effect{Image: "dot", Color: white, EndColor: white}})
	shows(t, g, "RRRR.. ......")
	library.Add("dot", dot(green))
	shows(t, g, "GRGG.. ......")
	library.AddFrame("sheet", "first", dot(blue))
	shows(t, g, "GBGG.. ......")
}
