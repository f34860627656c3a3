package render_test

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/parallax"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// split hides the main camera, and gives each half of the screen one that looks at some X.
func split(g *enginetest.Game, leftX, rightX float64) (left, right ecs.Entity) {
	camera.From(g.Host).Hidden = true
	return g.Spawn(camera.Viewport{Rect: pack.Rect{W: 3, H: 2}, Center: pack.V(leftX, 1)}),
		g.Spawn(camera.Viewport{Rect: pack.Rect{X: 3, W: 3, H: 2}, Center: pack.V(rightX, 1)})
}

func TestEachViewportDrawsPicksAndConvertsForItself(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	_, right := split(g, 1.5, 5001.5)
	near, far := g.Spawn(bar(1, 9, red)...), g.Spawn(bar(4990, 12, green)...)
	drawn := 0
	pack.Render.On(g.Host, func(float64) { drawn++ })
	pack.Update.On(g.Host, func(float64) { g.Call("Draw.rect", 5000, 0, 1, 1, "#00f", map[string]any{"world": true}) })
	shows(t, g, ".RRBG. .RRGG.")
	if r.Pick(pack.V(2.5, 1)) != near || r.Pick(pack.V(4.5, 1)) != far || r.Pick(pack.V(5.5, 1)) != 0 || drawn != 1 {
		t.Errorf("picking is wrong, or the frame was drawn %d times", drawn)
	}
	if got := drawList(r.List(), 6, 2); !bytes.Equal(got.Pix, r.Screenshot().Pix) {
		t.Errorf("the list draws %v", got.Pix)
	}
	got := fmt.Sprint(g.Call("Camera.to_world", 4, 0), g.Call("Viewport.to_screen", right, 5002, 1))
	if got != "map[x:5001 y:0] map[x:5 y:1]" || r.ViewportAt(pack.V(4, 0)).Entity != right {
		t.Errorf("the conversions give %s", got)
	}
	between := g.Spawn(bar(2000, 1, red)...)
	if play := gameplay.From(g.Host); !play.InView(far, 0) || play.InView(between, 0) {
		t.Error("the wrong entities are in view")
	}
	g.Call("Entity.set", right, "viewport", "", map[string]any{"zoom": 2, "rotation": 180, "center": []any{5001.75, 1}})
	shows(t, g, ".RR.GG .RR.GG")
}

func TestAViewportGoesOverTheWorldAndUnderTheHUD(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	g.Spawn(bar(0, 6, red)...)
	g.Spawn(append(bar(4, 1, green), render.Style{Fixed: true})...)
	g.Spawn(camera.Viewport{Rect: pack.Rect{X: 1, W: 2, H: 2}, Center: pack.V(99, 0), Background: white, Order: 1})
	inset := g.Spawn(camera.Viewport{Rect: pack.Rect{X: 2, W: 4, H: 1}, Center: pack.V(99, 0), Background: blue})
	shows(t, g, "RWWBGB RWWRGR")
	g.Destroy(inset)
	shows(t, g, "RWWRGR RWWRGR")
}

func TestLayers(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	plain := g.Spawn(bar(0, 6, red)...)
	g.Spawn(render.Style{Layer: "map"}, pack.Child(bar(1, 1, green)...))
	camera.From(g.Host).Layers = "-map"
	g.Spawn(camera.Viewport{Rect: pack.Rect{X: 3, W: 3, H: 2}, Center: pack.V(1.5, 1), Settings: camera.Settings{Layers: "map, other"}})
	shows(t, g, "RRR.G. RRR.G.")
	if r.Pick(pack.V(1.5, 1)) != plain || r.Pick(pack.V(3.5, 1)) != 0 {
		t.Error("what a camera does not see was picked")
	}
}

