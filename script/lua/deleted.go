package lua

import (
	"math"

	glua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps the slot of every list item and every key that a table has had, and both # and next walk over them.
// This file takes them away. It runs around each deletion (see withTidying), and when a traversal starts.

const (
	// minFreedKeys is how many deleted keys a table may always keep. One that is set again before it is freed has its old place
	// in the order of pairs, so a table with few keys never changes its order.
	minFreedKeys = 256

	// slotsPerDeletion is how many empty slots one deletion pays for taking off the end of a list. Without such a limit, setting
	// and deleting one far position would take the whole list down and build it up again each time.
	slotsPerDeletion = 2

	// freeingCost is about how many deleted keys next can skip in the time that freeKeys takes for one key.
	freeingCost = 8

	// tidyInstructions is how many instructions a call of a tidyingHelper takes.
	tidyInstructions = 3
)

// freedKeys lets a traversal go on from a key that has been deleted and freed since next gave it. It stands first among a table's
// keys, where gopher-lua takes it for a deleted one. It never changes, so a snapshot holds it with the keys.
type freedKeys struct {
	resumeAt map[glua.LValue]int // the index of the key that followed each; none for those before the first that was kept
	keyCount int                 // how many keys the table was left with
}

// tidyingHelper makes the helper that calls tidy with a table. The script did not ask for it, so it costs the budget nothing.
func (v *vm) tidyingHelper(tidy func(*glua.LTable)) glua.LGFunction {
	return func(l *glua.LState) int {
		v.meter.granted -= tidyInstructions
		if table, ok := l.Get(1).(*glua.LTable); ok {
			tidy(table)
		}
		return 0
	}
}

// shortenList follows a deletion. It takes empty slots off the end of the table's list, which no script can tell.
func (v *vm) shortenList(table *glua.LTable) {
	t := fieldsOf(table)
	v.paidSlots += slotsPerDeletion
	for v.paidSlots > 0 && len(t.array) > 0 && t.array[len(t.array)-1] == glua.LNil {
		t.array = t.array[:len(t.array)-1]
		v.paidSlots--
	}
}

// freeDeletedKeys frees a table's deleted keys if they outnumber the others. It goes before a deletion, so that it never frees
// that key: a pairs loop may clear its key and set it again, and if the key had moved to the end, the loop would end there.
func (v *vm) freeDeletedKeys(table *glua.LTable) {
	if fieldsOf(table).isMostlyDeleted() && !v.config.KeepDeletedKeys {
		freeKeys(table)
	}
}

func (t *tableFields) isMostlyDeleted() bool {
	live := len(t.dict) + len(t.strdict)
	return len(t.keys)-live > max(live, minFreedKeys)
}

// freed returns what the last freeKeys left in the table.
func (t *tableFields) freed() freedKeys {
	if len(t.keys) == 0 {
		return freedKeys{}
	}
	record, _ := held[freedKeys](t.keys[0])
	return record
}

// freeKeys gives a table a new list of keys, without the deleted ones. Snapshots may share the old list.
func freeKeys(table *glua.LTable) {
	t := fieldsOf(table)
	marker := &glua.LUserData{Metatable: glua.LNil}
	keys := []glua.LValue{marker}
	indexes := make(map[glua.LValue]int, len(t.dict)+len(t.strdict))
	resumeAt := map[glua.LValue]int{}
	newIndexes := make([]int, 0, len(t.keys)+1) // for each old index, that of the first key from there on that is kept
	for _, key := range t.keys {
		newIndexes = append(newIndexes, len(keys))
		switch {
		case table.RawGetH(key) != glua.LNil:
			indexes[key] = len(keys)
			keys = append(keys, key)
		case len(keys) > 1:
			resumeAt[key] = len(keys)
		}
	}
	newIndexes = append(newIndexes, len(keys))
	// Lua lets a traversal outlast any number of deletions, but not a new key. So older records last until there is one.
	if earlier := t.freed(); earlier.keyCount == len(t.keys) {
		for key, index := range earlier.resumeAt {
			resumeAt[key] = newIndexes[index]
		}
	}
	marker.Value = freedKeys{resumeAt: resumeAt, keyCount: len(keys)}
	t.keys, t.k2i = keys, indexes
}

// baseNext is next(table, key?). gopher-lua's would lose its place in a table that has been tidied.
func (v *vm) baseNext(l *glua.LState) int {
	table, after := l.CheckTable(1), l.Get(2)
	if after == glua.LNil && !v.config.KeepDeletedKeys && isSlowToStart(table) {
		freeKeys(table)
	}
	key, value := nextEntry(table, after)
	l.Push(key)
	if key == glua.LNil {
		return 1
	}
	l.Push(value)
	return 2
}

// isSlowToStart reports whether freeing a table's deleted keys would soon cost less than skipping them in each traversal.
func isSlowToStart(table *glua.LTable) bool {
	t := fieldsOf(table)
	deleted := len(t.keys) - len(t.dict) - len(t.strdict)
	if deleted <= minFreedKeys {
		return false
	}
	if t.isMostlyDeleted() {
		return true
	}
	// A loop that takes a set's first key until it is empty leaves all the deleted ones in front.
	tooMany := max(minFreedKeys, int(math.Sqrt(float64(freeingCost*len(t.keys)))))
	if deleted <= tooMany {
		return false
	}
	for _, key := range t.keys[:tooMany] {
		if table.RawGetH(key) != glua.LNil {
			return false
		}
	}
	return true
}

// nextEntry returns the key and the value that follow a key in the order of pairs, or nils at the end.
func nextEntry(table *glua.LTable, after glua.LValue) (key, value glua.LValue) {
	t := fieldsOf(table)
	start := 0
	if position, inList := listPosition(after); inList {
		for ; position < len(t.array); position++ {
			if item := t.array[position]; item != glua.LNil {
				return glua.LNumber(position + 1), item
			}
		}
	} else if index, isKept := t.k2i[after]; isKept {
		start = index + 1
	} else {
		start = t.freed().resumeAt[after]
	}
	for _, key := range t.keys[start:] {
		if value := table.RawGetH(key); value != glua.LNil {
			return key, value
		}
	}
	return glua.LNil, glua.LNil
}

// listPosition returns a key as a position, if gopher-lua would keep it in a table's list. nil is the position before the first.
func listPosition(key glua.LValue) (position int, inList bool) {
	n, isNumber := key.(glua.LNumber)
	if !isNumber || !(n >= 1 && n < glua.LNumber(glua.MaxArrayIndex)) {
		return 0, key == glua.LNil
	}
	return int(n), glua.LNumber(int(n)) == n
}

// newPairs returns pairs(table).
func (v *vm) newPairs() glua.LGFunction {
	next := v.root.NewFunction(v.baseNext)
	return func(l *glua.LState) int { return push(l, next, l.CheckTable(1), glua.LNil) }
}
