package physics

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// gridLevels is the number of cell sizes.
	gridLevels = 12
	// oversizeLevel takes what is too large for the other levels. It has no cells, and is searched as a list.
	oversizeLevel = gridLevels - 1
	// gridSlack is how far an entry can move before it is inserted again, as a share of the smallest cell.
	gridSlack = 1.0 / 12
	// entriesPerCellVisit is about how many entries of a list can be tested in the time that one cell takes to visit.
	entriesPerCellVisit = 8
	// maxCellCoordinate bounds a cell's column and row, so that counting the cells of a block cannot overflow.
	maxCellCoordinate = 1 << 30
	// goldenRatio is 2^64 divided by that, for Fibonacci hashing.
	goldenRatio = 0x9e3779b97f4a7c15
)

// grid is the broad phase: a spatial hash with several levels, the cells of each four times as wide as the last's.
// An entry goes into the first level where it covers at most four cells, and gets a record in each cell's bucket.
type grid struct {
	cellSize float64 // at level 0, in pixels
	entries  []gridEntry
	foundBy  []uint32            // for each entry, the last search that found it, so that none finds it twice
	levels   [gridLevels][]int32 // the entries in each
	buckets  []bucket            // a power of two of them, and one more that marks the end of the last
	sorted   []cellRecord        // made by rebuild, in order of bucket, so that a search reads runs of memory
	overflow []linkedRecord      // added since rebuild, as a linked list for each bucket
	searchID uint32

	unsorted []unsortedRecord // kept between rebuilds only to reuse its memory
}

// gridEntry is what the grid knows of one collider.
type gridEntry struct {
	box       box32  // its bounds when it was last inserted, with the slack
	levelMask uint32 // a bit for each level that lists it
}

// cellRecord says that an entry is in a cell. It has a copy of the box, so a search need not visit the entry.
type cellRecord struct {
	box   box32
	entry int32
}

// unsortedRecord is a record on its way into grid.sorted.
type unsortedRecord struct {
	cellRecord
	bucket int32
}

// linkedRecord is a record in grid.overflow.
type linkedRecord struct {
	cellRecord
	next int32 // an index in overflow, counted from 1; 0 ends the list
}

// bucket finds the records of the cells that share a hash.
type bucket struct {
	start    int32 // of its run in grid.sorted, which ends where the next bucket's starts
	overflow int32 // the head of its list, counted as linkedRecord.next is
}

// box32 is bounds in half the memory. Rounding keeps the order of numbers, so boxes intersect if their bounds do.
type box32 struct{ x0, y0, x1, y1 float32 }

func (b bounds) box32() box32 {
	return box32{x0: float32(b.low.X), y0: float32(b.low.Y), x1: float32(b.high.X), y1: float32(b.high.Y)}
}

// intersects has no branches, which would be mispredicted for most of what a search reads.
func (b *box32) intersects(other *box32) bool {
	return bit(b.x0 <= other.x1)&bit(other.x0 <= b.x1)&bit(b.y0 <= other.y1)&bit(other.y0 <= b.y1) != 0
}

// surrounds reports whether other is inside b, and clear of its edges.
func (b *box32) surrounds(other box32) bool {
	return b.x0 < other.x0 && other.x1 < b.x1 && b.y0 < other.y0 && other.y1 < b.y1
}

// bit returns 1 for true and 0 for false. It compiles to no branch.
func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// rebuild replaces all that the grid holds with count entries, which are numbered from 0. An entry for which
// boundsOf returns false is blank: no search finds it until it is updated.
func (g *grid) rebuild(count int, typicalSize float64, boundsOf func(entry int) (bounds, bool)) {
	g.reset(count, typicalSize)
	// A counting sort by bucket: count each bucket's records, sum the counts to find where each run ends, and then
	// fill each run from its end, which leaves start at its beginning.
	for entry := range count {
		b, ok := boundsOf(entry)
		if !ok {
			g.addBlankEntry()
			continue
		}
		g.insert(int32(entry), b, func(record cellRecord, bucket int32) {
			g.unsorted = append(g.unsorted, unsortedRecord{cellRecord: record, bucket: bucket})
			g.buckets[bucket].start++
		})
	}
	for i := 1; i < len(g.buckets); i++ {
		g.buckets[i].start += g.buckets[i-1].start
	}
	g.sorted = slices.Grow(g.sorted[:0], len(g.unsorted))[:len(g.unsorted)]
	for _, record := range slices.Backward(g.unsorted) {
		g.buckets[record.bucket].start--
		g.sorted[g.buckets[record.bucket].start] = record.cellRecord
	}
}

// reset empties the grid, and sizes it for count entries.
func (g *grid) reset(count int, typicalSize float64) {
	g.cellSize = 4 * typicalSize // so that a typical entry is in few cells
	g.entries = g.entries[:0]
	g.foundBy = g.foundBy[:0]
	g.overflow = g.overflow[:0]
	g.unsorted = g.unsorted[:0]
	g.searchID = 0
	for level := range g.levels {
		g.levels[level] = g.levels[level][:0]
	}
	const spareBuckets = 64 // room for entries that are added before the next rebuild
	buckets := 1<<bits.Len(uint(2*count+spareBuckets)) + 1
	g.buckets = slices.Grow(g.buckets[:0], buckets)[:buckets]
	clear(g.buckets)
}

