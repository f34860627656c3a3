package ecs_test

import (
	"flag"
	"maps"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

type (
	red   int
	green int
	blue  int
)

// model is what a world should hold: for each living entity its red, green and blue, zero if absent.
type model struct {
	w     *ecs.World
	want  map[ecs.Entity][3]int
	known []ecs.Entity
}

func (m *model) born(t *rapid.T, e ecs.Entity, values [3]int) {
	if slices.Contains(m.known, e) {
		t.Fatalf("id %d was given out twice", e)
	}
	m.known = append(m.known, e)
	m.want[e] = values
}

func put[T ~int](m *model, e ecs.Entity, i, value int) {
	if value == 0 {
		ecs.Remove[T](m.w, e)
	} else {
		ecs.Set(m.w, e, T(value))
	}
	m.note(e, i, value)
}

// matching returns the entities that a query finds.
func (m *model) matching(filters ...ecs.Filter) (found []ecs.Entity) {
	for e := range ecs.AllOptional1(ecs.NewQuery1[struct{}](m.w, append(filters, ecs.Optional[struct{}]())...)) {
		found = append(found, e)
	}
	return found
}

func (m *model) note(e ecs.Entity, i, value int) {
	if values, alive := m.want[e]; alive {
		values[i] = value
		m.want[e] = values
	}
}

func read[T ~int](w *ecs.World, e ecs.Entity) int {
	if p := ecs.Get[T](w, e); p != nil {
		return int(*p)
	}
	return 0
}

func (m *model) change(t *rapid.T) {
	e := rapid.SampledFrom(m.known).Draw(t, "entity")
	value := rapid.IntRange(0, 3).Draw(t, "value")
	first := 0
	if len(m.want) > 12 { // spawning inside loops would otherwise grow without bound
		first = 4
	}
	switch rapid.IntRange(first, 12).Draw(t, "change") {
	case 0:
		m.born(t, m.w.Spawn(), [3]int{})
	case 1:
		m.born(t, ecs.NewSpawner2[red, green](m.w).Spawn(4, 5), [3]int{4, 5})
	case 2:
		ecs.NewSpawner3[red, green, blue](m.w).Batch(value, func(c ecs.Chunk3[red, green, blue]) {
			for i, e := range c.Entities {
				c.A[i], c.B[i], c.C[i] = 6, 7, 8
				m.born(t, e, [3]int{6, 7, 8})
			}
		})
	case 3:
		if twin := m.w.Copy(e); twin != 0 {
			m.born(t, twin, m.want[e])
		}
	case 7:
		ecs.NewSpawner2[red, blue](m.w).AddTo(e, 9, 10)
		m.note(e, 0, 9)
		m.note(e, 2, 10)
	case 8:
		ecs.NewSpawner2[green, blue](m.w).RemoveFrom(e)
		m.note(e, 1, 0)
		m.note(e, 2, 0)
	case 9:
		for _, e := range m.matching(ecs.With[red]()) {
			m.note(e, 1, value)
		}
		if value == 0 {
			ecs.RemoveAll[green](m.w, ecs.With[red]())
		} else {
			ecs.SetAll(m.w, green(value), ecs.With[red]())
		}
	case 10:
		for _, e := range m.matching(ecs.With[blue](), ecs.Without[green]()) {
			delete(m.want, e)
		}
		m.w.DestroyAll(ecs.With[blue](), ecs.Without[green]())
	case 11:
		m.w.Destroy(e)
		delete(m.want, e)
	case 12:
		ecs.AnyStoreOf[green](m.w).Set(e, reflect.ValueOf(green(11)))
		m.note(e, 1, 11)
	case 4:
		put[red](m, e, 0, value)
	case 5:
		put[green](m, e, 1, value)
	case 6:
		put[blue](m, e, 2, value)
	}
	m.checkReads(t)
}

func (m *model) checkReads(t *rapid.T) {
	for _, e := range m.known {
		want, alive := m.want[e]
		got := [3]int{read[red](m.w, e), read[green](m.w, e), read[blue](m.w, e)}
		if got != want || m.w.Alive(e) != alive {
			t.Fatalf("entity %d holds %v, want %v (alive: %v)", e, got, want, alive)
		}
	}
	m.checkReadsByReflection(t)
	if m.w.Len() != len(m.want) {
		t.Fatalf("Len is %d, want %d", m.w.Len(), len(m.want))
	}
}

// checkReadsByReflection holds the reads that know no type to Get, which is written apart from them.
func (m *model) checkReadsByReflection(t *rapid.T) {
	for _, e := range m.known {
		want, got := ecs.Get[blue](m.w, e), ecs.AnyStoreOf[blue](m.w).Get(e)
		if got.IsValid() != (want != nil) || ecs.Has[blue](m.w, e) != (want != nil) || want != nil && got.Addr().Interface() != want {
			t.Fatalf("entity %d has the blue %v by reflection, want %v", e, got, want)
		}
	}
}

func TestWorldFollowsAModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := &model{w: ecs.NewWorld(), want: map[ecs.Entity][3]int{}, known: []ecs.Entity{0}}
		reds := ecs.NewQuery1[red](m.w)
		filtered := ecs.NewQuery1[red](m.w, ecs.With[green](), ecs.Without[blue]())
		optional := ecs.NewQuery2[red, blue](m.w, ecs.Optional[blue]())
		tracker, tracked := ecs.NewTracker[red](m.w), map[ecs.Entity]int{}
		if rapid.Bool().Draw(t, "observed") { // which takes every change an entity at a time
			m.w.OnDestroy(func(ecs.Entity) {})
			ecs.StoreOf[green](m.w).OnAdd(func(ecs.Entity) {})
			ecs.StoreOf[green](m.w).OnRemove(func(ecs.Entity) {})
		}
		t.Repeat(map[string]func(*rapid.T){
			"shrink": func(*rapid.T) { m.w.Shrink() },
			"read optional components": func(t *rapid.T) {
				for e, row := range ecs.AllOptional2(optional) {
					if row.B != ecs.Get[blue](m.w, e) || optional.Len() != reds.Len() {
						t.Fatalf("entity %d has the wrong blue, or some are missing", e)
					}
				}
			},
			"track": func(t *rapid.T) {
				changes := tracker.Changes()
				for _, e := range changes.Removed {
					delete(tracked, e)
				}
				for _, e := range slices.Concat(changes.Added, changes.Changed) {
					old, known := tracked[e]
					if known == slices.Contains(changes.Added, e) || old == m.want[e][0] {
						t.Fatalf("%d is wrongly among %+v", e, changes)
					}
					tracked[e] = m.want[e][0]
				}
				for _, e := range m.known {
					if tracked[e] != m.want[e][0] {
						t.Fatalf("%d is missing from %+v", e, changes)
					}
				}
			},
			"change": m.change,
			"change in a loop": func(t *rapid.T) {
				due := maps.Clone(m.want)
				maps.DeleteFunc(due, func(_ ecs.Entity, v [3]int) bool { return v[0] == 0 })
				for e := range reds.All() {
					if _, ok := due[e]; !ok || !m.w.Alive(e) {
						t.Fatalf("visited %d, which is new, dead or already visited", e)
					}
					delete(due, e)
					m.change(t)
				}
				for e := range due {
					if m.w.Alive(e) {
						t.Fatalf("missed %d", e)
					}
				}
			},
			"": func(t *rapid.T) {
				m.checkReads(t)
				got, want := map[ecs.Entity]int{}, map[ecs.Entity]int{}
				for e, row := range filtered.All() {
					got[e] = int(*row.A)
				}
				for e, v := range m.want {
					if v[0] != 0 && v[1] != 0 && v[2] == 0 {
						want[e] = v[0]
					}
				}
				if !maps.Equal(got, want) || filtered.Len() != len(want) {
					t.Fatalf("the query found %v, want %v", got, want)
				}
			},
		})
	})
}
