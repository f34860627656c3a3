// Package crowd finds which of many circles are near a place or each other, and works out how they push each other apart.
// Its results depend only on the circles and their order.
package crowd

import (
	"math/bits"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// Circle is a member of a crowd. One with no radius is left out. No position, and no area that is searched,
// may be more than 10^12 radii from the origin.
type Circle struct {
	Position pack.Vec
	Radius   float64
}

// Index is a spatial hash of circles. It reuses its memory, and the zero value is ready.
//
// Circles are put in levels by size, each with cells that fit its largest. With one level, a single giant would make the
// cells so large that every small circle had hundreds to look through.
type Index struct {
	levels []level // from the smallest circles to the largest
}

// choice is a circle's place in the list that the index was built from, and in the table.
type choice struct {
	id     int32
	bucket uint32
}

type entry struct {
	Circle
	choice
}

// level is a hash grid whose entries are sorted by bucket. The cells of a row have consecutive buckets, so several are
// one run of entries.
type level struct {
	chosen    []choice
	entries   []entry
	starts    []int32 // where each bucket begins in entries, and then where the last ends
	mask      uint32  // the number of buckets, less 1
	rowStride uint32
	largest   float64 // radius; a cell is twice as wide
	perPixel  float64 // cells
}

// Build replaces what the index holds.
func (x *Index) Build(circles []Circle) {
	x.levels = x.levels[:0]
	// Each level takes the circles of up to twice the mean radius of those that are left, which is at least half of them.
	for above := 0.0; ; {
		var sum, count float64
		for i := range circles {
			if radius := circles[i].Radius; radius > above {
				sum, count = sum+radius, count+1
			}
		}
		if count == 0 {
			return
		}
		upTo := 2 * sum / count
		x.levels = slices.Grow(x.levels, 1)[:len(x.levels)+1]
		l := &x.levels[len(x.levels)-1]
		l.choose(circles, above, upTo)
		l.sort(circles)
		above = upTo
	}
}

// choose takes the circles whose radii are in a range, and sizes the cells and the table for them.
func (l *level) choose(circles []Circle, above, upTo float64) {
	const fewestBuckets, goldenShare = 64, 0.618 // that stride keeps nearby rows far apart in the table
	chosen, largest := l.chosen[:0], 0.0
	for i := range circles {
		if radius := circles[i].Radius; radius > above && radius <= upTo {
			chosen = append(chosen, choice{id: int32(i)})
			if radius > largest {
				largest = radius
			}
		}
	}
	l.chosen, l.largest, l.perPixel = chosen, largest, 0.5/largest
	buckets := max(fewestBuckets, 1<<bits.Len(uint(len(chosen))))
	l.mask, l.rowStride = uint32(buckets-1), uint32(goldenShare*float64(buckets))|1
	l.starts = slices.Grow(l.starts[:0], buckets+1)[:buckets+1]
	l.entries = slices.Grow(l.entries[:0], len(chosen))[:len(chosen)]
}

// sort is a counting sort of the chosen circles by bucket, which keeps their order within one.
func (l *level) sort(circles []Circle) {
	starts := l.starts
	clear(starts)
	for i := range l.chosen {
		c := &l.chosen[i]
		c.bucket = l.bucketOf(l.cellAt(circles[c.id].Position))
		starts[c.bucket]++
	}
	var end int32
	for bucket, count := range starts {
		end += count
		starts[bucket] = end
	}
	for _, c := range slices.Backward(l.chosen) {
		starts[c.bucket]--
		l.entries[starts[c.bucket]] = entry{circles[c.id], c}
	}
}

// cellAt counts from so far to the top left that no cell is negative, and dropping the fraction rounds down.
func (l *level) cellAt(p pack.Vec) (column, row int64) {
	const origin = 1 << 42
	return int64(float64(p.X*l.perPixel) + origin), int64(float64(p.Y*l.perPixel) + origin)
}

func (l *level) bucketOf(column, row int64) uint32 {
	return (uint32(row)*l.rowStride + uint32(column)) & l.mask
}

// run returns the entries of some consecutive buckets, and then any more from where they wrap round the end of the table.
func (l *level) run(first, count uint32) (entries, wrapped []entry) {
	end := first + count
	if end <= l.mask+1 {
		return l.entries[l.starts[first]:l.starts[end]], nil
	}
	return l.entries[l.starts[first]:], l.entries[:l.starts[end&l.mask]]
}

// AppendNear appends, once each, the place in the list of every circle whose bounds touch a finite area.
func (x *Index) AppendNear(into []int32, area pack.Rect) []int32 {
	for i := range x.levels {
		into = x.levels[i].appendNear(into, area)
	}
	return into
}

func (l *level) appendNear(into []int32, area pack.Rect) []int32 {
	low, high, margin := area.Min(), area.Max(), pack.V(l.largest, l.largest)
	left, top := l.cellAt(low.Sub(margin))
	right, bottom := l.cellAt(high.Add(margin))
	if cells := float64(right-left+1) * float64(bottom-top+1); cells > float64(l.mask) { // it is quicker to try them all
		for i := range l.entries {
			if e := &l.entries[i]; e.touches(low, high) {
				into = append(into, e.id)
			}
		}
		return into
	}
	for row := top; row <= bottom; row++ {
		entries, wrapped := l.run(l.bucketOf(left, row), uint32(right-left+1))
		for _, part := range [...][]entry{entries, wrapped} {
			for i := range part {
				e := &part[i]
				// Two rows of the area may share a bucket.
				if _, ownRow := l.cellAt(e.Position); ownRow == row && e.touches(low, high) {
					into = append(into, e.id)
				}
			}
		}
	}
	return into
}

// touches reports whether the circle's bounds touch the box between two corners.
func (c *Circle) touches(low, high pack.Vec) bool {
	p := c.Position
	return p.X+c.Radius >= low.X && p.X-c.Radius <= high.X && p.Y+c.Radius >= low.Y && p.Y-c.Radius <= high.Y
}

// Bounds returns the square around the circle.
func (c Circle) Bounds() pack.Rect { return pack.RectAround(c.Position, pack.V(2, 2).Scale(c.Radius)) }