// update adds a new entry, whose number must be the next, or notes that one has moved. Its old records stay until
// the next rebuild. They do no harm, since a search only promises the entries that may be in an area.
func (g *grid) update(entry int32, b bounds) {
	if int(entry) < len(g.entries) && g.entries[entry].box.surrounds(b.box32()) {
		return // it is still within its slack
	}
	g.insert(entry, b, func(record cellRecord, bucket int32) {
		g.overflow = append(g.overflow, linkedRecord{cellRecord: record, next: g.buckets[bucket].overflow})
		g.buckets[bucket].overflow = int32(len(g.overflow))
	})
}

// insert stores an entry's bounds, lists it in its level, and calls addRecord for each cell that it covers.
func (g *grid) insert(entry int32, b bounds, addRecord func(record cellRecord, bucket int32)) {
	if int(entry) == len(g.entries) {
		g.addBlankEntry()
	}
	b = b.grown(g.cellSize * gridSlack)
	size := max(b.high.X-b.low.X, b.high.Y-b.low.Y)
	level := 0
	for level < oversizeLevel && size > g.cellSizeAt(level) {
		level++
	}
	stored := &g.entries[entry]
	stored.box = b.box32()
	if stored.levelMask&(1<<level) == 0 {
		stored.levelMask |= 1 << level
		g.levels[level] = append(g.levels[level], entry)
	}
	if level == oversizeLevel {
		return
	}
	cells := g.cellsCovering(b, level)
	for y := cells.y0; y <= cells.y1; y++ {
		for x := cells.x0; x <= cells.x1; x++ {
			addRecord(cellRecord{box: stored.box, entry: entry}, g.bucketOf(x, y, level))
		}
	}
}

func (g *grid) addBlankEntry() {
	g.entries = append(g.entries, gridEntry{})
	g.foundBy = append(g.foundBy, 0)
}

// cellBlock is a rectangle of cells, with both ends included.
type cellBlock struct{ x0, y0, x1, y1 int64 }

func (b cellBlock) count() int64 { return (b.x1 - b.x0 + 1) * (b.y1 - b.y0 + 1) }

func (g *grid) cellSizeAt(level int) float64 { return g.cellSize * float64(int64(1)<<(2*level)) }

func (g *grid) cellsCovering(b bounds, level int) cellBlock {
	scale := 1 / g.cellSizeAt(level)
	toCell := func(pixels float64) int64 {
		cell := pixels * scale
		if cell > -maxCellCoordinate && cell < maxCellCoordinate {
			return int64(math.Floor(cell))
		}
		return int64(sign(cell)) * maxCellCoordinate
	}
	return cellBlock{x0: toCell(b.low.X), y0: toCell(b.low.Y), x1: toCell(b.high.X), y1: toCell(b.high.Y)}
}

// bucketOf hashes a cell. Only its row and level are scrambled, by Fibonacci hashing, so the cells of a row stay next
// to each other in memory.
func (g *grid) bucketOf(x, y int64, level int) int32 {
	buckets := len(g.buckets) - 1 // a power of two
	rowStart := uint64(y+int64(level)<<20) * goldenRatio >> (64 - bits.TrailingZeros(uint(buckets)))
	return int32((rowStart + uint64(x)) & uint64(buckets-1))
}

// find appends, once each, the entries that may intersect an area.
func (g *grid) find(found []int32, area bounds) []int32 {
	first := len(found)
	wanted := area.box32()
	for level := range g.levels {
		listed := g.levels[level]
		if len(listed) == 0 {
			continue
		}
		cells := g.cellsCovering(area, level)
		listIsFaster := cells.count() > int64(len(listed)/entriesPerCellVisit)
		if level == oversizeLevel || listIsFaster {
			for _, entry := range listed {
				if g.entries[entry].box.intersects(&wanted) {
					found = append(found, entry)
				}
			}
			continue
		}
		for y := cells.y0; y <= cells.y1; y++ {
			for x := cells.x0; x <= cells.x1; x++ {
				bucket := g.bucketOf(x, y, level)
				found = appendIntersecting(found, g.sorted[g.buckets[bucket].start:g.buckets[bucket+1].start], wanted)
				for next := g.buckets[bucket].overflow; next != 0; next = g.overflow[next-1].next {
					if record := &g.overflow[next-1]; record.box.intersects(&wanted) {
						found = append(found, record.entry)
					}
				}
			}
		}
	}
	return found[:first+g.dropRepeats(found[first:])]
}

// appendIntersecting appends the entries whose records intersect a box. It writes every one, and then keeps it or not,
// since a branch would often be mispredicted.
func appendIntersecting(found []int32, run []cellRecord, wanted box32) []int32 {
	count := len(found)
	found = slices.Grow(found, len(run))[:count+len(run)]
	for i := range run {
		found[count] = run[i].entry
		count += bit(run[i].box.intersects(&wanted))
	}
	return found[:count]
}

// dropRepeats moves the first of each entry to the front of a list, in order, and returns how many those are.
func (g *grid) dropRepeats(found []int32) (count int) {
	g.searchID++
	for _, entry := range found {
		found[count] = entry
		count += bit(g.foundBy[entry] != g.searchID)
		g.foundBy[entry] = g.searchID
	}
	return count
}
