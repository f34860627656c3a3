package main

import (
	"image"
	"math"
	"math/bits"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
)

// A floor's tileset is eight tiles wide. These are the first rows of its parts.
const (
	sheetTiles = 8
	sheetWidth = sheetTiles * tileSize

	groundRow = 0  // a square that repeats with no seam
	faceRow   = 8  // the front of a wall, two tiles tall
	topRow    = 10 // the top of a wall, with a rim on each set of sides
	shadeRow  = 12 // the shade that walls cast on the ground, from each set of sides
	sheetRows = 14
)

// masonry says how a floor's stone looks.
type masonry struct {
	dark, light uint32
	seam        uint32   // the moss, frost or lava in some of the cracks
	slab        pack.Vec // the size of a stone, which divides sheetWidth
	jitter      float64  // how far stones stray from their rows, from 0 to 1
}

// paintTiles makes the floor's tileset.
func (f *floor) paintTiles() image.Image {
	sheet := image.NewNRGBA(image.Rect(0, 0, sheetWidth, sheetRows*tileSize))
	dark, light := pack.RGB(f.stone.dark), pack.RGB(f.stone.light)
	for i := range sheetWidth * sheetRows * tileSize {
		x, y := i%sheetWidth, i/sheetWidth
		sides := y/tileSize%2*sheetTiles + x/tileSize
		switch row, edge := y/tileSize, toEdge(x%tileSize, y%tileSize, sides); {
		case row < faceRow:
			sheet.Set(x, y, f.stoneAt(x, y, f.stone.slab))
		case row < topRow:
			depth := float64(y-faceRow*tileSize) / (2 * tileSize)
			sheet.Set(x, y, f.stoneAt(x, y, pack.V(16, 8)).Lerp(light, 0.3).Lerp(pack.RGB(ink), 0.05+0.75*depth*depth))
		case row < shadeRow:
			rock := dark.Lerp(pack.RGB(ink), 0.85+0.15*noise(x/2, y/2))
			if bits.OnesCount(uint(sides)) > 2 { // a pillar's top is all in the light
				rock = dark.Lerp(light, 0.7+0.15*noise(x/2, y))
			}
			sheet.Set(x, y, rock.Lerp(light, []float64{1, 0.75, 0.45, 0.15, 0}[min(edge+int(1.4*noise(x, y)), 4)]))
		default:
			sheet.Set(x, y, pack.RGB(ink).Fade(0.15*float64(max(4-edge/2, 0))))
		}
	}
	return sheet
}

// toEdge returns how far a pixel of a tile is from the nearest of some sides, as sidesOf gives them.
func toEdge(x, y, sides int) int {
	nearest := tileSize
	for bit, distance := range []int{y, tileSize - 1 - x, tileSize - 1 - y, x} {
		if sides&(1<<bit) != 0 {
			nearest = min(nearest, distance)
		}
	}
	return nearest
}

// sidesOf has a bit for each neighbour of a cell that passes a test, clockwise from the one above.
func sidesOf(c cell, passes func(cell) bool) (sides int) {
	for bit, next := range []cell{c.plus(0, -1), c.plus(1, 0), c.plus(0, 1), c.plus(-1, 0)} {
		if passes(next) {
			sides |= 1 << bit
		}
	}
	return sides
}

// stoneAt colours one pixel of paving: a crack below each stone, a bright edge above it, and seams in patches.
func (f *floor) stoneAt(x, y int, slab pack.Vec) pack.Color {
	dark, light, seam := pack.RGB(f.stone.dark), pack.RGB(f.stone.light), pack.RGB(f.stone.seam)
	u, v := 2*math.Pi*float64(x)/sheetWidth, 2*math.Pi*float64(y)/sheetWidth
	patch := math.Sin(u+2*math.Sin(v)) * math.Sin(2*v+math.Cos(2*u))
	stone := f.nearestStone(x, y, slab)
	shade := 0.45 + 0.25*stone + 0.07*math.Round(noise(x/2, y)*noise(x, y/2))
	switch {
	case stone != f.nearestStone(x+1, y, slab) || stone != f.nearestStone(x, y+1, slab):
		return dark.Lerp(light, 0.15).Lerp(seam, min(max(1.4*patch-0.3, 0), 0.8))
	case stone != f.nearestStone(x, y-1, slab):
		shade += 0.17
	case stone != f.nearestStone(x, y+2, slab):
		shade -= 0.12
	}
	if patch*noise(y, x) > 0.72 {
		return dark.Lerp(light, shade).Lerp(seam, 0.45)
	}
	return dark.Lerp(light, shade)
}

// nearestStone returns a number from 0 to 1 that is the same all over one stone. Stones are the cells of a Voronoi diagram.
func (f *floor) nearestStone(x, y int, slab pack.Vec) (stone float64) {
	at := pack.V((float64(x+sheetWidth)+0.4)/slab.X, (float64(y+sheetWidth)+0.3)/slab.Y)
	nearest := math.Inf(1)
	for i := range 9 {
		c := cell{int(at.X) + i%3 - 1, int(at.Y) + i/3 - 1}
		column, row := c.x%int(sheetWidth/slab.X), c.y%int(sheetWidth/slab.Y)
		stray := pack.V(noise(column, row)-0.5, noise(row+9, column)-0.5).Scale(f.stone.jitter)
		gap := pack.V(float64(c.x)+0.25+0.5*float64(c.y%2), float64(c.y)+0.5).Add(stray).Sub(at)
		distance := gap.Dot(gap)
		if !f.cave {
			distance = math.Abs(gap.X) + 20*math.Abs(float64(c.y)+0.5-at.Y) // straight courses
		}
		if distance < nearest {
			nearest, stone = distance, noise(column+5, row+3)
		}
	}
	return stone
}

// noise returns a number from 0 to 1 that looks random, and is always the same for one place.
func noise(x, y int) float64 {
	hash := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + 1
	hash = (hash ^ hash>>15) * 0x2c1b3c6d
	return float64((hash^hash>>13)&0xffff) / 0x10000
}

// layers picks the tiles that show a plan.
func (p *plan) layers() []tilemap.Layer {
	tile := func(row, offset int) tilemap.Tile { return tilemap.Tile(1 + row*sheetTiles + offset) }
	isSeen := func(c cell) bool { return p.isOpen(c) || p.isOpen(c.plus(0, 1)) || p.isOpen(c.plus(0, 2)) }
	ground, shade, walls := make([]tilemap.Tile, len(p.open)), make([]tilemap.Tile, len(p.open)), make([]tilemap.Tile, len(p.open))
	for c := range p.cells() {
		switch i, column := p.index(c), c.x%sheetTiles; {
		case p.isOpen(c):
			ground[i] = tile(groundRow+c.y%sheetTiles, column)
			shade[i] = tile(shadeRow, sidesOf(c, func(next cell) bool { return !p.isOpen(next) }))
		case p.isOpen(c.plus(0, 1)):
			walls[i] = tile(faceRow+1, column)
		case isSeen(c):
			walls[i] = tile(faceRow, column)
		default:
			walls[i] = tile(topRow, sidesOf(c, isSeen))
		}
	}
	return []tilemap.Layer{
		{Name: "ground", Width: p.size.x, Tiles: ground},
		{Name: "shade", Width: p.size.x, Tiles: shade},
		{Name: "walls", Width: p.size.x, Tiles: walls, Solid: true},
	}
}
