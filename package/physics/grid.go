package physics

import (
	"math"
	"math/bits"
	"slices"
)

const (
	gridLevels = 12
	gridSlack  = 0.125 // of the smallest cell: how far an entry can move before it is filed again
)

// grid is the broad phase: a spatial hash with cells of several sizes, each four times the last.
// An entry is filed at the level where it covers at most four cells.
type grid struct {
	cell    float64
	entries []entry
	levels  [gridLevels][]int32 // the entries filed at each
	heads   []int32             // for each bucket, its first link, counted from 1
	links   []link
	search  uint32
}

type entry struct {
	bounds
	seen   uint32 // the last search that found it
	levels uint32 // a bit for each that lists it
}

type link struct{ entry, next int32 }

// reset empties the grid, for about count entries of a typical size.
func (g *grid) reset(count int, size float64) {
	g.cell, g.entries, g.links, g.search = 4*size, g.entries[:0], g.links[:0], 0
	for i := range g.levels {
		g.levels[i] = g.levels[i][:0]
	}
	buckets := 1 << bits.Len(uint(2*count+64))
	g.heads = slices.Grow(g.heads[:0], buckets)[:buckets]
	clear(g.heads)
}

// span is a block of cells, with both ends included.
type span struct{ x0, y0, x1, y1 int64 }

func (g *grid) size(level int) float64 { return g.cell * float64(int64(1)<<(2*level)) }

func (g *grid) span(b bounds, level int) span {
	scale := 1 / g.size(level)
	cell := func(n float64) int64 {
		const far = 1 << 30
		if n *= scale; n > -far && n < far {
			return int64(math.Floor(n))
		}
		return int64(sign(n)) * far
	}
	return span{cell(b.low.X), cell(b.low.Y), cell(b.high.X), cell(b.high.Y)}
}

// bucket keeps a row's cells next to each other in memory.
func (g *grid) bucket(x, y int64, level int) *int32 {
	row := uint64(y+int64(level)<<32) * 0x9e3779b97f4a7c15 >> 32
	return &g.heads[(row+uint64(x))&uint64(len(g.heads)-1)]
}

// put files a new entry, whose number must be the next, or one that has moved. Old links do no harm.
func (g *grid) put(i int32, b bounds) {
	if int(i) == len(g.entries) {
		g.entries = append(g.entries, entry{})
	} else if g.entries[i].holds(b) {
		return
	}
	e := &g.entries[i]
	e.bounds = b.grown(g.cell * gridSlack / 2)
	level := 0
	for size := max(e.high.X-e.low.X, e.high.Y-e.low.Y); level < gridLevels-1 && size > g.size(level); {
		level++
	}
	if e.levels&(1<<level) == 0 {
		e.levels |= 1 << level
		g.levels[level] = append(g.levels[level], i)
	}
	if level == gridLevels-1 { // the giants are searched as a list
		return
	}
	cells := g.span(e.bounds, level)
	for y := cells.y0; y <= cells.y1; y++ {
		for x := cells.x0; x <= cells.x1; x++ {
			head := g.bucket(x, y, level)
			g.links = append(g.links, link{i, *head})
			*head = int32(len(g.links))
		}
	}
}

// find appends, once each, the entries that may meet an area.
func (g *grid) find(into []int32, area bounds) []int32 {
	g.search++
	for level := range g.levels {
		filed := g.levels[level]
		if len(filed) == 0 {
			continue
		}
		cells := g.span(area, level)
		if level == gridLevels-1 || (cells.x1-cells.x0+1)*(cells.y1-cells.y0+1) > int64(len(filed)) {
			for _, i := range filed {
				into = g.offer(into, i, &area)
			}
			continue
		}
		for y := cells.y0; y <= cells.y1; y++ {
			for x := cells.x0; x <= cells.x1; x++ {
				for at := *g.bucket(x, y, level); at != 0; at = g.links[at-1].next {
					into = g.offer(into, g.links[at-1].entry, &area)
				}
			}
		}
	}
	return into
}

func (g *grid) offer(into []int32, i int32, area *bounds) []int32 {
	if e := &g.entries[i]; e.seen != g.search && e.meets(*area) {
		e.seen = g.search
		return append(into, i)
	}
	return into
}
