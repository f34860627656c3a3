package pack

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
)

const maxTreeDepth = 200

// node is what the host knows about an entity. Only those that need one have one.
type node struct {
	name       string
	tags       []string
	children   roster
	persistent bool
	sealed     bool // it is dying, and takes no more children, names or tags
}

// link is on entities that have a parent.
type link struct{ parent ecs.Entity }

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
	for above, depth := parent, 1; above != 0; above, depth = h.Parent(above), depth+1 {
		if above == e {
			return fmt.Errorf("%s cannot be its own ancestor", h.Describe(e))
		} else if depth > maxTreeDepth {
			return fmt.Errorf("%s would have more than %d ancestors", h.Describe(e), maxTreeDepth)
		}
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

// Ref is a component's reference to another entity. Files and scripts write it as a name or an entity.
type Ref struct {
	Entity ecs.Entity
	Name   string
}

// Resolve returns the entity if it is alive, else the one with the name, else zero.
func (r Ref) Resolve(h *Host) ecs.Entity {
	if h.world.Alive(r.Entity) {
		return r.Entity
	}
	return h.Find(r.Name)
}

// MarshalData gives scripts the entity, or else the name.
func (r Ref) MarshalData() (any, error) {
	if r.Entity != 0 {
		return float64(r.Entity), nil
	}
	return r.Name, nil
}

// UnmarshalData reads a name, an entity or nothing.
func (r *Ref) UnmarshalData(data any) error {
	*r = Ref{}
	if name, ok := data.(string); ok || data == nil {
		r.Name = name
		return nil
	}
	if codec.Decode(data, &r.Entity) != nil {
		return codec.Mismatch("an entity or its name", data)
	}
	return nil
}
