package render

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/package/assets"
)

// A quad is two triangles that share two corners.
const (
	verticesPerQuad = 4
	indicesPerQuad  = 6
)

// item is one thing that was drawn: a quad or a mesh. Its vertices and indices are in its drawnFrame.
type item struct {
	key                      uint64 // from sortKey
	texture                  *assets.Texture
	entity                   ecs.Entity // that a click on it goes to, or zero
	firstVertex, vertexCount uint32
	firstIndex, indexCount   uint32 // a quad stores none, since they are always the same
	invisible                bool   // it is only there to be clicked
}

func (it *item) isQuad() bool { return it.indexCount == 0 }

// fixed reports whether the item is fixed to the screen, and not in the world.
func (it *item) fixed() bool { return it.key&fixedKeyBit != 0 }

// From its highest bit down, a sort key holds: whether the item is fixed to the screen (1 bit), its Z (32 bits), and
// the order in which its entity was made (31 bits).
const (
	fixedKeyBit = 1 << 63
	orderBits   = 31
	lastOrder   = 1<<orderBits - 1 // for what has no entity, which goes over the entities at its Z
)

// sortKey returns a number that is higher for what is drawn later.
func sortKey(fixed bool, z float64, order uint32) uint64 {
	// Flip a float's bits so that, as an integer, they sort as the float does.
	const signBit = 1 << 31
	bits := math.Float32bits(float32(z))
	if z >= 0 {
		bits |= signBit
	} else {
		bits = ^bits
	}
	key := uint64(bits)<<orderBits | uint64(order&lastOrder)
	if fixed {
		key |= fixedKeyBit
	}
	return key
}

// drawnFrame is what a frame drew, in the order of the calls.
type drawnFrame struct {
	items    []item
	vertices []Vertex
	indices  []uint32 // each counts from the first vertex of its item
	number   int      // tells it from every other frame
}

// appendIndices appends an item's triangles, for vertices that start at first.
func (f *drawnFrame) appendIndices(indices []uint32, it *item, first uint32) []uint32 {
	if it.isQuad() {
		return appendQuadIndices(indices, first)
	}
	for _, i := range f.indices[it.firstIndex:][:it.indexCount] {
		indices = append(indices, first+i)
	}
	return indices
}

func appendQuadIndices(indices []uint32, first uint32) []uint32 {
	return append(indices, first, first+1, first+2, first, first+2, first+3)
}

// drawQueue gathers what this frame draws, and keeps the frame before for picking and screenshots.
// The two swap their slices, so a steady frame allocates nothing.
type drawQueue struct {
	drawnFrame
	previous drawnFrame
	drawing  bool // this frame is not finished
}

// startFrame begins an empty frame. One that was never finished, as in a tick, is dropped.
func (q *drawQueue) startFrame() {
	if !q.drawing {
		q.drawnFrame, q.previous = q.previous, q.drawnFrame
	}
	q.cutTo(frameLength{})
}

// frameLength is how much a frame has drawn.
type frameLength struct{ items, vertices, indices int }

func (f *drawnFrame) length() frameLength {
	return frameLength{items: len(f.items), vertices: len(f.vertices), indices: len(f.indices)}
}

// cutTo drops all that this frame has drawn past some length, and leaves it unfinished.
func (q *drawQueue) cutTo(length frameLength) {
	q.items = q.items[:length.items]
	q.vertices = q.vertices[:length.vertices]
	q.indices = q.indices[:length.indices]
	q.number = max(q.number, q.previous.number) + 1
	q.drawing = true
}

// lastFinished returns the last frame that was drawn whole.
func (q *drawQueue) lastFinished() *drawnFrame {
	if q.drawing {
		return &q.previous
	}
	return &q.drawnFrame
}
