// Package vmkit holds what the script backends share, so that they keep the same limits and say the same things.
package vmkit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	// MaxNesting is how many calls from Go into one VM may be in progress at once.
	MaxNesting = 200
	// MaxValues is how many values one argument or result may hold, a shared one counted each time it is met.
	MaxValues = 1_000_000
	// MaxTrace is how many calls an error's stack lists.
	MaxTrace = 20
	// Overflow is the message for calls that nest too deeply.
	Overflow = "stack overflow"
)

// ErrTooLarge is the error for data past MaxValues.
var ErrTooLarge = fmt.Errorf("the value holds more than %d items", MaxValues)

// ErrWait is the error for a bad argument to wait.
var ErrWait = errors.New("wait: want a number of seconds, zero or more")

// TooLong is the error for a string past the configured limit.
func TooLong(limit int) error {
	return fmt.Errorf("the string would be longer than the limit of %d", limit)
}

// Walk bounds a walk over a script's collections. The zero Walk is ready.
type Walk[T comparable] struct {
	path   []T
	values int
}

// Enter steps into a collection. It fails for one that is inside itself or too deep.
func (w *Walk[T]) Enter(collection T) error {
	if len(w.path) >= plaindata.MaxDepth || slices.Contains(w.path, collection) {
		return plaindata.ErrTooDeep
	}
	w.path = append(w.path, collection)
	return nil
}

// Leave steps out of the collection last entered.
func (w *Walk[T]) Leave() { w.path = w.path[:len(w.path)-1] }

// Count adds to the values met, and fails past MaxValues.
func (w *Walk[T]) Count(values int64) error {
	if values > int64(MaxValues-w.values) {
		return ErrTooLarge
	}
	w.values += int(values)
	return nil
}
