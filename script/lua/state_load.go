package lua

import (
	"encoding/base64"
	"math"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// LoadState implements [script.StateSaver]. state_save.go describes the data.
func (in *instance) LoadState(data any) error {
	l := &stateLoader{vm: in.vm}
	l.reader = vmkit.StateReader[glua.LValue]{FirstIndex: 1, Build: l.build}
	state, err := l.reader.Load(data)
	if err != nil {
		return err
	}
	in.env.RawSetString("state", state)
	return nil
}

// stateLoader is one call of LoadState.
type stateLoader struct {
	vm     *vm
	reader vmkit.StateReader[glua.LValue]
	holes  int
}

func (l *stateLoader) build(data any, at *vmkit.StatePlace) (glua.LValue, error) {
	form, ok := data.(*vmkit.StateForm)
	if !ok {
		return l.vm.dataToLua(data), nil
	}
	switch {
	case form.Has("$bytes"):
		return loadStateBytes(form, at)
	case form.Has("$bigint"):
		return l.integer(form, at)
	case form.Has("$json"):
		return l.null(form, at)
	}
	err := form.Allow("$list", "$entries", "$nulls", "$length")
	if err != nil {
		return nil, err
	}
	list, err := form.List("$list")
	if err != nil {
		return nil, err
	}
	table := l.vm.root.CreateTable(len(list), len(form.Names))
	l.reader.Later(func() error { return l.fill(table, list, form, at) })
	return table, nil
}

func loadStateBytes(form *vmkit.StateForm, at *vmkit.StatePlace) (glua.LValue, error) {
	text, err := form.Text("$bytes")
	if err != nil {
		return nil, err
	}
	bytes, err := base64.StdEncoding.DecodeString(text)
	return glua.LString(bytes), at.At("$bytes").Wrap(err)
}

func (l *stateLoader) integer(form *vmkit.StateForm, at *vmkit.StatePlace) (glua.LValue, error) {
	text, err := form.Text("$bigint")
	if err != nil {
		return nil, err
	}
	n, ok := parseInteger(text)
	if !ok {
		return nil, at.At("$bigint").Wrap(plaindata.Mismatch("the digits of a 64-bit integer", text))
	}
	return l.vm.integerToLua(n), nil
}

func (l *stateLoader) null(form *vmkit.StateForm, at *vmkit.StatePlace) (glua.LValue, error) {
	text, err := form.Text("$json")
	if err == nil && text != "null" {
		err = at.At("$json").Wrap(plaindata.Mismatch(`"null"`, text))
	}
	return l.vm.null, err
}

// loadShape gives a table that has been filled the shape that its tags describe.
func loadShape(table *glua.LTable, form *vmkit.StateForm, at *vmkit.StatePlace) error {
	if form.Has("$length") {
		length, err := form.Count("$length", math.MaxInt32)
		markList(table, max(int(length), table.Len()))
		return err
	}
	if !form.Has("$nulls") {
		return nil
	}
	var names []string
	if err := script.Decode(form.Tags["$nulls"], &names); err != nil {
		return at.At("$nulls").Wrap(err)
	}
	markObject(table, names)
	return nil
}

func (l *stateLoader) fill(table *glua.LTable, list []any, form *vmkit.StateForm, at *vmkit.StatePlace) error {
	entries, err := l.readEntries(list, form, at)
	if err != nil {
		return err
	}
	l.holes += holesAmong(entries)
	if l.holes > maxStateHoles {
		return at.Wrap(errStateHoles)
	}
	for _, entry := range entries {
		if table.RawGet(entry.key) != glua.LNil {
			return placeOfStateKey(at, entry.key).Errorf("the key is given twice")
		}
		table.RawSet(entry.key, entry.value)
	}
	return loadShape(table, form, at)
}

// readEntries returns all that a table is to hold, in order.
func (l *stateLoader) readEntries(list []any, form *vmkit.StateForm, at *vmkit.StatePlace) ([]stateEntry, error) {
	listed, err := form.Pairs("$entries")
	if err != nil {
		return nil, err
	}
	pairs := make([][2]any, 0, len(list)+len(listed)+len(form.Names))
	for i, item := range list {
		pairs = append(pairs, [2]any{float64(i + 1), item})
	}
	pairs = append(pairs, listed...)
	for _, name := range form.Names {
		pairs = append(pairs, [2]any{name, form.Fields[name]})
	}
	entries := make([]stateEntry, len(pairs))
	keyPlace := at.At(stateStep("a key"))
	for i, pair := range pairs {
		key, err := l.reader.Read(pair[0], keyPlace)
		if err != nil {
			return nil, err
		}
		number, _ := key.(glua.LNumber)
		if key == glua.LNil || math.IsNaN(float64(number)) {
			return nil, at.Errorf("a key cannot be nil or NaN")
		}
		value, err := l.reader.Read(pair[1], placeOfStateKey(at, key))
		if err != nil {
			return nil, err
		}
		entries[i] = stateEntry{key, value}
	}
	return entries, nil
}
