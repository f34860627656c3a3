package ecs

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// table lists the entities that have one exact set of component types. The values are in the stores.
type table struct {
	entities []Entity
	holes    []uint32 // rows whose entity was destroyed in a loop that is still running
	id       uint32
	columns  []column // in order of their ids
}

// column is a Store without its type.
type column interface {
	typeID() uint32
	join(table uint32)
	moveRow(from, row, to uint32)
	deleteRow(table, row uint32)
	commit(Entity)
	notifyRemove(Entity)
}

func (t *table) has(c column) bool { return slices.Contains(t.columns, c) }

// tableOf returns the table for a set of columns, making it if need be.
func (w *World) tableOf(columns []column) *table {
	slices.SortFunc(columns, func(a, b column) int { return cmp.Compare(a.typeID(), b.typeID()) })
	var key []byte
	for _, c := range columns {
		key = binary.LittleEndian.AppendUint32(key, c.typeID())
	}
	if t, ok := w.byTypes[string(key)]; ok {
		return t
	}
	t := &table{id: uint32(len(w.tables)), columns: columns}
	for _, c := range columns {
		c.join(t.id)
	}
	w.tables = append(w.tables, t)
	w.byTypes[string(key)] = t
	return t
}

// spawnTable is tableOf for a spawner's type arguments, which must differ.
func (w *World) spawnTable(columns ...column) *table {
	for i, c := range columns {
		if slices.Contains(columns[:i], c) {
			panic("ecs: a spawner names one component type twice")
		}
	}
	return w.tableOf(columns)
}

// toggled returns the table that differs from t by c alone.
func (w *World) toggled(t *table, c column) *table {
	columns := slices.Clone(t.columns)
	if i := slices.Index(columns, c); i >= 0 {
		return w.tableOf(slices.Delete(columns, i, i+1))
	}
	return w.tableOf(append(columns, c))
}

// move takes an entity to another table, with the components that the two tables share.
func (w *World) move(e Entity, s *slot, to *table, shared []column) {
	from, row := w.tables[s.table], s.row
	for _, c := range shared {
		c.moveRow(from.id, row, to.id)
	}
	w.unlist(from, row)
	s.table, s.row = to.id, uint32(len(to.entities))
	to.entities = append(to.entities, e)
}

func (w *World) deleteRow(t *table, row uint32) {
	for _, c := range t.columns {
		c.deleteRow(t.id, row)
	}
	w.unlist(t, row)
}

// unlist fills a row of the entity list with the last one.
func (w *World) unlist(t *table, row uint32) {
	last := len(t.entities) - 1
	if int(row) != last {
		moved := t.entities[last]
		t.entities[row] = moved
		w.slots[moved.index()].row = row
	}
	t.entities = t.entities[:last]
}

// extend lengthens a slice by n and returns the new part. Deleted components are zeroed, so it is clear.
func extend[T any](s *[]T, n int) []T {
	first := len(*s)
	*s = slices.Grow(*s, n)[:first+n]
	return (*s)[first : first+n : first+n]
}
