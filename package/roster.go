package pack

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// roster is a list of entities in the order that they joined. The dead are swept out in bulk.
type roster struct {
	members []ecs.Entity
	dead    int
}

func (r *roster) living(w *ecs.World) []ecs.Entity {
	return slices.DeleteFunc(slices.Clone(r.members), func(e ecs.Entity) bool { return !w.Alive(e) })
}

func (r *roster) drop(e ecs.Entity) {
	if i := slices.Index(r.members, e); i >= 0 {
		r.members = slices.Delete(r.members, i, i+1)
	}
}

// bury notes that a member is being destroyed.
func (r *roster) bury(w *ecs.World, e ecs.Entity) {
	if r.dead++; r.dead*2 > len(r.members) {
		r.members, r.dead = slices.DeleteFunc(r.members, func(m ecs.Entity) bool { return m == e || !w.Alive(m) }), 0
	}
}

// index finds entities by name or by tag.
type index map[string]*roster

func (x index) add(key string, e ecs.Entity) {
	if x[key] == nil {
		x[key] = &roster{}
	}
	x[key].members = append(x[key].members, e)
}

func (x index) change(key string, fn func(*roster)) {
	if r := x[key]; r != nil {
		if fn(r); len(r.members) == 0 {
			delete(x, key)
		}
	}
}
