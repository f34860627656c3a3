package render_test

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

var white = pack.RGB(0xffffff)

func TestBlends(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	yellow := pack.RGB(0xffff00)
	g.Spawn(bar(0, 6, yellow)...)
	for x, blend := range []render.Blend{render.BlendAlpha, render.BlendAdd, render.BlendMultiply, render.BlendScreen} {
		g.Spawn(render.Style{Blend: blend}, pack.Child(bar(float64(x), 1, pack.RGB(0xff00ff))...))
	}
	g.Spawn(append(bar(4, 1, blue), render.Style{Blend: render.BlendMultiply})...)
	shows(t, g, "MWRW.Y MWRW.Y")
}

func TestAFlashKeepsTheShapeAndNeedsNoShader(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	addImage(g, "gap", red, pack.Color{}, green)
	e := g.Spawn(transform.At(0, 0), render.Sprite{Image: "gap", Origin: render.TopLeft}, pack.Child(bar(4, 1, blue)...))
	g.Call("Render.set_flash", e, "#fff")
	shows(t, g, "W.W.W. ....W.")
	if got := drawList(r.List(), 6, 2); !bytes.Equal(got.Pix, r.Screenshot().Pix) {
		t.Errorf("the list draws %v", got.Pix)
	}
	r.SetFlash(e, pack.RGB(0).Fade(0.5))
	g.Destroy(g.Children(e)[0])
	shows(t, g, "r.g... ......")
	r.SetFlash(e, pack.Color{})
	shows(t, g, "R.G... ......")
}

func addImage(g *enginetest.Game, name string, colors ...pack.Color) *assets.Image {
	pixels := image.NewRGBA(image.Rect(0, 0, len(colors), 1))
	for x, c := range colors {
		pixels.Set(x, 0, c)
	}
	img := assets.NewImage(pixels)
	assets.From(g.Host).Add(name, img)
	return img
}

// drawList is a backend as a user may have written one: it knows only runs, and blends in only one way.
func drawList(list *render.List, width, height int) *image.RGBA {
	out := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		x, y := float32(i%width)+0.501, float32(i/width)+0.5003 // on no edge
		sum := [4]float32{list.Background.R, list.Background.G, list.Background.B, 1}
		for _, run := range list.Runs {
			for corners := range slices.Chunk(run.Indices, 3) {
				source := colorOfTriangle(run, corners, x, y)
				for c := range sum {
					sum[c] = source[c] + sum[c]*(1-source[3])
				}
			}
		}
		for c := range sum {
			out.Pix[4*i+c] = uint8(min(sum[c], 1)*255 + 0.5)
		}
	}
	return out
}

func colorOfTriangle(run render.Run, corners []uint32, x, y float32) (source [4]float32) {
	a, b, c := run.Vertices[corners[0]], run.Vertices[corners[1]], run.Vertices[corners[2]]
	area := (b.X-a.X)*(c.Y-a.Y) - (c.X-a.X)*(b.Y-a.Y)
	toB, toC := ((x-a.X)*(c.Y-a.Y)-(c.X-a.X)*(y-a.Y))/area, ((b.X-a.X)*(y-a.Y)-(x-a.X)*(b.Y-a.Y))/area
	if isInside := toB >= 0 && toC >= 0 && toB+toC <= 1; !isInside {
		return source
	}
	source = [4]float32{a.R, a.G, a.B, a.A}
	if run.Texture != nil {
		at := run.Texture.Pixels.PixOffset(int(a.U+toB*(b.U-a.U)+toC*(c.U-a.U)), int(a.V+toB*(b.V-a.V)+toC*(c.V-a.V)))
		for i := range source {
			source[i] *= float32(run.Texture.Pixels.Pix[at+i]) / 255
		}
	}
	return source
}

