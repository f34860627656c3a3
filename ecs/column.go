package ecs

import (
	"reflect"
	"slices"
	"unsafe"
)

// column is a [Store] without its type. The compiler copies generic code for every component type, and a program that links
// Ebitengine keeps all of those copies. So only the loops that must be quick are generic, and the rest is here.
type column struct {
	world *World
	id    uint32
	edges edges // to the tables reached by adding or removing the component

	valueType reflect.Type
	byTable   reflect.Value // the store's values, a [][]T
	isIn      []bool        // by table id: whether the table has the component
	moveRow   mover
	deleteRow func(table, row uint32) // fills the row with the last one

	// pending holds what was changed inside a loop: a *T, or nil for a removal. In an interface it would need no unsafe,
	// but Store.Get would then be too large to inline.
	pending  map[Entity]unsafe.Pointer
	removing []Entity // their removal observers are running

	onAdd, onReplace, onRemove []func(Entity)
	observers                  int // of adding and removing
}

// addStore makes a new *Store[T] the world's. It takes pointers to the store's column and values.
func (w *World) addStore(store any, c *column, values any) {
	w.checkNotParallel()
	c.world = w
	c.id = uint32(len(w.columns))
	c.byTable = reflect.ValueOf(values).Elem()
	c.valueType = c.byTable.Type().Elem().Elem()
	c.pending = map[Entity]unsafe.Pointer{}
	w.stores[c.valueType] = store
	w.columns = append(w.columns, c)
}

// valuesIn returns a table's []T, which can be set.
func (c *column) valuesIn(table uint32) reflect.Value { return c.byTable.Index(int(table)) }

// addTable makes room for the values of a new table, which has a higher id than any before it.
func (c *column) addTable(table uint32) {
	missing := int(table) + 1 - len(c.isIn)
	extendList(c.byTable, missing)
	extend(&c.isIn, missing)
	c.isIn[table] = true
}

// Has reports whether the entity is alive and has the component.
func (c *column) Has(e Entity) bool {
	at := c.world.find(e)
	if at == nil {
		return false
	}
	if pointer, changed := c.pendingFor(e, at); changed {
		return pointer != nil
	}
	return c.isStored(at)
}

// isStored reports whether a slot's table has the component. It ignores the changes that wait for a loop to end.
func (c *column) isStored(at *slot) bool {
	return uint(at.table) < uint(len(c.isIn)) && c.isIn[at.table]
}

// pendingFor returns the change to an entity's component that waits for a loop to end, if there is one.
func (c *column) pendingFor(e Entity, at *slot) (pointer unsafe.Pointer, changed bool) {
	if at.generation&flagPending != 0 {
		pointer, changed = c.pending[e]
	}
	return pointer, changed
}

// valueAt returns the T that a pending pointer leads to, or the zero Value for a removal.
func (c *column) valueAt(pointer unsafe.Pointer) reflect.Value {
	return reflect.NewAt(c.valueType, pointer).Elem()
}

// current returns the entity's component, counting the changes that wait for a loop to end, or the zero Value.
func (c *column) current(e Entity) reflect.Value {
	at := c.world.find(e)
	if at == nil {
		return reflect.Value{}
	}
	if pointer, changed := c.pendingFor(e, at); changed {
		return c.valueAt(pointer)
	}
	if !c.isStored(at) {
		return reflect.Value{}
	}
	return c.valuesIn(at.table).Index(int(at.row))
}

// makeRoom readies an entity for a new value. It calls the observers of replacing, and then adds a zero component, with no
// observer, if the entity has none and can be given one. It reports whether it did.
func (c *column) makeRoom(e Entity) (added bool) {
	for _, fn := range c.onReplace {
		if c.Has(e) {
			c.world.checkNotParallel()
			fn(e)
		}
	}
	at := c.world.find(e)
	if at == nil || at.generation&flagDying != 0 || c.Has(e) {
		return false
	}
	if c.world.loops > 0 {
		c.postpone(e, at, reflect.New(c.valueType).UnsafePointer())
	} else {
		c.insertZero(e, at)
	}
	return true
}

// setValue is Store.Set by reflection. The value must not be a component in a table, which may move.
func (c *column) setValue(e Entity, value reflect.Value) {
	added := c.makeRoom(e)
	if place := c.current(e); place.IsValid() {
		place.Set(value)
	}
	if added {
		c.notifyAdd(e)
	}
}

// Remove takes the entity's component away, if it has one.
func (c *column) Remove(e Entity) {
	if at, route := c.knownEdge(e); route != nil && !route.adds {
		c.deleteRow(at.table, at.row)
		c.world.move(e, at, route)
		return
	}
	at := c.world.find(e)
	if !c.Has(e) || at.generation&flagDying != 0 {
		return
	}
	c.world.checkNotParallel()
	if c.observesRemoval() {
		if slices.Contains(c.removing, e) {
			return
		}
		c.notifyRemove(e)
		at = c.world.find(e) // an observer may have destroyed the entity, or moved its slot
		if at == nil {
			return
		}
	}
	if c.world.loops > 0 {
		c.postpone(e, at, nil)
	} else {
		c.delete(e, at)
	}
}

// edgeFrom returns the edge that adds the component to a table's entities, or removes it.
func (c *column) edgeFrom(table uint32) *edge {
	if !c.edges.has(table) {
		c.edges.put(c.world.edgeFrom(c.world.tables[table], c))
	}
	return &c.edges[table]
}

// knownEdge returns an entity's slot and the edge that adds or removes its component, if that has been taken before and
// nothing stands in the way: no loop, no observer and no flag. Otherwise the edge is nil.
func (c *column) knownEdge(e Entity) (*slot, *edge) {
	if w := c.world; uint(e.index()) < uint(len(w.slots)) && w.loops|c.observers == 0 {
		if at := &w.slots[e.index()]; at.generation == e.generation() && c.edges.has(at.table) {
			return at, &c.edges[at.table]
		}
	}
	return nil, nil
}

func (c *column) insertZero(e Entity, at *slot) {
	route := c.edgeFrom(at.table)
	extendList(c.valuesIn(route.to.id), 1)
	c.world.move(e, at, route)
}

func (c *column) delete(e Entity, at *slot) {
	route := c.edgeFrom(at.table)
	c.deleteRow(at.table, at.row)
	c.world.move(e, at, route)
}

// postpone keeps an addition or a removal until the outermost loop ends. pointer is a *T, and nil for a removal.
func (c *column) postpone(e Entity, at *slot, pointer unsafe.Pointer) {
	c.world.checkNotParallel()
	if _, changed := c.pendingFor(e, at); !changed {
		c.world.changes = append(c.world.changes, change{e, c})
	}
	c.pending[e] = pointer
	at.generation |= flagPending
}

// applyPending makes the change that postpone kept.
func (c *column) applyPending(e Entity) {
	pointer := c.pending[e]
	delete(c.pending, e)
	at := c.world.find(e)
	if at == nil {
		return
	}
	at.generation &^= flagPending
	if pointer == nil {
		if c.isStored(at) {
			c.delete(e, at)
		}
		return
	}
	if !c.isStored(at) {
		c.insertZero(e, at)
	}
	c.current(e).Set(c.valueAt(pointer))
}
