// Package layout places boxes in rows, columns, grids and stacks. It is one pure function, [Solve], with no entities or drawing.
package layout

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// Kind is how a node arranges its children. Its values are those of ui.Layout.
type Kind string

// The kinds. The empty one is taken as Column.
const (
	Column Kind = "column" // from top to bottom
	Row    Kind = "row"    // from the start of a line to its end
	Grid   Kind = "grid"   // in rows of equally wide cells
	Stack  Kind = "stack"  // over each other, each placed by itself
)

// Align is where something goes in more room than it needs. Its values are those of ui.Align.
type Align string

// The alignments. Start is the top, or the side on which lines start.
const (
	Stretch Align = "stretch"
	Start   Align = "start"
	Center  Align = "center"
	End     Align = "end"
)

// share returns how much of the spare room goes before something.
func (a Align) share() float64 {
	switch a {
	case Center:
		return 0.5
	case End:
		return 1
	default:
		return 0
	}
}

// The axes, by which a [Pair] is indexed.
const (
	X = iota
	Y
)

// Pair holds something for each axis.
type Pair[T any] = [2]T

// Node is one box. A size that is negative or not a number is taken as 0.
type Node struct {
	// Parent is the index of the node that it is in, which comes earlier. Children are arranged in the order of their indices.
	Parent int

	Kind    Kind
	Columns int     // of a grid; at least 1
	Gap     float64 // between children
	// PadStart and PadEnd are the room between its edges and its children.
	PadStart, PadEnd Pair[float64]
	Align            Align // of the children, across a row or column, or in their cells; the default is Stretch
	Justify          Align // of the children, along a row or column; Stretch puts the spare room between them
	Mirrored         bool  // its children go from right to left

	Size     Pair[float64] // 0 fits what it holds
	Min, Max Pair[float64] // a Max of 0 is no limit; Min wins over Max
	Prefers  Pair[float64] // if not 0, it asks for this in place of what it holds, but can still grow and shrink
	Content  Pair[float64] // what it holds besides its children, such as words
	Shrinks  Pair[bool]    // its Content can do with less room
	Wraps    bool          // the height of its Content depends on its width
	Grow     float64       // its share of the spare room along its parent's row or column
	Place    Pair[Align]   // in place of its parent's Align
	Offset   Pair[float64] // moves it from where it would be

	Scrolls  Pair[bool]    // its children keep their size, and it may be smaller than they are
	Scrolled Pair[float64] // how far they are moved back; it is kept within Overflow

	// Rect and Overflow are the results. Overflow is how far a node can scroll.
	Rect     pack.Rect
	Overflow Pair[float64]

	firstChild, lastChild, next int // 0 for none, since the root is no one's child
	children                    int
	wanted, least               Pair[float64] // sizes
	held                        Pair[float64] // the size that its children and content want
	at, size                    Pair[float64]
	isSettled                   bool // while room is being shared out, it can take no more
}

// maxSize bounds sizes, so that sums of them stay exact.
const maxSize = 1 << 30

// Solve gives each node its Rect. The first node is the root, and is given an area. heightAt is asked the height of the
// content of each node that Wraps, once the width inside its padding is known. It may be nil if none does.
//
// Rectangles are on whole pixels, and none has a negative size. Children of a row, a column or a grid never overlap, but for
// their Offsets. If they cannot shrink enough they stick out of their parent. It allocates nothing.
func Solve(nodes []Node, area pack.Rect, heightAt func(index int, width float64) float64) {
	if len(nodes) == 0 {
		return
	}
	t := tree(nodes)
	t.link()
	root := &t[0]
	root.at = Pair[float64]{area.X, area.Y}
	// Widths come first, as the heights of words depend on them.
	for axis, size := range [...]float64{area.W, area.H} {
		for i := len(t) - 1; i >= 0; i-- {
			if n := &t[i]; axis == Y && n.Wraps {
				n.Content[Y] = heightAt(i, n.inner(X))
			}
			t.measure(&t[i], axis)
		}
		root.size[axis] = usable(size)
		for i := range t {
			t.arrange(&t[i], axis)
		}
	}
	for i := range t {
		n := &t[i]
		left, top := math.Floor(n.at[X]+roundingPoint), math.Floor(n.at[Y]+roundingPoint)
		right, bottom := math.Floor(n.at[X]+n.size[X]+roundingPoint), math.Floor(n.at[Y]+n.size[Y]+roundingPoint)
		n.Rect = pack.Rect{X: left, Y: top, W: right - left, H: bottom - top}
	}
}

// roundingPoint is a little over a half, so that an edge on a half pixel rounds one way whatever small errors it carries.
const roundingPoint = 0.5001

// tree is the nodes, once they are linked.
type tree []Node

func (t tree) link() {
	for i := range t {
		n := &t[i]
		n.firstChild, n.lastChild, n.next, n.children = 0, 0, 0, 0
		if i == 0 {
			continue
		}
		parent := &t[min(max(n.Parent, 0), i-1)]
		if parent.children == 0 {
			parent.firstChild = i
		} else {
			t[parent.lastChild].next = i
		}
		parent.lastChild = i
		parent.children++
	}
}

// usable brings a size into range.
func usable(size float64) float64 {
	if !(size > 0) {
		return 0
	}
	return min(size, maxSize)
}

func (n *Node) padding(axis int) float64 { return usable(n.PadStart[axis]) + usable(n.PadEnd[axis]) }

// inner returns the room inside a node's padding.
func (n *Node) inner(axis int) float64 { return max(n.size[axis]-n.padding(axis), 0) }

// gaps returns the room between some things in a line.
func (n *Node) gaps(count int) float64 { return float64(usable(n.Gap) * float64(max(count-1, 0))) }

// limited brings a size within a node's Min and Max.
func (n *Node) limited(axis int, size float64) float64 {
	if most := usable(n.Max[axis]); most > 0 {
		size = min(size, most)
	}
	return max(size, usable(n.Min[axis]))
}

// runsAlong reports whether a node's children follow each other on an axis.
func (n *Node) runsAlong(axis int) bool {
	if n.Kind == Row {
		return axis == X
	}
	return n.Kind != Grid && n.Kind != Stack && axis == Y
}
