package route

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// shape is a layout, and its neighbours written out by hand, as the plain search needs them.
type shape struct {
	name   string
	layout Layout
	sides  func(c Cell) []Cell // offsets, in order round the cell
}

func shapes() []shape {
	square := func(Cell) []Cell { return []Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} }
	return []shape{
		{"squares", Squares(16, 16), square},
		{"mirrored and turned", Layout{Origin: Point{5, -70}, Across: Point{-12, 9}, Down: Point{9, 12}}, square},
		{"diamonds", Diamonds(32, 16), square},
		{"staggered", Layout{Across: Point{X: 32}, Down: Point{Y: 8}, OddRow: Point{X: 16}, Corners: []Point{{16, 0}, {0, 8}, {-16, 0}, {0, -8}}},
			func(c Cell) []Cell { odd := c.Row & 1; return []Cell{{odd, 1}, {odd - 1, 1}, {odd - 1, -1}, {odd, -1}} }},
		{"hexagons", Hexagons(14, 16), func(c Cell) []Cell {
			odd := c.Row & 1
			return []Cell{{1, 0}, {odd, 1}, {odd - 1, 1}, {-1, 0}, {odd - 1, -1}, {odd, -1}}
		}},
		{"flat hexagons, even columns low", Layout{
			Across: Point{X: 13}, Down: Point{Y: 14}, OddColumn: Point{Y: -7}, Corners: []Point{{10, 0}, {3, 7}, {-3, 7}, {-10, 0}, {-3, -7}, {3, -7}},
		}, func(c Cell) []Cell {
			odd := c.Column & 1
			return []Cell{{0, -1}, {1, -odd}, {1, 1 - odd}, {0, 1}, {-1, 1 - odd}, {-1, -odd}}
		}},
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func anyCell(dice *rand.Rand, g *Grid) Cell { return Cell{dice.IntN(g.width), dice.IntN(g.height)} }

func randomGrid(t testing.TB, dice *rand.Rand, layout Layout, costs ...float64) *Grid {
	g, err := NewGrid(4+dice.IntN(12), 4+dice.IntN(12), layout)
	must(t, err)
	for range len(g.costs) / 2 {
		must(t, g.SetCost(anyCell(dice, g), costs[dice.IntN(len(costs))]))
	}
	return g
}

func drawnGrid(t *testing.T, rows ...string) *Grid {
	g, err := NewGrid(len(rows[0]), len(rows), Squares(10, 10))
	must(t, err)
	for y, row := range rows {
		for x, char := range row {
			must(t, g.SetCost(Cell{x, y}, map[rune]float64{'#': Wall, '.': 1, '~': 9, '=': 0.25}[char]))
		}
	}
	return g
}

// moves returns the cost of each step that can be taken from a cell.
func (s shape) moves(g *Grid, c Cell, diagonal bool) map[Cell]float64 {
	moves := map[Cell]float64{}
	sides := s.sides(c)
	for i, offset := range sides {
		next := c.plus(offset)
		if g.Cost(next) == Wall {
			continue
		}
		moves[next] = (g.Cost(c) + g.Cost(next)) / 2
		if diagonal && len(sides) == 4 {
			corner := next.plus(s.sides(next)[(i+1)%4])
			if g.Cost(corner) != Wall && g.Cost(c.plus(sides[(i+1)%4])) != Wall {
				moves[corner] = diagonalLength * (g.Cost(c) + g.Cost(corner)) / 2
			}
		}
	}
	return moves
}

// dijkstra is the textbook's, with no queue.
func (s shape) dijkstra(g *Grid, diagonal bool, starts ...Cell) map[Cell]float64 {
	final, waiting := map[Cell]float64{}, map[Cell]float64{}
	for _, c := range starts {
		if g.Cost(c) != Wall {
			waiting[c] = 0
		}
	}
	for len(waiting) > 0 {
		best, least := Cell{}, math.Inf(1)
		for c, cost := range waiting {
			if cost < least {
				best, least = c, cost
			}
		}
		delete(waiting, best)
		final[best] = least
		for next, cost := range s.moves(g, best, diagonal) {
			_, done := final[next]
			if old, seen := waiting[next]; !done && (!seen || least+cost < old) {
				waiting[next] = least + cost
			}
		}
	}
	return final
}

func eachShape(t *testing.T, test func(t *testing.T, s shape, dice *rand.Rand)) {
	for i, s := range shapes() {
		t.Run(s.name, func(t *testing.T) { test(t, s, rand.New(rand.NewPCG(1, uint64(i)))) })
	}
}

func TestPathsCostWhatDijkstrasDo(t *testing.T) {
	eachShape(t, func(t *testing.T, s shape, dice *rand.Rand) {
		for round := range 60 {
			g := randomGrid(t, dice, s.layout, [][]float64{{Wall, 1}, {Wall, Wall, 0.3, 2, 7.1}, {Wall}}[round%3]...)
			from, diagonal := anyCell(dice, g), round%2 == 0
			want := s.dijkstra(g, diagonal, from)
			for range 12 {
				to := anyCell(dice, g)
				path, cost, found := g.AppendPath(nil, from, to, PathOptions{Diagonal: diagonal})
				if least, reachable := want[to]; found != reachable || math.Abs(cost-least) > 1e-9 || found != (len(path) > 0) {
					t.Fatalf("round %d, %v to %v: got %v for %v, want %v for %v", round, from, to, found, cost, reachable, least)
				}
				for i := 1; i < len(path); i++ {
					step, legal := s.moves(g, path[i-1], diagonal)[path[i]]
					if !legal {
						t.Fatalf("round %d: %v has an illegal step to %v", round, path, path[i])
					}
					cost -= step
				}
				if found && (path[0] != from || path[len(path)-1] != to || math.Abs(cost) > 1e-9) {
					t.Fatalf("round %d: %v does not lead from %v to %v at its cost", round, path, from, to)
				}
			}
		}
	})
}

func TestFieldsCostWhatDijkstrasDoAsTheGridChanges(t *testing.T) {
	eachShape(t, func(t *testing.T, s shape, dice *rand.Rand) {
		for round := range 12 {
			g, diagonal := randomGrid(t, dice, s.layout, Wall, Wall, 0.5, 3), round%2 == 0
			field := NewFlowField(g, diagonal)
			goals := []Cell{anyCell(dice, g), anyCell(dice, g), anyCell(dice, g)}
			must(t, field.SetGoals([]Point{g.Center(goals[0]), g.Center(goals[1]), g.Center(goals[2])}))
			for range 3 {
				must(t, g.SetCost(anyCell(dice, g), float64(dice.IntN(2))))
				for _, goal := range goals {
					must(t, g.SetCost(goal, 1))
				}
				want := s.dijkstra(g, diagonal, goals...)
				for range 60 {
					c := anyCell(dice, g)
					cost, found := field.Cost(c)
					next, _ := field.Next(c)
					least, reachable := want[c]
					if found != reachable || cost != least || found && want[next]+s.moves(g, c, diagonal)[next] != least {
						t.Fatalf("round %d, %v: got %v for %v by %v, want %v for %v", round, c, found, cost, next, reachable, least)
					}
				}
			}
		}
	})
}

func TestAnswersDoNotDependOnWhatCameBefore(t *testing.T) {
	eachShape(t, func(t *testing.T, s shape, dice *rand.Rand) {
		used := randomGrid(t, dice, s.layout, Wall, 1, 1)
		goals := []Point{used.Center(anyCell(dice, used)), used.Center(anyCell(dice, used))}
		usedField := NewFlowField(used, true)
		must(t, usedField.SetGoals(goals))
		for range 100 {
			changed := anyCell(dice, used)
			must(t, used.SetCost(changed, 0.1))
			used.AppendPath(nil, changed, anyCell(dice, used), PathOptions{})
			must(t, used.SetCost(changed, float64(dice.IntN(4))))
			fresh, err := NewGrid(used.width, used.height, s.layout)
			must(t, err)
			for i, cost := range used.costs {
				must(t, fresh.SetCost(Cell{i % used.width, i / used.width}, cost))
			}
			freshField := NewFlowField(fresh, true)
			must(t, freshField.SetGoals(goals))
			from, to := anyCell(dice, used), anyCell(dice, used)
			usedField.Away(used.Center(to))
			a, _, _ := used.AppendPath(nil, from, to, PathOptions{Diagonal: true})
			b, _, _ := fresh.AppendPath(nil, from, to, PathOptions{Diagonal: true})
			wayA, _, _ := usedField.Toward(used.Center(from))
			wayB, _, _ := freshField.Toward(used.Center(from))
			if !slices.Equal(a, b) || wayA != wayB || !slices.Equal(used.wallsAround, fresh.wallsAround) {
				t.Fatalf("a used grid gives %v and %v, and a fresh one %v and %v", a, wayA, b, wayB)
			}
		}
	})
}

func TestTiesBreakOneWay(t *testing.T) {
	g := drawnGrid(t, "....", "....", "....")
	straight, _, _ := g.AppendPath(nil, Cell{}, Cell{3, 2}, PathOptions{})
	diagonal, _, _ := g.AppendPath(nil, Cell{}, Cell{3, 2}, PathOptions{Diagonal: true})
	if !slices.Equal(straight, []Cell{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}}) || !slices.Equal(diagonal, []Cell{{0, 0}, {1, 1}, {2, 2}, {3, 2}}) {
		t.Errorf("got %v and %v", straight, diagonal)
	}
}

