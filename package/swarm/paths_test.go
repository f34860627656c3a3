package swarm_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

func (g game) wantPath(t *testing.T, from, to pack.Vec, options swarm.PathOptions, want string) {
	t.Helper()
	path, err := g.Path(from, to, options)
	if got := fmt.Sprint(path); err != nil || got != want {
		t.Errorf("from %v to %v with %+v:\n got %s, %v\nwant %s", from, to, options, got, err, want)
	}
}

func (g game) wantCosts(t *testing.T, grid ecs.Entity, want ...float64) {
	t.Helper()
	var got []float64
	for i := range want {
		cost, err := g.Cost(pack.V(float64(10*i+5), 5), grid)
		must(t, err)
		got = append(got, cost)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the first row costs %v, want %v", got, want)
	}
}

func TestPathsOnTheScenesMap(t *testing.T) {
	g := start(t)
	g.Spawn(transform.At(100, 0), level(
		".#..#.",
		".#=.#.",
		"....#."))
	from, goal := pack.V(101, 2), pack.V(139, 9)
	g.wantPath(t, from, goal, swarm.PathOptions{}, "[(105, 5) (105, 15) (105, 25) (115, 25) (125, 25) (125, 15) (125, 5) (135, 5)]")
	g.wantPath(t, from, goal, swarm.PathOptions{Diagonal: true}, "[(105, 5) (105, 15) (105, 25) (115, 25) (125, 25) (135, 15) (135, 5)]")
	g.wantPath(t, from, goal, swarm.PathOptions{Diagonal: true, Smooth: true}, "[(105, 5) (105, 25) (125, 25) (135, 5)]")
	g.wantPath(t, from, from, swarm.PathOptions{}, "[(105, 5)]")
	for _, unreachable := range []pack.Vec{{X: 115, Y: 5}, {X: 155, Y: 5}, {X: 99, Y: 5}, {X: math.NaN()}} {
		g.wantPath(t, from, unreachable, swarm.PathOptions{}, "[]")
		g.wantPath(t, unreachable, from, swarm.PathOptions{}, "[]")
	}
	g.wantPath(t, pack.V(118, 5), pack.V(155, 5), swarm.PathOptions{Nearest: true}, "[(125, 5) (135, 5)]")
}

func TestPathsInEveryOrientationAreAsShortAsTheMapsNeighboursAllow(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for round := range 48 {
		rows := randomRows(dice, 19, 9)
		m := level(rows...)
		m.Orientation = []tilemap.Orientation{"", tilemap.Isometric, tilemap.Staggered, tilemap.Hexagonal}[round%4]
		m.TileSize, m.StaggerX, m.StaggerEven, m.HexSide = pack.V(28, 18), round&4 != 0, round&8 != 0, float64(round/16*5)
		g := start(t)
		e := g.Spawn(transform.Transform{Position: pack.V(-31, 7.3), Scale: pack.V(float64(round%3*3-2), 1.5)}, m)
		center := func(c tilemap.Cell) pack.Vec { return tilemap.From(g.Host).CellCenter(e, c.Column, c.Row) }
		isOpen := func(c tilemap.Cell) bool {
			return c.Row >= 0 && c.Row < 9 && c.Column >= 0 && c.Column < 19 && rows[c.Row][c.Column] == '.'
		}
		first := tilemap.Cell{Column: strings.Index(rows[4], "."), Row: 4}
		lengths := map[tilemap.Cell]int{first: 1}
		for queue := []tilemap.Cell{first}; len(queue) > 0; queue = queue[1:] {
			for _, next := range ecs.Get[tilemap.Map](g.World(), e).AppendNeighbors(nil, queue[0], false) {
				if isOpen(next) && lengths[next] == 0 {
					lengths[next] = lengths[queue[0]] + 1
					queue = append(queue, next)
				}
			}
		}
		for i := range 19 * 9 {
			c := tilemap.Cell{Column: i % 19, Row: i / 19}
			path, err := g.Path(center(first), center(c), swarm.PathOptions{})
			if err != nil || len(path) != lengths[c] || len(path) > 0 && path[len(path)-1].Distance(center(c)) > 1e-9 {
				t.Fatalf("round %d, %q, to %v: got %v, %v, want %d cells", round, m.Orientation, c, path, err, lengths[c])
			}
		}
	}
}

