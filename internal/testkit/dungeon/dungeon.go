// Package dungeon is the scene of the crowd benchmarks, and the plain Go that they are measured against.
//
//	level := dungeon.New()
//	baseline := dungeon.NewBaseline(level) // its crowd is pressed together already
//	// Give an engine level.Map(), and something of dungeon.Radius at each of baseline.Positions.
//	// Then time its frames against baseline.Step.
package dungeon

import (
	"bytes"
	"math/rand/v2"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
)

// The scene's sizes.
const (
	Side   = 96   // cells, each way
	Tile   = 16   // pixels to a cell
	Agents = 5000 // in the crowd
	Radius = 4    // of an agent, in pixels
	Speed  = 60   // of an agent, in pixels a second

	block = 24 // cells to the side of a square that holds one room
)

// Level is sixteen rooms with pillars, joined by corridors three cells wide. It is the same every time.
type Level struct {
	Rows   []string   // '#' is a wall and '.' is floor
	Goal   pack.Vec   // the middle of a cell in an inner room
	Starts []pack.Vec // a place on the floor for each agent
}

// New makes the level.
func New() *Level {
	dice := rand.New(rand.NewPCG(5, 5000))
	cells := bytes.Repeat([]byte{'#'}, Side*Side)
	dig := func(left, top, right, bottom int) {
		for y := top; y <= bottom; y++ {
			for x := left; x <= right; x++ {
				cells[y*Side+x] = '.'
			}
		}
	}
	for y := block / 2; y < Side; y += block {
		for x := block / 2; x < Side; x += block {
			dig(x-6-dice.IntN(5), y-6-dice.IntN(5), x+6+dice.IntN(5), y+6+dice.IntN(5))
			for range 6 {
				cells[(y-5+dice.IntN(11))*Side+x-5+dice.IntN(11)] = '#'
			}
			dig(max(x-block, block/2), y-1, x, y+1) // to the room on the left
			dig(x-1, max(y-block, block/2), x+1, y) // and the one above
		}
	}
	level := &Level{Goal: pack.V(1.5*block+0.5, 1.5*block+0.5).Scale(Tile)}
	for y := range Side {
		level.Rows = append(level.Rows, string(cells[y*Side:][:Side]))
	}
	for len(level.Starts) < Agents {
		x, y := dice.IntN(Side), dice.IntN(Side)
		if cells[y*Side+x] == '.' {
			inCell := pack.V(dice.Float64(), dice.Float64()).Scale(Tile - 2*Radius).Add(pack.V(Radius, Radius))
			level.Starts = append(level.Starts, pack.V(float64(x), float64(y)).Scale(Tile).Add(inCell))
		}
	}
	return level
}

// Map returns the level as a tile map, for an entity at (0, 0).
func (l *Level) Map() tilemap.Map {
	return tilemap.Map{TileSize: pack.V(Tile, Tile), Rows: l.Rows, Legend: map[string]tilemap.Symbol{"#": {Solid: true}}}
}

// Wall reports whether a point of the level is in a wall.
func (l *Level) Wall(p pack.Vec) bool { return l.Rows[int(p.Y)/Tile][int(p.X)/Tile] == '#' }
