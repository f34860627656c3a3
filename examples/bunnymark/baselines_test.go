package main

import (
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

func TestTheBatchMakesTheEnginesTrianglesWithoutAllocating(t *testing.T) {
	g := enginetest.Start(t)
	batch := newBatchBaseline(populate(g.Host, 100), g.Size(), bunnySize())
	for range 300 { // long enough for many of the bunnies to bounce
		g.Frames(1)
		batch.update(pack.FixedStep)
	}

	runs := render.From(g.Host).List().Runs
	if len(runs) != 1 {
		t.Fatalf("the engine drew %d runs, want 1", len(runs))
	}
	if !slices.Equal(batch.indices, runs[0].Indices) {
		t.Fatalf("the batch's indices are %v, and the engine's %v", batch.indices, runs[0].Indices)
	}
	for i, want := range runs[0].Vertices {
		got := batch.vertices[i]
		samePlace := math.Hypot(float64(got.DstX-want.X), float64(got.DstY-want.Y)) < 0.001
		sameTexel := got.SrcX == want.U && got.SrcY == want.V
		sameColor := got.ColorR == want.R && got.ColorG == want.G && got.ColorB == want.B && got.ColorA == want.A
		if !samePlace || !sameTexel || !sameColor {
			t.Fatalf("vertex %d is %+v, and the engine's is %+v", i, got, want)
		}
	}

	if allocations := testing.AllocsPerRun(10, func() { batch.update(pack.FixedStep) }); allocations > 0 {
		t.Errorf("an update made %v allocations", allocations)
	}
}
