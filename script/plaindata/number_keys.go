package plaindata

import (
	"cmp"
	"maps"
	"slices"
)

// NumberKeys says which keys in some plain data a script wrote as numbers. Plain data has only text for keys, so this
// travels beside it, and lets Lua have {[101] = true} back as it was. The text of such a key is one that
// strconv.ParseFloat reads exactly.
//
// It is only advice: a key that the data no longer has is passed over. A nil *NumberKeys says that there are none, and
// its methods can be called. Once made, it is shared and never changed.
type NumberKeys struct {
	// Own lists the number keys of the map itself, sorted as text.
	Own []string `json:"own,omitempty"`
	// Inside has the number keys of its items: by key for a map, and by position from 0 for a list.
	Inside map[string]*NumberKeys `json:"inside,omitempty"`
}

// Has reports whether one of the map's own keys was a number.
func (k *NumberKeys) Has(key string) bool {
	if k == nil {
		return false
	}
	_, found := slices.BinarySearch(k.Own, key)
	return found
}

// At returns the number keys of the item that some keys lead to.
func (k *NumberKeys) At(path ...string) *NumberKeys {
	for _, key := range path {
		if k == nil {
			return nil
		}
		k = k.Inside[key]
	}
	return k
}

// With returns k with other number keys, which may be nil, for the item at a path. k itself is not changed.
func (k *NumberKeys) With(path []string, item *NumberKeys) *NumberKeys {
	if len(path) == 0 {
		return item
	}
	before := k.At(path[0])
	after := before.With(path[1:], item)
	if after == before {
		return k
	}
	changed := &NumberKeys{Inside: map[string]*NumberKeys{}}
	if k != nil {
		changed.Own = k.Own
		maps.Copy(changed.Inside, k.Inside)
	}
	changed.Inside[path[0]] = after
	if after == nil {
		delete(changed.Inside, path[0])
	}
	if len(changed.Own) == 0 && len(changed.Inside) == 0 {
		return nil
	}
	return changed
}

// Union returns the keys that are numbers in either, for data that has been merged from two values.
func (k *NumberKeys) Union(other *NumberKeys) *NumberKeys {
	if k == nil || other == nil {
		return cmp.Or(k, other)
	}
	own := slices.Concat(k.Own, other.Own)
	slices.Sort(own)
	union := &NumberKeys{Own: slices.Compact(own), Inside: map[string]*NumberKeys{}}
	maps.Copy(union.Inside, k.Inside)
	for key, item := range other.Inside {
		union.Inside[key] = item.Union(k.Inside[key])
	}
	return union
}
