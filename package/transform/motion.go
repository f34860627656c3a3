package transform

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/chase"
	pack "github.com/jengine-go/jengine/package"
)

// Mover hands an entity's [System.Move] calls to a handler, which decides where it ends up.
// Physics bodies have one; add your own to write a controller.
type Mover struct {
	Handle func(e ecs.Entity, delta pack.Vec)
}

// AddTo makes the component a [pack.Part].
func (m Mover) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, m) }

// Move shifts the entity by delta, or asks its [Mover] to.
func (s *System) Move(e ecs.Entity, delta pack.Vec) {
	if m := s.movers.Get(e); m != nil && m.Handle != nil {
		m.Handle(e, delta)
	} else if t := s.transforms.Get(e); t != nil {
		t.Position = t.Position.Add(delta)
	}
}

// Follow keeps an entity at an offset from another, without being its child.
type Follow struct {
	Target pack.Ref
	Offset pack.Vec
	Lag    float64 `doc:"Seconds to close about two thirds of the gap. 0 follows rigidly."`
}

// AddTo makes the component a [pack.Part].
func (f Follow) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, f) }

// Ease returns the share of a gap to close in dt seconds, for a follower with some lag.
// The motion is the same at any frame rate.
func Ease(lag, dt float64) float64 {
	if lag <= 0 {
		return 1
	}
	return 1 - math.Exp(-dt/lag)
}

func (s *System) installFollow() {
	h := s.host
	pack.Register(h, pack.Component[Follow]{Key: "follow", Doc: "Keeps the entity at an offset from another.", Requires: []string{"transform"}})
	followers := ecs.NewQuery2[Follow, Transform](h.World())
	follow := func(dt float64) {
		for e, row := range followers.All() {
			if target := row.A.Target.Resolve(h); target != 0 {
				goal := s.World(target)
				s.SetWorldPosition(e, chase.Toward(s.World(e).Position, goal.Position.Add(row.A.Offset), Ease(row.A.Lag, dt)))
				if row.A.Lag <= 0 {
					row.B.lag = goal.lag
				}
			}
		}
	}
	pack.AfterUpdate.On(h, follow)
	// Again before drawing, for targets that were animated or moved in a pause.
	h.System("follow", pack.PhasePreRender, -900, func(float64) { follow(0) })
}

// Interpolate draws an entity that moves in fixed steps between its last two positions, so that it is smooth
// at any frame rate. Moving it outside a fixed step counts as a jump.
type Interpolate struct {
	from, to pack.Vec
}

// AddTo makes the component a [pack.Part].
func (i Interpolate) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, i) }

// Jump makes a move inside a fixed step show at once, without a slide from the old position.
func (s *System) Jump(e ecs.Entity) {
	if i, t := ecs.Get[Interpolate](s.host.World(), e), s.transforms.Get(e); i != nil && t != nil {
		i.from, i.to = t.Position, t.Position
	}
}

func (s *System) installInterpolate() {
	h := s.host
	pack.Register(h, pack.Component[Interpolate]{
		Key: "interpolate", Doc: "Draws the entity between its last two fixed steps.", Requires: []string{"transform"},
		OnAdd: func(e ecs.Entity, _ *Interpolate) error { s.Jump(e); return nil },
		OnRemove: func(e ecs.Entity, _ *Interpolate) {
			if t := s.transforms.Get(e); t != nil {
				t.lag = pack.Vec{}
			}
		},
	})
	smooth := ecs.NewQuery2[Interpolate, Transform](h.World())
	stepped := false
	pack.BeforeFixedUpdate.On(h, func(float64) {
		stepped = true
		for _, row := range smooth.All() {
			row.A.from = row.B.Position
		}
	})
	pack.BeforeUpdate.On(h, func(float64) {
		if stepped {
			stepped = false
			for _, row := range smooth.All() {
				row.A.to = row.B.Position
			}
		}
	})
	h.System("interpolate", pack.PhasePreRender, -1000, func(float64) {
		for _, row := range smooth.All() {
			if row.B.Position != row.A.to {
				row.A.from, row.A.to = row.B.Position, row.B.Position
			}
			row.B.lag = row.A.from.Sub(row.A.to).Scale(1 - h.Alpha())
		}
	})
}
