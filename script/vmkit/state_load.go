package vmkit

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// maxStateReads is how many calls of Read may be in progress: one for an object, and one for what it is made from.
const maxStateReads = 2

// StateReader helps to implement [script.StateSaver]: it makes a script's values, of type T, from what a [StateWriter]
// gave. It trusts nothing in the data, and does not change it. Use a new one for each load.
type StateReader[T any] struct {
	// FirstIndex is the position of a list's first item in the language, for errors.
	FirstIndex int
	// Build makes a value from nil, a bool, a float64, a string or a [*StateForm]. It returns an object empty, and
	// gives [StateReader.Later] the work of filling it, since what the object holds may lead back to it.
	Build func(data any, at *StatePlace) (T, error)

	shared map[float64]*sharedState[T] // by id
	fills  []func() error
	reads  int // in progress
}

// sharedState is a value that has an id.
type sharedState[T any] struct {
	record map[string]any
	at     *StatePlace
	value  T
	built  bool
}

// Load makes the whole state.
func (r *StateReader[T]) Load(data any) (T, error) {
	var none T
	r.shared = map[float64]*sharedState[T]{}
	err := r.findIDs(data, nil, 1)
	if err != nil {
		return none, err
	}
	state, err := r.Read(data, nil)
	for i := 0; err == nil && i < len(r.fills); i++ { // each may add more
		err = r.fills[i]()
	}
	if err != nil {
		return none, err
	}
	return state, nil
}

// Later has Load call fill before it returns.
func (r *StateReader[T]) Later(fill func() error) { r.fills = append(r.fills, fill) }

// findIDs notes every value that has an id, so that a reference may come before it. It also checks the depth.
func (r *StateReader[T]) findIDs(data any, at *StatePlace, depth int) error {
	list, isList := data.([]any)
	record, isRecord := data.(map[string]any)
	if !isList && !isRecord {
		return nil
	}
	if depth > maxStateDepth {
		return at.Wrap(errStateTooDeep)
	}
	for i, item := range list {
		err := r.findIDs(item, at.At(i+r.FirstIndex), depth+1)
		if err != nil {
			return err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(record)) {
		err := r.findIDs(record[key], at.At(key), depth+1)
		if err != nil {
			return err
		}
	}
	return r.noteID(record, at)
}

func (r *StateReader[T]) noteID(record map[string]any, at *StatePlace) error {
	tag, ok := record["$id"]
	if !ok {
		return nil
	}
	id, ok := stateNumber(tag)
	if !ok {
		return at.At("$id").Wrap(plaindata.Mismatch("a number", tag))
	}
	if r.shared[id] != nil {
		return at.Errorf("another value has the $id %v too", id)
	}
	r.shared[id] = &sharedState[T]{record: record, at: at}
	return nil
}

// Read makes one value. If it is an object, it may not have been filled yet.
func (r *StateReader[T]) Read(data any, at *StatePlace) (T, error) {
	var none T
	if r.reads == maxStateReads {
		return none, at.Errorf("a tag holds a value of the wrong kind")
	}
	r.reads++
	defer func() { r.reads-- }()
	switch value := data.(type) {
	case nil, bool, float64, string:
		return r.Build(data, at)
	case []any:
		return r.Build(&StateForm{Tags: map[string]any{"$list": value}, at: at}, at)
	case map[string]any:
		return r.readMap(value, at)
	}
	number, ok := stateNumber(data)
	if !ok {
		return none, at.Wrap(plaindata.Mismatch("plain data", data))
	}
	return r.Build(number, at)
}

// readMap makes the value of a map, only once if it is shared.
func (r *StateReader[T]) readMap(record map[string]any, at *StatePlace) (T, error) {
	var none T
	tag, ok := record["$ref"]
	if ok && len(record) > 1 {
		return none, at.Errorf("$ref must be the only key of its map")
	}
	if !ok {
		tag, ok = record["$id"]
	}
	if !ok {
		return r.buildMap(record, at)
	}
	id, ok := stateNumber(tag)
	shared := r.shared[id]
	if !ok || shared == nil {
		return none, at.At("$ref").Wrap(plaindata.Mismatch("the $id of a value in the state", tag))
	}
	if !shared.built {
		value, err := r.buildMap(shared.record, shared.at)
		if err != nil {
			return none, err
		}
		shared.value, shared.built = value, true
	}
	return shared.value, nil
}

func (r *StateReader[T]) buildMap(record map[string]any, at *StatePlace) (T, error) {
	var none T
	if len(record) == 1 && record["$null"] == true {
		return r.Build(nil, at)
	}
	if len(record) == 1 && record["$number"] != nil {
		text, _ := record["$number"].(string)
		number, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return none, at.At("$number").Wrap(plaindata.Mismatch(`a number in a string, such as "NaN"`, record["$number"]))
		}
		return r.Build(number, at)
	}
	form, err := newStateForm(record, at)
	if err != nil {
		return none, err
	}
	return r.Build(form, at)
}

