package render

import (
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Vertex is a corner of a triangle in a [List].
type Vertex struct {
	X, Y       float32 // on the screen
	U, V       float32 // in the texture's pixels
	R, G, B, A float32 // multiplies the texture; premultiplied by alpha
}

// Run is a stretch of triangles that a backend can draw in one call.
type Run struct {
	Texture  *assets.Texture // nil is plain white
	Vertices []Vertex
	Indices  []uint32 // into Vertices, three to a triangle; runs may share them, so only read them
}

// List is a frame, back to front. Each triangle is blended over what is there: out = source + out·(1 − A).
// Additive light needs no other mode, for it is a colour with A = 0.
type List struct {
	Background pack.Color
	Runs       []Run
}

// runLength is the number of vertices after which a run is ended, so that a backend's copies of it stay in the
// processor's cache. Ebitengine joins such runs into one command again.
const runLength = 1024

// item is one thing drawn.
type item struct {
	key                      uint64 // on screen (1 bit), z (32), age (31)
	texture                  *assets.Texture
	entity                   ecs.Entity
	firstVertex, vertexCount uint32
	firstIndex, indexCount   uint32 // none for a quad
	unseen                   bool   // only there to be clicked
}

const (
	screenBit = 1 << 63
	newest    = 1<<31 - 1
)

func sortKey(screen bool, z float64, age uint32) uint64 {
	bits := math.Float32bits(float32(z))
	if z >= 0 { // flip the bits so that they sort as the numbers do
		bits |= 1 << 31
	} else {
		bits = ^bits
	}
	key := uint64(bits)<<31 | uint64(age&newest)
	if screen {
		key |= screenBit
	}
	return key
}

func (it *item) onScreen() bool { return it.key&screenBit != 0 }

// triangles is what a frame drew, in the order of the calls.
type triangles struct {
	items    []item
	vertices []Vertex
	indices  []uint32
	serial   int // counts the frames
}

// queue gathers a frame's items. Every slice is kept from frame to frame.
type queue struct {
	triangles
	previous triangles
	drawing  bool // this frame is not finished

	order, scratch []ranked
	list           List
	listed         struct{ serial, items int } // what list was made from
	outVertices    []Vertex
	outIndices     []uint32
	quadIndices    []uint32 // shared by the runs that hold only quads, end to end
}

type ranked struct {
	key  uint64
	item uint32
}

func (q *queue) clear() {
	q.triangles, q.previous = q.previous, q.triangles
	q.items, q.vertices, q.indices = q.items[:0], q.vertices[:0], q.indices[:0]
	q.serial, q.drawing = q.previous.serial+1, true
}

// finished returns the last frame that was drawn whole.
func (q *queue) finished() *triangles {
	if q.drawing {
		return &q.previous
	}
	return &q.triangles
}

func inOrder(items []item) bool {
	for i := 1; i < len(items); i++ {
		if items[i-1].key > items[i].key {
			return false
		}
	}
	return true
}

// sort fills order. It is a stable radix sort that skips the bytes in which no keys differ.
func (q *queue) sort(items []item) {
	q.order = slices.Grow(q.order[:0], len(items))[:len(items)]
	var differ uint64
	for i := range items {
		q.order[i] = ranked{items[i].key, uint32(i)}
		differ |= items[i].key ^ items[0].key
	}
	for shift := 0; shift < 64; shift += 8 {
		if byte(differ>>shift) == 0 {
			continue
		}
		var starts [257]int
		for _, r := range q.order {
			starts[int(byte(r.key>>shift))+1]++
		}
		for i := range 256 {
			starts[i+1] += starts[i]
		}
		q.scratch = slices.Grow(q.scratch[:0], len(q.order))[:len(q.order)]
		for _, r := range q.order {
			q.scratch[starts[byte(r.key>>shift)]] = r
			starts[byte(r.key>>shift)]++
		}
		q.order, q.scratch = q.scratch, q.order
	}
}

// List returns what the last finished frame drew. It is good until the next frame starts, or List is called again.
func (r *Renderer) List() *List {
	r.list.Background = r.Background
	if frame := r.finished(); r.listed.serial != frame.serial || r.listed.items != len(frame.items) {
		r.buildList(frame)
	}
	return &r.list
}

func (q *queue) buildList(frame *triangles) {
	vertices, inPlace := frame.vertices, inOrder(frame.items)
	if !inPlace {
		q.sort(frame.items)
		q.outVertices = slices.Grow(q.outVertices[:0], len(frame.vertices))[:len(frame.vertices)]
		vertices = q.outVertices
	}
	for first := uint32(len(q.quadIndices) / 6 * 4); first < runLength; first += 4 {
		q.quadIndices = appendQuad(q.quadIndices, first)
	}
	// Room for all, so that the runs' slices stay in one array.
	indices := slices.Grow(q.outIndices[:0], len(frame.indices)+6*len(frame.items))
	runs := q.list.Runs[:0]
	var run *Run
	var end, runVertex uint32
	var runIndex int
	for i := range frame.items {
		it := &frame.items[i]
		start := end
		if !inPlace {
			it = &frame.items[q.order[i].item]
			copy(vertices[start:start+it.vertexCount], frame.vertices[it.firstVertex:])
		}
		if end += it.vertexCount; it.unseen {
			continue
		}
		if run == nil || run.Texture != it.texture || start-runVertex >= runLength {
			runs, runVertex, runIndex = append(runs, Run{Texture: it.texture, Vertices: vertices[start:start], Indices: q.quadIndices[:0]}), start, len(indices)
			run = &runs[len(runs)-1]
		}
		first, shared := start-runVertex, runIndex == len(indices)
		if shared && it.indexCount == 0 && int(first) == len(run.Vertices) {
			run.Indices = run.Indices[:len(run.Indices)+6]
		} else {
			if shared {
				indices = append(indices, run.Indices...)
			}
			indices = frame.appendIndices(indices, it, first)
			run.Indices = indices[runIndex:]
		}
		run.Vertices = run.Vertices[:end-runVertex]
	}
	q.outIndices, q.list.Runs = indices, runs
	q.listed.serial, q.listed.items = frame.serial, len(frame.items)
}

// appendIndices appends an item's triangles, for vertices that start at first.
func (t *triangles) appendIndices(indices []uint32, it *item, first uint32) []uint32 {
	if it.indexCount == 0 {
		return appendQuad(indices, first)
	}
	for _, i := range t.indices[it.firstIndex:][:it.indexCount] {
		indices = append(indices, first+i)
	}
	return indices
}

func appendQuad(indices []uint32, first uint32) []uint32 {
	return append(indices, first, first+1, first+2, first, first+2, first+3)
}
