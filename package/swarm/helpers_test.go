package swarm_test

import (
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// The tiles of a level.
const (
	wall tilemap.Tile = iota + 1
	swamp
	ledge
)

type game struct {
	*enginetest.Game
	*swarm.System
}

// start returns an engine whose first frame has run.
func start(t testing.TB, opts ...jengine.Option) game {
	g := enginetest.Start(t, append(opts, jengine.WithPackages(swarm.New()))...)
	g.Frames(1)
	return game{g, swarm.From(g.Host)}
}

// level is a tile map whose cells are 10 by 10.
func level(rows ...string) tilemap.Map {
	return tilemap.Map{TileSize: pack.V(10, 10), Rows: rows, Legend: map[string]tilemap.Symbol{
		"#": {Tile: wall, Solid: true}, "~": {Tile: swamp}, "=": {Tile: ledge, OneWay: true},
	}}
}

// randomRows is a level of which about a quarter is walls.
func randomRows(dice *rand.Rand, width, height int) (rows []string) {
	for range height {
		row := make([]byte, width)
		for i := range row {
			row[i] = "...#"[dice.IntN(4)]
		}
		rows = append(rows, string(row))
	}
	return rows
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (g game) at(e ecs.Entity) pack.Vec { return transform.From(g.Host).World(e).Position }

func (g game) agent(e ecs.Entity) *swarm.Agent { return ecs.Get[swarm.Agent](g.World(), e) }

func (g game) nearest(t testing.TB, point pack.Vec, options swarm.NearestOptions) ecs.Entity {
	t.Helper()
	e, err := g.Nearest(point, options)
	must(t, err)
	return e
}

func to(e ecs.Entity) pack.Ref { return pack.Ref{Entity: e} }
