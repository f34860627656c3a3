package pack

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
)

const maxTreeDepth = 200

// link is on entities that have a parent.
type link struct{ parent ecs.Entity }

// Parent returns the entity's parent, or zero.
func (h *Host) Parent(e ecs.Entity) ecs.Entity {
	if l := h.links.Get(e); l != nil {
		return l.parent
	}
	return 0
}

// Children returns a new slice of the entity's children, oldest first.
func (h *Host) Children(e ecs.Entity) []ecs.Entity {
	if n := h.nodes.Get(e); n != nil {
		return n.children.living(h.world)
	}
	return nil
}

// SetParent puts an entity under another, or under none if parent is zero. A child moves with its parent and
// is destroyed with it. Its own transform is kept as it is, and so now counts from the parent's.
// No entity may end up with more than 200 ancestors.
func (h *Host) SetParent(e, parent ecs.Entity) error {
	if err := h.Check(e); err != nil {
		return err
	}
	if parent != 0 && h.edit(parent) == nil {
		if h.world.Alive(parent) {
			return fmt.Errorf("the parent, %s, is being destroyed", h.Describe(parent))
		}
		return fmt.Errorf("the parent, entity %d, does not exist", parent)
	}
	depth := 0
	for above := parent; above != 0; above, depth = h.Parent(above), depth+1 {
		if above == e {
			return fmt.Errorf("%s cannot be its own ancestor", h.Describe(e))
		}
	}
	if deep := h.descendantAt(e, maxTreeDepth+1-depth); deep != 0 {
		return fmt.Errorf("%s would have more than %d ancestors", h.Describe(deep), maxTreeDepth)
	}
	if old := h.nodes.Get(h.Parent(e)); old != nil {
		old.children.drop(e)
	}
	if parent == 0 {
		h.links.Remove(e)
		return nil
	}
	h.links.Set(e, link{parent})
	siblings := &h.nodes.Get(parent).children
	siblings.members = append(siblings.members, e)
	return nil
}

// descendantAt returns an entity that many levels below e, or zero if there is none.
func (h *Host) descendantAt(e ecs.Entity, levels int) ecs.Entity {
	if levels <= 0 {
		return e
	}
	if n := h.nodes.Get(e); n != nil {
		for _, child := range n.children.members {
			if found := h.descendantAt(child, levels-1); h.world.Alive(found) {
				return found
			}
		}
	}
	return 0
}
