package render

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Vertex is a corner of a triangle in a [List].
type Vertex struct {
	X, Y       float32 // on the screen
	U, V       float32 // in the texture's pixels
	R, G, B, A float32 // multiplies the texture; premultiplied by alpha
}

// set writes the fields in place, which is quicker than copying a new vertex over them.
func (corner *Vertex) set(x, y, u, v, red, green, blue, alpha float32) {
	corner.X, corner.Y = x, y
	corner.U, corner.V = u, v
	corner.R, corner.G, corner.B, corner.A = red, green, blue, alpha
}

// Run is a stretch of triangles that a backend can draw in one call.
type Run struct {
	Texture  *assets.Texture // nil is plain white
	Vertices []Vertex
	Indices  []uint32 // into Vertices, three to a triangle; runs may share them, so only read them
}

// List is a frame, back to front. Each triangle is blended over what is there: out = source + out·(1 − A).
// Additive light needs no other mode, for it is a colour with A = 0.
//
// It is at the game's size, and has the viewports on the screen, clips and flashes. It cannot say the rest of a [Picture]: other
// blends are drawn as alpha, nothing is shaded, masked, erased or lit, and an image that a viewport draws into is blank.
type List struct {
	Background pack.Color
	Runs       []Run
}

// maxRunVertices is the number of vertices after which a run is ended, so that a backend's copies of it stay in the
// processor's cache. Ebitengine joins such runs into one command again.
const maxRunVertices = 1024

// List returns what the last finished frame drew. It is good until the next frame starts, or List is called again.
func (r *Renderer) List() *List {
	frame := r.lastFinished()
	if list := r.plainList(frame); list != nil {
		return list
	}
	r.flatList.Background = r.Background
	r.flatList.Runs = r.flatList.Runs[:0]
	for _, pass := range r.forList.compose(frame, outputOf(r.gameArea())).Passes {
		for i := range pass.Calls {
			r.flatList.Runs = append(r.flatList.Runs, pass.Calls[i].Run)
		}
	}
	return &r.flatList
}

// maxTextureSwitches is how often a frame may change texture before its small ones are shared.
const maxTextureSwitches = 24

// plainList returns a frame's list if it can be made without a [composer], which is quicker, and otherwise nil.
func (r *Renderer) plainList(frame *drawnFrame) *List {
	if !frame.isPlain() || r.atlas.inUse {
		return nil
	}
	b := &r.builder
	b.list.Background = r.Background
	if b.frameNumber != frame.number || b.itemCount != len(frame.items) {
		b.build(frame)
	}
	switches := 0
	for i := 1; i < len(b.list.Runs); i++ {
		if b.list.Runs[i].Texture != b.list.Runs[i-1].Texture {
			switches++
		}
	}
	if switches > maxTextureSwitches {
		r.atlas.inUse = true
		return nil
	}
	return &b.list
}

// listBuilder turns a plain frame's items into a [List]. It keeps its slices from frame to frame.
type listBuilder struct {
	list                   List
	frameNumber, itemCount int // of the frame that list was built from, to tell whether it is up to date

	sorter         itemSorter
	sortedVertices []Vertex // used only if the frame was not drawn in order
	indices        []uint32 // of the runs that need their own
	quadIndices    []uint32 // 0 1 2 0 2 3, 4 5 6 4 6 7 and so on, shared by the runs that hold only quads, end to end
}

// build sorts a frame's items, and joins neighbours with the same texture into runs.
func (b *listBuilder) build(frame *drawnFrame) {
	vertices := frame.vertices
	needsSort := !isSorted(frame)
	if needsSort {
		b.sorter.sort(frame)
		b.sortedVertices = slices.Grow(b.sortedVertices[:0], len(frame.vertices))[:len(frame.vertices)]
		vertices = b.sortedVertices
	}
	b.makeQuadIndices()
	// Room for all, so that the runs' slices stay in one array.
	indices := slices.Grow(b.indices[:0], len(frame.indices)+indicesPerQuad*len(frame.items))
	runs := b.list.Runs[:0]
	var run *Run
	var runFirstVertex uint32 // in vertices
	var runFirstIndex int     // in indices
	var end uint32
	for i := range frame.items {
		// The item's vertices go to vertices[start:end].
		it := &frame.items[i]
		start := end
		if needsSort {
			it = &frame.items[b.sorter.sorted[i].item]
			copy(vertices[start:start+it.vertexCount], frame.vertices[it.firstVertex:])
		}
		end += it.vertexCount
		if it.invisible {
			continue
		}
		if run == nil || run.Texture != it.texture || start-runFirstVertex >= maxRunVertices {
			runs = append(runs, Run{Texture: it.texture, Vertices: vertices[start:start], Indices: b.quadIndices[:0]})
			run = &runs[len(runs)-1]
			runFirstVertex = start
			runFirstIndex = len(indices)
		}
		// A run uses the shared indices until it meets a mesh, or the gap that an invisible item leaves.
		// Then it copies them, and goes on with its own.
		offset := start - runFirstVertex
		usesShared := runFirstIndex == len(indices)
		noGap := int(offset) == len(run.Vertices)
		if usesShared && it.isQuad() && noGap {
			run.Indices = run.Indices[:len(run.Indices)+indicesPerQuad]
		} else {
			if usesShared {
				indices = append(indices, run.Indices...)
			}
			indices = frame.appendIndices(indices, it, offset)
			run.Indices = indices[runFirstIndex:]
		}
		run.Vertices = run.Vertices[:end-runFirstVertex]
	}
	b.indices = indices
	b.list.Runs = runs
	b.frameNumber = frame.number
	b.itemCount = len(frame.items)
}

// makeQuadIndices fills quadIndices, the first time, with enough for the longest run.
func (b *listBuilder) makeQuadIndices() {
	if len(b.quadIndices) > 0 {
		return
	}
	for first := uint32(0); first < maxRunVertices; first += verticesPerQuad {
		b.quadIndices = appendQuadIndices(b.quadIndices, first)
	}
}
