package pack

import (
	"io/fs"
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
}

func newTables(assets fs.FS) *tables {
	return &tables{assets: assets, byName: map[string]*datatable.Table{}}
}

func (ts *tables) get(name string) (*datatable.Table, error) {
	name = strings.TrimSuffix(plaindata.CleanPath(name), ".json")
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
