package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// The kinds of plant, in the order of their tiles.
const (
	grassBlades = iota
	whiteFlower
	pinkFlower
	bush
	plantCount
)

// tilesetImage paints all the tiles in one row, in the order that autotile counts them.
func (c course) tilesetImage() *assets.Image {
	return paint(tileCount*tileSize, tileSize, func(x, y int) pack.Color {
		index, tileX := x/tileSize, x%tileSize
		switch {
		case index < groundTileCount:
			return c.groundPixel(index, tileX, y)
		case index == plankTile:
			return plankPixel(tileX, y)
		case index < firstSlopeTile:
			return c.plantPixel(index-firstPlantTile, tileX, y)
		default:
			slope, tilesDown := (index-firstSlopeTile)/2, (index-firstSlopeTile)%2
			return c.slopePixel(slopes()[slope], tileX, y+tilesDown*tileSize)
		}
	})
}

// groundPixel paints the ground tile with some flags: soil with stones, outlined on its open sides, and with grass on
// top if that is open.
func (c course) groundPixel(flags, x, y int) pack.Color {
	return c.soilPixel(flags, x, y, y, depthInGround(flags, x, y))
}

// soilPixel paints a pixel of any ground, which is some rows below its top and some depth from its nearest open side.
func (c course) soilPixel(flags, x, y, belowTop int, depth float64) pack.Color {
	grassy := flags&openAbove != 0
	grassBottom := 5 + int(2.9*noise(x/2, flags&variant))
	stones := []circle{{4, 11, 1.5}, {12, 4, 1.2}}
	if flags&variant != 0 {
		stones = []circle{{9, 11, 2.7}, {7, 12, 2.1}, {3, 4, 1.2}}
	}
	switch {
	case depth < 0: // outside a round corner
		return pack.Color{}
	case grassy && belowTop < grassBottom && depth < 1: // the grass's outline
		return darken(c.grass, 0.6)
	case depth < 1: // the soil's outline
		return darken(c.soil, 0.7)
	case grassy && belowTop < 3:
		return lighten(c.grass, 0.3)
	case grassy && belowTop < grassBottom:
		return c.grass
	case grassy && belowTop == grassBottom:
		return darken(c.grass, 0.45)
	case grassy && belowTop < grassBottom+3, depth < 2.5+1.5*noise(x/2, y/2): // shadow under the grass, and along open sides
		return darken(c.soil, 0.3)
	case insideAny(stones, x, y):
		return lighten(c.soil, 0.2)
	case insideAny(stones, x, y-1), noise(x/2+flags&variant, y) > 0.93: // a stone's shadow, or a speck
		return darken(c.soil, 0.22)
	}
	return c.soil
}

// depthInGround returns how many pixels a pixel is from the nearest open side of a ground tile. Two open sides meet in
// a round corner, outside which the depth is negative.
func depthInGround(flags, x, y int) float64 {
	const cornerRadius = 4
	toSide := func(side, pixels int) float64 {
		if flags&side == 0 {
			return tileSize // the ground goes on, so that side is never near
		}
		return float64(pixels) + 0.5
	}
	horizontal := min(toSide(openLeft, x), toSide(openRight, tileSize-1-x))
	vertical := min(toSide(openAbove, y), toSide(openBelow, tileSize-1-y))
	if horizontal < cornerRadius && vertical < cornerRadius {
		return cornerRadius - math.Hypot(cornerRadius-horizontal, cornerRadius-vertical)
	}
	return min(horizontal, vertical)
}

// plankPixel paints a wooden board along the top of a tile.
func plankPixel(x, y int) pack.Color {
	nail := y == 2 && (x == 2 || x == 14)
	switch {
	case y > 5:
		return pack.Color{}
	case y == 0 || y == 5:
		return ink()
	case x == 0 || y == 4 || nail:
		return pack.RGB(0x5e3a2e)
	case y == 1:
		return pack.RGB(0xd9a05e)
	}
	return pack.RGB(0xa66b3c)
}

// plantPixel paints a kind of plant. A flower stands among blades of grass.
func (c course) plantPixel(kind, x, y int) pack.Color {
	if kind == bush {
		return c.bushPixel(x, y)
	}
	if kind != grassBlades {
		const headY = 10
		stemX := 3 + 4*kind
		onPetal := insideAny([]circle{{x: float64(stemX), y: headY, radius: 1.3}}, x, y)
		switch {
		case x == stemX && y == headY:
			return gold()
		case onPetal && kind == whiteFlower:
			return cream()
		case onPetal && kind == pinkFlower:
			return pack.RGB(0xff7aa8)
		case x == stemX && y > headY:
			return darken(c.grass, 0.15)
		}
	}
	bladeHeight := 7*noise(x, kind) - 2
	if x%2 == 1 && float64(tileSize-y) < bladeHeight {
		return darken(c.grass, 0.15)
	}
	return pack.Color{}
}

// bushPixel paints a bush that is lit from the top right.
func (c course) bushPixel(x, y int) pack.Color {
	leaves := []circle{{4, 14, 4}, {8, 12, 5}, {12, 14, 3.5}}
	switch {
	case !insideAny(leaves, x, y):
		return pack.Color{}
	case !insideAny(leaves, x+1, y-2):
		return c.grass
	}
	return darken(c.grass, 0.3)
}
