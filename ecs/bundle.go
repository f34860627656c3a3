package ecs

import "slices"

// bundle is a spawner's set of components, without their types.
type bundle struct {
	world            *World
	table            *table // of the entities that have just these
	adding, removing *edges // pointers, since programs may compare spawners
}

// newBundle panics if a column is named twice.
func newBundle(w *World, columns ...*column) bundle {
	w.checkNotParallel()
	for i, c := range columns {
		if slices.Contains(columns[:i], c) {
			panic("ecs: a spawner names one component type twice")
		}
	}
	return bundle{world: w, table: w.tableOf(columns), adding: &edges{}, removing: &edges{}}
}

// movable returns the slot of an entity that can change tables now, or nil.
func (b *bundle) movable(e Entity) *slot {
	at := b.world.find(e)
	if at == nil || b.world.loops > 0 || at.generation&flagDying != 0 {
		return nil
	}
	return at
}

// edgeToAdd returns the edge that gives an entity all the components. It is nil if the entity cannot move, or has any of them.
func (b *bundle) edgeToAdd(e Entity) (*slot, *edge) {
	at := b.movable(e)
	if at == nil {
		return nil, nil
	}
	if !b.adding.has(at.table) {
		from := b.world.tables[at.table]
		if slices.ContainsFunc(from.columns, b.table.has) {
			return nil, nil
		}
		b.adding.put(edge{from: from, to: b.world.tableOf(slices.Concat(from.columns, b.table.columns)), shared: from.movers, adds: true})
	}
	return at, &(*b.adding)[at.table]
}

// remove takes away those of the components that an entity has: in one move, if nothing observes that.
func (b *bundle) remove(e Entity) {
	at := b.movable(e)
	if at == nil || slices.ContainsFunc(b.table.columns, (*column).observesRemoval) {
		for _, c := range b.table.columns {
			c.Remove(e)
		}
		return
	}
	from := b.world.tables[at.table]
	if !b.removing.has(from.id) {
		to := b.world.tableOf(slices.DeleteFunc(slices.Clone(from.columns), b.table.has))
		dropped := slices.DeleteFunc(slices.Clone(from.columns), to.has)
		b.removing.put(edge{from: from, to: to, shared: to.movers, dropped: dropped})
	}
	route := &(*b.removing)[from.id]
	if route.to == from {
		return
	}
	for _, c := range route.dropped {
		c.deleteRow(from.id, at.row)
	}
	b.world.move(e, at, route)
}

// Copy makes an entity with the same components as another, and returns zero if that is dead. Observers run when it has them all.
// Components are copied as Go copies them: the two share what their slices, maps and pointers lead to. In an engine, spawn from a
// prefab instead, since a copy would share the original's bags, name, children and script.
func (w *World) Copy(e Entity) Entity {
	at := w.find(e)
	if at == nil {
		return 0
	}
	if w.loops > 0 {
		return w.copyInLoop(e)
	}
	t, row := w.tables[at.table], int(at.row)
	twin := w.spawnIn(t)
	for _, c := range t.columns {
		values := c.valuesIn(t.id)
		extendList(values, 1)
		values.Index(values.Len() - 1).Set(values.Index(row))
	}
	for _, c := range t.columns {
		c.notifyAdd(twin)
	}
	return twin
}

// copyInLoop asks every store, since the entity may have components that are not yet in its table.
func (w *World) copyInLoop(e Entity) Entity {
	twin := w.Spawn()
	var added []*column
	for _, c := range w.columns {
		if c.Has(e) {
			c.makeRoom(twin)
			c.current(twin).Set(c.current(e))
			added = append(added, c)
		}
	}
	for _, c := range added {
		c.notifyAdd(twin)
	}
	return twin
}
