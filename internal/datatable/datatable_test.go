package datatable_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/internal/datatable"
)

// Whatever a table holds, its errors name the file, and each row that is kept can be found and placed.
func FuzzRead(f *testing.F) {
	f.Add([]byte(`[{"id": "rat", "drops": {"b": 1, "a": 2}}, {"id": 7}, {"id": "rat"}, 3]`))
	f.Add([]byte(`{"version": 1, "rat": {"hp": 2}, /* late */ "bat": {"id": "cat"},}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		table, err := datatable.Read(fstest.MapFS{"foes.json": {Data: data}}, "foes")
		if err != nil && !strings.HasPrefix(err.Error(), "foes.json:") {
			t.Errorf("the error has no place: %v", err)
		}
		if table == nil {
			return
		}
		for i, row := range table.Rows {
			if table.Find(row.ID) != &table.Rows[i] {
				t.Errorf("row %d is not found by its id %q", i, row.ID)
			}
			if placed := row.Locate(errors.New("wrong")); !strings.HasPrefix(placed.Error(), "foes.json:") {
				t.Errorf("row %d has no place: %v", i, placed)
			}
		}
	})
}
