package main

import (
	"iter"
	"math/rand/v2"

	pack "github.com/jengine-go/jengine/package"
)

const tileSize = 16

// cell is a place in a plan, or a size.
type cell struct{ x, y int }

func (c cell) plus(x, y int) cell { return cell{c.x + x, c.y + y} }

// center returns the middle of the cell, in the world.
func (c cell) center() pack.Vec { return pack.V(float64(c.x)+0.5, float64(c.y)+0.5).Scale(tileSize) }

// around yields the cells that are at most so far across and down from c, row by row.
func (c cell) around(across, down int) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for y := -down; y <= down; y++ {
			for x := -across; x <= across; x++ {
				if !yield(c.plus(x, y)) {
					return
				}
			}
		}
	}
}

// plan is the shape of a floor. It follows from the run's seed, so it is dug again when a save is loaded.
type plan struct {
	size  cell
	open  []bool // row by row
	rooms []cell // the middle of each, shuffled
}

// dig lays out a room in each square of a grid, and joins them so that there are loops to run round.
func dig(f *floor, dice *rand.Rand) plan {
	const margin = 8 // cells of rock on each side
	stray := func(most int) int { return dice.IntN(2*most+1) - most }
	p := plan{size: cell{f.rooms.x * f.roomSize.x, f.rooms.y * f.roomSize.y}.plus(2*margin, 2*margin)}
	p.open = make([]bool, p.size.x*p.size.y)
	for i := range f.rooms.x * f.rooms.y {
		column, row := i%f.rooms.x, i/f.rooms.x
		middle := cell{column * f.roomSize.x, row * f.roomSize.y}.plus(margin+f.roomSize.x/2+stray(3), margin+f.roomSize.y/2+stray(2))
		for range 5 {
			reach := cell{f.roomSize.x/3 + stray(3), f.roomSize.y/3 + stray(2)}
			if !f.cave {
				reach = reach.plus(-3, -2) // or the corners would run into the next room
			}
			p.carve(middle.plus(stray(4), stray(3)), reach, f.cave)
		}
		ways := dice.IntN(3) // left, up, or both
		if column > 0 && (ways != 1 || row == 0) {
			p.tunnel(middle, p.rooms[i-1])
		}
		if row > 0 && (ways != 0 || column == 0) {
			p.tunnel(middle, p.rooms[i-f.rooms.x])
		}
		p.rooms = append(p.rooms, middle)
	}
	p.removeThinWalls()
	for _, middle := range p.rooms {
		for range f.roomSize.x / 5 {
			p.raisePillar(middle.plus((5+dice.IntN(f.roomSize.x/5))*(2*dice.IntN(2)-1), stray(f.roomSize.y/4)))
		}
	}
	dice.Shuffle(len(p.rooms), func(i, j int) { p.rooms[i], p.rooms[j] = p.rooms[j], p.rooms[i] })
	return p
}

// carve opens a rectangle, or the ellipse inside it.
func (p *plan) carve(middle, reach cell, round bool) {
	for c := range middle.around(reach.x, reach.y) {
		share := pack.V(float64(c.x-middle.x)/float64(reach.x), float64(c.y-middle.y)/float64(reach.y))
		if !round || share.Len() < 1.08 {
			p.open[p.index(c)] = true
		}
	}
}

// tunnel opens a way across and then down, five cells wide.
func (p *plan) tunnel(from, to cell) {
	for x := min(from.x, to.x); x <= max(from.x, to.x); x++ {
		p.carve(cell{x, from.y}, cell{2, 2}, false)
	}
	for y := min(from.y, to.y); y <= max(from.y, to.y); y++ {
		p.carve(cell{to.x, y}, cell{2, 2}, false)
	}
}

// removeThinWalls opens what is too low to be drawn, as a wall needs two cells for its face and one for its top.
func (p *plan) removeThinWalls() {
	for c := range p.cells() {
		if p.isOpen(c.plus(0, -1)) && (p.isOpen(c.plus(0, 1)) || p.isOpen(c.plus(0, 2))) {
			p.open[p.index(c)] = true
		}
	}
}

// raisePillar adds a pillar if there is room to walk all round it, so that none blocks a way.
func (p *plan) raisePillar(middle cell) {
	for c := range middle.around(3, 3) {
		if !p.isOpen(c) {
			return
		}
	}
	for c := range middle.around(0, 1) {
		p.open[p.index(c)], p.open[p.index(c)+1] = false, false
	}
}

func (p *plan) index(c cell) int { return c.y*p.size.x + c.x }

func (p *plan) isOpen(c cell) bool {
	return c.x >= 0 && c.y >= 0 && c.x < p.size.x && c.y < p.size.y && p.open[p.index(c)]
}

func (p *plan) isOpenAt(at pack.Vec) bool {
	return p.isOpen(cell{int(at.X / tileSize), int(at.Y / tileSize)})
}

// cells yields every cell, row by row.
func (p *plan) cells() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for i := range p.open {
			if !yield(cell{i % p.size.x, i / p.size.x}) {
				return
			}
		}
	}
}
