package render

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// Batch is a pool of sprites that a package writes straight into, with no entity for each.
// It is drawn in every frame until its owner ends. Cut Quads back to [:0] and refill it, and nothing allocates.
type Batch struct {
	Quads    []Quad
	Fixed    bool // in the screen's coordinates, over the world
	Additive bool
}

// NewBatch returns an empty batch that lasts as long as h's owner.
func (r *Renderer) NewBatch(h *pack.Host) *Batch {
	b := &Batch{}
	r.batches = append(r.batches, b)
	h.Cleanup(func() { r.batches = slices.DeleteFunc(r.batches, func(other *Batch) bool { return other == b }) })
	return b
}

func (r *Renderer) drawBatches() {
	for _, b := range r.batches {
		c := r.World(0)
		if b.Fixed {
			c = r.Screen(0)
		}
		c.Additive = b.Additive
		for i := range b.Quads {
			c.Quad(b.Quads[i])
		}
	}
}
