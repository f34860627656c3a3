package ecs

import (
	"reflect"
	"slices"
)

// A slice of components has only zeros in its spare room: what is deleted is cleared, so it holds no garbage, and what is
// added starts clear. The functions here keep that so. A list is a slice by reflection, which can be set.

// extend lengthens a slice by n and returns the new part.
func extend[T any](s *[]T, n int) []T {
	first := len(*s)
	*s = slices.Grow(*s, n)[:first+n]
	return (*s)[first : first+n : first+n]
}

// assign copies a slice's items into another's memory.
func assign[T any](to *[]T, from []T) {
	if len(*to) > len(from) {
		clear((*to)[len(from):])
	}
	*to = append((*to)[:0], from...)
}

// extendList lengthens a list by n.
func extendList(list reflect.Value, n int) {
	list.Grow(n)
	list.SetLen(list.Len() + n)
}

// emptyList deletes a list's items, and keeps its memory.
func emptyList(list reflect.Value) {
	list.Clear()
	list.SetLen(0)
}

// assignList copies a list's items into another's memory.
func assignList(to, from reflect.Value) {
	if had, needs := to.Len(), from.Len(); had < needs {
		extendList(to, needs-had)
	} else if had > needs {
		to.Clear() // clearing only the end would take a call of Slice, which allocates
		to.SetLen(needs)
	}
	reflect.Copy(to, from)
}

// moveList appends one list's items to another, and empties the first. If the other is empty, they only swap their memory.
func moveList(from, to reflect.Value) {
	if to.Len() == 0 {
		spare := to.Slice(0, 0)
		to.Set(from)
		from.Set(spare)
		return
	}
	to.Set(reflect.AppendSlice(to, from))
	emptyList(from)
}

// fillList sets a list's items to one value, from an index on. Each copy doubles the part that is filled.
func fillList(list reflect.Value, first int, value reflect.Value) {
	list.Index(first).Set(value)
	for done := first + 1; done < list.Len(); {
		done += reflect.Copy(list.Slice(done, list.Len()), list.Slice(first, done))
	}
}

// shrinkList moves a list to memory of just its length.
func shrinkList(list reflect.Value) {
	if list.Cap() > list.Len() {
		list.Set(reflect.AppendSlice(reflect.Zero(list.Type()), list))
	}
}

// listOf returns the list that a pointer to a slice leads to.
func listOf[T any](slice *[]T) reflect.Value { return reflect.ValueOf(slice).Elem() }