func TestClipsNestAndTakeNoClicksOutside(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	outer := g.Spawn(transform.At(3, 1), render.Clip{Size: pack.V(4, 2)})
	wide := g.Spawn(pack.Under(outer), transform.At(0, 0), render.Rect{Size: pack.V(60, 60), Color: red})
	inner := g.Spawn(pack.Under(outer), transform.At(0, 0), render.Clip{Size: pack.V(9, 9), Origin: render.TopLeft})
	corner := g.Spawn(pack.Under(inner), transform.At(0, 0), render.Circle{Radius: 30, Color: green})
	shows(t, g, ".RRRR. .RRGG.")
	for at, want := range map[pack.Vec]ecs.Entity{{X: 0.5, Y: 0.5}: 0, {X: 3.5, Y: 0.5}: wide, {X: 4.5, Y: 1.5}: corner, {X: 5.5, Y: 1.5}: 0} {
		if got := r.Pick(at); got != want {
			t.Errorf("%v picks %v, want %v", at, got, want)
		}
	}
	if got := drawList(r.List(), 6, 2); !bytes.Equal(got.Pix, r.Screenshot().Pix) {
		t.Errorf("the list draws %v", got.Pix)
	}
	camera.From(g.Host).Position.X++
	shows(t, g, "RRRR.. RRGG..")
	g.Call("Entity.set", outer, "clip", "size", []any{0, 0})
	shows(t, g, "...... ......")
}

func TestAClipThatAnUpdateDrawsMovesWithTheCamera(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	pack.Update.On(g.Host, func(float64) {
		c := r.World(0)
		c.Clip(pack.Rect{X: 2, W: 2, H: 1})
		c.Rect(pack.Rect{W: 6, H: 2}, red.Fade(0.5))
		camera.From(g.Host).Position.X = 4
	})
	shows(t, g, ".rr... ......")
	g.Draw()
	showsNow(t, g, ".rr... ......")
}

func TestAClipFollowsAnAnchoredPanel(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	g.Spawn(hud.Panel{Size: pack.V(2, 2), Anchor: render.TopRight}, render.Clip{Size: pack.V(2, 2), Origin: render.TopRight},
		pack.Child(hud.Panel{Size: pack.V(40, 40), Color: red, Anchor: render.Center}))
	shows(t, g, "....RR ....RR")
}

func TestMasksNestAndInvert(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	addImage(g, "holes", white, white.Fade(0.5), pack.Color{}, white, white)
	mask := g.Spawn(transform.At(0, 0), render.Sprite{Image: "holes", Size: pack.V(5, 2), Origin: render.TopLeft}, render.Mask{})
	hole := g.Spawn(pack.Under(mask), transform.At(3, 0), render.Rect{Size: pack.V(1, 1), Origin: render.TopLeft}, render.Mask{Invert: true})
	masked := g.Spawn(append(bar(-3, 6, red), pack.Under(hole))...)
	shows(t, g, "Rr..R. Rr.RR.")
	for at, want := range map[pack.Vec]ecs.Entity{{X: 0.5, Y: 0.5}: masked, {X: 3.5, Y: 0.5}: 0, {X: 5.5, Y: 0.5}: 0} {
		if got := r.Pick(at); got != want {
			t.Errorf("%v picks %v, want %v", at, got, want)
		}
	}
	// What lies between two masked things in Z stays between them.
	g.Spawn(bar(0, 6, blue)...)
	g.Spawn(append(bar(4, 2, green), pack.Under(mask))...)
	shows(t, g, "BBBBGB BBBBGB")
}

func TestYSorting(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	standing := func(x, y float64, c pack.Color, parts ...pack.Part) ecs.Entity {
		return g.Spawn(append(parts, transform.At(x, y), render.Rect{Size: pack.V(4, 100), Color: c})...)
	}
	sorted := render.Style{YSort: true}
	low := standing(2, 5, red, sorted)
	high := standing(3, -5, green, sorted)
	standing(4, 20, blue) // newer and lower, but not sorted
	shows(t, g, "RRRRGB RRRRGB")

	// A child goes with a parent that draws.
	hat := standing(0, -30, white, pack.Under(low))
	shows(t, g, "WWWWGB WWWWGB")
	g.Destroy(hat)

	// At one Y the newer is in front, however they are stored.
	transform.From(g.Host).Of(high).Position.Y = 5
	g.Add(low, pack.With(struct{ moved bool }{}))
	shows(t, g, "RGGGGB RGGGGB")
	if got := r.Pick(pack.V(2, 1)); got != high {
		t.Errorf("it picks %v, want %v", got, high)
	}

	// The children of one that draws nothing are each sorted.
	group := g.Spawn(transform.At(0, 0), sorted)
	standing(0, 6, white, pack.Under(group))
	standing(4, 4, pack.RGB(0xffff00), pack.Under(group))
	shows(t, g, "WWGGGY WWGGGY")
}

