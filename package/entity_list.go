package pack

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// entityList holds entities in the order that they were added. Destroyed ones are removed in bulk, so that destroying
// many takes linear time.
type entityList struct {
	members []ecs.Entity
	dead    int // of those
}

func (list *entityList) add(e ecs.Entity) { list.members = append(list.members, e) }

func (list *entityList) remove(e ecs.Entity) {
	if i := slices.Index(list.members, e); i >= 0 {
		list.members = slices.Delete(list.members, i, i+1)
	}
}

// living returns a new slice of the members that are alive.
func (list *entityList) living(w *ecs.World) []ecs.Entity {
	return slices.DeleteFunc(slices.Clone(list.members), func(e ecs.Entity) bool { return !w.Alive(e) })
}

// firstLiving returns the oldest member that is alive, or zero. It drops the dead ones before it, so that the next
// search need not pass them.
func (list *entityList) firstLiving(w *ecs.World) ecs.Entity {
	i := slices.IndexFunc(list.members, w.Alive)
	if i < 0 {
		return 0
	}
	list.members = list.members[i:]
	list.dead = max(list.dead-i, 0)
	return list.members[0]
}

// noteDestroyed counts a member that is being destroyed, and removes the dead once they are more than half.
func (list *entityList) noteDestroyed(w *ecs.World, dying ecs.Entity) {
	list.dead++
	if list.dead*2 > len(list.members) {
		list.members = slices.DeleteFunc(list.members, func(e ecs.Entity) bool { return e == dying || !w.Alive(e) })
		list.dead = 0
	}
}

// entityIndex finds entities by name or by tag. It holds no empty list.
type entityIndex map[string]*entityList

func (index entityIndex) add(key string, e ecs.Entity) {
	if index[key] == nil {
		index[key] = &entityList{}
	}
	index[key].add(e)
}

func (index entityIndex) remove(key string, e ecs.Entity) {
	index.change(key, func(list *entityList) { list.remove(e) })
}

// change calls fn with a key's list, if it has one, and drops the list if that leaves it empty.
func (index entityIndex) change(key string, fn func(*entityList)) {
	list := index[key]
	if list == nil {
		return
	}
	fn(list)
	if len(list.members) == 0 {
		delete(index, key)
	}
}
