package gameplay

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

// offscreenPriority places the check in PhasePreRender after the camera, so that it uses this frame's view.
const offscreenPriority = -400

// Offscreen watches an entity come into view and leave it. What counts is its shape, or its position if it
// draws nothing. An entity that starts outside has not left, so things can be made there and fly in.
type Offscreen struct {
	Margin  float64 `doc:"Pixels beyond the edge that still count as on the screen."`
	Destroy bool    `doc:"Destroys the entity when it leaves."`

	wasInView bool // at the last check
}

// AddTo makes the component a [pack.Part].
func (o Offscreen) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, o) }

// These hooks are aimed at entities that have [Offscreen].
var (
	// EnteredScreen runs when an entity that has [Offscreen] comes into view, or starts in it.
	EnteredScreen = pack.NewHook[ecs.Entity]("gameplay.EnteredScreen")
	// LeftScreen runs when all of an entity that has [Offscreen] has gone out of view.
	LeftScreen = pack.NewHook[ecs.Entity]("gameplay.LeftScreen")
)

// InView reports whether any of the entity is within margin pixels of the view of any camera on the screen.
func (s *System) InView(e ecs.Entity, margin float64) bool {
	return s.transforms.Of(e) != nil && s.overlapsView(pack.Get[pack.Looks](s.host), e, margin)
}

// overlapsView reports whether the entity's bounding box touches a camera's view, grown by margin. looks is nil if there is
// no renderer, and the entity is then a point.
func (s *System) overlapsView(looks pack.Looks, e ecs.Entity, margin float64) bool {
	var shape pack.Shape
	if looks != nil {
		shape, _ = looks.ShapeOf(e)
	}
	world := s.transforms.World(e)
	low, high := boundingBox(&world, shape.Bounds)
	s.views = pack.AppendVisible(s.views[:0], looks, s.host.Size())
	return slices.ContainsFunc(s.views, func(view pack.Rect) bool {
		overlapsX := high.X >= view.X-margin && low.X <= view.Max().X+margin
		overlapsY := high.Y >= view.Y-margin && low.Y <= view.Max().Y+margin
		return overlapsX && overlapsY
	})
}

// boundingBox returns the top left and bottom right of the upright box around a rectangle that t has placed.
func boundingBox(t *transform.Transform, r pack.Rect) (low, high pack.Vec) {
	low = t.Apply(r.Min())
	high = low
	for _, corner := range [...]pack.Vec{r.Max(), pack.V(r.X, r.Y+r.H), pack.V(r.X+r.W, r.Y)} {
		p := t.Apply(corner)
		low = pack.V(min(low.X, p.X), min(low.Y, p.Y))
		high = pack.V(max(high.X, p.X), max(high.Y, p.Y))
	}
	return low, high
}

func (s *System) installOffscreen() {
	h := s.host
	pack.Register(h, pack.Component[Offscreen]{
		Key: "offscreen", Doc: "Notices the entity leaving the screen.", Requires: []string{"transform"},
	})
	watched := ecs.NewQuery1[Offscreen](h.World(), ecs.With[transform.Transform]())
	var looks pack.Looks
	updateAll := pack.InOrder(h, watched.All(), func(e ecs.Entity, row ecs.Row1[Offscreen], _ float64) { s.updateOffscreen(looks, e, row.A) })
	h.System("offscreen", pack.PhasePreRender, offscreenPriority, func(dt float64) {
		if h.Paused() {
			return
		}
		looks = pack.Get[pack.Looks](h)
		updateAll(dt)
	})
	s.registerOffscreenCommands()
}

// updateOffscreen announces an entity that has come into view, or gone out of it, since the last check.
func (s *System) updateOffscreen(looks pack.Looks, e ecs.Entity, o *Offscreen) {
	inView := s.overlapsView(looks, e, o.Margin)
	if inView == o.wasInView {
		return
	}
	o.wasInView = inView
	if inView {
		EnteredScreen.EmitTo(s.host, e, e)
		return
	}
	LeftScreen.EmitTo(s.host, e, e)
	if o.Destroy {
		s.host.Destroy(e)
	}
}

func (s *System) registerOffscreenCommands() {
	h := s.host
	p := h.Commands().Namespace("Offscreen", "offscreen_")
	script.Query2(p, "in_view(e, margin?)", "Whether any of the entity is within margin pixels of the view.",
		func(e ecs.Entity, margin float64) (bool, error) { return s.InView(e, margin), nil })
	script.Command2(p, "on_enter(e, fn)", "Calls fn(e) when the entity comes into view.",
		listenCommand[Offscreen](h, EnteredScreen, entityArgs))
	script.Command2(p, "on_leave(e, fn)", "Calls fn(e) when the entity goes out of view.",
		listenCommand[Offscreen](h, LeftScreen, entityArgs))
}
