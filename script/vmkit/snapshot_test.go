package vmkit_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/script/vmkit"
)

func TestWaitsSnapshot(t *testing.T) {
	var waits vmkit.Waits
	closed := false
	waits.Add(vmkit.Place{File: "a.js", Line: 3}, 1, &closed, func(float64) { t.Error("a dropped wait was resumed") })
	_, err := waits.Snapshot()
	if want := "a.js:3: a snapshot cannot hold a pending wait"; err == nil || err.Error() != want {
		t.Fatalf("got %v, want %s", err, want)
	}

	closed = true
	snapshot, err := waits.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	waits.Advance(1e17) // a clock left here could not count a quarter of a second
	waits.Add(vmkit.Place{}, 0, nil, func(float64) { t.Error("a wait begun after the snapshot was resumed") })
	waits.Restore(snapshot)

	var waited float64
	waits.Add(vmkit.Place{}, 0.25, nil, func(seconds float64) { waited = seconds })
	waits.Advance(0.25)
	if waited != 0.25 {
		t.Errorf("waited %v, want 0.25", waited)
	}
}

func TestModulesSnapshot(t *testing.T) {
	modules := vmkit.NewModules[int](nil, nil)
	modules.Loaded["b"] = 1
	modules.Loaded["a"] = 2
	snapshot := modules.Snapshot()
	for range 2 {
		modules.Loaded["b"] = 3
		modules.Loaded["c"] = 4
		modules.Restore(snapshot)
		if !slices.Equal(modules.Files(), []string{"a", "b"}) || modules.Loaded["b"] != 1 {
			t.Fatalf("restored %v", modules.Loaded)
		}
	}
}

func TestDigest(t *testing.T) {
	type node struct {
		number float64
		next   *node
	}
	ring := func(numbers ...float64) uint64 {
		nodes := make([]node, len(numbers))
		for i, number := range numbers {
			nodes[i] = node{number: number, next: &nodes[(i+1)%len(nodes)]}
		}
		digest := vmkit.NewDigest[*node]()
		digest.Ref(&nodes[0])
		for n := range digest.Pending() {
			digest.Number(n.number)
			digest.Ref(n.next)
		}
		return digest.Sum()
	}
	if ring(1, math.NaN()) != ring(1, math.Copysign(math.NaN(), -1)) {
		t.Error("equal rings differ")
	}
	hashes := []uint64{ring(1), ring(1, 1), ring(1, 2), ring(2, 1), ring(0), ring(math.Copysign(0, -1))}
	slices.Sort(hashes)
	if len(slices.Compact(hashes)) != 6 {
		t.Error("different rings have the same hash")
	}
}
