package pack

import "github.com/jengine-go/jengine/ecs"

// Destroy ends an entity, its children and its listeners. It does nothing to a dead one.
func (h *Host) Destroy(e ecs.Entity) { h.world.Destroy(e) }

// Name returns the entity's name, or "".
func (h *Host) Name(e ecs.Entity) string { return h.entities.name(e) }

// SetName names an entity. Names need not be unique.
func (h *Host) SetName(e ecs.Entity, name string) { h.entities.setName(e, name) }

// Find returns the living entity that has had a name the longest, or zero.
func (h *Host) Find(name string) ecs.Entity { return h.entities.find(name) }

// Tags returns a copy of the entity's tags.
func (h *Host) Tags(e ecs.Entity) []string { return h.entities.tags(e) }

// HasTag reports whether the entity has a tag.
func (h *Host) HasTag(e ecs.Entity, tag string) bool { return h.entities.hasTag(e, tag) }

// AddTag tags an entity.
func (h *Host) AddTag(e ecs.Entity, tag string) { h.entities.addTag(e, tag) }

// RemoveTag takes a tag off an entity.
func (h *Host) RemoveTag(e ecs.Entity, tag string) { h.entities.removeTag(e, tag) }

// Tagged returns a new slice of the entities with a tag, in the order that they got it.
func (h *Host) Tagged(tag string) []ecs.Entity { return h.entities.tagged(tag) }

// AppendTagged is [Host.Tagged] for a caller that keeps a slice, and so allocates nothing.
func (h *Host) AppendTagged(into []ecs.Entity, tag string) []ecs.Entity {
	return h.entities.appendTagged(into, tag)
}

// Persistent reports whether the entity itself is marked to stay when the scene changes.
func (h *Host) Persistent(e ecs.Entity) bool { return h.entities.isPersistent(e) }

// SetPersistent says whether an entity, with its children and listeners, stays when the scene changes.
func (h *Host) SetPersistent(e ecs.Entity, persistent bool) { h.entities.setPersistent(e, persistent) }

// Parent returns the entity's parent, or zero.
func (h *Host) Parent(e ecs.Entity) ecs.Entity { return h.entities.parent(e) }

// Children returns a new slice of the entity's children, oldest first.
func (h *Host) Children(e ecs.Entity) []ecs.Entity { return h.entities.children(e) }

// AppendChildren is [Host.Children] for a caller that keeps a slice, and so allocates nothing.
func (h *Host) AppendChildren(into []ecs.Entity, e ecs.Entity) []ecs.Entity {
	return h.entities.appendChildren(into, e)
}

// SetParent puts an entity under another, or under none if parent is zero. A child moves with its parent and
// is destroyed with it. Its own transform is kept as it is, and so now counts from the parent's.
// No entity may end up with more than 200 ancestors.
func (h *Host) SetParent(e, parent ecs.Entity) error { return h.entities.setParent(e, parent) }

// Check returns an error if the entity does not exist.
func (h *Host) Check(e ecs.Entity) error { return h.entities.check(e) }

// Describe names an entity for a message: `entity "Ball"`, or `entity 7`.
func (h *Host) Describe(e ecs.Entity) string { return h.entities.describe(e) }
