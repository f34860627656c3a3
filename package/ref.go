package pack

import (
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Ref is a component's reference to another entity. Files and scripts write it as a name or an entity.
type Ref struct {
	Entity ecs.Entity
	Name   string
}

// Resolve returns the entity if it is alive, else the one with the name, else zero.
func (r Ref) Resolve(h *Host) ecs.Entity {
	if h.World().Alive(r.Entity) {
		return r.Entity
	}
	return h.Find(r.Name)
}

// MarshalData gives scripts the entity, or else the name.
func (r Ref) MarshalData() (any, error) {
	if r.Entity != 0 {
		return float64(r.Entity), nil
	}
	return r.Name, nil
}

// UnmarshalData reads a name, an entity or nothing.
func (r *Ref) UnmarshalData(data any) error {
	*r = Ref{}
	if name, ok := data.(string); ok || data == nil {
		r.Name = name
		return nil
	}
	if codec.Decode(data, &r.Entity) != nil {
		return plaindata.Mismatch("an entity or its name", data)
	}
	return nil
}