func TestCostsFollowTilesTheGameAndOtherMaps(t *testing.T) {
	g := start(t)
	tiles := tilemap.From(g.Host)
	e := g.Spawn(level("~.#~=....................."), swarm.NavGrid{TileCosts: map[string]float64{"~": 4, "0": 2}})
	g.wantCosts(t, 0, 4, 2, 0, 4, 1)
	must(t, tiles.SetTile(e, "main", 1, 0, wall))
	must(t, g.SetCost(pack.V(25, 5), 7, 0))
	g.wantCosts(t, 0, 4, 0, 7, 4, 1)
	must(t, g.ResetCost(pack.V(25, 5), 0))
	must(t, tiles.SetLayer(e, "bridges", 1, []tilemap.Tile{9}))
	must(t, g.SetField(e, "nav_grid", "tile_costs", map[string]any{"9": 0.5, "2": 3}))
	g.wantCosts(t, 0, 0.5, 0, 0, 3, 1)

	crate := g.Spawn(transform.At(33, 0), level("#")) // it lies over two cells
	g.wantCosts(t, 0, 0.5, 0, 0, 0, 0, 1)
	transform.From(g.Host).Move(crate, pack.V(17, 0))
	g.wantCosts(t, 0, 0.5, 0, 0, 3, 1, 0)
	g.Destroy(crate)
	g.wantCosts(t, 0, 0.5, 0, 0, 3, 1, 1)

	ecs.Get[tilemap.Map](g.World(), e).Layers[0].Tiles[4] = wall
	g.Refresh()
	g.wantCosts(t, 0, 0.5, 0, 0, 3, 0, 1)
}

func TestTiledMapsGiveCostsAndObjectsBlock(t *testing.T) {
	file := func(cost, layer string) string {
		return `{"type": "map", "orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 10, "tileheight": 10,
		"tilesets": [{"firstgid": 1, "name": "t", "image": "t.png", "imagewidth": 10, "imageheight": 10, "tilewidth": 10, "tileheight": 10,
		  "tilecount": 1, "columns": 1, "tiles": [{"id": 0, "properties": [{"name": "cost", ` + cost + `}]}]}],
		"layers": [` + layer + `{"type": "objectgroup", "name": "o", "objects": [{"id": 1, "x": 20, "y": 0, "width": 2, "height": 10,
		  "properties": [{"name": "solid", "type": "bool", "value": true}]}]}]}`
	}
	const layer = `{"type": "tilelayer", "name": "ground", "width": 4, "height": 1, "offsetx": 10, "data": [1, 0, 0, 0]},`
	g := start(t, enginetest.Assets(map[string]string{
		"t.png":        enginetest.Picture(slices.Repeat([]string{"aaaaaaaaaa"}, 10)...),
		"good.json":    file(`"type": "float", "value": 2.5`, layer),
		"objects.json": file(`"type": "float", "value": 2.5`, ""),
		"bad.json":     file(`"type": "string", "value": "5"`, layer),
	}))
	g.wantCosts(t, g.Spawn(tilemap.Map{Path: "good.json"}), 1, 2.5, 0, 1, 0)
	g.wantCosts(t, g.Spawn(tilemap.Map{Path: "objects.json"}), 1, 1, 0, 1, 0)
	_, err := g.Cost(pack.Vec{}, g.Spawn(pack.Name("Bog"), tilemap.Map{Path: "bad.json"}))
	enginetest.Contains(t, err, "Bog", "column 1, row 0", `bad.json: layer "ground"`, `"cost" of the tile there is the string "5"`)
}

func TestGridsOfTheGamesOwn(t *testing.T) {
	g := start(t)
	size := pack.V(10, 10)
	board := g.Spawn(swarm.NavGrid{CellSize: size, Rows: []string{".3#", "....."}})
	g.wantCosts(t, 0, 1, 3, 0, 1, 1, 0)
	g.Spawn(level("#"))
	g.wantCosts(t, 0, 0, 0) // a map comes first
	g.wantCosts(t, board, 1, 3)
	g.Spawn(swarm.NavGrid{CellSize: size, Width: 3, Costs: []float64{5, 6, 7}, Solids: true, Main: true})
	g.wantCosts(t, 0, 0, 6, 7, 0)
	g.Add(board, swarm.NavGrid{CellSize: pack.V(20, 20), Orientation: tilemap.Hexagonal, Width: 2, Height: 2}, transform.At(100, 0))
	g.wantPath(t, pack.V(130, 10), pack.V(120, 25), swarm.PathOptions{Grid: board}, "[(130, 10) (120, 25)]")
}

func TestANavGridsCellsLieWhereATileMapsWould(t *testing.T) {
	rows, size := []string{"..#..", "..#..", "..#..", ".....", "....."}, pack.V(32, 16)
	for _, name := range tilemap.Orientation("").Enum() {
		g := start(t)
		m := level(rows...)
		m.TileSize, m.Orientation = size, tilemap.Orientation(name)
		onMap := g.Spawn(transform.At(7, 9), m)
		onGrid := g.Spawn(transform.At(7, 9), swarm.NavGrid{CellSize: size, Orientation: m.Orientation, Rows: rows})
		from, to := tilemap.From(g.Host).CellCenter(onMap, 0, 0), tilemap.From(g.Host).CellCenter(onMap, 4, 1)
		want, err := g.Path(from, to, swarm.PathOptions{Grid: onMap})
		must(t, err)
		got, err := g.Path(from, to, swarm.PathOptions{Grid: onGrid})
		must(t, err)
		if len(got) < 5 || len(got) != len(want) || got[0] != from || got[len(got)-1] != to {
			t.Errorf("%s: the way is %v, and over the map %v", name, got, want)
		}
	}
}

