package render

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// Clicked carries the topmost entity under a left click or a tap. It is emitted at the start of the frame,
// in a pause too, to that entity and then to each of its ancestors; a listener for all clicks hears each.
// The ancestors are those at the time of the click, whatever a listener then moves or destroys.
var Clicked = pack.NewHook[ecs.Entity]("render.Clicked")

// OnClickTag calls fn whenever an entity that has a tag, or one below it, is clicked, until h's owner ends. The tag is looked
// for at each click, so entities that are made or tagged later count. One that an earlier listener has destroyed does not.
func OnClickTag(h *pack.Host, tag string, fn func(ecs.Entity)) *pack.Listener {
	return Clicked.On(h, func(e ecs.Entity) {
		if h.HasTag(e, tag) {
			fn(e)
		}
	})
}

// pointerState is what the mouse or a finger is on, in this frame.
type pointerState struct {
	input   *input.State `keep:"-"`      // nil with no input package
	clicked []ecs.Entity `keep:"memory"` // the topmost, and its ancestors as they were then

	// hovered is worked out only if someone asks, which drawing may do.
	hovered    ecs.Entity `keep:"-"`
	hoverKnown bool       `keep:"-"`
}

func (r *Renderer) installPicking() {
	r.pointer.input = input.From(r.host)
	if r.pointer.input != nil {
		pack.FrameStart.On(r.host, func(float64) { r.updatePointer() })
	}
}

// updatePointer forgets the last frame's click and hover, and emits [Clicked] if there is a new click.
func (r *Renderer) updatePointer() {
	h, pointer := r.host, &r.pointer
	pointer.clicked = pointer.clicked[:0]
	pointer.hoverKnown = false
	if !pointer.input.Pressed(input.MouseLeft) {
		return
	}
	for e := r.underPointer(); e != 0; e = h.Parent(e) {
		pointer.clicked = append(pointer.clicked, e)
	}
	for _, e := range pointer.clicked {
		if h.World().Alive(e) {
			Clicked.EmitTo(h, e, e)
		}
	}
}

// Clicked reports whether the entity, or one below it, was clicked in this frame.
func (r *Renderer) Clicked(e ecs.Entity) bool { return slices.Contains(r.pointer.clicked, e) }

// Hovered reports whether the pointer is on the entity, or one below it.
func (r *Renderer) Hovered(e ecs.Entity) bool {
	inner := r.underPointer()
	for inner != 0 && inner != e {
		inner = r.host.Parent(inner)
	}
	return inner != 0
}

// underPointer returns the topmost entity under the pointer, or zero. It goes by the picture that the player saw as
// this frame began.
func (r *Renderer) underPointer() ecs.Entity {
	pointer := &r.pointer
	if pointer.input != nil && !pointer.hoverKnown {
		pointer.hovered = r.pickIn(&r.previous, pointer.input.Pointer())
		pointer.hoverKnown = true
	}
	return pointer.hovered
}

// Pick returns the topmost living entity drawn at a point of the screen, or zero. It goes by the triangles of
// the last finished frame, so the clear pixels of a sprite count. In the world, only the topmost camera at the point does.
func (r *Renderer) Pick(at pack.Vec) ecs.Entity { return r.pickIn(r.lastFinished(), at) }

func (r *Renderer) pickIn(frame *drawnFrame, at pack.Vec) ecs.Entity {
	probe := probe{frame: frame, onScreen: at, view: frame.viewAt(at)}
	r.maskHits = probe.findMaskHits(r.maskHits)
	top := -1
	for i := range frame.items {
		it := &frame.items[i]
		if it.entity == 0 || (top >= 0 && frame.isBehind(i, top)) {
			continue
		}
		if frame.state(it.state).heldBy == 0 && probe.hits(it) && !frame.isMaskedOut(it, r.maskHits) && r.host.World().Alive(it.entity) {
			top = i
		}
	}
	if top < 0 {
		return 0
	}
	return frame.items[top].entity
}

// isBehind reports whether an item is drawn before one that was queued earlier.
func (f *drawnFrame) isBehind(later, earlier int) bool {
	if a, b := f.items[later].key, f.items[earlier].key; a != b {
		return a < b
	}
	return f.tieOf(later) < f.tieOf(earlier)
}

// probe tests a point of the screen against a frame's items.
type probe struct {
	frame    *drawnFrame
	onScreen pack.Vec
	view     *frameView // that is at the point, or nil
}

// hits reports whether an item is at the point, given its camera and clips.
func (p *probe) hits(it *item) bool {
	if !p.touches(it) {
		return false
	}
	f := p.frame
	state := f.state(it.state)
	if !it.fixed() && p.view != nil && !p.view.sees(state) {
		return false
	}
	for id := state.clip; id != 0; id = f.clips[id-1].parent {
		if !p.touches(&f.items[f.clips[id-1].item]) {
			return false
		}
	}
	return true
}

// touches reports whether the point is on an item's triangles.
func (p *probe) touches(it *item) bool {
	f := p.frame
	if it.fixed() || !f.inWorld {
		return f.covers(it, p.onScreen)
	}
	return p.view != nil && f.covers(it, p.view.ToWorld(p.onScreen).Sub(p.view.shiftOf(f.state(it.state))))
}

// findMaskHits returns, by group, whether one of its shapes is at the point. It reuses the memory of an earlier result.
// An image in an inverted mask may be clear there, so it does not count.
func (p *probe) findMaskHits(reused []bool) (hits []bool) {
	f := p.frame
	hits = slices.Grow(reused[:0], len(f.groups))[:len(f.groups)]
	clear(hits)
	if len(hits) == 0 {
		return hits
	}
	for i := range f.items {
		shape := &f.items[i]
		id := f.state(shape.state).heldBy
		if id == 0 || shape.invisible {
			continue
		}
		mask := &f.groups[id-1]
		if mask.kind == maskedGroup && (mask.blend == BlendKeep || shape.texture == nil) && p.hits(shape) {
			hits[id-1] = true
		}
	}
	return hits
}

// isMaskedOut reports whether any of an item's masks hides the point that has some hits.
func (f *drawnFrame) isMaskedOut(it *item, maskHits []bool) bool {
	for id := f.state(it.state).group; id != 0; id = f.groups[id-1].parent {
		mask := &f.groups[id-1]
		if inverted := mask.blend == BlendErase; mask.kind == maskedGroup && maskHits[id-1] == inverted {
			return true
		}
	}
	return false
}

// covers reports whether a point, in the coordinates of its vertices, is in one of an item's triangles, or on its edge.
func (f *drawnFrame) covers(it *item, point pack.Vec) bool {
	vertices := f.vertices[it.firstVertex:]
	// The sign of this cross product says which side of an edge the point is on.
	side := func(fromIndex, toIndex uint32) float64 {
		from, to := &vertices[fromIndex], &vertices[toIndex]
		return float64(float64(to.X-from.X)*(point.Y-float64(from.Y))) - float64(float64(to.Y-from.Y)*(point.X-float64(from.X)))
	}
	indices := f.indices[it.firstIndex:][:it.indexCount]
	if it.isQuad() {
		indices = []uint32{0, 1, 2, 0, 2, 3}
	}
	for ; len(indices) >= 3; indices = indices[3:] {
		a, b, c := side(indices[0], indices[1]), side(indices[1], indices[2]), side(indices[2], indices[0])
		sameSide := (a >= 0 && b >= 0 && c >= 0) || (a <= 0 && b <= 0 && c <= 0)
		if hasArea := a+b+c != 0; sameSide && hasArea {
			return true
		}
	}
	return false
}
