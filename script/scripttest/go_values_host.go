package scripttest

import (
	"encoding/json"
	"errors"
	"io/fs"
	"time"

	"github.com/jengine-go/jengine/script"
)

// goValuesScript is the script of the tests in go_values.go.
const goValuesScript = "go_values"

// transaction is the object Tx. Scripts must see no more of it than is registered.
type transaction struct {
	ID     int
	Note   string
	Secret string
	rows   map[string]string
}

// cursor is a second class, for a method to be called on by mistake.
type cursor struct{ Position int }

// row is an item of a view.
type row struct {
	Price int
	Tags  []string
}

// status is the type of the enum Db.Status.
type status string

// errNoRow is the cause of the coded error of Tx.get.
var errNoRow = errors.New("no such row")

func (tx *transaction) get(key string) (string, error) {
	value, found := tx.rows[key]
	if !found {
		return "", script.Coded("not_found", errNoRow)
	}
	return value, nil
}

func (tx *transaction) setNote(note string) error {
	tx.Note = note
	return nil
}

// needGoValues replaces the VM with one that has the namespace Db too, and rich values. It skips the test for a backend
// that has no script for it, or whose VM does not convert values by its registry.
func (f *fixture) needGoValues() {
	f.Helper()
	_, err := fs.Stat(f.files, goValuesScript+f.ext)
	_, usesRegistry := f.vm.(script.RegistryUser)
	if err != nil || !usesRegistry {
		f.Skip("the backend takes only plain data")
	}
	vm, err := f.backend.Open(goValuesRegistry(), script.WithOutput(&f.output), script.WithTimeout(0))
	f.must(err)
	f.Cleanup(vm.Close)
	f.vm = vm
	f.must(vm.Load("main"+f.ext, f.source("main")))
	f.must(vm.Load(goValuesScript+f.ext, f.source(goValuesScript)))
}

func goValuesRegistry() *script.Registry {
	reg := script.NewRegistryWith(script.WithRichValues())
	script.Query2(reg.Package("host"), "host_add(a, b)", "", func(a, b float64) (float64, error) { return a + b, nil })
	db := reg.Package("db").Namespace("Db", "db_")
	script.Query1(db, "same(tx)", "", func(tx *transaction) (*transaction, error) { return tx, nil })
	script.Query1(db, "count(sizes)", "", func(sizes []int) (int, error) { return len(sizes), nil })
	script.Query1(db, "raw(value)", "", func(text json.RawMessage) (json.RawMessage, error) { return text, nil })
	script.Constant(db, "MAX", "", 10)
	script.Constant(db, "LIMITS", "", map[string]any{"sizes": []int{1, 2, 3}})
	script.Constant(db, "OPENED", "", time.Unix(86400, 0))
	script.Constant(db, "TOO_DEAR", "", map[string]string{"code": "over_limit", "message": "too dear"})
	script.Enum(db, "Status", "", map[string]status{"PAID": "paid", "DUE": "due"})

	tx := script.Object[transaction](db, "Tx", "")
	script.Query2(tx, "get(key)", "", (*transaction).get)
	script.Property(tx, "id", "", func(tx *transaction) int { return tx.ID }, nil)
	script.Property(tx, "note", "", func(tx *transaction) string { return tx.Note }, (*transaction).setNote)
	script.Object[cursor](db, "Cursor", "")
	return reg
}
