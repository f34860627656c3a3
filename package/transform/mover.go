package transform

import (
	"github.com/jengine-go/jengine/ecs"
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
		return
	}
	if t := s.transforms.Get(e); t != nil {
		t.Position = t.Position.Add(delta)
	}
}
