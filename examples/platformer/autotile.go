package main

import (
	"strings"

	"github.com/jengine-go/jengine/package/tilemap"
)

const tileSize = 16 // pixels

// The tileset starts with a ground tile for each combination of these flags. A tile's index is the sum of its flags.
const (
	openAbove = 1 << iota // there is no ground on that side
	openBelow
	openLeft
	openRight
	variant // a second look, so that a stretch of ground does not repeat
	groundTileCount
)

// The indexes of the tiles after the ground tiles.
const (
	plankTile      = groundTileCount
	firstPlantTile = plankTile + 1
	firstSlopeTile = firstPlantTile + plantCount // each slope has two: its own, and the one under it
	tileCount      = firstSlopeTile + 2*slopeCount
)

// firstTileRune is the symbol for tile 0 in the rows that autotile returns. No layout uses a rune so high.
const firstTileRune = 0x100

// addTileSymbols adds the symbol of each tile to a legend.
func addTileSymbols(legend map[string]tilemap.Symbol) {
	for i := range tileCount {
		symbol := string(rune(firstTileRune + i))
		legend[symbol] = tilemap.Symbol{Tile: tilemap.Tile(i + 1), Solid: i < groundTileCount, OneWay: i == plankTile}
	}
	for i, s := range slopes() {
		index := firstSlopeTile + 2*i
		legend[string(rune(firstTileRune+index))] = tilemap.Symbol{
			Tile: tilemap.Tile(index + 1), Solid: !s.plank, OneWay: s.plank, Points: s.corners(),
		}
		legend[string(rune(firstTileRune+index+1))] = tilemap.Symbol{Tile: tilemap.Tile(index + 2), Solid: !s.plank}
	}
}

// autotile replaces the terrain in a layout's rows with the symbols of tiles. Each # becomes the ground tile that fits
// its neighbours, each = becomes a plank, each slope gets its two tiles,
// and some empty cells on level ground get a plant.
func autotile(rows []string) []string {
	tiled := make([]string, len(rows))
	for y, row := range rows {
		var out strings.Builder
		for x, symbol := range row {
			own, above := slopeAt(rows, x, y), slopeAt(rows, x, y-1)
			switch {
			case own != noSlope:
				symbol = firstTileRune + firstSlopeTile + 2*rune(own)
			case above != noSlope && symbol == slopes()[above].symbolUnder():
				symbol = firstTileRune + firstSlopeTile + 2*rune(above) + 1
			case symbol == '#':
				symbol = firstTileRune + groundTile(rows, x, y)
			case symbol == '=':
				symbol = firstTileRune + plankTile
			case symbol == '.' && symbolAt(rows, x, y+1) == '#' && noise(x, y) > 0.35:
				symbol = firstTileRune + firstPlantTile + rune(plantCount*noise(y, x))
			}
			out.WriteRune(symbol)
		}
		tiled[y] = out.String()
	}
	return tiled
}

// groundTile returns the index of the tile for the ground in a cell.
func groundTile(rows []string, x, y int) (flags rune) {
	if !isGround(rows, x, y-1) {
		flags |= openAbove
	}
	if !isGround(rows, x, y+1) {
		flags |= openBelow
	}
	if !isGround(rows, x-1, y) {
		flags |= openLeft
	}
	if !isGround(rows, x+1, y) {
		flags |= openRight
	}
	if noise(x, y) > 0.6 {
		flags |= variant
	}
	return flags
}

// isGround reports whether a cell is a #, or a slope of the ground.
func isGround(rows []string, x, y int) bool {
	if i := slopeAt(rows, x, y); i != noSlope {
		return !slopes()[i].plank
	}
	return symbolAt(rows, x, y) == '#'
}

// symbolAt returns what is in a cell. A cell outside the layout counts as the nearest one inside, so the ground seems to
// go on past the edges.
func symbolAt(rows []string, x, y int) byte {
	row := rows[min(max(y, 0), len(rows)-1)]
	return row[min(max(x, 0), len(row)-1)]
}
