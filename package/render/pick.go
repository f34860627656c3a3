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

type pointing struct {
	hovered    ecs.Entity
	clicked    []ecs.Entity // in this frame: the topmost, and its ancestors as they were then
	in         *input.State
	hoverKnown bool // in this frame; it is worked out only if someone asks
}

func (r *Renderer) installPointing() {
	h := r.host
	in := input.From(h)
	if in == nil {
		return
	}
	r.in = in
	pack.FrameStart.On(h, func(float64) {
		r.clicked, r.hoverKnown = r.clicked[:0], false
		if !in.Pressed(input.MouseLeft) {
			return
		}
		for e := r.underPointer(); e != 0; e = h.Parent(e) {
			r.clicked = append(r.clicked, e)
		}
		for _, e := range r.clicked {
			if h.World().Alive(e) {
				Clicked.EmitTo(h, e, e)
			}
		}
	})
}

// Clicked reports whether the entity, or one below it, was clicked in this frame.
func (r *Renderer) Clicked(e ecs.Entity) bool { return slices.Contains(r.clicked, e) }

// Hovered reports whether the pointer is on the entity, or one below it.
func (r *Renderer) Hovered(e ecs.Entity) bool {
	inner := r.underPointer()
	for inner != 0 && inner != e {
		inner = r.host.Parent(inner)
	}
	return inner != 0
}

// underPointer goes by the picture that the player saw as this frame began.
func (r *Renderer) underPointer() ecs.Entity {
	if r.in != nil && !r.hoverKnown {
		r.hovered, r.hoverKnown = r.pick(&r.previous, r.in.Pointer()), true
	}
	return r.hovered
}

// Pick returns the topmost living entity drawn at a point of the screen, or zero. It goes by the triangles of
// the last finished frame, so the clear pixels of a sprite count.
func (r *Renderer) Pick(at pack.Vec) ecs.Entity { return r.pick(r.finished(), at) }

func (r *Renderer) pick(q *triangles, at pack.Vec) ecs.Entity {
	var top *item
	for i := range q.items {
		if it := &q.items[i]; it.entity != 0 && (top == nil || it.key >= top.key) && q.covers(it, at) && r.host.World().Alive(it.entity) {
			top = it
		}
	}
	if top == nil {
		return 0
	}
	return top.entity
}

func (q *triangles) covers(it *item, p pack.Vec) bool {
	vertices := q.vertices[it.firstVertex:]
	side := func(a, b uint32) float64 {
		from, to := &vertices[a], &vertices[b]
		return float64(to.X-from.X)*(p.Y-float64(from.Y)) - float64(to.Y-from.Y)*(p.X-float64(from.X))
	}
	t := q.indices[it.firstIndex:][:it.indexCount]
	if len(t) == 0 {
		t = []uint32{0, 1, 2, 0, 2, 3}
	}
	for ; len(t) >= 3; t = t[3:] {
		a, b, c := side(t[0], t[1]), side(t[1], t[2]), side(t[2], t[0])
		if (a >= 0 && b >= 0 && c >= 0 || a <= 0 && b <= 0 && c <= 0) && a+b+c != 0 {
			return true
		}
	}
	return false
}
