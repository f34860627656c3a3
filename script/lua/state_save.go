// This file saves a state table, in the file format that script/vmkit/state_save.go describes. In Lua:
//
//	[1, 2]                        a table whose keys are exactly 1 to n
//	{"hp": 3}                     a table whose keys are all UTF-8 strings, or an empty one
//	{"$entries": [[key, value]]}  any other table, in the order of pairs; a key may be any value that can be saved
//	{"$bytes": "/w=="}            a string that is not UTF-8, in base64
//	{"$bigint": "-12"}            an exact integer past 2^53
//	{"$json": "null"}             json.null
//	{"$nulls": ["a"], ...}        an object from JSON or from Go that is empty or has null keys, which it lists
//	{"$length": 3, ...}           such a list, whose empty positions up to that length are null
//
// On loading, null is nil, and a map may have a "$list", "$entries" and keys of its own at once. A table does not
// remember where its removed keys were: one that is set again after loading comes last in pairs.

package lua

import (
	"encoding/base64"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// maxStateHoles is how many holes the lists of one state may have. gopher-lua spends memory on every position below a
// whole-number key, so without a limit a few bytes of a save could ask for gigabytes.
const maxStateHoles = 1 << 23

var errStateHoles = fmt.Errorf("whole-number keys leave more than %d positions empty; use strings for such keys", maxStateHoles)

var _ script.StateSaver = (*instance)(nil)

// SaveState implements [script.StateSaver].
func (in *instance) SaveState() (any, error) {
	var s stateSaver
	state, err := s.value(in.env.RawGetString("state"), nil)
	if err != nil {
		return nil, err
	}
	return s.writer.Finish(state, s.table)
}

// stateSaver is one call of SaveState.
type stateSaver struct {
	writer vmkit.StateWriter[*glua.LTable]
	holes  int // counted so that what is saved can be loaded
}

// stateEntry is a key of a table, with its value.
type stateEntry struct{ key, value glua.LValue }

func (s *stateSaver) value(value glua.LValue, at *vmkit.StatePlace) (any, error) {
	switch value := value.(type) {
	case *glua.LNilType:
		return nil, nil
	case glua.LBool:
		return bool(value), nil
	case glua.LNumber:
		return float64(value), nil
	case glua.LString:
		if !utf8.ValidString(string(value)) {
			return map[string]any{"$bytes": base64.StdEncoding.EncodeToString([]byte(value))}, nil
		}
		return string(value), nil
	case *glua.LTable:
		return s.writer.Object(value, at), nil
	case *glua.LState:
		return nil, at.Errorf("a coroutine cannot be saved")
	case *glua.LUserData:
		switch content := value.Value.(type) {
		case largeInteger:
			return map[string]any{"$bigint": content.String()}, nil
		case jsonNull:
			return map[string]any{"$json": "null"}, nil
		}
	}
	return nil, at.Errorf("%s cannot be saved", describe(value))
}

// table saves a table's entries, and what its shape adds to them.
func (s *stateSaver) table(table *glua.LTable, at *vmkit.StatePlace) (any, error) {
	if table.Metatable.Type() != glua.LTNil {
		return nil, at.Errorf("a table with a metatable cannot be saved")
	}
	data, err := s.plainestForm(table, at)
	hidden := unseenOf(table)
	if err != nil || !hidden.isObject && hidden.length == 0 {
		return data, err
	}
	record, isRecord := data.(map[string]any)
	if !isRecord {
		record = map[string]any{"$list": data}
	}
	if !hidden.isObject {
		record["$length"] = float64(hidden.length)
		return record, nil
	}
	names := make([]any, len(hidden.nullKeys))
	for i, name := range hidden.nullKeys {
		names[i] = name
	}
	record["$nulls"] = names
	return record, nil
}

// plainestForm gives a table the plainest form that holds its entries.
func (s *stateSaver) plainestForm(table *glua.LTable, at *vmkit.StatePlace) (any, error) {
	var entries []stateEntry
	isList, isRecord := true, true
	for key, value := table.Next(glua.LNil); key != glua.LNil; key, value = table.Next(key) {
		entries = append(entries, stateEntry{key, value})
		name, isName := key.(glua.LString)
		isList = isList && key == glua.LNumber(len(entries))
		isRecord = isRecord && isName && utf8.ValidString(string(name))
	}
	switch {
	case isRecord:
		return s.record(entries, at)
	case isList:
		return s.values(entries, at)
	}
	return s.entries(entries, at)
}

func (s *stateSaver) values(entries []stateEntry, at *vmkit.StatePlace) ([]any, error) {
	values := make([]any, len(entries))
	for i, entry := range entries {
		value, err := s.value(entry.value, placeOfStateKey(at, entry.key))
		if err != nil {
			return nil, err
		}
		values[i] = value
	}
	return values, nil
}

func (s *stateSaver) record(entries []stateEntry, at *vmkit.StatePlace) (any, error) {
	values, err := s.values(entries, at)
	if err != nil {
		return nil, err
	}
	fields := make(map[string]any, len(entries))
	order := make([]string, len(entries))
	for i, entry := range entries {
		order[i] = entry.key.String()
		fields[order[i]] = values[i]
	}
	return vmkit.StateRecord(fields, order), nil
}

func (s *stateSaver) entries(entries []stateEntry, at *vmkit.StatePlace) (any, error) {
	s.holes += holesAmong(entries)
	if s.holes > maxStateHoles {
		return nil, at.Wrap(errStateHoles)
	}
	values, err := s.values(entries, at)
	if err != nil {
		return nil, err
	}
	pairs := make([]any, len(entries))
	for i, entry := range entries {
		key, err := s.value(entry.key, at.At(stateStep("a key")))
		if err != nil {
			return nil, err
		}
		pairs[i] = []any{key, values[i]}
	}
	return map[string]any{"$entries": pairs}, nil
}

// holesAmong counts the empty positions in the list of a table that has these entries.
func holesAmong(entries []stateEntry) int {
	var last, used int
	for _, entry := range entries {
		key, _ := entry.key.(glua.LNumber)
		if key >= 1 && key < glua.LNumber(glua.MaxArrayIndex) && float64(key) == math.Trunc(float64(key)) {
			last = max(last, int(key))
			used++
		}
	}
	return max(last-used, 0)
}

// stateStep is a step of a path that no script could write.
type stateStep string

func placeOfStateKey(table *vmkit.StatePlace, key glua.LValue) *vmkit.StatePlace {
	switch key := key.(type) {
	case glua.LString:
		return table.At(string(key))
	case glua.LNumber, glua.LBool:
		return table.At(key)
	}
	return table.At(stateStep(describe(key)))
}
