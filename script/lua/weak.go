package lua

import (
	"iter"
	"slices"
	"weak"
)

// weakList lists things that have been handed to Go, in the order added, without keeping them alive. The zero weakList is empty.
type weakList[T any] struct{ pointers []weak.Pointer[T] }

func (w *weakList[T]) add(item *T) {
	if len(w.pointers) == cap(w.pointers) {
		w.prune()
		w.pointers = slices.Grow(w.pointers, len(w.pointers)) // so that pruning again is as far off as the list is long
	}
	w.pointers = append(w.pointers, weak.Make(item))
}

// prune forgets the items that have been collected.
func (w *weakList[T]) prune() {
	w.pointers = slices.DeleteFunc(w.pointers, func(pointer weak.Pointer[T]) bool { return pointer.Value() == nil })
}

// all yields the items that have not been collected.
func (w *weakList[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		anyCollected := false
		for _, pointer := range w.pointers {
			item := pointer.Value()
			if item == nil {
				anyCollected = true
			} else if !yield(item) {
				return
			}
		}
		if anyCollected {
			w.prune()
		}
	}
}
