package capture

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// leavesOf takes a component's type apart, into the values that are sent each by itself.
func (r *Reader) leavesOf(info pack.ComponentInfo) []leaf {
	return r.appendLeaves(nil, leaf{name: info.Key}, info.Default.Type())
}

// appendLeaves appends what a type has, at a place in its component. A precision holds for all that is inside its field.
func (r *Reader) appendLeaves(leaves []leaf, at leaf, t reflect.Type) []leaf {
	if precision, isGiven := r.rules.Precision[at.name]; isGiven {
		at.Precision = precision
	}
	if !isTakenApart(t) {
		return append(leaves, r.finishLeaf(at, t))
	}
	for _, field := range plaindata.Fields(t) {
		inner := at
		inner.name = joinPath(at.name, field.Key)
		inner.Path = joinPath(at.Path, field.Key)
		inner.index = slices.Concat(at.index, field.Index)
		if strings.Contains(field.Key, ".") {
			inner.flaw = "its key has a dot, which in a path leads to another field"
		}
		if tag, isTagged := field.Tag.Lookup("precision"); isTagged {
			inner.Precision = parsePrecision(tag)
		}
		leaves = r.appendLeaves(leaves, inner, field.Type)
	}
	return leaves
}

// parsePrecision returns one that a layout refuses, for a tag that is no number.
func parsePrecision(tag string) float64 {
	precision, err := strconv.ParseFloat(tag, 64)
	if err != nil {
		return -1
	}
	return precision
}

// isTakenApart reports whether a type is a struct that can be written a field at a time.
func isTakenApart(t reflect.Type) bool {
	readsItself := reflect.PointerTo(t).Implements(reflect.TypeFor[plaindata.Unmarshaler]())
	return t == reflect.TypeFor[pack.Vec]() || t.Kind() == reflect.Struct && !readsItself && !codec.HasOwnForm(t)
}

func (r *Reader) finishLeaf(l leaf, t reflect.Type) leaf {
	zero := reflect.Zero(t)
	switch {
	case codec.HasOwnForm(t):
		l.Kind = wire.Data
	case zero.CanFloat() || zero.CanInt() || zero.CanUint():
		l.Kind = wire.Number
	case t.Kind() == reflect.Bool:
		l.Kind = wire.Flag
	case t.Kind() == reflect.String:
		l.Kind = wire.Text
	default:
		l.Kind = wire.Data
	}
	var search referenceSearch
	l.References = append(search.in(t, nil), r.declaredReferences(l.name)...)
	if search.isEndless() {
		l.flaw = "it has entities inside a type that contains itself, where a client could not put its own for them"
	}
	l.isFraction = l.Kind == wire.Number && zero.CanFloat() && len(l.References) == 0
	if !l.isFraction {
		l.Precision = 0
	}
	return l
}

// referenceSearch finds the entities in a type.
type referenceSearch struct {
	recursive []reflect.Type // those that it has met inside themselves
}

// isEndless reports whether the type that was searched has entities at more depths than paths can list.
func (s *referenceSearch) isEndless() bool {
	return slices.ContainsFunc(s.recursive, func(t reflect.Type) bool { return len(new(referenceSearch).in(t, nil)) > 0 })
}

// in returns the keys that lead to each entity in a type's plain form. It does not follow a type into itself.
func (s *referenceSearch) in(t reflect.Type, outer []reflect.Type) (paths [][]string) {
	if t == reflect.TypeFor[ecs.Entity]() || t == reflect.TypeFor[pack.Ref]() {
		return [][]string{{}}
	}
	if t.Kind() != reflect.Pointer && codec.HasOwnForm(t) {
		return nil
	}
	if slices.Contains(outer, t) {
		s.recursive = append(s.recursive, t)
		return nil
	}
	outer = append(slices.Clip(outer), t)
	addUnder := func(key string, inner reflect.Type) {
		for _, path := range s.in(inner, outer) {
			paths = append(paths, append([]string{key}, path...))
		}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return s.in(t.Elem(), outer)
	case reflect.Slice, reflect.Array, reflect.Map:
		addUnder("*", t.Elem())
	case reflect.Struct:
		for _, field := range plaindata.Fields(t) {
			addUnder(field.Key, field.Type)
		}
	}
	return paths
}

// declaredReferences returns the keys that lead from a leaf to each entity that the rules say is in it.
func (r *Reader) declaredReferences(name string) (paths [][]string) {
	for _, path := range r.rules.References {
		if isUnder(path, name) {
			paths = append(paths, strings.Split(path[len(name):], ".")[1:])
		}
	}
	return paths
}
