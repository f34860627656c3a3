package ecs

import "slices"

// Queries visit tables in the order in which they were first needed. That order is a part of a snapshot: Restore takes
// the tables that were first needed since off the list, and each joins it again when it is next needed. So what was
// undone leaves no trace in any query.

// list makes queries see a table.
func (w *World) list(t *table) {
	t.listed = true
	w.listed = append(w.listed, t)
	w.listChanges++
}

// relist replaces the list of tables with a snapshot's.
func (w *World) relist(tables []*table) {
	if slices.Equal(w.listed, tables) {
		return
	}
	for _, t := range w.listed {
		t.listed = false
	}
	w.listed = w.listed[:0]
	w.relists++
	for _, t := range tables {
		w.list(t)
	}
}
