package main

import (
	"image"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/tilemap"
)

const (
	tileSize = 16 // pixels
	variants = 8  // of each kind of tile, so that no pattern shows
)

// tileKind is a row of the tileset.
type tileKind int

const (
	floorTile  tileKind = iota
	shadedTile          // floor at the foot of a wall
	pavedTile
	faceTile // the bricks of a wall that faces the viewer
	rockTile
	tileKinds
)

// tile returns the number of one of the kind's variants, which depends on the cell.
func (kind tileKind) tile(c cell) tilemap.Tile {
	return tilemap.Tile(1 + int(kind)*variants + int(noise(c.X, c.Y)*variants))
}

// paintTiles makes the tileset: a row for each kind, and a column for each variant.
func paintTiles() *assets.Image {
	sheet := image.NewRGBA(image.Rect(0, 0, variants*tileSize, int(tileKinds)*tileSize))
	for y := range sheet.Rect.Dy() {
		for x := range sheet.Rect.Dx() {
			sheet.Set(x, y, tileKind(y/tileSize).pixel(x, y%tileSize))
		}
	}
	return assets.NewImage(sheet)
}

// pixel colours a point of the kind's row of the tileset.
func (kind tileKind) pixel(x, y int) pack.Color {
	switch kind {
	case floorTile:
		return masonry(pack.RGB(0xbfa490), x, y, 16, 8)
	case shadedTile:
		return darken(floorTile.pixel(x, y), max(0.5-float64(y/2)/6, 0))
	case pavedTile:
		return masonry(pack.RGB(0xd2ae84), x, y, 16, 16)
	case faceTile:
		if y < 2 { // the wall's top edge
			return darken(pack.RGB(0xc9c0d4), float64(y)/4)
		}
		return darken(masonry(pack.RGB(0xa8705f), x, y-2, 8, 4), float64(y)/50)
	default:
		return darken(masonry(pack.RGB(0x38314d), x, y, 8, 8), 0.15)
	}
}

// masonry colours a point of some courses of stones, each with a light top edge, mortar, grain and perhaps moss.
func masonry(stone pack.Color, x, y, width, height int) pack.Color {
	course := y / height
	along := x + course%2*width/2
	if along%width == width-1 || y%height == height-1 {
		if noise(x/4, y/4+height) > 0.88 {
			return stone.Lerp(pack.RGB(0x2f6a3c), 0.7)
		}
		return darken(stone, 0.45)
	}
	stone = darken(stone, noise(along/width, course)*0.2)
	switch {
	case y%height == 0 || along%width == 0:
		return stone.Lerp(pack.RGB(cream), 0.12)
	case noise(x/2, y+width) > 0.9:
		return darken(stone, 0.12)
	}
	return stone
}

func darken(c pack.Color, share float64) pack.Color { return c.Lerp(pack.RGB(ink), share) }

// noise hashes a pair to a number from 0 to 1. It looks random, but the same pair always gives the same number.
func noise(x, y int) float64 {
	n := uint32(x)*0x27d4eb2f ^ uint32(y+7)*0x165667b1
	n = (n ^ n>>15) * 0x2c1b3c6d
	n = (n ^ n>>12) * 0x297a2d39
	return float64(n>>8) / (1 << 24)
}
