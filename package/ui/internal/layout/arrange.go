package layout

import (
	"cmp"
)

// arrange gives a node's children their sizes and places on an axis. Its own are known.
func (t tree) arrange(n *Node, axis int) {
	room := n.inner(axis)
	n.Overflow[axis] = 0
	if n.Scrolls[axis] {
		n.Overflow[axis] = max(n.held[axis]-room, 0)
		room += n.Overflow[axis]
	}
	// The children are first placed from 0, as if nothing were mirrored.
	switch {
	case n.Kind == Grid && axis == X:
		t.arrangeColumns(n, room)
	case n.Kind == Grid:
		t.arrangeRows(n)
	case n.runsAlong(axis):
		t.arrangeLine(n, axis, room)
	default:
		for i := n.firstChild; i != 0; i = t[i].next {
			t[i].placeIn(n, axis, 0, room)
		}
	}
	start := usable(n.PadStart[axis]) - min(usable(n.Scrolled[axis]), n.Overflow[axis])
	for i := n.firstChild; i != 0; i = t[i].next {
		child := &t[i]
		at := start + child.at[axis] + usable(child.Offset[axis]) - usable(-child.Offset[axis])
		if axis == X && n.Mirrored {
			at = n.size[X] - at - child.size[X]
		}
		child.at[axis] = n.at[axis] + at
	}
}

// placeIn sizes and aligns a node in some room of its own.
func (n *Node) placeIn(parent *Node, axis int, start, room float64) {
	align := cmp.Or(n.Place[axis], parent.Align, Stretch)
	size := min(n.wanted[axis], room)
	if align == Stretch && usable(n.Size[axis]) == 0 {
		size = n.limited(axis, room)
	}
	n.size[axis] = max(size, n.least[axis])
	n.at[axis] = start + float64(max(room-n.size[axis], 0)*align.share())
}

func (t tree) arrangeColumns(grid *Node, room float64) {
	columns := grid.columns()
	width := max(room-grid.gaps(columns), 0) / float64(columns)
	for i := grid.firstChild; i != 0; i = t[i].next {
		width = max(width, t[i].least[X])
	}
	for i, column := grid.firstChild, 0; i != 0; i, column = t[i].next, (column+1)%columns {
		t[i].placeIn(grid, X, float64(float64(column)*(width+usable(grid.Gap))), width)
	}
}

func (t tree) arrangeRows(grid *Node) {
	top := 0.0
	for i := grid.firstChild; i != 0; {
		height, nextRow := t.rowOfGrid(grid, i)
		for ; i != nextRow; i = t[i].next {
			t[i].placeIn(grid, Y, top, height)
		}
		top += height + usable(grid.Gap)
	}
}

// arrangeLine shares out the room along a row or a column, and puts its children one after another.
func (t tree) arrangeLine(n *Node, axis int, room float64) {
	spare := room - n.gaps(n.children)
	for i := n.firstChild; i != 0; i = t[i].next {
		t[i].size[axis] = t[i].wanted[axis]
		spare -= t[i].wanted[axis]
	}
	if spare < 0 {
		t.shrink(n, axis, -spare)
		spare = 0
	} else {
		spare = t.grow(n, axis, spare)
	}
	at, gap := float64(spare*n.Justify.share()), usable(n.Gap)
	if n.Justify == Stretch && n.children > 1 {
		gap += spare / float64(n.children-1)
	}
	for i := n.firstChild; i != 0; i = t[i].next {
		t[i].at[axis] = at
		at += t[i].size[axis] + gap
	}
}

// shrink takes some room from a node's children, from each by how much it can give.
func (t tree) shrink(n *Node, axis int, missing float64) {
	slack := 0.0
	for i := n.firstChild; i != 0; i = t[i].next {
		slack += t[i].wanted[axis] - t[i].least[axis]
	}
	for i := n.firstChild; i != 0 && slack > 0; i = t[i].next {
		child := &t[i]
		child.size[axis] -= float64((child.wanted[axis] - child.least[axis]) * min(missing/slack, 1))
	}
}

// grow gives spare room to the children that ask for it, and returns what is left. What one cannot take, for its Max, is offered again.
func (t tree) grow(n *Node, axis int, spare float64) float64 {
	const maxRounds, enough = 8, 1e-6
	for i := n.firstChild; i != 0; i = t[i].next {
		t[i].isSettled = usable(t[i].Grow) == 0 || usable(t[i].Size[axis]) > 0
	}
	for round := 0; round < maxRounds && spare > enough; round++ {
		shares := 0.0
		for i := n.firstChild; i != 0; i = t[i].next {
			if !t[i].isSettled {
				shares += usable(t[i].Grow)
			}
		}
		offered := spare
		for i := n.firstChild; i != 0; i = t[i].next {
			child := &t[i]
			if child.isSettled {
				continue
			}
			grown := child.size[axis] + float64(offered*(usable(child.Grow)/shares))
			size := child.limited(axis, grown)
			child.isSettled = size < grown
			spare -= size - child.size[axis]
			child.size[axis] = size
		}
	}
	return max(spare, 0)
}
