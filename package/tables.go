package pack

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/datatable"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Rows decodes a data table strictly, each row over a copy of defaults, in the file's order. The table
// "data/foes" is assets/data/foes.json: a list of rows that have an id, or an object keyed by id.
// T needs a string field for the id. The error lists every bad row.
func Rows[T any](h *Host, name string, defaults T) ([]T, error) {
	table, err := h.tables.get(name)
	if err != nil {
		return nil, err
	}
	return datatable.Decode(table, defaults)
}

// tables reads each of the project's data tables once.
type tables struct {
	assets fs.FS
	byName map[string]*datatable.Table
	readBy map[string][]string // the script files whose top level has read each
}

func newTables(assets fs.FS) *tables {
	return &tables{assets: assets, byName: map[string]*datatable.Table{}, readBy: map[string][]string{}}
}

func tableName(path string) string { return strings.TrimSuffix(plaindata.CleanPath(path), ".json") }

func (ts *tables) get(name string) (*datatable.Table, error) {
	name = tableName(name)
	if table := ts.byName[name]; table != nil {
		return table, nil
	}
	table, err := datatable.Read(ts.assets, name)
	if err != nil {
		return nil, err
	}
	ts.byName[name] = table
	return table, nil
}

// noteReader records that a script's top level has read a table. script is empty if no top level is running.
func (ts *tables) noteReader(name, script string) {
	if script == "" {
		return
	}
	name = tableName(name)
	if !slices.Contains(ts.readBy[name], script) {
		ts.readBy[name] = append(ts.readBy[name], script)
	}
}

// reload reads a file again if it is a table that has been asked for, and returns the scripts that now hold its old rows.
func (ts *tables) reload(file string) (staleScripts []string, err error) {
	name := tableName(file)
	if name == file || ts.byName[name] == nil && len(ts.readBy[name]) == 0 {
		return nil, nil
	}
	table, err := datatable.Read(ts.assets, name)
	if err != nil {
		return nil, fmt.Errorf("%w (the old table goes on)", err)
	}
	ts.byName[name] = table
	return slices.Clone(ts.readBy[name]), nil
}

// lookUp is Data.get: it returns the row with an id, or every row if id is nil, as plain data.
func (ts *tables) lookUp(name string, id any) (any, error) {
	table, err := ts.get(name)
	if err != nil {
		return nil, err
	}
	if id == nil {
		rows := make([]any, len(table.Rows))
		for i, row := range table.Rows {
			rows[i] = row.Data
		}
		return rows, nil
	}
	key, err := datatable.ID(id)
	if err != nil {
		return nil, err
	}
	if row := table.Find(key); row != nil {
		return row.Data, nil
	}
	return nil, nil
}
