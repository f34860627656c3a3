package swarm

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// roster lists the entities that have a component, by id. A query would not do: its order changes with their other
// components, and inside a loop over entities it lacks those that were added in that loop.
type roster[T any] struct {
	*ecs.Store[T]
	entities []ecs.Entity
	untidy   bool // entities may be out of order, and have repeats and some that have gone
}

func newRoster[T any](h *pack.Host) *roster[T] {
	r := &roster[T]{Store: ecs.StoreOf[T](h.World())}
	r.OnAdd(func(e ecs.Entity) {
		if len(r.entities) == cap(r.entities) { // or one that is never read would grow for ever
			r.entities = slices.Grow(r.list(), len(r.entities))
		}
		r.entities = append(r.entities, e)
		r.untidy = true
	})
	r.OnRemove(func(ecs.Entity) { r.untidy = true })
	all := ecs.NewQuery1[T](h.World())
	pack.Restored.On(h, func(struct{}) {
		r.entities = r.entities[:0]
		for e := range all.All() {
			r.entities = append(r.entities, e)
		}
		r.untidy = true
	})
	return r
}

// list is good until the component is next added or removed.
func (r *roster[T]) list() []ecs.Entity {
	r.entities = slices.DeleteFunc(r.entities, func(e ecs.Entity) bool { return !r.Has(e) })
	if r.untidy {
		slices.Sort(r.entities)
		r.entities = slices.Compact(r.entities)
		r.untidy = false
	}
	return r.entities
}

// candidates is list for a caller that looks each component up anyway. It may have an entity that was losing its component
// during the last call.
func (r *roster[T]) candidates() []ecs.Entity {
	if r.untidy {
		return r.list()
	}
	return r.entities
}
