package vmkit

import (
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Walk guards the conversion of one script value against cycles, great depth and great size. T identifies a collection,
// and is usually the VM's pointer to it. The zero Walk is ready; use a new one for each argument or result.
type Walk[T comparable] struct {
	path   []T // the collections that have been entered and not yet left
	values int // counted so far
}

// Enter steps into a collection. It returns [plaindata.ErrTooDeep] for one that is inside itself or nested too deeply.
// If it succeeds, call Leave when the collection is done.
func (w *Walk[T]) Enter(collection T) error {
	if len(w.path) >= plaindata.MaxDepth || slices.Contains(w.path, collection) {
		return plaindata.ErrTooDeep
	}
	w.path = append(w.path, collection)
	return nil
}

// Leave steps out of the collection last entered.
func (w *Walk[T]) Leave() { w.path = w.path[:len(w.path)-1] }

// Count adds a collection's length to the values met, and returns [ErrTooLarge] past [MaxValues].
// Call it before allocating the copy.
func (w *Walk[T]) Count(values int64) error {
	if values > int64(MaxValues-w.values) {
		return ErrTooLarge
	}
	w.values += int(values)
	return nil
}
