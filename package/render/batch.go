package render

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// Batch is a pool of sprites that a package writes straight into, with no entity for each.
// It is drawn in every frame until its owner ends. Cut Quads back to [:0] and refill it, and nothing allocates.
// Snapshots do not hold its quads: refill it from the game's state, or give it to [pack.Keep].
type Batch struct {
	Quads    []Quad
	Fixed    bool // in the screen's coordinates, over the world
	Additive bool
	Layer    string // empty for the default one: see [Layers]
}

// batchList is the batches whose owners are alive, which a restore may change.
type batchList struct {
	list []*Batch `keep:"-"` // replaced, never changed, as snapshots share it
}

// NewBatch returns an empty batch that lasts as long as h's owner.
func (r *Renderer) NewBatch(h *pack.Host) *Batch {
	b := &Batch{}
	r.batches.list = append(slices.Clip(r.batches.list), b)
	h.Cleanup(func() {
		r.batches.list = slices.DeleteFunc(slices.Clone(r.batches.list), func(other *Batch) bool { return other == b })
	})
	return b
}

func (r *Renderer) drawBatches() {
	for _, b := range r.batches.list {
		c := r.World(0)
		if b.Fixed {
			c = r.Screen(0)
		}
		c.Additive = b.Additive
		c.SetLayer(b.Layer)
		for i := range b.Quads {
			c.Quad(b.Quads[i])
		}
	}
}
