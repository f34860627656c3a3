package transform

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Interpolate draws an entity that moves in fixed steps between its last two positions, so that it is smooth
// at any frame rate. Moving it outside a fixed step shows at once. Inside one, [System.Snap] does that.
type Interpolate struct {
	from, to pack.Vec
}

// AddTo makes the component a [pack.Part].
func (i Interpolate) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, i) }

// Snap makes a move inside a fixed step show at once, without a slide from the old position.
func (s *System) Snap(e ecs.Entity) {
	if i, t := ecs.Get[Interpolate](s.host.World(), e), s.transforms.Get(e); i != nil && t != nil {
		i.from, i.to = t.Position, t.Position
	}
}

func (s *System) drawInPlace(e ecs.Entity) {
	if t := s.transforms.Get(e); t != nil {
		t.lag = pack.Vec{}
	}
}

func (s *System) installInterpolate() {
	h := s.host
	pack.Register(h, pack.Component[Interpolate]{
		Key: "interpolate", Doc: "Draws the entity between its last two fixed steps.", Requires: []string{"transform"},
		OnAdd:    func(e ecs.Entity, _ *Interpolate) error { s.Snap(e); return nil },
		OnRemove: func(e ecs.Entity, _ *Interpolate) { s.drawInPlace(e) },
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
