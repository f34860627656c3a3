package gameplay

import (
	"maps"

	pack "github.com/jengine-go/jengine/package"
)

// minPruneSize keeps a small map of listeners from being pruned at every insertion.
const minPruneSize = 16

// listenersByKey holds running timers or tweens, at most one for each key. The zero value is ready to use.
type listenersByKey[K comparable] struct {
	listeners map[K]*pack.Listener
	pruneAt   int // the size at which listeners that have ended are next removed
}

// replace stores a listener under a key, and cancels the one that was there.
func (k *listenersByKey[K]) replace(key K, listener *pack.Listener) {
	if k.listeners == nil {
		k.listeners = map[K]*pack.Listener{}
	}
	if len(k.listeners) >= k.pruneAt {
		maps.DeleteFunc(k.listeners, func(_ K, l *pack.Listener) bool { return !l.Active() })
		// Waiting until the map has doubled keeps the mean cost of an insertion constant.
		k.pruneAt = 2*len(k.listeners) + minPruneSize
	}
	k.listeners[key].Cancel() // does nothing on nil
	k.listeners[key] = listener
}

// listenersByID gives scripts an id for each timer or tween. No id is used twice, and an unknown one counts as ended.
type listenersByID struct {
	listenersByKey[int]
	lastID int
}

// add stores a listener and returns its id.
func (ids *listenersByID) add(listener *pack.Listener) int {
	ids.lastID++
	ids.replace(ids.lastID, listener)
	return ids.lastID
}

// cancel is the script command of that name. It never fails.
func (ids *listenersByID) cancel(id int) error {
	ids.listeners[id].Cancel()
	return nil
}

// running is the script query of that name. It never fails.
func (ids *listenersByID) running(id int) (bool, error) { return ids.listeners[id].Active(), nil }
