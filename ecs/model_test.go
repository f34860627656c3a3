package ecs_test

import (
	"flag"
	"maps"
	"os"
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
		first = 3
	}
	switch rapid.IntRange(first, 6).Draw(t, "change") {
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
		m.w.Destroy(e)
		delete(m.want, e)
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
	if m.w.Len() != len(m.want) {
		t.Fatalf("Len is %d, want %d", m.w.Len(), len(m.want))
	}
}

func TestWorldFollowsAModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := &model{w: ecs.NewWorld(), want: map[ecs.Entity][3]int{}, known: []ecs.Entity{0}}
		reds := ecs.NewQuery1[red](m.w)
		filtered := ecs.NewQuery1[red](m.w, ecs.With[green](), ecs.Without[blue]())
		t.Repeat(map[string]func(*rapid.T){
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
