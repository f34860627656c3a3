package ecs_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
)

func TestResetKeepsOldIDsDeadAndQueriesGood(t *testing.T) {
	t.Parallel()
	w, old := populate(5)
	w.OnDestroy(func(ecs.Entity) { t.Error("an observer ran") })
	query := ecs.NewQuery1[Velocity](w)
	w.Reset()
	ecs.NewSpawner2[Position, Velocity](w).Batch(3, nil)
	if slices.ContainsFunc(old, w.Alive) || w.Len() != 3 || query.Len() != 3 {
		t.Errorf("the world has %v", w.Entities())
	}
	for _, row := range query.All() {
		if *row.A != (Velocity{}) {
			t.Errorf("a new entity has the old %v", *row.A)
		}
	}
}

func TestShrinkGivesBackAColumnsMemory(t *testing.T) {
	t.Parallel()
	w, entities := populate(10_000)
	for _, e := range entities[10:] {
		w.Destroy(e)
	}
	w.Shrink()
	for chunk := range ecs.NewQuery1[Velocity](w).Chunks() {
		if len(chunk.A) != 10 || cap(chunk.A) > 20 {
			t.Errorf("the column has %d, and room for %d", len(chunk.A), cap(chunk.A))
		}
	}
}

func TestObserversSeeAllOfSeveralComponents(t *testing.T) {
	t.Parallel()
	w := ecs.NewWorld()
	seen := 0
	ecs.StoreOf[red](w).OnAdd(func(e ecs.Entity) { seen += read[green](w, e) })
	both := ecs.NewSpawner2[red, green](w)
	first := w.Spawn()
	both.AddTo(first, 1, 1)
	w.Copy(first)
	for range ecs.NewQuery1[red](w).Chunks() {
		both.AddTo(w.Spawn(), 1, 1)
		w.Copy(first)
	}
	both.AddTo(first, 2, 100) // which adds nothing
	if seen != 4 {
		t.Errorf("they saw %d greens, want 4", seen)
	}
}

// It sets GOMAXPROCS, so it is not parallel.
func TestAParallelLoopGivesTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results []float64
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		w, entities := populate(5000)
		for i, e := range entities {
			ecs.Get[Position](w, e).X = 1 / float64(i+1)
			if i%3 == 0 {
				ecs.Remove[Velocity](w, e)
			}
		}
		query := ecs.NewQuery2[Position, Velocity](w, ecs.Optional[Velocity]())
		sums := make([]float64, query.Len())
		ecs.Parallel2(query, func(first int, chunk ecs.Chunk2[Position, Velocity]) {
			for i := range chunk.A {
				if chunk.B != nil {
					chunk.A[i].Y += chunk.B[i].Y
				}
				sums[first] += chunk.A[i].X
			}
		})
		total := 0.0
		for i, e := range entities {
			total += sums[i]
			if got, want := ecs.Get[Position](w, e).Y, float64(2*min(i%3, 1)); got != want {
				t.Fatalf("on %d cores, entity %d moved %v, want %v", cores, i, got, want)
			}
		}
		results = append(results, total)
	}
	if len(slices.Compact(results)) != 1 || results[0] < 9 {
		t.Errorf("the sums are %v", results)
	}
}

func TestAParallelLoopRefusesToChangeTheWorld(t *testing.T) {
	t.Parallel()
	w, _ := populate(3000)
	query, reds := ecs.NewQuery1[Position](w), ecs.StoreOf[red](w)
	ecs.StoreOf[Position](w).OnReplace(func(ecs.Entity) {})
	for name, change := range map[string]func(ecs.Entity){
		"spawn":    func(ecs.Entity) { w.Spawn() },
		"copy":     func(e ecs.Entity) { w.Copy(e) },
		"destroy":  w.Destroy,
		"add":      func(e ecs.Entity) { reds.Set(e, 1) },
		"remove":   func(e ecs.Entity) { ecs.Remove[Velocity](w, e) },
		"bulk":     func(ecs.Entity) { ecs.RemoveAll[red](w) },
		"new type": func(e ecs.Entity) { ecs.Get[green](w, e) },
		"observer": func(e ecs.Entity) { ecs.Set(w, e, Position{}) },
		"count":    func(ecs.Entity) { query.Len() },
		"nested":   func(ecs.Entity) { ecs.Parallel1(query, nil) },
		"spawner":  func(ecs.Entity) { ecs.NewSpawner1[red](w) },
		"query": func(ecs.Entity) {
			for range query.All() {
			}
		},
	} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, "a parallel loop cannot") || w.Depth() != 0 || w.Len() != 3000 {
					t.Errorf("%s: it gave %s, at depth %d", name, message, w.Depth())
				}
			}()
			ecs.Parallel1(query, func(_ int, chunk ecs.Chunk1[Position]) { change(chunk.Entities[0]) })
		}()
	}
}

func TestAnObserverMayResetTheWorld(t *testing.T) {
	t.Parallel()
	w, entities := populate(3)
	w.OnDestroy(func(ecs.Entity) { w.Reset() })
	w.Destroy(entities[1])
	if w.Len() != 0 || !w.Alive(w.Spawn()) {
		t.Errorf("it has %d entities", w.Len())
	}
}

func TestAFilterThatCannotMeanWhatItSaysIsRefused(t *testing.T) {
	t.Parallel()
	w, _ := populate(3)
	for want, misuse := range map[string]func(){
		"only for one of a query's own types": func() { w.DestroyAll(ecs.With[red](), ecs.Optional[red]()) },
		"it keeps no entity out":              func() { ecs.NewQuery1[Position](w, ecs.Optional[red]()) },
		"a tracker takes no Optional":         func() { ecs.NewTracker[red](w, ecs.Optional[red]()) },
		"a filter is zero":                    func() { w.DestroyAll(ecs.Filter{}) },
	} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, want) || w.Len() != 3 {
					t.Errorf("it gave %s, and left %d entities", message, w.Len())
				}
			}()
			misuse()
		}()
	}
}