func TestParallaxIsRightInEachViewport(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	split(g, 1.5, 1003.5)
	sun := g.Spawn(transform.At(3, 0), parallax.Layer{}, pack.Child(transform.At(0, 0.5), render.Rect{Size: pack.V(1, 1), Color: blue}))
	g.Spawn(transform.At(0.75, 1), render.Sprite{Image: "rg", Origin: render.TopLeft}, parallax.Layer{Factor: pack.V(0.5, 1), RepeatX: true})
	shows(t, g, ".B..B. RGRGRG")
	if got := r.Pick(pack.V(4.5, 0.5)); g.Parent(got) != sun {
		t.Errorf("it picks %v", got)
	}
}

func TestAViewportDrawsIntoAnImageButNotIntoItself(t *testing.T) {
	t.Parallel()
	scene := `{"entities": [
		{"components": {"transform": {"position": [2, 1]}, "sprite": {"image": "map", "origin": "top_left"}}},
		{"components": {"transform": {}, "rect": {"size": [1, 2], "color": "#f00", "origin": "top_left"}}},
		{"name": "map", "components": {"viewport": {"rect": {"w": 3, "h": 1}, "center": [1.5, 1.5], "background": "#00f", "target": "map"}}}]}`
	g := enginetest.Start(t, jengine.WithSize(6, 2), enginetest.Assets(map[string]string{"scenes/main.scene": scene}))
	render.From(g.Host).Background = pack.RGB(0)
	shows(t, g, "R..... R.RBB.")
	g.Call("Entity.set", g.Find("map"), "viewport", "hidden", true)
	shows(t, g, "R..... R.....")
}

// A frame that uses everything, to show that it is all declared, and that it settles.
func busyScene(h *pack.Host) error {
	hero := h.Spawn(transform.At(0, 0), render.Rect{Size: pack.V(8, 8), Radius: 2}, render.Style{YSort: true, Flash: red},
		render.Gradient{Colors: []pack.Color{red, blue}}, render.Effect{Name: "blur"},
		pack.OnUpdate(func(e ecs.Entity, dt float64) { transform.From(h).Of(e).Position.X += 40 * dt }))
	h.Spawn(transform.At(9, 9), render.Circle{Radius: 9}, render.Mask{}, render.Clip{Size: pack.V(9, 9)},
		pack.Child(transform.At(0, 0), render.Polygon{Points: []pack.Vec{{}, {X: 9}, {X: 2, Y: 2}, {Y: 9}}}, render.Effect{Name: "grade"}))
	follow := camera.Settings{Follow: pack.Ref{Entity: hero}, Lag: 0.1, DeadZone: pack.V(4, 4), LookAhead: 0.3}
	left := h.Spawn(camera.Viewport{Rect: pack.Rect{W: 50, H: 50}, Settings: follow}, render.Effect{Name: "bloom", On: render.OnCamera})
	h.Spawn(camera.Viewport{Rect: pack.Rect{W: 50, H: 50}, Target: "map"})
	h.Spawn(transform.At(70, 30), render.Sprite{Image: "map"}, render.Style{Fixed: true, Blend: render.BlendScreen}, render.Tiled{})
	return camera.From(h).ShakeViewport(left, 3, 100)
}

