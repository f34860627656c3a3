package light_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// dark starts an engine with a white world of 100 by 100 and no ambient light.
func dark(t testing.TB, opts ...jengine.Option) *enginetest.Game {
	t.Helper()
	g := enginetest.Start(t, append(opts, jengine.WithSize(100, 100), jengine.WithPackages(light.New()))...)
	render.From(g.Host).Background = pack.RGB(0xffffff)
	g.Call("Light.set_ambient", "#000")
	return g
}

func shot(g *enginetest.Game) *image.RGBA {
	g.Frames(1)
	return render.From(g.Host).Screenshot()
}

// wantLit checks which of some pixels have any light.
func wantLit(t *testing.T, g *enginetest.Game, want map[image.Point]bool) {
	t.Helper()
	picture := shot(g)
	for at, lit := range want {
		if got := picture.RGBAAt(at.X, at.Y); (got.R > 0) != lit {
			t.Errorf("%v is %v", at, got)
		}
	}
}

func wall(g *enginetest.Game, box pack.Rect) ecs.Entity {
	return g.Spawn(transform.At(box.Center().X, box.Center().Y), physics.Area{Size: box.Size()}, physics.Body{Kind: physics.Static})
}

func TestLightsAddToTheAmbientAndLeaveTheHUD(t *testing.T) {
	t.Parallel()
	g := dark(t)
	g.Call("Light.set_ambient", "#000040")
	lamp := g.Spawn(transform.At(50.5, 50.5), light.Light{Radius: 40, Color: pack.RGB(0xff0000)})
	g.Spawn(transform.At(0, 0), render.Rect{Size: pack.V(4, 4)}, render.Style{Fixed: true})
	g.Spawn(transform.At(100, 0).WithZ(2e6), render.Rect{Size: pack.V(4, 4)})
	picture := shot(g)
	for at, want := range map[image.Point]color.RGBA{
		{50, 50}: {255, 0, 64, 255}, {70, 50}: {143, 0, 64, 255}, {50, 91}: {0, 0, 64, 255},
		{0, 0}: {255, 255, 255, 255}, {99, 0}: {255, 255, 255, 255},
	} {
		if got := picture.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
	render.From(g.Host).SetHidden(lamp, true)
	wantLit(t, g, map[image.Point]bool{{50, 50}: false})
}

func TestALightWithNoEntityLastsAFrame(t *testing.T) {
	t.Parallel()
	g := dark(t)
	shining := pack.Update.On(g.Host, func(float64) { g.Call("Light.shine", 20, 20, 10) })
	wantLit(t, g, map[image.Point]bool{{20, 20}: true, {20, 31}: false})
	shining.Cancel()
	wantLit(t, g, map[image.Point]bool{{20, 20}: false})
}

func TestAScriptCanFadeALightWithNoEntityRightOut(t *testing.T) {
	t.Parallel()
	g := dark(t)
	pack.Update.On(g.Host, func(float64) {
		g.Call("Light.shine", 20, 20, 10, map[string]any{"intensity": 0})
		g.Call("Light.shine", 50, 20, 10, map[string]any{"color": "#00000000"})
		g.Call("Light.shine", 80, 20, 10, map[string]any{"intensity": 1})
	})
	wantLit(t, g, map[image.Point]bool{{20, 20}: false, {50, 20}: false, {80, 20}: true})
}

func TestAShadowsEdgeHasNoSliver(t *testing.T) {
	t.Parallel()
	g := dark(t)
	g.Spawn(transform.At(50.3, 49.1), light.Light{Radius: 45, Shadows: true})
	wall(g, pack.Rect{X: 60, Y: 45, W: 10, H: 10})
	wall(g, pack.Rect{X: 25, Y: 20, W: 7, H: 13})
	g.Frames(1)
	run := render.From(g.Host).Picture().Passes[1].Calls[0]
	for corners := range slices.Chunk(run.Indices, 3) {
		a, b, c := run.Vertices[corners[0]], run.Vertices[corners[1]], run.Vertices[corners[2]]
		if area := (b.X-a.X)*(c.Y-a.Y) - (c.X-a.X)*(b.Y-a.Y); area != 0 && area < 0.5 {
			t.Errorf("the triangle %v, %v, %v is a sliver", a, b, c)
		}
	}
}

func TestAConeTurnsWithItsEntity(t *testing.T) {
	t.Parallel()
	g := dark(t)
	g.Spawn(transform.Transform{Position: pack.V(50, 50), Rotation: 90}, light.Light{Radius: 45, Cone: 60})
	wantLit(t, g, map[image.Point]bool{{50, 80}: true, {60, 80}: true, {75, 75}: false, {80, 50}: false, {50, 20}: false})
}

func TestAFlickerStaysInRangeAndStopsInAPause(t *testing.T) {
	t.Parallel()
	g := dark(t)
	g.Spawn(transform.At(50.5, 50.5), light.Light{Radius: 5, Flicker: 0.5})
	var levels []uint8
	for range 40 {
		levels = append(levels, shot(g).RGBAAt(50, 50).R)
	}
	g.SetPaused(true)
	if slices.Min(levels) < 127 || slices.Max(levels)-slices.Min(levels) < 30 || shot(g).RGBAAt(50, 50).R != levels[39] {
		t.Errorf("the levels are %v", levels)
	}
}

func TestASlopeCastsTheShadowOfItsOutline(t *testing.T) {
	t.Parallel()
	corners := []any{[]any{0, 20}, []any{20, 0}, []any{20, 20}}
	for name, components := range map[string]map[string]any{
		"area": {"area": map[string]any{"points": corners}, "body": map[string]any{"kind": "static"}},
		"tile": {"tilemap": map[string]any{"tile_size": []any{20, 20}, "rows": []any{"/"}, "legend": map[string]any{
			"/": map[string]any{"solid": true, "points": []any{[]any{0, 1}, []any{1, 0}, []any{1, 1}}},
		}}},
	} {
		t.Run(name, func(t *testing.T) {
			g := dark(t)
			g.Spawn(transform.At(20, 60), light.Light{Radius: 120, Shadows: true})
			components["transform"] = map[string]any{"position": []any{40, 40}}
			if _, err := g.SpawnData(map[string]any{"components": components}); err != nil {
				t.Fatal(err)
			}
			wantLit(t, g, map[image.Point]bool{{60, 30}: true, {80, 50}: false}) // a box would shade both
		})
	}
}

func TestWhatCastsShadows(t *testing.T) {
	t.Parallel()
	g := dark(t)
	lamp := g.Spawn(transform.At(50, 50), light.Light{Radius: 90, Shadows: true})
	wall(g, pack.Rect{X: 60, Y: 45, W: 10, H: 10})
	g.Call("Entity.set", wall(g, pack.Rect{X: 30, Y: 45, W: 10, H: 10}), "body", "passable", true)
	g.Call("Entity.set", wall(g, pack.Rect{X: 45, Y: 30, W: 10, H: 10}), "body", "kind", "kinematic")
	wall(g, pack.Rect{X: 48, Y: 48, W: 4, H: 4}) // which the lamp is inside
	_, err := g.SpawnData(map[string]any{"components": map[string]any{
		"transform": map[string]any{"position": []any{30, 60}},
		"tilemap": map[string]any{
			"tile_size": []any{10, 10}, "rows": []any{"####", "####"}, "legend": map[string]any{"#": map[string]any{"solid": true}},
		},
	}})
	if err != nil {
		t.Fatal(err)
	}
	wantLit(t, g, map[image.Point]bool{{65, 50}: true, {80, 50}: false, {20, 50}: true, {50, 20}: true, {62, 78}: true, {50, 85}: false})
	g.Call("Entity.set", lamp, "light", "shadows", false)
	wantLit(t, g, map[image.Point]bool{{80, 50}: true, {50, 85}: true})
}

// crosses reports whether a segment goes into a box and out again.
func crosses(from, to pack.Vec, box pack.Rect) bool {
	way := to.Sub(from)
	x0, x1, y0, y1 := (box.X-from.X)/way.X, (box.Max().X-from.X)/way.X, (box.Y-from.Y)/way.Y, (box.Max().Y-from.Y)/way.Y
	enters, leaves := max(min(x0, x1), min(y0, y1)), min(max(x0, x1), max(y0, y1))
	return enters < leaves && enters > 0 && leaves < 1
}

func TestShadowsAgreeWithARayForEachPixel(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 25 {
		g := dark(t)
		at := pack.V(-10+120*random.Float64(), 100*random.Float64())
		if round%3 == 0 { // in line with walls' sides and corners
			at = pack.V(float64(20*random.IntN(5))+2, float64(20*random.IntN(5))+1)
		}
		g.Spawn(transform.At(at.X, at.Y), light.Light{Radius: 400, Shadows: true})
		var boxes []pack.Rect
		for _, cell := range random.Perm(25)[:9] {
			box := pack.Rect{X: float64(cell%5*20 + 2), Y: float64(cell/5*20 + 2), W: float64(4 + random.IntN(12)), H: float64(4 + random.IntN(12))}
			boxes = append(boxes, box)
			wall(g, box)
		}
		picture, wrong := shot(g), 0
		for i := range 100 * 100 {
			pixel := pack.V(float64(i%100)+0.5, float64(i/100)+0.5)
			shaded := slices.ContainsFunc(boxes, func(box pack.Rect) bool { return crosses(at, pixel, box) })
			if shaded != (picture.Pix[4*i] == 0) {
				wrong++
			}
		}
		if wrong > 60 { // a side that is almost in line with the lamp may fall between two rays
			t.Errorf("round %d: %d pixels are wrong", round, wrong)
		}
	}
}

func TestEachSceneStartsWithTheProjectsAmbient(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithPackages(light.New()), jengine.WithProject(fstest.MapFS{
		"project.jengine":          {Data: []byte(`{"settings": {"light": {"ambient": "#111111"}}}`)},
		"assets/scenes/main.scene": {Data: []byte(`{"entities": []}`)},
		"assets/scenes/cave.scene": {Data: []byte(`{"entities": [{"components": {"ambient": {"color": "#222222"}}}]}`)},
	}))
	for _, step := range [][2]string{{"main", "#111111"}, {"cave", "#222222"}, {"main", "#111111"}} {
		g.Call("Scene.go", step[0])
		g.Frames(1)
		if got := g.Call("Light.ambient"); got != step[1] {
			t.Errorf("in %s it is %v", step[0], got)
		}
	}
	_, err := g.SpawnData(map[string]any{"components": map[string]any{"transform": map[string]any{}, "light": map[string]any{"flicker": 2}}})
	enginetest.Contains(t, err, "the flicker must be from 0 to 1")
}

