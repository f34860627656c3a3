package physics

import (
	"math"
	"math/bits"
	"slices"
)

const (
	gridLevels = 12
	gridSlack  = 1.0 / 12 // of the smallest cell: how far an entry can move before it is filed again
)

// grid is the broad phase: a spatial hash with cells of several sizes, each four times the last.
// An entry is filed at the level where it covers at most four cells.
type grid struct {
	cell    float64
	entries []entry
	seen    []uint32            // for each entry, the last search that found it
	levels  [gridLevels][]int32 // the entries filed at each
	buckets []bucket
	filed   []filing // sorted by bucket, so that a search reads runs of memory
	late    []link   // filed since the sort
	search  uint32

	draft []link // before the sort
}

type entry struct {
	box
	levels uint32 // a bit for each that lists it
}

// box is bounds in half the space. Rounding keeps the order of numbers, so boxes meet if their bounds do.
type box struct{ x0, y0, x1, y1 float32 }

func (b bounds) box() box {
	return box{float32(b.low.X), float32(b.low.Y), float32(b.high.X), float32(b.high.Y)}
}

// meets has no branches, which would be mispredicted for most of what a search reads.
func (b *box) meets(o *box) bool {
	return count(b.x0 <= o.x1)&count(o.x0 <= b.x1)&count(b.y0 <= o.y1)&count(o.y0 <= b.y1) != 0
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

type filing struct {
	box
	entry int32
}

type bucket struct {
	start int32 // in filed; it ends where the next starts
	late  int32 // its first link, counted from 1
}

type link struct {
	filing
	next int32 // or in the draft, its bucket
}

// fill files n entries of a typical size, in place of all that the grid held.
func (g *grid) fill(n int, size float64, boundsOf func(i int) bounds) {
	g.cell, g.entries, g.seen, g.late, g.draft, g.search = 4*size, g.entries[:0], g.seen[:0], g.late[:0], g.draft[:0], 0
	for i := range g.levels {
		g.levels[i] = g.levels[i][:0]
	}
	buckets := 1<<bits.Len(uint(2*n+64)) + 1
	g.buckets = slices.Grow(g.buckets[:0], buckets)[:buckets]
	clear(g.buckets)
	for i := range n {
		g.file(int32(i), boundsOf(i), func(f filing, bucket int32) {
			g.draft = append(g.draft, link{f, bucket})
			g.buckets[bucket].start++
		})
	}
	for i := 1; i < buckets; i++ {
		g.buckets[i].start += g.buckets[i-1].start
	}
	g.filed = slices.Grow(g.filed[:0], len(g.draft))[:len(g.draft)]
	for _, l := range slices.Backward(g.draft) {
		g.buckets[l.next].start--
		g.filed[g.buckets[l.next].start] = l.filing
	}
}

// put files a new entry, whose number must be the next, or one that has moved. Its old filings do no harm.
func (g *grid) put(i int32, b bounds) {
	if int(i) < len(g.entries) {
		if old, now := &g.entries[i], b.box(); old.x0 < now.x0 && now.x1 < old.x1 && old.y0 < now.y0 && now.y1 < old.y1 {
			return
		}
	}
	g.file(i, b, func(f filing, bucket int32) {
		g.late = append(g.late, link{f, g.buckets[bucket].late})
		g.buckets[bucket].late = int32(len(g.late))
	})
}

// file notes an entry's bounds, and calls add for each cell that they cover.
func (g *grid) file(i int32, b bounds, add func(f filing, bucket int32)) {
	if int(i) == len(g.entries) {
		g.entries, g.seen = append(g.entries, entry{}), append(g.seen, 0)
	}
	b = b.grown(g.cell * gridSlack)
	level := 0
	for size := max(b.high.X-b.low.X, b.high.Y-b.low.Y); level < gridLevels-1 && size > g.size(level); {
		level++
	}
	e := &g.entries[i]
	if e.box = b.box(); e.levels&(1<<level) == 0 {
		e.levels |= 1 << level
		g.levels[level] = append(g.levels[level], i)
	}
	if level == gridLevels-1 { // the giants are searched as a list
		return
	}
	cells := g.span(b, level)
	for y := cells.y0; y <= cells.y1; y++ {
		for x := cells.x0; x <= cells.x1; x++ {
			add(filing{e.box, i}, g.bucket(x, y, level))
		}
	}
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
func (g *grid) bucket(x, y int64, level int) int32 {
	row := uint64(y+int64(level)<<20) * 0x9e3779b97f4a7c15 >> (64 - bits.TrailingZeros(uint(len(g.buckets)-1)))
	return int32((row + uint64(x)) & uint64(len(g.buckets)-2))
}

// find appends, once each, the entries that may meet an area.
func (g *grid) find(into []int32, area bounds) []int32 {
	g.search++
	wanted := area.box()
	offer := func(b *box, i int32) {
		if b.meets(&wanted) && g.seen[i] != g.search {
			g.seen[i], into = g.search, append(into, i)
		}
	}
	for level := range g.levels {
		listed := g.levels[level]
		if len(listed) == 0 {
			continue
		}
		cells := g.span(area, level)
		if level == gridLevels-1 || (cells.x1-cells.x0+1)*(cells.y1-cells.y0+1) > int64(len(listed)/8) {
			for _, i := range listed {
				offer(&g.entries[i].box, i)
			}
			continue
		}
		for y := cells.y0; y <= cells.y1; y++ {
			for x := cells.x0; x <= cells.x1; x++ {
				at := g.bucket(x, y, level)
				run := g.filed[g.buckets[at].start:g.buckets[at+1].start]
				for k := range run {
					offer(&run[k].box, run[k].entry)
				}
				for next := g.buckets[at].late; next != 0; next = g.late[next-1].next {
					offer(&g.late[next-1].box, g.late[next-1].entry)
				}
			}
		}
	}
	return into
}
