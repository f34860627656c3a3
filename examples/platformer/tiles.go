package main

import (
	"math"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/tilemap"
)

const tile = 16

// A ground tile's place in the tileset is the sum of these.
const (
	openAbove = 1 << iota
	openBelow
	openLeft
	openRight
	variant
	grounds // how many there are
)

// The tiles after the grounds.
const (
	plank = grounds + iota
	firstTuft
	tileCount = firstTuft + 4
)

// firstRune stands for tile 0 in rows that have been dressed.
const firstRune = 0x100

// dress picks the tile for each # by its neighbours, and plants tufts on the turf. It adds them to the legend.
func dress(rows []string, legend map[string]tilemap.Symbol) []string {
	for i := range tileCount {
		legend[string(rune(firstRune+i))] = tilemap.Symbol{Tile: tilemap.Tile(i + 1), Solid: i < grounds, OneWay: i == plank}
	}
	ground := func(x, y int) bool {
		row := rows[min(max(y, 0), len(rows)-1)]
		return row[min(max(x, 0), len(row)-1)] == '#'
	}
	dressed := make([]string, len(rows))
	for y, row := range rows {
		var out strings.Builder
		for x, symbol := range row {
			switch {
			case symbol == '#':
				symbol = firstRune
				for bit, set := range []bool{!ground(x, y-1), !ground(x, y+1), !ground(x-1, y), !ground(x+1, y), noise(x, y) > 0.6} {
					if set {
						symbol += 1 << bit
					}
				}
			case symbol == '=':
				symbol = firstRune + plank
			case symbol == '.' && ground(x, y+1) && noise(x, y) > 0.35:
				symbol = firstRune + firstTuft + rune(4*noise(y, x))
			}
			out.WriteRune(symbol)
		}
		dressed[y] = out.String()
	}
	return dressed
}

func (c course) tileset() *assets.Image {
	return paint(tileCount*tile, tile, func(x, y int) pack.Color {
		switch kind := x / tile; {
		case kind < grounds:
			return c.ground(kind, x%tile, y)
		case kind == plank:
			return planks(x%tile, y)
		default:
			return c.tuft(kind-firstTuft, x%tile, y)
		}
	})
}

func (c course) ground(kind, x, y int) pack.Color {
	const corner = 4
	toEdge := func(side, pixels int) float64 {
		if kind&side == 0 {
			return tile
		}
		return float64(pixels) + 0.5
	}
	across, down := min(toEdge(openLeft, x), toEdge(openRight, tile-1-x)), min(toEdge(openAbove, y), toEdge(openBelow, tile-1-y))
	edge := min(across, down)
	if across < corner && down < corner {
		edge = corner - math.Hypot(corner-across, corner-down)
	}
	fringe := 5 + int(2.9*noise(x/2, kind&variant))
	stones := []blob{{4, 11, 1.5}, {12, 4, 1.2}}
	if kind&variant != 0 {
		stones = []blob{{9, 11, 2.7}, {7, 12, 2.1}, {3, 4, 1.2}}
	}
	switch turfed := kind&openAbove != 0; {
	case edge < 0:
		return pack.Color{}
	case turfed && y < fringe && edge < 1:
		return shade(c.turf, 0.6)
	case edge < 1:
		return shade(c.soil, 0.7)
	case turfed && y < 3:
		return shade(c.turf, -0.3)
	case turfed && y < fringe:
		return c.turf
	case turfed && y == fringe:
		return shade(c.turf, 0.45)
	case turfed && y < fringe+3, edge < 2.5+1.5*noise(x/2, y/2):
		return shade(c.soil, 0.3)
	case covered(stones, x, y):
		return shade(c.soil, -0.2)
	case covered(stones, x, y-1), noise(x/2+kind&variant, y) > 0.93:
		return shade(c.soil, 0.22)
	}
	return c.soil
}

func planks(x, y int) pack.Color {
	switch {
	case y > 5:
		return pack.Color{}
	case y == 0 || y == 5:
		return ink()
	case x == 0 || y == 4 || y == 2 && (x == 2 || x == 14):
		return pack.RGB(0x5e3a2e)
	case y == 1:
		return pack.RGB(0xd9a05e)
	}
	return pack.RGB(0xa66b3c)
}

// tuft is grass, two sorts of flower or a bush.
func (c course) tuft(kind, x, y int) pack.Color {
	bush, petals := []blob{{4, 14, 4}, {8, 12, 5}, {12, 14, 3.5}}, []pack.Color{cream(), pack.RGB(0xff7aa8)}
	switch stem := 3 + 4*kind; {
	case kind == 3 && covered(bush, x, y):
		if !covered(bush, x+1, y-2) {
			return c.turf
		}
		return shade(c.turf, 0.3)
	case kind == 3:
	case kind > 0 && x == stem && y == 10:
		return gold()
	case kind > 0 && covered([]blob{{float64(stem), 10, 1.3}}, x, y):
		return petals[kind-1]
	case kind > 0 && x == stem && y > 10, x%2 == 1 && float64(tile-y) < 7*noise(x, kind)-2:
		return shade(c.turf, 0.15)
	}
	return pack.Color{}
}
