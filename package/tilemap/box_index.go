package tilemap

import (
	"math"
	"slices"

	"github.com/tidwall/rtree"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// maxIndexed bounds the coordinates in a boxIndex, in pixels, so that the areas which the tree compares stay finite.
const maxIndexed = 1e18

// boxIndex finds the items whose rectangles overlap or touch an area. Its zero value is empty.
type boxIndex[T ecs.Entity | int] struct {
	tree  rtree.RTreeG[uint64] // one type for every T, so that a game has one copy of its code
	found []T                  // kept between searches only to reuse its memory
}

// box is a rectangle as the tree takes it.
type box struct{ low, high [2]float64 }

// boxAround returns a rectangle's box. A side that is not a number reaches all the way.
func boxAround(r pack.Rect) box {
	limited := func(n, ifNaN float64) float64 {
		if math.IsNaN(n) {
			return ifNaN
		}
		return min(max(n, -maxIndexed), maxIndexed)
	}
	far := r.Max()
	return box{
		low:  [2]float64{limited(min(r.X, far.X), -maxIndexed), limited(min(r.Y, far.Y), -maxIndexed)},
		high: [2]float64{limited(max(r.X, far.X), maxIndexed), limited(max(r.Y, far.Y), maxIndexed)},
	}
}

func (index *boxIndex[T]) add(item T, at box)    { index.tree.Insert(at.low, at.high, uint64(item)) }
func (index *boxIndex[T]) remove(item T, at box) { index.tree.Delete(at.low, at.high, uint64(item)) }
func (index *boxIndex[T]) clear()                { index.tree.Clear() }

// find returns the items in an area, sorted, so that the order does not depend on the tree. The result is good until
// the next search.
func (index *boxIndex[T]) find(area pack.Rect) []T {
	index.found = index.found[:0]
	wanted := boxAround(area)
	index.tree.Search(wanted.low, wanted.high, func(_, _ [2]float64, item uint64) (more bool) {
		index.found = append(index.found, T(item))
		return true
	})
	slices.Sort(index.found)
	return index.found
}