// stateNumber reads a number, which a file or a migration in Go may give as an integer. NaN is none.
func stateNumber(data any) (float64, bool) {
	switch number := data.(type) {
	case float64:
		return number, !math.IsNaN(number)
	case int:
		return float64(number), true
	case int64:
		return float64(number), true
	case uint64:
		return float64(number), true
	}
	return 0, false
}

// StateForm is a saved list or map, taken apart. A plain list is one with the tag "$list".
type StateForm struct {
	Tags   map[string]any // all but "$id" and "$order"
	Fields map[string]any // the script's own keys, unescaped
	Names  []string       // the keys of Fields, in the script's order
	at     *StatePlace
}

func newStateForm(record map[string]any, at *StatePlace) (*StateForm, error) {
	form := &StateForm{Tags: map[string]any{}, Fields: map[string]any{}, at: at}
	for key, value := range record {
		if strings.HasPrefix(key, "$") && !strings.HasPrefix(key, "$$") {
			form.Tags[key] = value
		} else {
			form.Fields[strings.TrimPrefix(key, "$")] = value
		}
	}
	order, err := form.List("$order")
	if err != nil {
		return nil, err
	}
	delete(form.Tags, "$order")
	delete(form.Tags, "$id")
	unlisted := maps.Clone(form.Fields)
	for _, item := range order {
		name, ok := item.(string)
		if !ok {
			return nil, at.At("$order").Wrap(plaindata.Mismatch("a string for each key", item))
		}
		_, present := unlisted[name]
		if present {
			form.Names = append(form.Names, name)
			delete(unlisted, name)
		}
	}
	form.Names = append(form.Names, slices.Sorted(maps.Keys(unlisted))...)
	return form, nil
}

// Has reports whether the form has a tag.
func (f *StateForm) Has(tag string) bool {
	_, ok := f.Tags[tag]
	return ok
}

// Allow returns an error if the form has a tag other than these.
func (f *StateForm) Allow(tags ...string) error {
	for _, tag := range slices.Sorted(maps.Keys(f.Tags)) {
		if !slices.Contains(tags, tag) {
			return f.at.Errorf("the tag %.40q does not belong here; a key of your own that starts with $ needs a second $", tag)
		}
	}
	return nil
}

// Text returns the string under a tag that stands alone in its map.
func (f *StateForm) Text(tag string) (string, error) {
	if len(f.Tags)+len(f.Fields) > 1 {
		return "", f.at.Errorf("%s must be the only key of its map", tag)
	}
	text, ok := f.Tags[tag].(string)
	if !ok {
		return "", f.at.At(tag).Wrap(plaindata.Mismatch("a string", f.Tags[tag]))
	}
	return text, nil
}

// Count returns the whole number under a tag, which must be from 0 to most.
func (f *StateForm) Count(tag string, most int64) (int64, error) {
	number, ok := stateNumber(f.Tags[tag])
	if !ok || number < 0 || number > float64(most) || number != math.Trunc(number) {
		return 0, f.at.At(tag).Wrap(plaindata.Mismatch(fmt.Sprintf("a whole number from 0 to %d", most), f.Tags[tag]))
	}
	return int64(number), nil
}

// List returns the list under a tag, or nil if the form lacks the tag.
func (f *StateForm) List(tag string) ([]any, error) {
	list, ok := f.Tags[tag].([]any)
	if !ok && f.Has(tag) {
		return nil, f.at.At(tag).Wrap(plaindata.Mismatch("a list", f.Tags[tag]))
	}
	return list, nil
}

// Pairs returns the list of keys and values under a tag, or nil if the form lacks the tag.
func (f *StateForm) Pairs(tag string) ([][2]any, error) {
	list, err := f.List(tag)
	if err != nil {
		return nil, err
	}
	pairs := make([][2]any, len(list))
	for i, item := range list {
		pair, _ := item.([]any)
		if len(pair) != 2 {
			return nil, f.at.At(tag).Errorf("entry %d of %d: %w", i+1, len(list), plaindata.Mismatch("[key, value]", item))
		}
		pairs[i] = [2]any(pair)
	}
	return pairs, nil
}
