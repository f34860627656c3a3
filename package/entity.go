package pack

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// node is what the host knows about an entity. Only those that need one have one.
type node struct {
	name       string
	tags       []string
	children   roster
	persistent bool
	sealed     bool // it is dying, and takes no more children, names or tags
}

type entities struct {
	nodes       *ecs.Store[node]
	links       *ecs.Store[link]
	names, tags index
	building    *build
	spawnDepth  int
}

func (h *Host) initEntities() {
	h.nodes, h.links = ecs.StoreOf[node](h.world), ecs.StoreOf[link](h.world)
	h.names, h.tags = index{}, index{}
	h.world.OnDestroy(h.destroying)
}

func (h *Host) destroying(e ecs.Entity) {
	ObjectDestroy.EmitTo(h, e, e)
	h.endScript(e)
	if n := h.nodes.Get(e); n != nil {
		n.sealed = true
	}
	for _, child := range h.Children(e) {
		if h.Parent(child) == e { // a sibling's callback may have moved it
			h.world.Destroy(child)
		}
	}
	h.endScopeOf(e)
	bury := func(r *roster) { r.bury(h.world, e) }
	if parent := h.nodes.Get(h.Parent(e)); parent != nil {
		bury(&parent.children)
	}
	if n := h.nodes.Get(e); n != nil {
		h.names.change(n.name, bury)
		for _, tag := range n.tags {
			h.tags.change(tag, bury)
		}
	}
}

// edit returns the entity's node, making it if need be. It is nil for a dead or dying entity.
func (h *Host) edit(e ecs.Entity) *node {
	if h.nodes.Get(e) == nil {
		h.nodes.Set(e, node{})
	}
	if n := h.nodes.Get(e); n != nil && !n.sealed {
		return n
	}
	return nil
}

// Destroy ends an entity, its children and its listeners. It does nothing to a dead one.
func (h *Host) Destroy(e ecs.Entity) { h.world.Destroy(e) }

// Name returns the entity's name, or "".
func (h *Host) Name(e ecs.Entity) string {
	if n := h.nodes.Get(e); n != nil {
		return n.name
	}
	return ""
}

// SetName names an entity. Names need not be unique.
func (h *Host) SetName(e ecs.Entity, name string) {
	if h.Name(e) == name {
		return
	}
	if n := h.edit(e); n != nil {
		h.names.change(n.name, func(r *roster) { r.drop(e) })
		if n.name = name; name != "" {
			h.names.add(name, e)
		}
	}
}

// Find returns the living entity that has had a name the longest, or zero.
func (h *Host) Find(name string) ecs.Entity {
	if r := h.names[name]; r != nil {
		if i := slices.IndexFunc(r.members, h.world.Alive); i >= 0 {
			r.members, r.dead = r.members[i:], max(r.dead-i, 0) // so that the next search skips the dead
			return r.members[0]
		}
	}
	return 0
}

// Tags returns a copy of the entity's tags.
func (h *Host) Tags(e ecs.Entity) []string {
	if n := h.nodes.Get(e); n != nil {
		return slices.Clone(n.tags)
	}
	return nil
}

// HasTag reports whether the entity has a tag.
func (h *Host) HasTag(e ecs.Entity, tag string) bool {
	n := h.nodes.Get(e)
	return n != nil && slices.Contains(n.tags, tag)
}

// AddTag tags an entity.
func (h *Host) AddTag(e ecs.Entity, tag string) {
	if n := h.edit(e); n != nil && !slices.Contains(n.tags, tag) {
		n.tags = append(n.tags, tag)
		h.tags.add(tag, e)
	}
}

// RemoveTag takes a tag off an entity.
func (h *Host) RemoveTag(e ecs.Entity, tag string) {
	if h.HasTag(e, tag) {
		n := h.nodes.Get(e)
		n.tags = slices.DeleteFunc(n.tags, func(t string) bool { return t == tag })
		h.tags.change(tag, func(r *roster) { r.drop(e) })
	}
}

// Tagged returns a new slice of the entities with a tag, in the order that they got it.
func (h *Host) Tagged(tag string) []ecs.Entity {
	if r := h.tags[tag]; r != nil {
		return r.living(h.world)
	}
	return nil
}

// Persistent reports whether the entity itself is marked to stay when the scene changes.
func (h *Host) Persistent(e ecs.Entity) bool {
	n := h.nodes.Get(e)
	return n != nil && n.persistent
}

// SetPersistent says whether an entity, with its children and listeners, stays when the scene changes.
func (h *Host) SetPersistent(e ecs.Entity, persistent bool) {
	if n := h.edit(e); n != nil {
		n.persistent = persistent
	}
}

// Check returns an error if the entity does not exist.
func (h *Host) Check(e ecs.Entity) error {
	if !h.world.Alive(e) {
		return fmt.Errorf("entity %d does not exist", e)
	}
	return nil
}

// Describe names an entity for a message: `entity "Ball"`, or `entity 7`.
func (h *Host) Describe(e ecs.Entity) string {
	if name := h.Name(e); name != "" {
		return fmt.Sprintf("entity %q", name)
	}
	return fmt.Sprintf("entity %d", e)
}