func TestNearestEndsAsCloseAsItCan(t *testing.T) {
	g := drawnGrid(t, "...#.", "...#.", "...#.")
	for _, goal := range []Cell{{3, 2}, {4, 2}, {40, 2}} {
		if path, _, found := g.AppendPath(nil, Cell{}, goal, PathOptions{Nearest: true}); !found || path[len(path)-1] != (Cell{2, 2}) {
			t.Errorf("to %v: got %v", goal, path)
		}
	}
}

func TestCellAtFindsTheCellAroundAPoint(t *testing.T) {
	eachShape(t, func(t *testing.T, s shape, dice *rand.Rand) {
		g := randomGrid(t, dice, s.layout, 1)
		for range 500 {
			c := Cell{dice.IntN(40) - 20, dice.IntN(40) - 20}
			corners := g.AppendCorners(nil, c)
			i := dice.IntN(len(corners))
			edge := corners[i].plus(corners[(i+1)%len(corners)].minus(corners[i]).times(dice.Float64()))
			if p := edge.plus(g.Center(c).minus(edge).times(0.001 + dice.Float64()/2)); g.CellAt(p) != c {
				t.Fatalf("%v is in %v, not %v", p, c, g.CellAt(p))
			}
		}
	})
}

// firstWall samples a line finely, and returns the share of it at which it is first in a wall, or 2.
func firstWall(g *Grid, from, to Point) float64 {
	for i := range 1001 {
		share := float64(i) / 1000
		if c := g.CellAt(from.plus(to.minus(from).times(share))); c != g.CellAt(from) && g.isWall(c) {
			return share
		}
	}
	return 2
}

