package geom

// Tree finds the items whose boxes meet a box. It is a bounding volume hierarchy that only stretches as items move, and is
// built afresh once they have moved enough. The order of what it finds depends on its past. The zero value is empty.
type Tree[T any] struct {
	nodes  []node // each is followed by its first child
	leaves []leaf[T]
	free   []int32 // leaves that can be used again
	loose  []int32 // leaves that were added since the last build
	order  []placedLeaf
	wear   int // moves and removals since the last build
}

type node struct {
	box    Box
	after  int32 // the first node that is not under this one
	parent int32
	leaf   int32 // or none
}

type leaf[T any] struct {
	box  Box
	item T
	node int32 // or none, if it is loose
	used bool
}

type placedLeaf struct {
	middle Vec // doubled
	leaf   int32
}

const none = -1

// Add puts an item in, and returns the number that Move and Remove know it by.
func (t *Tree[T]) Add(item T, box Box) int32 {
	id := int32(len(t.leaves))
	if last := len(t.free) - 1; last >= 0 {
		id, t.free = t.free[last], t.free[:last]
	} else {
		t.leaves = append(t.leaves, leaf[T]{})
	}
	t.leaves[id] = leaf[T]{box: box, item: item, node: none, used: true}
	t.loose = append(t.loose, id)
	return id
}

// Move gives an item a new box.
func (t *Tree[T]) Move(id int32, box Box) {
	l := &t.leaves[id]
	l.box = box
	t.wear++
	if l.node == none {
		return
	}
	t.nodes[l.node].box = box
	for i := t.nodes[l.node].parent; i != none && !t.nodes[i].box.Holds(&box); i = t.nodes[i].parent {
		t.nodes[i].box.include(box)
	}
}

// Remove takes an item out. Its number is given out again after the next build.
func (t *Tree[T]) Remove(id int32) {
	t.Move(id, Nowhere())
	t.leaves[id] = leaf[T]{box: Nowhere(), node: none}
}

// Search appends the items whose boxes meet a box.
func (t *Tree[T]) Search(into []T, box Box) []T {
	t.Tidy()
	nodes := t.nodes
	for i := 0; i < len(nodes); {
		n := &nodes[i]
		if !n.box.Meets(&box) {
			i = int(n.after)
			continue
		}
		if n.leaf != none {
			into = append(into, t.leaves[n.leaf].item)
		}
		i++
	}
	for _, id := range t.loose {
		if l := &t.leaves[id]; l.box.Meets(&box) {
			into = append(into, l.item)
		}
	}
	return into
}

// Tidy builds the tree afresh if searches have grown slow. Search calls it.
func (t *Tree[T]) Tidy() {
	if t.wear > len(t.leaves) || len(t.loose)*len(t.loose) > len(t.leaves) {
		t.rebuild()
	}
}

func (t *Tree[T]) rebuild() {
	t.nodes, t.free, t.loose, t.order, t.wear = t.nodes[:0], t.free[:0], t.loose[:0], t.order[:0], 0
	for id := range t.leaves {
		if l := &t.leaves[id]; l.used {
			t.order = append(t.order, placedLeaf{middle: l.box.Low.Add(l.box.High), leaf: int32(id)})
		} else {
			t.free = append(t.free, int32(id))
		}
	}
	if len(t.order) > 0 {
		t.build(t.order, none)
	}
}

// build appends the nodes for some leaves, and returns their bounds.
func (t *Tree[T]) build(leaves []placedLeaf, parent int32) Box {
	self := int32(len(t.nodes))
	if len(leaves) == 1 {
		l := &t.leaves[leaves[0].leaf]
		l.node = self
		t.nodes = append(t.nodes, node{box: l.box, after: self + 1, parent: parent, leaf: leaves[0].leaf})
		return l.box
	}
	t.nodes = append(t.nodes, node{})
	cut := split(leaves)
	box := t.build(leaves[:cut], self)
	box.include(t.build(leaves[cut:], self))
	t.nodes[self] = node{box: box, after: int32(len(t.nodes)), parent: parent, leaf: none}
	return box
}

// split sorts leaves to either side of the middle of their longer axis, and returns where the second side starts.
func split(leaves []placedLeaf) int {
	spread := Nowhere()
	for _, l := range leaves {
		spread.include(Box{Low: l.middle, High: l.middle})
	}
	axis := Vec{X: 1}
	if size := spread.High.Sub(spread.Low); size.Y > size.X {
		axis = Vec{Y: 1}
	}
	middle, cut := spread.Low.Lerp(spread.High, 0.5).Dot(axis), 0
	for i := range leaves {
		if leaves[i].middle.Dot(axis) < middle {
			leaves[i], leaves[cut] = leaves[cut], leaves[i]
			cut++
		}
	}
	if cut == 0 || cut == len(leaves) { // they are all in one place
		return len(leaves) / 2
	}
	return cut
}