func TestBadGridsAreRefusedByName(t *testing.T) {
	g := start(t)
	_, err := g.Path(pack.Vec{}, pack.Vec{}, swarm.PathOptions{})
	enginetest.Contains(t, err, "no tile map and no nav_grid")
	_, err = g.Path(pack.Vec{}, pack.Vec{}, swarm.PathOptions{Grid: g.Spawn(pack.Name("Hero"))})
	enginetest.Contains(t, err, "Hero", "has no tilemap")
	for want, grid := range map[string]swarm.NavGrid{
		"it is 0 by 0":           {},
		"4194304 cells":          {Width: 1 << 30, Height: 1 << 30},
		"column 1, row 1: 'é'":   {Rows: []string{"..", ".é"}},
		"3 costs do not make":    {Width: 2, Costs: []float64{1, 1, 1}},
		"row 1: the cost is -2":  {Width: 1, Costs: []float64{1, -2}},
		"both rows and costs":    {Rows: []string{"."}, Costs: []float64{1}},
		"the cell size is (0, 4": {Width: 1, Height: 1, CellSize: pack.V(0, 4)},
		`orientation "round"`:    {Width: 1, Height: 1, Orientation: "round"},
		"has no tile map":        {TileCosts: map[string]float64{"1": 2}},
	} {
		g.Spawn(grid)
		g.WantError(want)
	}
	m := level("..")
	m.Legend["x"] = tilemap.Symbol{Solid: true}
	for key, want := range map[string]string{"mud": "neither a tile's number", "x": "give this character a number", "~": "the cost is -1"} {
		g.Spawn(m, swarm.NavGrid{TileCosts: map[string]float64{key: -1}})
		g.WantError("tile_costs."+key, want)
	}
	g.Spawn(m, swarm.NavGrid{Orientation: tilemap.Hexagonal})
	g.WantError("beside a tile map it takes only tile_costs and main")
	g.Spawn(m)
	enginetest.Contains(t, g.SetCost(pack.V(50, 5), 1, 0), "(50, 5) is outside the grid")
	enginetest.Contains(t, g.SetCost(pack.V(5, 5), math.NaN(), 0), "the cost is NaN")
}

func TestAFieldLeadsToTheNearestGoalAndFollowsTheMap(t *testing.T) {
	g := start(t)
	m := g.Spawn(level("........", "........"))
	coin := g.Spawn(transform.At(5, 5), pack.Tags("coin"))
	field := g.Spawn(swarm.FlowField{Tag: "coin", Points: []pack.Vec{{X: 75, Y: 5}}})
	want := func(want swarm.Way, wantFound bool) {
		t.Helper()
		if way, found, err := g.Way(field, pack.V(25, 5)); way != want || found != wantFound || err != nil {
			t.Errorf("got %+v, %v, %v, want %+v", way, found, err, want)
		}
	}
	want(swarm.Way{Direction: pack.V(-1, 0), Cost: 2, Goal: coin}, true)
	must(t, tilemap.From(g.Host).SetTile(m, "main", 1, 0, wall))
	want(swarm.Way{Direction: pack.V(0, 1), Cost: 4, Goal: coin}, true)
	g.Destroy(coin)
	want(swarm.Way{Direction: pack.V(1, 0), Cost: 5, Goal: field}, true)
	must(t, g.SetCost(pack.V(45, 5), 0, 0))
	must(t, g.SetCost(pack.V(45, 15), 0, 0))
	want(swarm.Way{}, false)

	_, _, err := g.Way(g.Spawn(swarm.FlowField{Grid: pack.Ref{Name: "Bord"}}), pack.Vec{})
	enginetest.Contains(t, err, "flow_field", `"Bord"`)
	for range 255 {
		g.Spawn(swarm.FlowField{})
	}
	g.WantError("at most 256 flow fields")
}

func TestFieldsThatWouldFillTheMemoryAreRefused(t *testing.T) {
	g := start(t)
	g.Spawn(swarm.NavGrid{Width: 512, Height: 512})
	var field ecs.Entity
	for range 128 {
		field = g.Spawn(swarm.FlowField{})
	}
	_, _, err := g.Way(field, pack.Vec{})
	must(t, err)
	g.Spawn(swarm.FlowField{})
	_, _, err = g.Way(field, pack.Vec{})
	enginetest.Contains(t, err, "129 flow fields", "512 by 512 allows 128")
}

func TestARepeatedPathAllocatesOnlyItsResult(t *testing.T) {
	g := start(t)
	g.Spawn(level(".#...", "...#."))
	if n := testing.AllocsPerRun(5, func() { _, _ = g.Path(pack.V(5, 5), pack.V(45, 15), swarm.PathOptions{Smooth: true}) }); n != 1 {
		t.Errorf("%v allocations", n)
	}
}
