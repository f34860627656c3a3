package wire

import (
	"cmp"
	"slices"
)

// MaxValues is how many values the entities of one view may have in all. It bounds a client's memory.
const MaxValues = 1 << 21

// Value is a field's. Its kind says which half counts, and the other is zero. A number is finite.
type Value struct {
	Number float64
	Text   string
}

// Entity is an entity as a client may know it at one tick. It is never changed, so views share those that stay the same.
type Entity struct {
	ID     uint64 // as the room has it: above 0 and below 2^53
	Layout *Layout
	Values []Value // one for each of the layout's fields
}

// View is all that one client may know at one tick. It is never changed. Nil is an empty one.
type View struct {
	Entities []*Entity // by rising ID
}

// All returns the view's entities.
func (v *View) All() []*Entity {
	if v == nil {
		return nil
	}
	return v.Entities
}

// Find returns the entity with an ID, or nil.
func (v *View) Find(id uint64) *Entity {
	i, found := slices.BinarySearchFunc(v.All(), id, func(e *Entity, id uint64) int { return cmp.Compare(e.ID, id) })
	if !found {
		return nil
	}
	return v.Entities[i]
}

// Glides reports whether an entity is interpolated on its way to its next state, or else jumps there.
func (e *Entity) Glides(next *Entity) bool {
	return next != nil && next.Layout == e.Layout && next.Values[AtSnaps] == e.Values[AtSnaps] && next.Values[AtParent] == e.Values[AtParent]
}

// Share returns how far a moment is on the way to a patch, from 0 to 1. Things move during the one interval before it.
func Share(moment float64, nextTick, ticksPerPatch int) float64 {
	return min(max(1-(float64(nextTick)-moment)/float64(ticksPerPatch), 0), 1)
}
