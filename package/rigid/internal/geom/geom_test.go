package geom_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

func TestATreeFindsWhatAScanDoes(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	randomBox := func() geom.Box {
		corner := pack.V(float64(dice.IntN(30)), float64(dice.IntN(30)))
		return geom.Box{Low: corner, High: corner}.Grown(3 * dice.Float64())
	}
	var tree geom.Tree[int]
	boxes, ids := map[int]geom.Box{}, map[int]int32{}
	for range 5000 {
		item, box := dice.IntN(150), randomBox()
		switch _, known := boxes[item]; {
		case !known:
			boxes[item], ids[item] = box, tree.Add(item, box)
		case dice.IntN(3) == 0:
			tree.Remove(ids[item])
			delete(boxes, item)
		default:
			boxes[item] = box
			tree.Move(ids[item], box)
		}
		area := randomBox()
		var want []int
		for item, box := range boxes {
			if box.Meets(&area) {
				want = append(want, item)
			}
		}
		got := tree.Search(nil, area)
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Fatalf("it finds %v, want %v", got, want)
		}
	}
}

func tile(x, y, w, h float64) geom.Tile {
	return geom.Tile{Hull: geom.NewHull(0, pack.V(x, y), pack.V(x+w, y), pack.V(x+w, y+h), pack.V(x, y+h))}
}

// An outline's edges enclose its area, by the shoelace formula, only if none is missing, doubled or inside.
func TestTracedAreasTogetherOutlineOverlappingTiles(t *testing.T) {
	for seed := range uint64(40) {
		dice := rand.New(rand.NewPCG(seed, 2))
		var tiles []geom.Tile
		covered := map[[2]int]bool{}
		for range 25 {
			x, y, w, h := dice.IntN(12), dice.IntN(12), 1+dice.IntN(3), 1+dice.IntN(3)
			tiles = append(tiles, tile(float64(8*x), float64(8*y), float64(8*w), float64(8*h)))
			for i := range w * h {
				covered[[2]int{x + i%w, y + i/w}] = true
			}
		}
		wantLength := 0.0
		for cell := range covered {
			for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				if !covered[[2]int{cell[0] + step[0], cell[1] + step[1]}] {
					wantLength += 8
				}
			}
		}
		var area, length float64
		for i := range 16 {
			corner := pack.V(float64(i%4), float64(i/4)).Scale(32)
			for _, edge := range geom.Trace(tiles, geom.Box{Low: corner, High: corner.Add(pack.V(32, 32))}) {
				area += edge.Hull.Points[0].Cross(edge.Hull.Points[1]) / 2
				length += edge.Hull.Points[0].Distance(edge.Hull.Points[1])
			}
		}
		if want := float64(64 * len(covered)); math.Abs(area-want) > 1e-6 || math.Abs(length-wantLength) > 1e-6 {
			t.Errorf("seed %d: the outline is %v long round %v, want %v round %v", seed, length, area, wantLength, want)
		}
	}
}

func TestARowOfTilesIsFourEdges(t *testing.T) {
	edges := geom.Trace([]geom.Tile{tile(8, 8, 8, 8), tile(24, 8, 8, 8), tile(16, 8, 8, 8)}, geom.Box{High: pack.V(64, 64)})
	if len(edges) != 4 {
		t.Errorf("the edges are %+v", edges)
	}
}

// The gap is found by trying every corner, so it is a check on the manifold, which is found by clipping.
func TestAManifoldAgreesWithTheGap(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 3))
	randomHull := func() (placed geom.Hull) {
		local := geom.NewBox(pack.V(float64(5+5*dice.IntN(3)), float64(5+5*dice.IntN(3))), float64(3*dice.IntN(4)))
		placed.Place(&local, geom.TurnOf(7*dice.Float64()), pack.V(45*dice.Float64(), 45*dice.Float64()))
		return placed
	}
	checked := 0
	for range 20000 {
		a, b := randomHull(), randomHull()
		var m geom.Manifold
		m.Collide(&a, &b, 2)
		gap := geom.GapBetween(&a, &b).Distance
		if gap > 2 && m.Count > 0 {
			t.Fatalf("hulls %v apart have %+v", gap, m)
		}
		if gap < -0.1 && gap > -2 {
			checked++
			if deepest := min(m.Points[0].Distance, m.Points[max(m.Count-1, 0)].Distance); m.Count == 0 || math.Abs(deepest-gap) > 0.2 {
				t.Fatalf("%+v and %+v overlap by %v, and have %+v", a, b, -gap, m)
			}
		}
	}
	if checked < 500 {
		t.Errorf("only %d pairs touched", checked)
	}
}

func TestASmallTurnIsAsAnyOther(t *testing.T) {
	for angle := -0.3; angle < 0.3; angle += 0.001 {
		if got := geom.SmallTurnOf(angle); math.Abs(got.Cos-math.Cos(angle)) > 2e-9 || math.Abs(got.Sin-math.Sin(angle)) > 2e-9 {
			t.Errorf("the turn by %v is %v", angle, got)
		}
	}
}

func TestTextsHaveStampsOfTheirOwn(t *testing.T) {
	seen := map[geom.Stamp]string{}
	for _, text := range []string{"", "\x00", "a", "\x00a", "a\x00", "ab", "ba", "players", "playerz", "players1", "players2", "qlayers1"} {
		stamp := geom.Stamp(0).Text(text)
		if other, taken := seen[stamp]; taken {
			t.Errorf("%q and %q have one stamp", text, other)
		}
		seen[stamp] = text
	}
}
