package render

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// Clicked carries the topmost entity under a left click or a tap. It is emitted at the start of the frame,
// in a pause too, to that entity and then to each of its ancestors; a listener for all clicks hears each.
var Clicked = pack.NewHook[ecs.Entity]("render.Clicked")

type pointing struct {
	hovered, clicked ecs.Entity
	in               *input.State
	hoverKnown       bool // in this frame; it is worked out only if someone asks
}

func (r *Renderer) installPointing() {
	h := r.host
	in := input.From(h)
	if in == nil {
		return
	}
	r.in = in
	pack.FrameStart.On(h, func(float64) {
		r.clicked, r.hoverKnown = 0, false
		if in.Pressed(input.MouseLeft) {
			r.clicked = r.underPointer()
		}
		for e := r.clicked; e != 0; e = h.Parent(e) {
			Clicked.EmitTo(h, e, e)
		}
	})
}

// WasClicked reports whether the entity, or one below it, was clicked in this frame.
func (r *Renderer) WasClicked(e ecs.Entity) bool { return r.within(r.clicked, e) }

// Hovered reports whether the pointer is on the entity, or one below it.
func (r *Renderer) Hovered(e ecs.Entity) bool { return r.within(r.underPointer(), e) }

// underPointer goes by the picture that the player saw as this frame began.
func (r *Renderer) underPointer() ecs.Entity {
	if r.in != nil && !r.hoverKnown {
		r.hovered, r.hoverKnown = r.pick(&r.previous, r.in.Pointer()), true
	}
	return r.hovered
}

func (r *Renderer) within(inner, outer ecs.Entity) bool {
	for inner != 0 && inner != outer {
		inner = r.host.Parent(inner)
	}
	return inner != 0
}

// Pick returns the topmost living entity drawn at a point of the screen, or zero. It goes by the triangles of
// the last frame that was drawn, so the clear pixels of a sprite count.
func (r *Renderer) Pick(at pack.Vec) ecs.Entity {
	if r.viewFixed {
		return r.pick(&r.triangles, at)
	}
	return r.pick(&r.previous, at)
}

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
