package pack

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// shortList is the most members that are searched one by one.
const shortList = 16

// entityList holds entities in the order that they were added. One that is removed or destroyed leaves a gap, and the gaps
// are closed in bulk, so that taking many out takes linear time.
type entityList struct {
	members   []ecs.Entity       // zero where one has been removed
	gaps      int                // how many of those are zero or dead
	passed    int                // how many at the front are known to be
	positions map[ecs.Entity]int // in members; nil until a long list has one removed
}

func (list *entityList) add(e ecs.Entity) {
	if list.positions != nil {
		list.positions[e] = len(list.members)
	}
	list.members = append(list.members, e)
}

func (list *entityList) remove(w *ecs.World, e ecs.Entity) {
	i := list.position(e)
	if i < 0 {
		return
	}
	list.members[i] = 0
	delete(list.positions, e)
	list.noteGone(w, e)
}

// position returns a member's place, or -1.
func (list *entityList) position(e ecs.Entity) int {
	if len(list.members) <= shortList {
		return slices.Index(list.members, e)
	}
	if list.positions == nil {
		list.positions = make(map[ecs.Entity]int, len(list.members))
		for i, member := range list.members {
			list.positions[member] = i
		}
	}
	if i, isMember := list.positions[e]; isMember {
		return i
	}
	return -1
}

// living returns a new slice of the members that are alive.
func (list *entityList) living(w *ecs.World) []ecs.Entity {
	return slices.DeleteFunc(slices.Clone(list.members), func(e ecs.Entity) bool { return !w.Alive(e) })
}

// firstLiving returns the oldest member that is alive, or zero. The next search does not pass the gaps before it again.
func (list *entityList) firstLiving(w *ecs.World) ecs.Entity {
	for ; list.passed < len(list.members); list.passed++ {
		if e := list.members[list.passed]; w.Alive(e) {
			return e
		}
	}
	return 0
}

// noteGone counts a member that has been removed or is being destroyed, and closes the gaps once they are more than half.
func (list *entityList) noteGone(w *ecs.World, gone ecs.Entity) {
	list.gaps++
	if list.gaps*2 > len(list.members) {
		*list = entityList{members: slices.DeleteFunc(list.members, func(e ecs.Entity) bool { return e == gone || !w.Alive(e) })}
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

func (index entityIndex) remove(w *ecs.World, key string, e ecs.Entity) {
	index.change(key, func(list *entityList) { list.remove(w, e) })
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