func TestASheetIsBlendedWhole(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	g.Spawn(bar(0, 6, white)...)
	pack.Render.On(g.Host, func(float64) {
		world := r.World(1)
		sheet := world.Sheet(red, render.BlendMultiply)
		sheet.Additive = true
		sheet.Rect(pack.Rect{X: 1, W: 2, H: 1}, green)
		above := r.World(2)
		above.Rect(pack.Rect{X: 5, W: 1, H: 2}, blue)
	})
	shows(t, g, "RYYRRB RRRRRB")
	if runs := r.List().Runs; len(runs) != 1 || len(runs[0].Indices) != 12 {
		t.Errorf("the list has more than the two rectangles: %v", runs)
	}
}

func TestAFlashKeepsItsShapeOnASharedTexture(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	addImage(g, "gap", red, pack.Color{}, green)
	for range 20 { // so many changes of texture that they are shared
		g.Spawn(transform.At(0, 0), render.Sprite{Image: "gap", Origin: render.TopLeft})
		g.Spawn(transform.At(0, 1), render.Sprite{Image: "rg", Origin: render.TopLeft})
	}
	r.SetFlash(g.Spawn(transform.At(3, 0), render.Sprite{Image: "gap", Origin: render.TopLeft}), white)
	shows(t, g, "R.GW.W RG....")
}

func TestAFlashLeavesABlendThatGoesByAlphaAlone(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	g.Spawn(bar(0, 6, red)...)
	g.Spawn(append(bar(0, 2, blue), render.Style{Blend: render.BlendKeep, Flash: white})...)
	shows(t, g, "RRRRRR RRRRRR")
}

func TestMasksNestOnlySoDeep(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	var parent ecs.Entity
	for range 200 {
		parent = g.Spawn(append(bar(0, 3, white), render.Mask{}, pack.Under(parent))...)
	}
	g.Spawn(append(bar(0, 6, red), pack.Under(parent))...)
	shows(t, g, "RRR... RRR...")
	enginetest.Contains(t, errors.Join(g.Errors()...), "entity", "nest at most 16 deep")
	surfaces := map[*assets.Texture]bool{}
	for _, pass := range r.Picture().Passes {
		surfaces[pass.Target] = true
	}
	if len(surfaces) > 20 {
		t.Errorf("it draws on %d surfaces", len(surfaces))
	}
}

func TestATieInYDoesNotFlickerAsTheCameraMoves(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	g.Spawn(transform.At(0, 32), render.Rect{Size: pack.V(9000, 9000), Color: red}, render.Style{YSort: true})
	pack.Render.On(g.Host, func(float64) {
		c := r.World(0)
		c.SortAt(pack.V(0, 32))
		c.Rect(pack.RectAround(pack.Vec{}, pack.V(9000, 9000)), green)
	})
	view := camera.From(g.Host)
	view.Zoom, view.Subpixel = 1.7, true
	for range 30 {
		view.Position.Y += 13.37
		shows(t, g, "GGGGGG GGGGGG")
	}
}

// BenchmarkPickingTenTimesTheMasks picks a point that is under every mask.
func BenchmarkPickingTenTimesTheMasks(b *testing.B) {
	for i, name := range []string{"baseline", "jengine"} {
		b.Run(name, func(b *testing.B) {
			g := enginetest.Start(b, jengine.WithSize(6, 2))
			for range []int{200, 2000}[i] {
				g.Spawn(append(bar(0, 6, white), render.Mask{}, pack.Child(bar(0, 6, red)...))...)
			}
			g.Frames(1)
			for b.Loop() {
				render.From(g.Host).Pick(pack.V(1, 1))
			}
		})
	}
}
