// Package datatable reads data tables: JSON files that hold a list of rows with an id, or an object keyed by id.
package datatable

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// version is that of every table which does not state one.
const version = 1

// Table is a file's rows, in its order.
type Table struct {
	Rows []Row
	byID map[string]int
}

// Row is one row. Its Data always has an "id".
type Row struct {
	ID   string
	Data map[string]any

	file *plaindata.JSONFile
	key  string // in the file
}

// Read loads the table "data/foes" from data/foes.json. If only some rows are wrong (no id, an id used
// twice), it returns the others along with the error.
func Read(fsys fs.FS, name string) (*Table, error) {
	file, err := plaindata.ReadJSON(fsys, strings.TrimSuffix(name, ".json")+".json")
	if err != nil {
		return nil, err
	}
	t := &Table{byID: map[string]int{}}
	var errs []error
	add := func(key string, data any, keyed bool) {
		if err := t.add(file, key, data, keyed); err != nil {
			errs = append(errs, file.Locate(err, key))
		}
	}
	switch rows := file.Data.(type) {
	case []any:
		for i, data := range rows {
			add(strconv.Itoa(i), data, false)
		}
	case map[string]any:
		stated, versioned := rows["version"].(float64) // a row with that id would be an object
		if versioned && stated != version {
			return nil, file.Locate(fmt.Errorf("this table is version %v, and this jengine reads version %d", stated, version), "version")
		}
		for _, key := range file.Keys() {
			if key != "version" || !versioned {
				add(key, rows[key], true)
			}
		}
	default:
		return nil, file.Locate(plaindata.Mismatch("a list of rows, or an object keyed by id", file.Data))
	}
	return t, errors.Join(errs...)
}

// add appends the row that stands under a key, or at a position if the table is not keyed.
func (t *Table) add(file *plaindata.JSONFile, key string, data any, keyed bool) error {
	fields, ok := data.(map[string]any)
	if !ok {
		return plaindata.Mismatch("a row, which is an object", data)
	}
	if keyed && fields["id"] == nil {
		fields["id"] = key
	}
	id, err := ID(fields["id"])
	if err != nil {
		return plaindata.At("id", err)
	}
	if keyed && id != key {
		return fmt.Errorf("the row %q says that its id is %q", key, id)
	}
	if _, taken := t.byID[id]; taken {
		return fmt.Errorf("row %q: the id is used twice", id)
	}
	t.byID[id] = len(t.Rows)
	t.Rows = append(t.Rows, Row{ID: id, Data: fields, file: file, key: key})
	return nil
}

// ID returns an id as text. It may be written as a string or a number.
func ID(data any) (string, error) {
	if n, ok := data.(float64); ok {
		return strconv.FormatFloat(n, 'f', -1, 64), nil
	}
	if s, ok := data.(string); ok && s != "" {
		return s, nil
	}
	return "", plaindata.Mismatch("a name or a number", data)
}

// Find returns the row with an id, or nil.
func (t *Table) Find(id string) *Row {
	if i, ok := t.byID[id]; ok {
		return &t.Rows[i]
	}
	return nil
}

// Locate starts an error with the file, line, column and row. Name its field with plaindata.At.
func (r Row) Locate(err error) error {
	return r.file.Locate(fmt.Errorf("row %q: %w", r.ID, err), r.key)
}

// Keys returns the keys of an object inside the row, in the file's order.
func (r Row) Keys(path ...string) []string { return r.file.Keys(append([]string{r.key}, path...)...) }

// Decode decodes each row over a copy of defaults. It returns the good rows, and an error for each bad one.
func Decode[T any](t *Table, defaults T) ([]T, error) {
	idIsText := false
	if rowType := reflect.TypeFor[T](); rowType.Kind() == reflect.Struct {
		id, err := plaindata.FieldByKey(rowType, "id")
		idIsText = err == nil && id.Type.Kind() == reflect.String
	}
	var rows []T
	var errs []error
	for _, row := range t.Rows {
		value := codec.Clone(reflect.ValueOf(&defaults).Elem())
		data := row.Data
		if idIsText && data["id"] != row.ID { // it was written as a number
			data = maps.Clone(data)
			data["id"] = row.ID
		}
		if err := codec.DecodeValue(data, value); err != nil {
			errs = append(errs, row.Locate(err))
			continue
		}
		decoded, _ := reflect.TypeAssert[T](value)
		rows = append(rows, decoded)
	}
	return rows, errors.Join(errs...)
}
