package ecs

import "slices"

// The exported methods here are not inlined, or every Store[T] would hold a copy of each.

// OnAdd calls fn after the component is added to an entity. Replacing a value is not adding.
//
//go:noinline
func (c *column) OnAdd(fn func(Entity)) {
	c.onAdd = append(c.onAdd, fn)
	c.observers++
}

// OnReplace calls fn before Set overwrites the component. If fn removes it, the new one is then added.
//
//go:noinline
func (c *column) OnReplace(fn func(Entity)) { c.onReplace = append(c.onReplace, fn) }

// OnRemove calls fn before the component is removed or its entity destroyed, while it can still be read.
//
//go:noinline
func (c *column) OnRemove(fn func(Entity)) {
	if !c.observesRemoval() {
		c.world.observed = append(c.world.observed, c)
	}
	c.onRemove = append(c.onRemove, fn)
	c.observers++
}

func (c *column) observesRemoval() bool { return len(c.onRemove) > 0 }

// notifyAdd calls the observers for as long as the entity keeps its component: one of them may remove it.
func (c *column) notifyAdd(e Entity) {
	for _, fn := range c.onAdd {
		if c.Has(e) {
			fn(e)
		}
	}
}

// notifyRemove calls the observers once, even if one of them removes the component again.
func (c *column) notifyRemove(e Entity) {
	if !c.Has(e) || slices.Contains(c.removing, e) {
		return
	}
	c.removing = append(c.removing, e)
	defer func() { c.removing = c.removing[:len(c.removing)-1] }()
	for _, fn := range c.onRemove {
		if c.Has(e) {
			fn(e)
		}
	}
}
