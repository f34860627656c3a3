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
	Indices  []uint32 // into Vertices, three to a triangle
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

// sort fills order, and reports whether the items were already in it. It is a stable radix sort that
// skips the bytes in which no keys differ.
func (q *queue) sort(items []item) (already bool) {
	q.order, already = slices.Grow(q.order[:0], len(items))[:len(items)], true
	var differ uint64
	for i := range items {
		key := items[i].key
		q.order[i] = ranked{key, uint32(i)}
		differ |= key ^ items[0].key
		already = already && (i == 0 || items[i-1].key <= key)
	}
	for shift := 0; shift < 64 && !already; shift += 8 {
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
	return already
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
	vertices := frame.vertices
	inPlace := q.sort(frame.items)
	if !inPlace {
		q.outVertices = slices.Grow(q.outVertices[:0], len(frame.vertices))[:len(frame.vertices)]
		vertices = q.outVertices
	}
	// Room for all, so that the runs' slices stay in one array.
	indices := slices.Grow(q.outIndices[:0], len(frame.indices)+6*len(frame.items))
	runs := q.list.Runs[:0]
	var end, runVertex uint32
	var runIndex int
	for _, next := range q.order {
		it := &frame.items[next.item]
		start := end
		if end += it.vertexCount; !inPlace {
			copy(vertices[start:end], frame.vertices[it.firstVertex:])
		}
		if it.unseen {
			continue
		}
		if len(runs) == 0 || runs[len(runs)-1].Texture != it.texture || start-runVertex >= runLength {
			runs, runVertex, runIndex = append(runs, Run{Texture: it.texture}), start, len(indices)
		}
		if first := start - runVertex; it.indexCount == 0 {
			indices = append(indices, first, first+1, first+2, first, first+2, first+3)
		} else {
			for _, i := range frame.indices[it.firstIndex:][:it.indexCount] {
				indices = append(indices, first+i)
			}
		}
		run := &runs[len(runs)-1]
		run.Vertices, run.Indices = vertices[runVertex:end], indices[runIndex:]
	}
	q.outIndices, q.list.Runs = indices, runs
	q.listed.serial, q.listed.items = frame.serial, len(frame.items)
}
