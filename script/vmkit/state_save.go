// This file holds the part of a saved state table that is the same in every language. It is a file format: saves on
// disk hold it, under the save's own version, and games' migrations edit it. Tags may be added, and none may change.
//
// Booleans, numbers, strings, lists and records are saved as themselves. A map's key that starts with one $ is a tag,
// and a script's own key that starts with $ gets a second: "$cost" is saved as "$$cost". The common tags are:
//
//	{"$number": "NaN"}            also "Infinity", "-Infinity", and a number past 2^53, which readers of JSON distrust
//	{"$null": true}               null, where a bare one would pass for no state at all
//	{"$order": ["y", "x"], ...}   the order of a record's keys, unescaped, if it is not sorted by bytes. A name that
//	                              the record lacks is skipped, and keys that are not listed follow, sorted. So a
//	                              migration need not maintain it.
//	{"$id": 1, ...}               a value that is reached more than once, written at the place nearest to the top
//	{"$ref": 1}                   each other place of that value, before or after it
//	{"$list": [...], ...}         a list that needs another tag, such as "$id"
//	{"$entries": [[key, value]]}  a record with a key that a JSON map cannot have, in order
//
// The file state_save.go of each backend lists the tags of its language.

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

// maxStateDepth is how deeply a saved state may nest. It leaves room for the save around it.
const maxStateDepth = plaindata.MaxDepth - 20

var errStateTooDeep = fmt.Errorf("a saved state cannot nest more than %d deep", maxStateDepth)

// StateWriter helps to implement [script.StateSaver]: it turns a script's objects, of type T, into plain data, and keeps
// their sharing and cycles. The zero StateWriter is ready; use a new one for each save.
type StateWriter[T comparable] struct {
	nodes  map[T]*stateNode
	queue  []T // in the order that they were met, which is breadth first
	lastID float64
}

// stateNode stands for an object at the place where it is written in full.
type stateNode struct {
	at   *StatePlace
	id   float64 // 0 unless the object is shared
	data any
}

// Object returns what to put in the data for an object that is found at a place.
func (w *StateWriter[T]) Object(object T, at *StatePlace) any {
	node := w.nodes[object]
	if node != nil {
		if node.id == 0 {
			w.lastID++
			node.id = w.lastID
		}
		return map[string]any{"$ref": node.id}
	}
	if w.nodes == nil {
		w.nodes = map[T]*stateNode{}
	}
	node = &stateNode{at: at}
	w.nodes[object] = node
	w.queue = append(w.queue, object)
	return node
}

// Finish returns the saved form of the state, given what stands for it. It calls describe once for each object, to get
// a new list or map of its contents. Those may be any float64, and results of [StateWriter.Object].
//
// It goes breadth first, so that a list of objects that point at each other is saved as a list, and not as a deep chain.
func (w *StateWriter[T]) Finish(state any, describe func(T, *StatePlace) (any, error)) (any, error) {
	if state == nil {
		return map[string]any{"$null": true}, nil
	}
	for i := 0; i < len(w.queue); i++ { //nolint:intrange // describe adds to the queue
		node := w.nodes[w.queue[i]]
		data, err := describe(w.queue[i], node.at)
		if err != nil {
			return nil, err
		}
		node.data = data
	}
	return finishStateData(state, nil, 0)
}

// finishStateData puts each object's contents in its node's place, and tags numbers. depth counts the collections around.
func finishStateData(data any, at *StatePlace, depth int) (any, error) {
	switch value := data.(type) {
	case *stateNode:
		return finishStateData(value.contents(), value.at, depth)
	case float64:
		if math.Abs(value) <= plaindata.MaxInteger {
			return data, nil
		}
		return finishStateData(map[string]any{"$number": stateNumberText(value)}, at, depth)
	case []any:
		return data, finishStateList(value, at, depth+1)
	case map[string]any:
		return data, finishStateMap(value, at, depth+1)
	}
	return data, nil
}

func finishStateList(list []any, at *StatePlace, depth int) error {
	if depth > maxStateDepth {
		return at.Wrap(errStateTooDeep)
	}
	for i, item := range list {
		finished, err := finishStateData(item, at, depth)
		if err != nil {
			return err
		}
		list[i] = finished
	}
	return nil
}

func finishStateMap(record map[string]any, at *StatePlace, depth int) error {
	if depth > maxStateDepth {
		return at.Wrap(errStateTooDeep)
	}
	for _, key := range slices.Sorted(maps.Keys(record)) { // so that the error is the same on every run
		finished, err := finishStateData(record[key], at, depth)
		if err != nil {
			return err
		}
		record[key] = finished
	}
	return nil
}

// contents returns the node's data, with its id if it has one.
func (n *stateNode) contents() any {
	if n.id == 0 {
		return n.data
	}
	record, ok := n.data.(map[string]any)
	if !ok {
		record = map[string]any{"$list": n.data}
	}
	record["$id"] = n.id
	return record
}

func stateNumberText(number float64) string {
	switch {
	case math.IsInf(number, 1):
		return "Infinity"
	case math.IsInf(number, -1):
		return "-Infinity"
	}
	return strconv.FormatFloat(number, 'e', -1, 64)
}

// StateRecord returns the saved form of a record. order lists those of its keys whose order matters.
func StateRecord(fields map[string]any, order []string) map[string]any {
	record := make(map[string]any, len(fields))
	for name, value := range fields {
		if strings.HasPrefix(name, "$") {
			name = "$" + name
		}
		record[name] = value
	}
	if !slices.IsSorted(order) {
		names := make([]any, len(order))
		for i, name := range order {
			names[i] = name
		}
		record["$order"] = names
	}
	return record
}
