package physics

import "slices"

const (
	// minCrowd is how many colliders a layer needs for a grid of its own to pay.
	minCrowd = 32
	// maxCrowds bounds the grids that each search has to consider. With more layers, only the fullest have one.
	maxCrowds = 256
)

// crowd is the colliders of one layer, in a grid of their own. A search that could touch none of them skips it, so
// a thousand bullets that ignore each other cost no more in one place than spread out.
type crowd struct {
	layer   string
	ignored []string // the layers that every member ignores
	slots   []int32  // of the members, by their entries in the grid
	extent  bounds   // around every place that a member has been in since the rebuild
	grid    grid
}

// broadPhase finds the colliders that may be in an area.
type broadPhase struct {
	common grid // has an entry for each slot, which is blank for the member of a crowd
	crowds []crowd

	layers map[string]layerUse // kept between rebuilds only to reuse its memory
}

// layerUse is what a rebuild has learnt of one layer.
type layerUse struct {
	count    int
	filtered bool  // it is ignored by some collider, or has one that ignores
	crowd    int32 // as in layerFilter
}

// rebuild replaces all that it holds. With split, it gives crowds their own grids, and marks their members' filters.
func (b *broadPhase) rebuild(colliders []collider, filters []layerFilter, typicalSize float64, split bool) {
	b.crowds = b.crowds[:0]
	if split {
		b.formCrowds(filters)
	}
	b.common.rebuild(len(colliders), typicalSize, func(slot int) (bounds, bool) {
		return colliders[slot].bounds(), !split || filters[slot].crowd == 0
	})
	for i := range b.crowds {
		b.crowds[i].rebuild(colliders, typicalSize)
	}
}

func (c *crowd) rebuild(colliders []collider, typicalSize float64) {
	c.extent = colliders[c.slots[0]].bounds()
	for _, slot := range c.slots {
		c.extent = c.extent.union(colliders[slot].bounds())
	}
	c.grid.rebuild(len(c.slots), typicalSize, func(entry int) (bounds, bool) { return colliders[c.slots[entry]].bounds(), true })
}

// formCrowds makes a crowd of each layer that is full enough, and that plays a part in ignoring.
func (b *broadPhase) formCrowds(filters []layerFilter) {
	b.countLayers(filters)
	enough := max(minCrowd, len(filters)/maxCrowds+1)
	for slot := range filters {
		filter := &filters[slot]
		use := b.layers[filter.own]
		if !use.filtered || use.count < enough {
			continue
		}
		if use.crowd == 0 {
			use.crowd = b.addCrowd(filter)
			b.layers[filter.own] = use
		}
		filter.crowd = use.crowd
		joined := &b.crowds[use.crowd-1]
		joined.slots = append(joined.slots, int32(slot))
		joined.ignored = slices.DeleteFunc(joined.ignored, func(layer string) bool { return !slices.Contains(filter.ignored, layer) })
	}
}

func (b *broadPhase) countLayers(filters []layerFilter) {
	if b.layers == nil {
		b.layers = map[string]layerUse{}
	}
	clear(b.layers)
	for _, filter := range filters {
		use := b.layers[filter.own]
		use.count++
		use.filtered = use.filtered || len(filter.ignored) > 0
		b.layers[filter.own] = use
		for _, layer := range filter.ignored {
			if use := b.layers[layer]; !use.filtered {
				use.filtered = true
				b.layers[layer] = use
			}
		}
	}
}

// addCrowd starts an empty crowd for colliders like the first, and returns its number. It reuses an old one's memory.
func (b *broadPhase) addCrowd(first *layerFilter) int32 {
	b.crowds = slices.Grow(b.crowds, 1)[:len(b.crowds)+1]
	added := &b.crowds[len(b.crowds)-1]
	added.layer = first.own
	added.ignored = append(added.ignored[:0], first.ignored...)
	added.slots = added.slots[:0]
	return int32(len(b.crowds))
}

// update adds a collider, whose slot must be the next, or notes that one has moved.
func (b *broadPhase) update(slot int32, filters []layerFilter, at bounds) {
	if len(b.crowds) == 0 || filters[slot].crowd == 0 {
		b.common.update(slot, at)
		return
	}
	joined := &b.crowds[filters[slot].crowd-1]
	entry, _ := slices.BinarySearch(joined.slots, slot)
	joined.extent = joined.extent.union(at)
	joined.grid.update(int32(entry), at)
}

// find appends, once each, the slots of the colliders that may intersect an area. It may leave out those that the
// searcher cannot touch, unless that is noSlot.
func (b *broadPhase) find(found []int32, area bounds, filters []layerFilter, searcher int32) []int32 {
	found = b.common.find(found, area)
	for i := range b.crowds {
		c := &b.crowds[i]
		if !c.extent.grown(contactMargin).intersects(area) {
			continue
		}
		if searcher != noSlot && c.isUntouchable(&filters[searcher]) {
			continue
		}
		first := len(found)
		entries := c.grid.find(found, area)
		found = entries[:first]
		for _, entry := range entries[first:] {
			if slot := c.slots[entry]; filters[slot].crowd != 0 { // or it has left for the common grid
				found = append(found, slot)
			}
		}
	}
	return found
}

// isUntouchable reports whether a collider with a filter can touch none of the crowd.
func (c *crowd) isUntouchable(searcher *layerFilter) bool {
	return slices.Contains(searcher.ignored, c.layer) || slices.Contains(c.ignored, searcher.own)
}
