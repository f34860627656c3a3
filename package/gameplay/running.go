package gameplay

import (
	"maps"

	pack "github.com/jengine-go/jengine/package"
)

// running finds listeners by a key, and forgets those that have ended.
type running[K comparable] struct {
	byKey   map[K]*pack.Listener
	sweepAt int
}

// put cancels what the key had before.
func (r *running[K]) put(key K, l *pack.Listener) {
	if r.byKey == nil {
		r.byKey = map[K]*pack.Listener{}
	}
	if len(r.byKey) >= r.sweepAt {
		maps.DeleteFunc(r.byKey, func(_ K, l *pack.Listener) bool { return !l.Active() })
		r.sweepAt = 2*len(r.byKey) + 16
	}
	r.byKey[key].Cancel()
	r.byKey[key] = l
}

// numbered gives scripts an id for each listener. No id is used twice.
type numbered struct {
	running[int]
	last int
}

func (n *numbered) add(l *pack.Listener) int {
	n.last++
	n.put(n.last, l)
	return n.last
}

func (n *numbered) cancel(id int) error {
	n.byKey[id].Cancel()
	return nil
}

func (n *numbered) active(id int) (bool, error) { return n.byKey[id].Active(), nil }
