package transform

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// interpolatePriority puts interpolation first in PhasePreRender, because followers and the camera read its result.
const interpolatePriority = -1000

// Interpolate draws an entity that moves in fixed steps between its last two positions, so that it is smooth
// at any frame rate. Moving it outside a fixed step shows at once. Inside one, [System.Snap] does that.
type Interpolate struct {
	Rotation bool `doc:"Draws it between its last two rotations too. They are not wrapped: 359 to 0 goes the long way round."`

	from, to         pack.Vec // the positions before and after the last fixed step
	fromTurn, toTurn float64  // the rotations, if Rotation is set
}

// AddTo makes the component a [pack.Part].
func (i Interpolate) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, i) }

// Snap makes a move inside a fixed step show at once, without a slide from the old position.
func (s *System) Snap(e ecs.Entity) {
	i := ecs.Get[Interpolate](s.host.World(), e)
	t := s.transforms.Get(e)
	if i != nil && t != nil {
		i.snapTo(t.Position)
		i.fromTurn = i.turnOf(t)
		i.toTurn = i.fromTurn
	}
}

// turnOf returns the rotation to interpolate.
func (i *Interpolate) turnOf(t *Transform) float64 {
	if i.Rotation {
		return t.Rotation
	}
	return 0
}

// ShiftDrawn moves where an entity with [Interpolate] is drawn, by a distance in the world, for this frame only.
// It is for packages that smooth motion, as online play does a correction.
// Call it in [pack.PhasePreRender] at a priority between -1000 and -900, so that followers and the camera go along.
func (s *System) ShiftDrawn(e ecs.Entity, by pack.Vec) {
	t := s.transforms.Get(e)
	if t == nil || !ecs.Has[Interpolate](s.host.World(), e) {
		return
	}
	parentWorld := s.World(s.host.Parent(e))
	if local, ok := parentWorld.toLocal(by); ok {
		t.drawOffset = t.drawOffset.Add(local)
	}
}

// snapTo leaves nothing to interpolate, so that the entity is drawn exactly at position.
func (i *Interpolate) snapTo(position pack.Vec) {
	i.from, i.to = position, position
}

// clearDrawOffset has the entity drawn at its Position again.
func (s *System) clearDrawOffset(e ecs.Entity) {
	if t := s.transforms.Get(e); t != nil {
		t.drawOffset, t.drawTurn = pack.Vec{}, 0
	}
}

func (s *System) installInterpolate() {
	h := s.host
	pack.Register(h, pack.Component[Interpolate]{
		Key: "interpolate", Doc: "Draws the entity between its last two fixed steps.", Requires: []string{"transform"},
		OnAdd: func(e ecs.Entity, _ *Interpolate) error {
			s.Snap(e)
			return nil
		},
		OnRemove: func(e ecs.Entity, _ *Interpolate) { s.clearDrawOffset(e) },
	})
	interpolated := ecs.NewQuery2[Interpolate, Transform](h.World())
	stepped := false // whether this frame has run a fixed step
	pack.BeforeFixedUpdate.On(h, func(float64) {
		stepped = true
		for _, row := range interpolated.All() {
			row.A.from, row.A.fromTurn = row.B.Position, row.A.turnOf(row.B)
		}
	})
	pack.BeforeUpdate.On(h, func(float64) {
		if stepped {
			stepped = false
			for _, row := range interpolated.All() {
				row.A.to, row.A.toTurn = row.B.Position, row.A.turnOf(row.B)
			}
		}
	})
	h.System("interpolate", pack.PhasePreRender, interpolatePriority, func(float64) {
		for _, row := range interpolated.All() {
			i, t := row.A, row.B
			if t.Position != i.to { // it was moved outside a fixed step, which shows at once
				i.snapTo(t.Position)
			}
			if turn := i.turnOf(t); turn != i.toTurn {
				i.fromTurn, i.toTurn = turn, turn
			}
			t.drawOffset = i.from.Sub(i.to).Scale(1 - h.Alpha())
			t.drawTurn = float32((i.fromTurn - i.toTurn) * (1 - h.Alpha()))
		}
	})
}
