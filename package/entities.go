package pack

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// entities keeps what the host adds to the world's bare entities: names, tags, parents and persistence.
// The methods for parents and children are in entities_tree.go.
type entities struct {
	world   *ecs.World
	infos   *ecs.Store[entityInfo]
	parents *ecs.Store[parentLink]
	byName  entityIndex
	byTag   entityIndex
}

// entityInfo is the component that holds what the host knows about an entity. Only those that need one have one.
type entityInfo struct {
	name       string
	tags       []string
	children   entityList
	persistent bool
	dying      bool // it takes no more children, names or tags
}

func newEntities(world *ecs.World) *entities {
	return &entities{
		world:   world,
		infos:   ecs.StoreOf[entityInfo](world),
		parents: ecs.StoreOf[parentLink](world),
		byName:  entityIndex{},
		byTag:   entityIndex{},
	}
}

// editableInfo returns the entity's info, making it if need be. It is nil for a dead or dying entity.
func (es *entities) editableInfo(e ecs.Entity) *entityInfo {
	if !es.infos.Has(e) {
		es.infos.Set(e, entityInfo{})
	}
	if info := es.infos.Get(e); info != nil && !info.dying {
		return info
	}
	return nil
}

// isDying reports whether an entity's destruction has reached its children. It is false for one that has no info.
func (es *entities) isDying(e ecs.Entity) bool {
	info := es.infos.Get(e)
	return info != nil && info.dying
}

// unlist tells the lists that hold a dying entity that it is going.
func (es *entities) unlist(e ecs.Entity) {
	noteDestroyed := func(list *entityList) { list.noteGone(es.world, e) }
	if parent := es.infos.Get(es.parent(e)); parent != nil {
		noteDestroyed(&parent.children)
	}
	if info := es.infos.Get(e); info != nil {
		es.byName.change(info.name, noteDestroyed)
		for _, tag := range info.tags {
			es.byTag.change(tag, noteDestroyed)
		}
	}
}

func (es *entities) name(e ecs.Entity) string {
	if info := es.infos.Get(e); info != nil {
		return info.name
	}
	return ""
}

func (es *entities) setName(e ecs.Entity, name string) {
	if es.name(e) == name {
		return
	}
	info := es.editableInfo(e)
	if info == nil {
		return
	}
	es.byName.remove(es.world, info.name, e)
	info.name = name
	if name != "" {
		es.byName.add(name, e)
	}
}

func (es *entities) find(name string) ecs.Entity {
	if list := es.byName[name]; list != nil {
		return list.firstLiving(es.world)
	}
	return 0
}

func (es *entities) tags(e ecs.Entity) []string {
	if info := es.infos.Get(e); info != nil {
		return slices.Clone(info.tags)
	}
	return nil
}

func (es *entities) hasTag(e ecs.Entity, tag string) bool {
	info := es.infos.Get(e)
	return info != nil && slices.Contains(info.tags, tag)
}

func (es *entities) addTag(e ecs.Entity, tag string) {
	if info := es.editableInfo(e); info != nil && !slices.Contains(info.tags, tag) {
		info.tags = append(info.tags, tag)
		es.byTag.add(tag, e)
	}
}

func (es *entities) removeTag(e ecs.Entity, tag string) {
	if es.hasTag(e, tag) {
		info := es.infos.Get(e)
		info.tags = slices.DeleteFunc(info.tags, func(other string) bool { return other == tag })
		es.byTag.remove(es.world, tag, e)
	}
}

func (es *entities) tagged(tag string) []ecs.Entity {
	if list := es.byTag[tag]; list != nil {
		return list.living(es.world)
	}
	return nil
}

func (es *entities) appendTagged(into []ecs.Entity, tag string) []ecs.Entity {
	if list := es.byTag[tag]; list != nil {
		for _, e := range list.members {
			if es.world.Alive(e) {
				into = append(into, e)
			}
		}
	}
	return into
}

func (es *entities) isPersistent(e ecs.Entity) bool {
	info := es.infos.Get(e)
	return info != nil && info.persistent
}

func (es *entities) setPersistent(e ecs.Entity, persistent bool) {
	if info := es.editableInfo(e); info != nil {
		info.persistent = persistent
	}
}

func (es *entities) check(e ecs.Entity) error {
	if !es.world.Alive(e) {
		return fmt.Errorf("entity %d does not exist", e)
	}
	return nil
}

func (es *entities) describe(e ecs.Entity) string { return describeEntity(e, es.name(e)) }

func describeEntity(e ecs.Entity, name string) string {
	if name != "" {
		return fmt.Sprintf("entity %q", name)
	}
	return fmt.Sprintf("entity %d", e)
}
