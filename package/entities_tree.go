package pack

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
)

// maxAncestors keeps the code that walks up and down the tree from overflowing the stack.
const maxAncestors = 200

// parentLink is the component of entities that have a parent.
type parentLink struct{ parent ecs.Entity }

func (es *entities) parent(e ecs.Entity) ecs.Entity {
	if link := es.parents.Get(e); link != nil {
		return link.parent
	}
	return 0
}

func (es *entities) appendChildren(into []ecs.Entity, e ecs.Entity) []ecs.Entity {
	if info := es.infos.Get(e); info != nil {
		for _, child := range info.children.members {
			if es.world.Alive(child) {
				into = append(into, child)
			}
		}
	}
	return into
}

func (es *entities) children(e ecs.Entity) []ecs.Entity {
	if info := es.infos.Get(e); info != nil {
		return info.children.living(es.world)
	}
	return nil
}

func (es *entities) setParent(e, parent ecs.Entity) error {
	if err := es.check(e); err != nil {
		return err
	}
	if parent != 0 && es.editableInfo(parent) == nil {
		if es.world.Alive(parent) {
			return fmt.Errorf("the parent, %s, is being destroyed", es.describe(parent))
		}
		return fmt.Errorf("the parent, entity %d, does not exist", parent)
	}
	if err := es.checkAncestors(e, parent); err != nil {
		return err
	}
	if old := es.infos.Get(es.parent(e)); old != nil {
		old.children.remove(es.world, e)
	}
	if parent == 0 {
		es.parents.Remove(e)
		return nil
	}
	es.parents.Set(e, parentLink{parent})
	es.infos.Get(parent).children.add(e)
	return nil
}

// checkAncestors refuses a parent that would make a cycle, or a tree that is too deep.
func (es *entities) checkAncestors(e, parent ecs.Entity) error {
	ancestors := 0
	for above := parent; above != 0; above = es.parent(above) {
		if above == e {
			return fmt.Errorf("%s cannot be its own ancestor", es.describe(e))
		}
		ancestors++
	}
	if tooDeep := es.descendantAt(e, maxAncestors+1-ancestors); tooDeep != 0 {
		return fmt.Errorf("%s would have more than %d ancestors", es.describe(tooDeep), maxAncestors)
	}
	return nil
}

// descendantAt returns an entity that many levels below e, or zero if there is none.
func (es *entities) descendantAt(e ecs.Entity, levels int) ecs.Entity {
	if levels <= 0 {
		return e
	}
	if info := es.infos.Get(e); info != nil {
		for _, child := range info.children.members {
			if found := es.descendantAt(child, levels-1); es.world.Alive(found) {
				return found
			}
		}
	}
	return 0
}

func (es *entities) hasPersistentAncestor(e ecs.Entity) bool {
	for above := es.parent(e); above != 0; above = es.parent(above) {
		if es.isPersistent(above) {
			return true
		}
	}
	return false
}

// destroyChildren destroys a dying entity's children, and keeps their callbacks from giving it new ones.
func (es *entities) destroyChildren(e ecs.Entity) {
	if info := es.infos.Get(e); info != nil {
		info.dying = true
	}
	for _, child := range es.children(e) {
		if es.parent(child) == e { // a sibling's callback may have moved it
			es.world.Destroy(child)
		}
	}
}
