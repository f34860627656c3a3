package layout_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
)

type pair = layout.Pair[float64]

// solved lays out nodes in 100 by 50, and returns the rectangles of all but the root.
func solved(nodes ...layout.Node) string {
	layout.Solve(nodes, pack.Rect{W: 100, H: 50}, func(_ int, width float64) float64 { return 10 * math.Ceil(150/width) })
	var out []string
	for _, n := range nodes[1:] {
		out = append(out, fmt.Sprint(n.Rect))
	}
	return strings.Join(out, " ")
}

func TestArrangements(t *testing.T) {
	t.Parallel()
	small, row := layout.Node{Content: pair{10, 10}}, layout.Node{Kind: layout.Row}
	squeezed := layout.Pair[bool]{true, false}
	for want, nodes := range map[string][]layout.Node{
		"{2 2 95 10} {2 17 95 10}":              {{Gap: 5, PadStart: pair{2, 2}, PadEnd: pair{3, 3}}, small, small},
		"{90 20 10 10} {80 20 10 10}":           {{Kind: layout.Row, Align: layout.Center, Mirrored: true}, small, small},
		"{0 0 10 50} {90 0 10 50}":              {{Kind: layout.Row, Justify: layout.Stretch}, small, small},
		"{0 0 20 50} {20 0 20 50} {40 0 60 50}": {row, {Grow: 9, Max: pair{20, 0}}, {Grow: 1}, {Grow: 3}},
		"{0 0 70 50} {70 0 30 50}":              {row, {Content: pair{70, 0}}, {Content: pair{70, 0}, Shrinks: squeezed}},
		"{0 0 70 50} {70 0 70 50}":              {row, {Content: pair{70, 0}}, {Size: pair{70, 0}}},
		"{0 0 49 10} {51 0 49 10} {0 12 49 10}": {{Kind: layout.Grid, Columns: 2, Gap: 2}, small, {}, small},
		"{87 40 10 10} {0 0 100 50}": {
			{Kind: layout.Stack}, {Content: pair{10, 10}, Place: layout.Pair[layout.Align]{layout.End, layout.End}, Offset: pair{-3, 0}}, {},
		},
		"{0 0 100 20} {0 20 100 10}": {{}, {Content: pair{150, 0}, Shrinks: squeezed, Wraps: true}, small},
		"{0 0 100 40} {0 -60 100 100} {0 40 100 10}": {
			{}, {Scrolls: layout.Pair[bool]{false, true}, Scrolled: pair{0, 999}}, {Parent: 1, Content: pair{0, 100}}, small,
		},
	} {
		if got := solved(nodes...); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func randomNode(random *rand.Rand, index int) layout.Node {
	size := func() float64 {
		odd := []float64{-5, math.NaN(), math.Inf(1), 1e-9}
		switch random.IntN(30) {
		case 0:
			return odd[random.IntN(len(odd))]
		case 1, 2, 3, 4, 5, 6, 7, 8, 9:
			return 80 * random.Float64()
		case 10, 11, 12:
			return float64(random.IntN(40))
		}
		return 0
	}
	sizes := func() pair { return pair{size(), size()} }
	flag := func() bool { return random.IntN(4) == 0 }
	aligns := []layout.Align{layout.Stretch, layout.Start, layout.Center, layout.End, ""}
	align := func() layout.Align { return aligns[random.IntN(len(aligns))] }
	kinds := []layout.Kind{layout.Column, layout.Row, layout.Grid, layout.Stack}
	return layout.Node{
		Parent: random.IntN(index/2 + 1), Kind: kinds[random.IntN(len(kinds))], Columns: random.IntN(5) - 1, Gap: size(),
		PadStart: sizes(), PadEnd: sizes(), Align: align(), Justify: align(), Mirrored: flag(),
		Size: sizes(), Min: sizes(), Max: sizes(), Prefers: sizes(), Content: sizes(), Grow: size(), Wraps: flag(),
		Shrinks: layout.Pair[bool]{flag(), flag()}, Place: layout.Pair[layout.Align]{align(), align()},
		Scrolls: layout.Pair[bool]{flag(), flag()}, Scrolled: sizes(),
	}
}

func TestSiblingsNeverOverlapAndNoSizeIsNegative(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(20, 1))
	for round := range 3000 {
		nodes := make([]layout.Node, 1+random.IntN(25))
		for i := range nodes {
			nodes[i] = randomNode(random, i)
		}
		layout.Solve(nodes, pack.Rect{X: -7, W: 300 * random.Float64(), H: 200}, func(_ int, width float64) float64 { return 400 / (width + 1) })
		for i, a := range nodes {
			if !(a.Rect.W >= 0 && a.Rect.H >= 0) || math.IsNaN(a.Rect.X+a.Rect.Y) {
				t.Fatalf("round %d: node %d is at %v", round, i, a.Rect)
			}
			for j := 1; j < i; j++ {
				b := nodes[j]
				haveArea := a.Rect.W*a.Rect.H > 0 && b.Rect.W*b.Rect.H > 0
				if a.Parent == b.Parent && nodes[a.Parent].Kind != layout.Stack && haveArea && a.Rect.Overlaps(b.Rect) {
					t.Fatalf("round %d: nodes %d and %d are at %v and %v", round, j, i, b.Rect, a.Rect)
				}
			}
		}
	}
}
