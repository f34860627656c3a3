package main

import (
	"image"
	"strings"

	pack "github.com/jengine-go/jengine/package"
)

// cell is a column and a row of the crypt.
type cell = image.Point

func cellAt(at pack.Vec) cell { return cell{X: int(at.X / tileSize), Y: int(at.Y / tileSize)} }

func centerOf(c cell) pack.Vec {
	return pack.V(float64(c.X*tileSize+tileSize/2), float64(c.Y*tileSize+tileSize/2))
}

// plan is the rows of assets/crypt.txt, a character to a cell:
//
//	#  wall     t  wall with a torch    .  floor    =  paving    1 2  the keepers    O  the seal
//	B  brazier  I  pillar               b  barrel   g  grave     x    bones
type plan []string

// at returns a cell's character. All around the plan is wall.
func (p plan) at(c cell) rune {
	if c.Y < 0 || c.Y >= len(p) || c.X < 0 || c.X >= len(p[c.Y]) {
		return '#'
	}
	return rune(p[c.Y][c.X])
}

func (p plan) isWall(c cell) bool { return strings.ContainsRune("#t", p.at(c)) }

func (p plan) isWalkable(c cell) bool { return !strings.ContainsRune("#tBIb", p.at(c)) }

func (p plan) size() pack.Vec { return pack.V(float64(len(p[0])), float64(len(p))).Scale(tileSize) }

// cells lists every cell, row by row.
func (p plan) cells() []cell {
	var all []cell
	for y := range p {
		for x := range len(p[0]) {
			all = append(all, cell{X: x, Y: y})
		}
	}
	return all
}

// kindAt picks the kind of tile for a cell, from what is in it, above it and below it.
func (p plan) kindAt(c cell) tileKind {
	down := cell{Y: 1}
	switch {
	case p.isWall(c) && p.isWall(c.Add(down)):
		return rockTile
	case p.isWall(c):
		return faceTile
	case strings.ContainsRune("=12O", p.at(c)):
		return pavedTile
	case p.isWall(c.Sub(down)):
		return shadedTile
	}
	return floorTile
}
