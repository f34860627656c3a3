package render_test

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// oddParts returns one of each component that draws, with numbers that are often zero, huge or not numbers at all.
func oddParts(random *rand.Rand) []pack.Part {
	odd := []float64{0, -3, 1e-300, 1e30, 1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	number := func() float64 {
		if random.IntN(5) == 0 {
			return odd[random.IntN(len(odd))]
		}
		return 12 * random.Float64()
	}
	vec := func() pack.Vec { return pack.V(number(), number()) }
	color := func() pack.Color { return pack.Color{R: float32(number()), G: 1, A: float32(number())} }
	oneOf := func(names string) string {
		all := strings.Split(names, ",")
		return all[random.IntN(len(all))]
	}
	image := pack.Asset(oneOf("dots,empty,map"))
	return []pack.Part{
		transform.Transform{Position: vec(), Rotation: number(), Scale: vec(), Z: number()},
		render.Sprite{Image: image, Size: vec()}, render.Sprite{Image: image},
		render.Rect{Size: vec(), Radius: number()}, render.Arc{Radius: number(), Width: number(), Start: number(), Sweep: number()},
		render.Polygon{Points: []pack.Vec{vec(), vec(), vec(), vec(), vec()}},
		render.Gradient{Colors: []pack.Color{color(), color()}, Angle: number(), Radial: random.IntN(2) == 0},
		render.Outline{Width: 2}, render.Palette{From: []pack.Color{red}, To: []pack.Color{color()}},
		render.NineSlice{Left: number(), Top: number(), Right: number(), Repeat: true}, render.Tiled{Size: vec(), Offset: vec()},
		render.Clip{Size: vec()}, render.Mask{Invert: random.IntN(2) == 0},
		render.Style{Flash: color(), YSort: true, Blend: render.Blend(oneOf("alpha,multiply,keep"))},
		render.Effect{
			Name: oneOf("blur,bloom,vignette"), On: render.EffectSubject(oneOf("entity,group,camera,frame")),
			Uniforms: map[string]render.Uniform{"Radius": {number()}}, Images: []pack.Asset{image},
		},
		camera.Viewport{
			Rect: pack.Rect{X: number(), Y: number(), W: number(), H: number()}, Center: vec(), Target: oneOf(",map"),
			Settings: camera.Settings{Zoom: number(), Rotation: number()},
		},
		light.Light{Radius: number(), Shadows: true, Offset: vec()}, physics.Area{Size: vec()}, physics.Body{Kind: physics.Static},
	}
}

func TestOddNumbersNeverPanic(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 8))
	for round := range 200 {
		g := enginetest.Start(t, jengine.WithSize(12, 8), jengine.WithPackages(light.New()))
		r := render.From(g.Host)
		light.From(g.Host).Ambient = red
		addImage(g, "dots", red, pack.Color{}, green)
		assets.From(g.Host).Add("empty", assets.NewImage(image.NewRGBA(image.Rectangle{})))
		g.Call("Render.make_image", "map", 4, 4)
		parents := []ecs.Entity{0}
		for range 8 {
			parts := []pack.Part{transform.At(4, 4), pack.Under(parents[random.IntN(len(parents))])}
			for _, part := range oddParts(random) {
				if random.IntN(3) == 0 {
					parts = append(parts, part)
				}
			}
			parents = append(parents, g.Spawn(parts...))
		}
		g.Frames(2)
		r.List()
		r.Pick(pack.V(4, 4))
		r.Screenshot()
		for _, pass := range r.Picture().Passes {
			for _, draw := range pass.Calls {
				if pass.Target != nil && draw.Texture == pass.Target {
					t.Errorf("round %d: a draw reads its own target", round)
				}
			}
		}
		for _, err := range g.Errors() {
			if strings.Contains(err.Error(), "runtime error") {
				t.Errorf("round %d: %v", round, err)
			}
		}
	}
}