func TestCastAgreesWithSamplingTheLine(t *testing.T) {
	eachShape(t, func(t *testing.T, s shape, dice *rand.Rand) {
		g := randomGrid(t, dice, s.layout, Wall, 1, 1, 1)
		anyPoint := func() Point {
			return g.Center(anyCell(dice, g)).plus(Point{dice.Float64() - 0.5, dice.Float64() - 0.5}.times(150))
		}
		for range 300 {
			from, to := anyPoint(), anyPoint()
			hit, blocked := g.Raycast(from, to)
			sampled := firstWall(g, from, to)
			inside := hit.Point.plus(g.Center(hit.Cell).minus(hit.Point).times(1e-6))
			late := hit.Point.minus(from).length() > (sampled+1e-9)*to.minus(from).length()
			if !blocked && sampled <= 1 || blocked && (late || !g.isWall(g.CellAt(inside))) {
				t.Fatalf("%v to %v: got %v, %v, and samples hit at %v", from, to, hit, blocked, sampled)
			}
		}
	})
}

func TestSightStopsAtCornersAndNeedsRoomForARadius(t *testing.T) {
	g := drawnGrid(t, ".#..", "....", "....")
	for _, c := range []struct {
		from, to Point
		radius   float64
		want     bool
	}{
		{Point{5, 5}, Point{15, 15}, 0, false}, {Point{15, 15}, Point{5, 5}, 0, false},
		{Point{5, 12}, Point{35, 12}, 1, true}, {Point{5, 12}, Point{35, 12}, 3, false}, {Point{5, 15}, Point{35, 15}, 99, true},
		{Point{-1e11, 5}, Point{1e11, 5}, 0, false}, {Point{-1e11, 25}, Point{1e11, 25}, 0, true},
		{Point{5, 5}, Point{5, 5}, 2, true}, {Point{5, 5}, Point{math.NaN(), 5}, 0, false},
	} {
		if got := g.Sees(c.from, c.to, c.radius); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestSmoothPathsAreShorterAndClear(t *testing.T) {
	eachShape(t, func(t *testing.T, s shape, dice *rand.Rand) {
		before, after := 0, 0
		for range 40 {
			g := randomGrid(t, dice, s.layout, Wall, 1, 1)
			path, _, found := g.AppendPath(nil, anyCell(dice, g), anyCell(dice, g), PathOptions{Diagonal: true})
			smooth := g.Smooth(slices.Clone(path), 3)
			before, after = before+len(path), after+len(smooth)
			if found && (smooth[0] != path[0] || smooth[len(smooth)-1] != path[len(path)-1]) {
				t.Fatalf("%v became %v", path, smooth)
			}
			for i := 1; i < len(smooth); i++ {
				if firstWall(g, g.Center(smooth[i-1]), g.Center(smooth[i])) <= 1 {
					t.Fatalf("%v goes through a wall", smooth)
				}
			}
		}
		if after > before*2/3 {
			t.Errorf("%d cells became %d", before, after)
		}
	})
}

func TestSmoothKeepsToTheRoadAndOutOfTheSwamp(t *testing.T) {
	for _, g := range []*Grid{drawnGrid(t, "=...=", "=...=", "====="), drawnGrid(t, ".~~~.", ".~~~.", ".....")} {
		path, _, _ := g.AppendPath(nil, Cell{}, Cell{4, 0}, PathOptions{})
		if got := g.Smooth(path, 0); !slices.Equal(got, []Cell{{0, 0}, {0, 2}, {4, 2}, {4, 0}}) {
			t.Errorf("got %v", got)
		}
	}
}

func TestAWalkerThatFollowsAFieldArrivesAndIsNeverInAWall(t *testing.T) {
	eachShape(t, func(t *testing.T, s shape, dice *rand.Rand) {
		for round := range 150 {
			g := randomGrid(t, dice, s.layout, Wall, Wall, 1, 4)
			goal := anyCell(dice, g)
			must(t, g.SetCost(goal, 1))
			field := NewFlowField(g, round%4 != 0)
			must(t, field.SetGoals([]Point{g.Center(goal)}))
			p, radius := g.Center(anyCell(dice, g)).plus(Point{dice.Float64(), dice.Float64()}), 12*dice.Float64()
			if _, found := field.Cost(g.CellAt(p)); !found {
				continue
			}
			for step := 0; g.CellAt(p) != goal; step++ {
				direction, _, found := field.Toward(p)
				if step > 2000 || !found {
					t.Fatalf("round %d: after %d steps it is at %v in %v, heading %v for %v", round, step, p, g.CellAt(p), direction, goal)
				}
				p = g.Slide(p, direction, radius)
			}
		}
	})
}

func TestAFieldPointsStraightOverOpenGroundAndAwayRoundWalls(t *testing.T) {
	g := drawnGrid(t, ".......", ".......", ".......", "######.", ".......")
	field := NewFlowField(g, true)
	must(t, field.SetGoals([]Point{{-500, 0}, {2, 3}}))
	if way, goal, _ := field.Toward(Point{42, 21}); way != (Point{-40, -18}).unit() || goal != 1 {
		t.Errorf("got %v to goal %d", way, goal)
	}
	for from, want := range map[Point]Point{{65, 25}: {0, 1}, {35, 45}: {-1, 0}, {5, 45}: {}} {
		if way, _, _ := field.Away(from); way != want {
			t.Errorf("from %v it flees along %v, want %v", from, way, want)
		}
	}
}

func TestSlide(t *testing.T) {
	g := drawnGrid(t, "..#..", "..#..", "..#..")
	for name, c := range map[string]struct{ from, move, want Point }{
		"along a wall":       {Point{17, 5}, Point{2, 2}, Point{17, 7}},
		"fast":               {Point{5, 15}, Point{1e6, 0}, Point{17, 15}},
		"out of a wall":      {Point{27, 15}, Point{}, Point{35, 15}},
		"from off the grid":  {Point{25, -4}, Point{0, 2}, Point{25, -3}},
		"a move that is NaN": {Point{5, 5}, Point{math.NaN(), 0}, Point{5, 5}},
	} {
		if got := g.Slide(c.from, c.move, 3); got.minus(c.want).length() > 1e-6 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestRepeatedSearchesAllocateNothing(t *testing.T) {
	g := drawnGrid(t, "...#....", ".#.#.##.", ".#...#..", ".#####.#", "........")
	field := NewFlowField(g, true)
	var path []Cell
	goals := [][]Point{{{75, 5}}, {{5, 45}}}
	allocations := testing.AllocsPerRun(5, func() {
		path, _, _ = g.AppendPath(path[:0], Cell{}, Cell{7, 4}, PathOptions{Diagonal: true})
		g.Smooth(path, 2)
		for _, goal := range goals {
			must(t, field.SetGoals(goal))
			field.Toward(Point{5, 5})
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestBadInputIsRefusedByName(t *testing.T) {
	g := drawnGrid(t, "..")
	refusal := func(width, height int, layout Layout) error { _, err := NewGrid(width, height, layout); return err }
	for want, err := range map[string]error{
		"0 by 3":          refusal(0, 3, Squares(1, 1)),
		"4194304 cells":   refusal(math.MaxInt32, math.MaxInt32, Squares(1, 1)),
		"0.001 wide":      refusal(1, 1, Layout{}),
		"NaN":             refusal(1, 1, Squares(math.NaN(), 1)),
		"has 1 corners":   refusal(1, 1, Layout{Corners: []Point{{}}}),
		"do not fit":      refusal(1, 1, Layout{Across: Point{X: 4}, Down: Point{Y: 4}, OddRow: Point{X: 1}}),
		"the cost is -1":  g.SetCost(Cell{}, -1),
		"the cost is NaN": g.SetCost(Cell{}, math.NaN()),
		"column 2, row 0": g.SetCost(Cell{2, 0}, 1),
		"65536 goals":     NewFlowField(g, true).SetGoals(make([]Point, MaxGoals+1)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}
