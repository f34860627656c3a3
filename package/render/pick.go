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
// the last finished frame, so the clear pixels of a sprite count.
func (r *Renderer) Pick(at pack.Vec) ecs.Entity { return r.pickIn(r.lastFinished(), at) }

func (r *Renderer) pickIn(frame *drawnFrame, at pack.Vec) ecs.Entity {
	var top *item
	for i := range frame.items {
		it := &frame.items[i]
		if it.entity == 0 || (top != nil && it.key < top.key) {
			continue
		}
		if frame.covers(it, at) && r.host.World().Alive(it.entity) {
			top = it
		}
	}
	if top == nil {
		return 0
	}
	return top.entity
}

// covers reports whether a point of the screen is in one of an item's triangles, or on its edge.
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
