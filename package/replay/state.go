package replay

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// Watch adds state that lives outside the world, such as a Go variable, to what a replay compares, for as long as
// h's owner lasts. Only the exported fields of read's result count. With no replay package, Watch does nothing.
func Watch[T any](h *pack.Host, name string, read func() T) {
	t, ok := pack.Get[pack.Tape](h).(*tape)
	if !ok {
		return
	}
	w := &watch{fmt.Sprintf("watched value %q", name), func() (any, error) { return script.Encode(read()) }}
	t.state.watches = append(t.state.watches, w)
	h.Cleanup(func() {
		t.state.watches = slices.DeleteFunc(t.state.watches, func(other *watch) bool { return other == w })
	})
}

type watch struct {
	part string
	read func() (any, error)
}

// hashes has an entry for each part of the state that holds anything.
type hashes map[string]uint32

// changedSince lists the parts that differ, sorted, with their hashes in now.
func (now hashes) changedSince(before hashes) (changed []partHash) {
	for part, hash := range now {
		if before[part] != hash {
			changed = append(changed, partHash{part, hash})
		}
	}
	for part, hash := range before {
		if _, present := now[part]; !present && hash != 0 {
			changed = append(changed, partHash{part, 0})
		}
	}
	slices.SortFunc(changed, func(a, b partHash) int { return cmp.Compare(a.part, b.part) })
	return changed
}

// state hashes a game. How it does so is part of the file format.
type state struct {
	host       *pack.Host
	components []component
	watches    []*watch
	values     int // in the last hash, as a measure of its cost
}

type component struct{ key, part string }

func newState(h *pack.Host) *state {
	s := &state{host: h}
	list := func() {
		s.components = nil
		for _, c := range h.Components() {
			if c.Key != "script" {
				s.components = append(s.components, component{c.Key, fmt.Sprintf("component %q", c.Key)})
			}
		}
	}
	// A scene may register components too, and is entered just before the frame starts.
	stale := true
	pack.SceneEnter.On(h, func(string) { stale = true })
	pack.FrameStart.On(h, func(float64) {
		if stale {
			stale = false
			list()
		}
	})
	return s
}

func (s *state) hash() hashes {
	h, all := s.host, hashes{}
	s.values = 0
	// Sums, so that neither the order of entities nor that of a map matters.
	add := func(part string, e ecs.Entity, hash uint64) { all[part] += uint32(mix(mix(0, uint64(e)), hash)) }
	add("the clock or scene", 0, s.data([]any{h.Time(), h.TimeScale(), h.Paused(), h.Scene()}, false))
	for _, e := range h.World().Entities() {
		identity := mix(text(h.Name(e)), uint64(h.Parent(e)))
		for _, tag := range h.Tags(e) {
			identity += text(tag)
		}
		add("the entities", e, identity)
		s.values += 1 + len(s.components)/8
		for _, c := range s.components {
			// What cannot be read as data counts only as being there.
			if data, err := h.Field(e, c.key, ""); data != nil || err != nil {
				add(c.part, e, s.data(data, true))
			}
		}
		for _, bag := range h.BagsOf(e) {
			data, _ := h.Custom(e, bag, "")
			add(`bag "`+bag+`"`, e, s.data(data, false))
		}
	}
	for _, w := range s.watches {
		data, err := w.read()
		if err != nil {
			h.Report(fmt.Errorf("replay: %s: %w", w.part, err))
		}
		add(w.part, 0, s.data(data, false))
	}
	return all
}

// data hashes plain data. An empty list is the same as an empty map, as in Lua.
// If sparse, whatever is zero or empty hashes to 0, and a map's entry that does is left out.
func (s *state) data(data any, sparse bool) (hash uint64) {
	s.values++
	switch data := data.(type) {
	case bool:
		if data {
			return mix(2, 1)
		} else if !sparse {
			return mix(2, 0)
		}
	case float64:
		if math.IsNaN(data) {
			return mix(3, 0)
		} else if data == 0 && !sparse { // of either sign
			return mix(1, 0)
		} else if data != 0 {
			return mix(1, math.Float64bits(data))
		}
	case string:
		if data != "" || !sparse {
			return text(data)
		}
	case []any:
		for _, item := range data {
			hash = mix(hash, s.data(item, sparse))
		}
	case map[string]any:
		for key, item := range data {
			if value := s.data(item, sparse); value != 0 || !sparse {
				hash += mix(text(key), value)
			}
		}
	}
	return hash
}

// text is FNV-1a.
func text(s string) uint64 {
	hash := uint64(14695981039346656037)
	for i := range len(s) {
		hash = (hash ^ uint64(s[i])) * 1099511628211
	}
	return hash
}

// mix folds a value into a hash, through SplitMix64's finaliser.
func mix(hash, value uint64) uint64 {
	x := (hash+1)*0x9e3779b97f4a7c15 + value
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
