package render

import pack "github.com/jengine-go/jengine/package"

// earlyDrawing is what a frame drew before the Render hook: from its updates, which [pack.Host.Draw] does not run again.
type earlyDrawing struct {
	length  frameLength
	inWorld []worldPoint // where lockView found the vertices that it moved to the screen
}

type worldPoint struct {
	vertex uint32
	x, y   float32
}

// beginPicture runs as the Render hook begins. If that has already run in this frame, it goes back to how things were then.
func (r *Renderer) beginPicture() {
	if r.viewLocked {
		r.cutTo(r.early.length)
		for _, p := range r.early.inWorld {
			r.vertices[p.vertex].X, r.vertices[p.vertex].Y = p.x, p.y
		}
	}
	clear(r.scopes) // their entities may have moved since an update drew on them
	r.early = earlyDrawing{length: r.length(), inWorld: r.early.inWorld[:0]}
	r.drawing = true
}

// keep declares the renderer's part of the game's state, and follows restores.
func (r *Renderer) keep() {
	h := r.host
	pack.Keep(h, "view", &r.View)
	pack.Keep(h, "layers", &r.Layers)
	pack.Keep(h, "world_hidden", &r.WorldHidden)
	pack.Keep(h, "viewports", &r.Viewports)
	pack.Keep(h, "background", &r.Background)
	pack.Keep(h, "batches", &r.batches)
	pack.Keep(h, "pointer", &r.pointer)
	pack.Restored.On(h, func(struct{}) {
		// What was drawn early is of a moment that the game has left. A finished picture stays on show until the next,
		// except that a frame's second run must pick from the same picture as its first.
		r.early = earlyDrawing{inWorld: r.early.inWorld[:0]}
		if r.drawing || h.Rerunning() {
			r.cutTo(frameLength{})
		}
	})
}
