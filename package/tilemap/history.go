package tilemap

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// version is the cells of all maps at one moment, told as the difference from the next moment: one cell held another
// tile. The version that the cells are at now has no next. A snapshot holds one version, and no cells.
//
// Versions lead only toward the present, so those that no snapshot holds are garbage. This is Baker's persistent array.
type version struct {
	next *version
	cell *Tile
	tile Tile
}

// history is the kept state that stands for the cells of all maps.
type history struct {
	current  *version `keep:"-"`
	checksum uint64   `keep:"memory"` // of every edit so far, for the sync test to compare
}

// keep declares the history, and has the cells follow it.
func (hist *history) keep(h *pack.Host) {
	hist.current = &version{}
	pack.Keep(h, "edits", hist)
	pack.Restored.On(h, func(struct{}) { hist.current.makeCurrent() })
}

// setCell changes one of a layer's cells, so that a restore can undo it.
func (hist *history) setCell(cells []Tile, i int, tile Tile) {
	if cells[i] == tile {
		return
	}
	next := &version{}
	*hist.current = version{next: next, cell: &cells[i], tile: cells[i]}
	hist.current = next
	cells[i] = tile
	hist.addToChecksum(i, tile)
}

// noteReplaced takes account of a layer's new list of cells. A snapshot holds the old list itself, so there is
// nothing to undo.
func (hist *history) noteReplaced(cells []Tile) {
	for i, tile := range cells {
		hist.addToChecksum(i, tile)
	}
}

func (hist *history) addToChecksum(i int, tile Tile) {
	const prime = 1099511628211 // FNV's, for 64 bits
	hist.checksum = (hist.checksum^uint64(i))*prime + 1
	hist.checksum = (hist.checksum ^ uint64(tile)) * prime
}

// makeCurrent undoes the edits between a version and the present, latest first. It turns each round as it goes, so
// that the versions on the way can still be restored.
func (v *version) makeCurrent() {
	var way []*version
	for older := v; older.next != nil; older = older.next {
		way = append(way, older)
	}
	for _, older := range slices.Backward(way) {
		*older.next = version{next: older, cell: older.cell, tile: *older.cell}
		*older.cell = older.tile
		*older = version{}
	}
}
