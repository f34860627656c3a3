package gameplay

import (
	"cmp"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// listenersByID gives scripts an id for each timer or tween. No id is used twice, and an unknown one counts as ended.
// The zero value is ready to use.
type listenersByID struct {
	lastID    int
	listeners []numberedListener `keep:"memory"` // in the order of their ids
	dropAt    int                `keep:"memory"` // the length at which those that have ended are next dropped
}

type numberedListener struct {
	id       int
	listener *pack.Listener
}

// add stores a listener and returns its id.
func (ids *listenersByID) add(listener *pack.Listener) int {
	ids.lastID++
	ids.set(ids.lastID, listener)
	return ids.lastID
}

// set stores a listener under an id, in place of any other.
func (ids *listenersByID) set(id int, listener *pack.Listener) {
	if len(ids.listeners) >= ids.dropAt {
		ids.dropEnded()
	}
	i, found := ids.search(id)
	if !found {
		ids.listeners = slices.Insert(ids.listeners, i, numberedListener{id: id})
	}
	ids.listeners[i].listener = listener
}

// get returns nil for an unknown id.
func (ids *listenersByID) get(id int) *pack.Listener {
	if i, found := ids.search(id); found {
		return ids.listeners[i].listener
	}
	return nil
}

func (ids *listenersByID) search(id int) (index int, found bool) {
	return slices.BinarySearchFunc(ids.listeners, id, func(l numberedListener, id int) int { return cmp.Compare(l.id, id) })
}

// dropEnded visits every listener, so it next runs when the list has doubled. Each listener then costs constant time.
func (ids *listenersByID) dropEnded() {
	ids.listeners = slices.DeleteFunc(ids.listeners, func(l numberedListener) bool { return !l.listener.Active() })
	ids.dropAt = 2 * len(ids.listeners)
}

// cancel is the script command of that name. It never fails.
func (ids *listenersByID) cancel(id int) error {
	ids.get(id).Cancel()
	return nil
}

// running is the script query of that name. It never fails.
func (ids *listenersByID) running(id int) (bool, error) { return ids.get(id).Active(), nil }
