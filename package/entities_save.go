package pack

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
)

// saveOrder lists the entities of each name and tag that several have, oldest first.
func (es *entities) saveOrder() savedOrder {
	shared := func(index entityIndex) map[string][]ecs.Entity {
		lists := map[string][]ecs.Entity{}
		for key, list := range index {
			if living := list.living(es.world); len(living) > 1 {
				lists[key] = living
			}
		}
		return lists
	}
	return savedOrder{Names: shared(es.byName), Tags: shared(es.byTag)}
}

// load gives the bare entities of a recreated world their names, tags and parents.
func (es *entities) load(saved []savedEntity, order savedOrder) error {
	es.byName, es.byTag = entityIndex{}, entityIndex{}
	for _, e := range saved {
		es.setName(e.ID, e.Name)
		for _, tag := range e.Tags {
			es.addTag(e.ID, tag)
		}
		if e.Persistent {
			es.setPersistent(e.ID, true)
		}
		for _, child := range e.Children {
			if es.parent(child) != 0 {
				return fmt.Errorf("%s is a child twice", es.describe(child))
			}
			if err := es.setParent(child, e.ID); err != nil {
				return fmt.Errorf("the children of %s: %w", e, err)
			}
		}
	}
	for name, list := range es.byName {
		list.members = inOrder(list.members, order.Names[name])
	}
	for tag, list := range es.byTag {
		list.members = inOrder(list.members, order.Tags[tag])
	}
	return nil
}