func TestLightingIsDeclared(t *testing.T) {
	t.Parallel()
	story := enginetest.Story{
		Options: []jengine.Option{jengine.WithPackages(light.New())}, Frames: 12,
		Observe: func(h *pack.Host) string { return light.From(h).Ambient.String() },
		Scene: func(h *pack.Host) error {
			pack.Update.On(h, func(float64) { light.From(h).Ambient.R -= 0.05 })
			if !h.Resuming() {
				h.Spawn(transform.At(9, 9), light.Light{Radius: 9, Flicker: 1, Shadows: true})
			}
			return nil
		},
	}
	story.CheckSync(t)
	story.CheckRewinds(t)
	story.CheckResumes(t)
}

// dungeon starts a split screen whose two cameras see all of some lights and some solid tiles, and returns its frame.
func dungeon(t testing.TB, lights, walls int) (frame func()) {
	g := enginetest.Start(t, jengine.WithSize(640, 360), jengine.WithPackages(light.New()))
	light.From(g.Host).Ambient = pack.RGB(0x202020)
	camera.From(g.Host).Hidden = true
	for _, x := range []float64{0, 320} {
		g.Spawn(camera.Viewport{Rect: pack.Rect{X: x, W: 320, H: 360}, Center: pack.V(x+160, 180)})
	}
	const columns, rows = 80, 45
	random, cells := rand.New(rand.NewPCG(5, 6)), bytes.Repeat([]byte("."), columns*rows)
	for _, cell := range random.Perm(len(cells))[:walls] {
		cells[cell] = '#'
	}
	var lines []any
	for line := range slices.Chunk(cells, columns) {
		lines = append(lines, string(line))
	}
	legend := map[string]any{"#": map[string]any{"solid": true}, ".": map[string]any{}}
	tiles := map[string]any{"tile_size": []any{8, 8}, "rows": lines, "legend": legend}
	if _, err := g.SpawnData(map[string]any{"components": map[string]any{"transform": map[string]any{}, "tilemap": tiles}}); err != nil {
		t.Fatal(err)
	}
	wall(g, pack.Rect{X: 100, Y: 100, W: 20, H: 20})
	for range lights {
		g.Spawn(transform.At(640*random.Float64(), 360*random.Float64()), light.Light{Radius: 80, Shadows: true, Flicker: 0.2})
	}
	frame = func() {
		g.Frames(1)
		render.From(g.Host).Picture()
	}
	for range 60 {
		frame()
	}
	return frame
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if allocations := testing.AllocsPerRun(30, dungeon(t, 100, 300)); allocations > 0 {
		t.Errorf("a frame with two cameras and 100 shadowed lights allocates %v times", allocations)
	}
}

// benchmarkGrowth runs a frame, and then one with ten times the lights or the walls.
func benchmarkGrowth(b *testing.B, small, large [2]int) {
	for i, name := range []string{"baseline", "jengine"} {
		b.Run(name, func(b *testing.B) {
			size := [][2]int{small, large}[i]
			frame := dungeon(b, size[0], size[1])
			b.ReportAllocs()
			for b.Loop() {
				frame()
			}
		})
	}
}

func BenchmarkTenTimesTheLights(b *testing.B) {
	benchmarkGrowth(b, [2]int{100, 300}, [2]int{1000, 300})
}
func BenchmarkTenTimesTheWalls(b *testing.B) { benchmarkGrowth(b, [2]int{100, 100}, [2]int{100, 1000}) }
