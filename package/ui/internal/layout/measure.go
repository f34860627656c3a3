package layout

// measure finds the size that a node wants on an axis, and the least that it can do with. Its children's are known.
func (t tree) measure(n *Node, axis int) {
	wanted, least := t.measureChildren(n, axis)
	content := usable(n.Content[axis])
	wanted = max(wanted, content)
	if !n.Shrinks[axis] {
		least = max(least, content)
	}
	n.held[axis] = wanted
	if n.Scrolls[axis] {
		least = 0
	}
	wanted += n.padding(axis)
	least += n.padding(axis)
	if preferred := usable(n.Prefers[axis]); preferred > 0 {
		wanted = max(preferred, least)
	}
	if size := usable(n.Size[axis]); size > 0 {
		wanted, least = size, size
	}
	n.wanted[axis], n.least[axis] = n.limited(axis, wanted), n.limited(axis, least)
}

func (t tree) measureChildren(n *Node, axis int) (wanted, least float64) {
	if n.Kind == Grid && axis == Y {
		rows := 0
		for first := n.firstChild; first != 0; rows++ {
			var height float64
			height, first = t.rowOfGrid(n, first)
			wanted += height
		}
		return wanted + n.gaps(rows), wanted + n.gaps(rows)
	}
	for i := n.firstChild; i != 0; i = t[i].next {
		if n.runsAlong(axis) {
			wanted += t[i].wanted[axis]
			least += t[i].least[axis]
		} else {
			wanted, least = max(wanted, t[i].wanted[axis]), max(least, t[i].least[axis])
		}
	}
	switch {
	case n.runsAlong(axis):
		return wanted + n.gaps(n.children), least + n.gaps(n.children)
	case n.Kind == Grid && n.children > 0:
		columns := n.columns()
		return float64(wanted*float64(columns)) + n.gaps(columns), float64(least*float64(columns)) + n.gaps(columns)
	}
	return wanted, least
}

func (n *Node) columns() int { return min(max(n.Columns, 1), maxSize) }

// rowOfGrid returns the height of the row that starts with a child, and the first child of the next row.
func (t tree) rowOfGrid(grid *Node, first int) (height float64, next int) {
	next = first
	for column := 0; column < grid.columns() && next != 0; column++ {
		height = max(height, t[next].wanted[Y])
		next = t[next].next
	}
	return height, next
}
