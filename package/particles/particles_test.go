package particles_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func drawn(g *enginetest.Game) []render.Vertex {
	var all []render.Vertex
	for _, run := range render.From(g.Host).List().Runs {
		all = append(all, run.Vertices...)
	}
	return all
}

func TestAParticleFliesFallsShrinksAndFades(t *testing.T) {
	g := enginetest.Start(t)
	g.Call("particles_burst", 100, 100, 1, map[string]any{"speed": 60, "spread": 1e-9, "gravity": []int{0, 80}, "size": 8, "grow": -1})
	g.Frames(30)
	if v := drawn(g)[0]; math.Abs(float64(v.X)-128) > 1e-3 || math.Abs(float64(v.Y)-108) > 1e-3 || math.Abs(float64(v.A)-0.5) > 1e-3 {
		t.Errorf("half way through its life its corner is %+v", v)
	}
	g.SetPaused(true)
	before := drawn(g)
	if g.Frames(60); !slices.Equal(drawn(g), before) {
		t.Error("it moved in a pause")
	}
	g.SetPaused(false)
	if g.Frames(30); len(drawn(g)) != 0 || g.Call("particles_count") != 0.0 {
		t.Error("it outlived its life")
	}
}

func TestAnEmitterTurnsWithItsEntityAndItsParticlesOutliveIt(t *testing.T) {
	g := enginetest.Start(t)
	s := particles.From(g.Host)
	e := g.Spawn(transform.Transform{Position: pack.V(100, 100), Rotation: 90}, particles.Emitter{Effect: particles.Effect{Speed: 60, Spread: 1e-9}, Rate: 20, Burst: 5})
	g.Frames(15)
	if v := drawn(g)[0]; s.Count() != 10 || math.Abs(float64(v.X)-98) > 1e-3 || math.Abs(float64(v.Y)-112) > 1e-3 {
		t.Fatalf("%d particles, the first at %+v", s.Count(), v)
	}
	if err := g.SetField(e, "particles", "paused", true); err != nil {
		t.Fatal(err)
	}
	g.Call("particles_emit", e, 3)
	g.Frames(15)
	g.Destroy(e)
	if g.Frames(1); s.Count() != 13 {
		t.Fatalf("%d particles, want 13", s.Count())
	}
	pack.SceneEnter.Emit(g.Host, "next")
	if g.Frames(1); s.Count() != 0 {
		t.Errorf("%d particles crossed into the next scene", s.Count())
	}
}

func TestTheSeedDecidesAndTheGamesDiceAreLeftAlone(t *testing.T) {
	run := func(count int) ([]render.Vertex, uint64) {
		g := enginetest.Start(t, jengine.WithSeed(7))
		g.Call("particles_burst", 100, 100, count, map[string]any{"speed": 50, "variance": 0.5, "spin": 90})
		g.Frames(5)
		return drawn(g), g.Rand().Uint64()
	}
	first, roll := run(20)
	second, _ := run(20)
	if _, other := run(3); len(first) != 80 || !slices.Equal(first, second) || roll != other {
		t.Error("the runs differ")
	}
}

func TestLimitsAndMistakes(t *testing.T) {
	g := enginetest.Start(t)
	s := particles.From(g.Host)
	enginetest.Contains(t, s.Burst(pack.Vec{}, -1, particles.Effect{}), "count is -1")
	enginetest.Contains(t, s.Burst(pack.Vec{}, 1, particles.Effect{Life: math.NaN()}), "life must be 0 or more, not NaN")
	enginetest.Contains(t, s.Burst(pack.Vec{}, 1, particles.Effect{Variance: 2}), "from 0 to 1")
	g.Spawn(pack.Name("Fire"), transform.At(0, 0), particles.Emitter{Effect: particles.Effect{Image: "lost.png"}})
	g.WantError(`entity "Fire"`, "lost.png")
	g.Spawn(transform.At(-99, 0), particles.Emitter{Rate: math.Inf(1)})
	if g.Frames(2); s.Count() != 100_000 {
		t.Errorf("%d particles", s.Count())
	}
}

func TestRunningEffectsAllocateNothing(t *testing.T) {
	g := enginetest.Start(t)
	effect := particles.Effect{Life: 0.2, Speed: 50}
	g.Spawn(transform.At(100, 100), particles.Emitter{Effect: effect, Rate: 600})
	frame := func() {
		if err := particles.From(g.Host).Burst(pack.V(50, 50), 10, effect); err != nil {
			t.Fatal(err)
		}
		g.Frames(1)
	}
	for range 60 {
		frame()
	}
	if allocations := testing.AllocsPerRun(30, frame); allocations != 0 {
		t.Errorf("%g allocations a frame", allocations)
	}
}
