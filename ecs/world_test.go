package ecs_test

import (
	"reflect"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/jengine-go/jengine/ecs"
)

func TestLeavingALoopEarlyKeepsTheWorldUsable(t *testing.T) {
	t.Parallel()
	w, entities := populate(4)
	q, frozen := ecs.NewQuery1[Position](w), ecs.NewQuery1[Frozen](w)
	for e := range q.All() {
		ecs.Set(w, e, Frozen{})
		break
	}
	for range q.Chunks() {
		ecs.Set(w, entities[1], Frozen{})
		break
	}
	func() {
		defer func() { _ = recover(); w.Unwind(0) }()
		for range q.All() {
			for range q.All() {
				ecs.Set(w, entities[2], Frozen{})
				panic("inside two loops")
			}
		}
	}()
	if w.Depth() != 0 || frozen.Len() != 3 {
		t.Fatalf("depth %d with %d frozen, want 0 with 3", w.Depth(), frozen.Len())
	}
}

func TestStaleHandleNeverNamesAnotherEntity(t *testing.T) {
	t.Parallel()
	w := ecs.NewWorld()
	first := w.Spawn()
	last := first
	for range 1<<21 + 10 { // past the last generation of a slot
		w.Destroy(last)
		next := w.Spawn()
		if next == first || next == last || next >= 1<<53 || w.Alive(last) {
			t.Fatalf("%d followed %d", next, last)
		}
		last = next
	}
	ecs.Set(w, last, Position{X: 1})
	ecs.Set(w, first, Position{X: 2})
	if ecs.Has[Position](w, first) || ecs.Get[Position](w, last).X != 1 || w.Alive(0) {
		t.Fatal("a dead handle reached a component")
	}
}

func TestComponentsKeepAndReleaseTheirPointers(t *testing.T) {
	t.Parallel()
	type holder struct {
		data *[64]int
		call func() int
	}
	w := ecs.NewWorld()
	var held []weak.Pointer[[64]int]
	for i := range 3 {
		data := &[64]int{i}
		ecs.Set(w, w.Spawn(), holder{data, func() int { return data[0] }})
		held = append(held, weak.Make(data))
	}
	entities := w.Entities()
	ecs.Set(w, entities[2], Frozen{})
	ecs.Remove[holder](w, entities[0])
	w.Destroy(entities[1])
	runtime.GC()
	if held[0].Value() != nil || held[1].Value() != nil {
		t.Error("a removed component is still held")
	}
	if h := ecs.Get[holder](w, entities[2]); h.data != held[2].Value() || h.call() != 2 {
		t.Error("a living component lost its data")
	}
}

func TestObserversMayChangeTheirEntity(t *testing.T) {
	t.Parallel()
	w := ecs.NewWorld()
	var log []string
	positions := ecs.StoreOf[Position](w)
	positions.OnAdd(func(e ecs.Entity) {
		if ecs.Has[Velocity](w, e) {
			log = append(log, "add")
		}
	})
	positions.OnRemove(func(e ecs.Entity) {
		log = append(log, "remove")
		positions.Remove(e)
		w.Destroy(e)
	})
	w.OnDestroy(func(ecs.Entity) { log = append(log, "destroy") })
	ecs.NewSpawner2[Position, Velocity](w).Batch(2, nil)
	entities := w.Entities()
	positions.Remove(entities[0])
	w.Destroy(entities[1])
	if want := []string{"add", "add", "remove", "destroy", "destroy", "remove"}; !slices.Equal(log, want) || w.Len() != 0 {
		t.Fatalf("got %v and %d entities, want %v and none", log, w.Len(), want)
	}
}

type (
	left[T any]  struct{ _ T }
	right[T any] struct{ _ T }
)

func fan4[T any](w *ecs.World, e ecs.Entity) {
	ecs.Set(w, e, left[left[T]]{})
	ecs.Set(w, e, left[right[T]]{})
	ecs.Set(w, e, right[left[T]]{})
	ecs.Set(w, e, right[right[T]]{})
}

func fan16[T any](w *ecs.World, e ecs.Entity) {
	fan4[[1]T](w, e)
	fan4[[2]T](w, e)
	fan4[[3]T](w, e)
	fan4[[4]T](w, e)
}

func fan64[T any](w *ecs.World, e ecs.Entity) {
	fan16[[1]T](w, e)
	fan16[[2]T](w, e)
	fan16[[3]T](w, e)
	fan16[[4]T](w, e)
}

func TestComponentTypesAreNotCapped(t *testing.T) {
	t.Parallel()
	w := ecs.NewWorld()
	e := w.Spawn()
	for _, add := range []func(*ecs.World, ecs.Entity){fan64[int8], fan64[int16], fan64[int32], fan64[int64], fan64[bool]} {
		add(w, e)
	}
	ecs.Set(w, e, Position{X: 7})
	var got []Position
	for _, row := range ecs.NewQuery1[Position](w, ecs.With[left[left[[1][1]bool]]]()).All() {
		got = append(got, *row.A)
	}
	if !reflect.DeepEqual(got, []Position{{X: 7}}) {
		t.Fatalf("after 320 other types the query found %v", got)
	}
}

func TestALoopOutlastsNewTables(t *testing.T) {
	t.Parallel()
	w, entities := populate(4)
	ecs.Set(w, entities[3], Frozen{})
	q := ecs.NewQuery1[Position](w)
	for _, outer := range q.All() {
		ecs.NewSpawner2[Position, red](w)
		ecs.NewSpawner2[Position, green](w)
		ecs.NewSpawner2[Position, blue](w).Spawn(Position{}, 1)
		for _, inner := range q.All() {
			inner.A.Y++
		}
		outer.A.X++
	}
	for _, e := range entities {
		if got := *ecs.Get[Position](w, e); got != (Position{1, 4}) {
			t.Errorf("entity %d is at %v", e, got)
		}
	}
	visited := 0
	for range q.All() {
		visited++
	}
	if visited != 8 {
		t.Errorf("the next loop visited %d entities, want 8", visited)
	}
}

// The last two ids are negative as an int, where that has 32 bits.
func TestAnIDThatWasNeverGivenOutNamesNothing(t *testing.T) {
	t.Parallel()
	w, _ := populate(2)
	for _, e := range []ecs.Entity{0, 99, 1 << 31, 1<<32 - 1} {
		ecs.Set(w, e, Frozen{})
		ecs.Remove[Position](w, e)
		if w.Destroy(e); w.Alive(e) || ecs.Has[Frozen](w, e) || w.Len() != 2 {
			t.Errorf("entity %d came to something", e)
		}
	}
}

func TestAnIndexIsOneLivingEntitysAndIsUsedAgain(t *testing.T) {
	w := ecs.NewWorld()
	first, second := w.Spawn(), w.Spawn()
	w.Destroy(first)
	third := w.Spawn()
	if second.Index() == third.Index() || third.Index() != first.Index() || third == first {
		t.Errorf("%v, %v and %v have the indexes %d, %d and %d", first, second, third, first.Index(), second.Index(), third.Index())
	}
	if got := w.Entities(); !slices.IsSortedFunc(got, func(a, b ecs.Entity) int { return a.Index() - b.Index() }) {
		t.Errorf("the entities %v are not in the order of their indexes", got)
	}
}
