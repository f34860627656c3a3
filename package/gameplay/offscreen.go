package gameplay

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

// Offscreen watches an entity come into view and leave it. What counts is its shape, or its position if it
// draws nothing. An entity that starts outside has not left, so things can be made there and fly in.
type Offscreen struct {
	Margin  float64 `doc:"Pixels beyond the edge that still count as on the screen."`
	Destroy bool    `doc:"Destroys the entity when it leaves."`

	inside bool
}

// AddTo makes the component a [pack.Part].
func (o Offscreen) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, o) }

// These hooks are aimed at entities that have [Offscreen].
var (
	// EnteredScreen runs when the entity comes into view, or starts in it.
	EnteredScreen = pack.NewHook[ecs.Entity]("gameplay.EnteredScreen")
	// LeftScreen runs when all of it has gone out of view.
	LeftScreen = pack.NewHook[ecs.Entity]("gameplay.LeftScreen")
)

// InView reports whether any of the entity is within margin pixels of the view.
func (s *System) InView(e ecs.Entity, margin float64) bool {
	return s.transforms.Of(e) != nil && s.inView(pack.Get[pack.Looks](s.host), e, margin)
}

func (s *System) inView(looks pack.Looks, e ecs.Entity, margin float64) bool {
	view := pack.Rect{W: s.host.Size().X, H: s.host.Size().Y}
	var shape pack.Shape
	if looks != nil {
		view = looks.Visible()
		shape, _ = looks.ShapeOf(e)
	}
	at, b := s.transforms.World(e), shape.Bounds
	low := at.Apply(b.Min())
	high := low
	for _, corner := range [...]pack.Vec{b.Max(), pack.V(b.X, b.Y+b.H), pack.V(b.X+b.W, b.Y)} {
		p := at.Apply(corner)
		low, high = pack.V(min(low.X, p.X), min(low.Y, p.Y)), pack.V(max(high.X, p.X), max(high.Y, p.Y))
	}
	return high.X >= view.X-margin && low.X <= view.Max().X+margin && high.Y >= view.Y-margin && low.Y <= view.Max().Y+margin
}

func (s *System) installOffscreen() {
	h := s.host
	pack.Register(h, pack.Component[Offscreen]{Key: "offscreen", Doc: "Notices the entity leaving the screen.", Requires: []string{"transform"}})
	watched := ecs.NewQuery1[Offscreen](h.World(), ecs.With[transform.Transform]())
	// After the camera, so that the view is this frame's.
	h.System("offscreen", pack.PhasePreRender, -400, func(float64) {
		if h.Paused() {
			return
		}
		looks := pack.Get[pack.Looks](h)
		for e, row := range watched.All() {
			o := row.A
			if s.inView(looks, e, o.Margin) == o.inside {
				continue
			}
			if o.inside = !o.inside; o.inside {
				EnteredScreen.EmitTo(h, e, e)
			} else if LeftScreen.EmitTo(h, e, e); o.Destroy {
				h.Destroy(e)
			}
		}
	})
	p := h.Commands().Namespace("Offscreen", "offscreen_")
	script.Query2(p, "in_view(e, margin?)", "Whether any of the entity is within margin pixels of the view.",
		func(e ecs.Entity, margin float64) (bool, error) { return s.InView(e, margin), nil })
	script.Command2(p, "on_enter(e, fn)", "Calls fn(e) when the entity comes into view.", relay[Offscreen](h, EnteredScreen, justEntity))
	script.Command2(p, "on_leave(e, fn)", "Calls fn(e) when the entity goes out of view.", relay[Offscreen](h, LeftScreen, justEntity))
}
