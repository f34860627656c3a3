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
	listed   bool      // queries see it
	columns  []*column // in order of their ids
	movers   []mover   // one for each column
}

// mover takes a row of one column to the end of another table.
type mover func(from, row, to uint32)

// edge leads between two tables that differ by one component, or by a spawner's.
type edge struct {
	from, to *table
	shared   []mover
	adds     bool
	dropped  []*column // when it removes a spawner's components
}

// edges is indexed by the id of the table that each leads from.
type edges []edge

func (es edges) has(from uint32) bool { return uint(from) < uint(len(es)) && es[from].to != nil }

func (es *edges) put(e edge) {
	if missing := int(e.from.id) + 1 - len(*es); missing > 0 {
		*es = append(*es, make(edges, missing)...)
	}
	(*es)[e.from.id] = e
}

func (t *table) has(c *column) bool { return slices.Contains(t.columns, c) }

// tableOf returns the table for a set of columns, making it if need be.
func (w *World) tableOf(columns []*column) *table {
	slices.SortFunc(columns, func(a, b *column) int { return cmp.Compare(a.id, b.id) })
	var key []byte
	for _, c := range columns {
		key = binary.LittleEndian.AppendUint32(key, c.id)
	}
	if t, ok := w.byTypes[string(key)]; ok {
		if !t.listed {
			w.list(t)
		}
		return t
	}
	t := &table{id: uint32(len(w.tables)), columns: columns}
	for _, c := range columns {
		c.addTable(t.id)
		t.movers = append(t.movers, c.moveRow)
	}
	w.tables = append(w.tables, t)
	w.byTypes[string(key)] = t
	w.list(t)
	return t
}

// edgeFrom returns the edge from t to the table that differs from it by c alone.
func (w *World) edgeFrom(t *table, c *column) edge {
	columns := slices.Clone(t.columns)
	if i := slices.Index(columns, c); i >= 0 {
		to := w.tableOf(slices.Delete(columns, i, i+1))
		return edge{from: t, to: to, shared: to.movers}
	}
	return edge{from: t, to: w.tableOf(append(columns, c)), shared: t.movers, adds: true}
}

// move takes an entity along an edge, with the components that the two tables share.
func (w *World) move(e Entity, s *slot, route *edge) {
	from, to, row := route.from, route.to, s.row
	if !to.listed {
		w.list(to)
	}
	w.removeEntityRow(from, row)
	s.table, s.row = to.id, uint32(len(to.entities))
	to.entities = append(to.entities, e)
	for _, move := range route.shared {
		move(from.id, row, to.id)
	}
}

func (w *World) deleteRow(t *table, row uint32) {
	for _, c := range t.columns {
		c.deleteRow(t.id, row)
	}
	w.removeEntityRow(t, row)
}

// deleteAllRows empties a table, and leaves its entities' slots to the caller.
func (t *table) deleteAllRows() {
	if len(t.entities) == 0 {
		return
	}
	t.entities = t.entities[:0]
	for _, c := range t.columns {
		emptyList(c.valuesIn(t.id))
	}
}

// removeEntityRow fills a row of the entity list with the last one.
func (w *World) removeEntityRow(t *table, row uint32) {
	last := len(t.entities) - 1
	if int(row) != last {
		moved := t.entities[last]
		t.entities[row] = moved
		w.slots[moved.index()].row = row
	}
	t.entities = t.entities[:last]
}