func TestASteadyFrameOfEverythingAllocatesNothing(t *testing.T) {
	g := enginetest.Start(t, jengine.WithScene("busy", busyScene))
	r := render.From(g.Host)
	r.FillWindow, r.Resolution = true, render.HUDResolution
	frame := func() {
		r.FitWindow(image.Pt(2000, 900))
		g.Frames(1)
		r.Picture()
		r.List()
	}
	for range 5 {
		frame()
	}
	if allocations := testing.AllocsPerRun(20, frame); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func TestAllDrawingStateIsDeclared(t *testing.T) {
	t.Parallel()
	story := enginetest.Story{
		Scene: busyScene, Frames: 30, Observe: func(h *pack.Host) string { return fmt.Sprint(render.From(h).Viewports) },
	}
	story.CheckSync(t)
	story.CheckRewinds(t)
}

func TestTwoViewportsCannotShareAnImage(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	g.Spawn(camera.Viewport{Rect: pack.Rect{W: 2, H: 1}, Target: "map", Background: red, Center: pack.V(99, 99)})
	g.Spawn(transform.At(0, 0), render.Sprite{Image: "map", Origin: render.TopLeft})
	second := g.Spawn(camera.Viewport{Rect: pack.Rect{W: 4, H: 2}, Target: "./map", Background: blue, Center: pack.V(99, 99)})
	shows(t, g, "RR.... ......")
	g.WantError(g.Describe(second), `"map"`, "another viewport")

	// They may take turns.
	g.Call("Entity.set", render.From(g.Host).Viewports[0].Entity, "viewport", "hidden", true)
	shows(t, g, "BBBB.. BBBB..")
}

func TestViewportsAreLimited(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	for i := range 70 {
		g.Spawn(camera.Viewport{Rect: pack.Rect{W: 2, H: 1}, Background: red, Settings: camera.Settings{Hidden: i < 6}})
	}
	shows(t, g, "RR.... ......")
	g.Spawn(camera.Viewport{Rect: pack.Rect{W: 6, H: 2}, Background: blue})
	shows(t, g, "RR.... ......")
	g.WantError(g.Describe(r.Viewports[70].Entity), "at most 64 viewports")
}

func TestParticlesAndRepeatsLookAsTheirEntityDoes(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	camera.From(g.Host).Layers = "-map"
	still := particles.Effect{Size: 40, Life: 9, Color: blue, EndColor: blue}
	box := g.Spawn(transform.At(0, 0), render.Clip{Size: pack.V(2, 1), Origin: render.TopLeft})
	g.Spawn(pack.Under(box), transform.At(0, 0), particles.Emitter{Effect: still, Burst: 1})
	unseen := g.Spawn(transform.At(0, 0), particles.Emitter{Effect: still, Burst: 1}, render.Style{Layer: "map"})
	g.Spawn(transform.At(0, 1), render.Sprite{Image: "rg", Origin: render.TopLeft}, parallax.Layer{Factor: pack.V(1, 1), RepeatX: true},
		render.Palette{From: []pack.Color{green}, To: []pack.Color{white}})
	shows(t, g, "BB.... RWRWRW")
	if got := r.Pick(pack.V(0.5, 0.5)); got != 0 {
		t.Errorf("a particle took a click for %v", got)
	}
	g.Destroy(unseen)
	g.Frames(1)
	shows(t, g, "BB.... RWRWRW")
}

func TestReplacingViewportsKeepsTheirOrder(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	var all []ecs.Entity
	for range 3 {
		all = append(all, g.Spawn(camera.Viewport{Rect: pack.Rect{W: 2, H: 1}}))
	}
	for _, e := range all {
		g.Add(e, camera.Viewport{Rect: pack.Rect{W: 3, H: 1}})
	}
	g.Add(all[0], transform.At(0, 0)) // which moves it in storage
	g.Frames(1)
	for i, viewport := range r.Viewports {
		if viewport.Entity != all[i] {
			t.Errorf("viewport %d is %v", i, viewport.Entity)
		}
	}
}

// BenchmarkTenTimesTheViewports draws a tiled floor, which each camera has its own copy of.
func BenchmarkTenTimesTheViewports(b *testing.B) {
	for i, name := range []string{"baseline", "jengine"} {
		b.Run(name, func(b *testing.B) {
			g := enginetest.Start(b)
			r := render.From(g.Host)
			camera.From(g.Host).Hidden = true
			for number := range []int{6, 60}[i] {
				g.Spawn(camera.Viewport{Rect: pack.Rect{W: 64, H: 64}, Target: fmt.Sprint(number), Center: pack.V(float64(100*number), 0)})
			}
			tile := render.Quad{Image: addImage(g, "dot", red), Area: pack.Rect{W: 4, H: 4}}
			pack.Render.On(g.Host, func(float64) { new(r.World(0)).Repeat(tile, true, true) })
			for b.Loop() {
				g.Frames(1)
				r.Picture()
			}
		})
	}
}
