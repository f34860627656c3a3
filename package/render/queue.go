package render

import (
	"cmp"
	"math"
	"slices"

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
	state                    stateID
	invisible                bool // it is only there to be clicked, or to mark a place
}

func (it *item) isQuad() bool { return it.indexCount == 0 }

// fixed reports whether the item is fixed to the screen, and not in the world.
func (it *item) fixed() bool { return it.key&fixedKeyBit != 0 }

// From its highest bit down, a sort key holds: whether the item is fixed to the screen (1 bit), its Z (32 bits), and
// its order (31 bits). That is the order in which its entity was made, or else from yOrder.
const (
	fixedKeyBit = 1 << 63
	orderBits   = 31
	lastOrder   = 1<<orderBits - 1 // for what has no entity, which goes over the entities at its Z
)

// sortKey returns a number that is higher for what is drawn later.
func sortKey(fixed bool, z float64, order uint32) uint64 {
	key := uint64(sortableBits(z))<<orderBits | uint64(order&lastOrder)
	if fixed {
		key |= fixedKeyBit
	}
	return key
}

// sortableBits flips a number's bits so that, as an integer, they sort as the number does.
func sortableBits(number float64) uint32 {
	const signBit = 1 << 31
	bits := math.Float32bits(float32(number))
	if number >= 0 {
		return bits | signBit
	}
	return ^bits
}

// yOrder returns the order of something that is sorted by Y. It is above that of any entity that is not.
func yOrder(y float64) uint32 { return 1<<(orderBits-1) | sortableBits(y)>>2 }

// yTie is the order of the entity of an item that is sorted by Y. It decides between items whose keys are equal.
type yTie struct{ item, order uint32 }

// drawnFrame is what a frame drew, in the order of the calls.
type drawnFrame struct {
	items    []item
	vertices []Vertex
	indices  []uint32 // each counts from the first vertex of its item
	yTies    []yTie   // in the order of their items
	number   int      // tells it from every other frame

	frameStates
	frameViews
	filters filters
}

// queueQuad makes room for a quad, which the caller fills in.
func (f *drawnFrame) queueQuad() (corners *[verticesPerQuad]Vertex, it *item) {
	first := len(f.vertices)
	f.vertices = slices.Grow(f.vertices, verticesPerQuad)[:first+verticesPerQuad]
	f.items = append(f.items, item{})
	it = &f.items[len(f.items)-1]
	it.firstVertex, it.vertexCount = uint32(first), verticesPerQuad
	return (*[verticesPerQuad]Vertex)(f.vertices[first:]), it
}

// isPlain reports whether the frame's items can be drawn just as they are.
func (f *drawnFrame) isPlain() bool { return len(f.states) == 0 && len(f.filters) == 0 && !f.inWorld }

// tieOf returns what decides between an item and another with the same key.
func (f *drawnFrame) tieOf(item int) uint32 {
	at, found := slices.BinarySearchFunc(f.yTies, uint32(item), func(tie yTie, item uint32) int { return cmp.Compare(tie.item, item) })
	if !found {
		return 0
	}
	return f.yTies[at].order
}

// verticesOf returns an item's vertices.
func (f *drawnFrame) verticesOf(it *item) []Vertex {
	return f.vertices[it.firstVertex:][:it.vertexCount]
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
type frameLength struct{ items, vertices, indices, yTies, states, clips, groups, shadings int }

func (f *drawnFrame) length() frameLength {
	return frameLength{
		items: len(f.items), vertices: len(f.vertices), indices: len(f.indices), yTies: len(f.yTies),
		states: len(f.states), clips: len(f.clips), groups: len(f.groups), shadings: len(f.shadings),
	}
}

// cut drops all that the frame has drawn past some length, and what the Render hook gave it.
func (f *drawnFrame) cut(length frameLength) {
	f.items = f.items[:length.items]
	f.vertices = f.vertices[:length.vertices]
	f.indices = f.indices[:length.indices]
	f.yTies = f.yTies[:length.yTies]
	f.states = f.states[:length.states]
	f.clips = f.clips[:length.clips]
	f.groups = f.groups[:length.groups]
	f.shadings = f.shadings[:length.shadings]
	f.filters = f.filters[:0]
	f.frameViews = frameViews{views: f.views[:0]}
	clear(f.scopes)
}

// cutTo cuts this frame, and leaves it unfinished.
func (q *drawQueue) cutTo(length frameLength) {
	q.cut(length)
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
