package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
)

type (
	mass   float64
	charge int
	label  string
	spin   [2]float32
)

// sandbox is a world whose random play depends on the order of its queries.
type sandbox struct {
	world   *ecs.World
	massive *ecs.Query1[mass]
	spawner *ecs.Spawner2[mass, spin]
}

func newSandbox() sandbox {
	w := ecs.NewWorld()
	return sandbox{w, ecs.NewQuery1[mass](w), ecs.NewSpawner2[mass, spin](w)}
}

// play returns all that it saw.
func (s sandbox) play(seed uint64, turns int) string {
	dice, seen := rand.New(rand.NewPCG(seed, 1)), &strings.Builder{}
	for range turns {
		ecs.Set(s.world, s.world.Spawn(), mass(dice.Float64()))
		s.spawner.Batch(dice.IntN(2), nil)
		for e, row := range s.massive.All() {
			fmt.Fprintln(seen, e, *row.A, ecs.Has[charge](s.world, e), ecs.Has[label](s.world, e), s.world.Len())
			*row.A++
			switch dice.IntN(12) {
			case 0, 1:
				s.world.Destroy(e)
			case 2:
				ecs.Set(s.world, e, charge(1))
			case 3:
				ecs.Set(s.world, e, label("a"))
			case 4:
				ecs.Remove[spin](s.world, e)
			}
		}
	}
	return seen.String()
}

func TestWhatIsUndoneLeavesNoTrace(t *testing.T) {
	t.Parallel()
	for seed := range uint64(200) {
		straight, rewound := newSandbox(), newSandbox()
		straight.play(seed, int(seed%4))
		rewound.play(seed, int(seed%4))
		var early, late ecs.Snapshot
		rewound.world.Snapshot(&early)
		rewound.play(seed+1000, 10)
		rewound.world.Snapshot(&late)
		future := rewound.play(seed+2000, 5)

		rewound.world.Restore(&early)
		if rewound.play(seed+3000, 10) != straight.play(seed+3000, 10) {
			t.Fatalf("seed %d: a rewound world plays differently from one that never went ahead", seed)
		}
		rewound.world.Restore(&late)
		if rewound.play(seed+2000, 5) != future {
			t.Fatalf("seed %d: a later snapshot plays differently after an earlier one was restored", seed)
		}
	}
}

func TestRestoringRunsNoObserver(t *testing.T) {
	t.Parallel()
	s := newSandbox()
	old := s.spawner.Spawn(3, spin{})
	var before ecs.Snapshot
	s.world.Snapshot(&before)
	made := s.spawner.Spawn(4, spin{})
	s.world.Destroy(old)
	heard := func(ecs.Entity) { t.Error("an observer ran") }
	s.world.OnDestroy(heard)
	ecs.StoreOf[mass](s.world).OnAdd(heard)
	s.world.Restore(&before)
	if s.world.Alive(made) || *ecs.Get[mass](s.world, old) != 3 || s.world.Len() != 1 {
		t.Errorf("the world has %v", s.world.Entities())
	}
}

func TestAWarmSnapshotAllocatesNothing(t *testing.T) {
	s := newSandbox()
	s.play(1, 30)
	var moment ecs.Snapshot
	allocations := testing.AllocsPerRun(10, func() {
		s.world.Snapshot(&moment)
		ecs.Set(s.world, s.world.Spawn(), true) // a table that each restore takes off the list
		s.world.Restore(&moment)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestASnapshotIsRefusedWhereItWouldBeWrong(t *testing.T) {
	t.Parallel()
	for want, misuse := range map[string]func(sandbox){
		"not taken of this world": func(s sandbox) { s.world.Restore(&ecs.Snapshot{}) },
		"inside a query loop": func(s sandbox) {
			for range s.massive.All() {
				s.world.Snapshot(&ecs.Snapshot{})
			}
		},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("want a panic with %q, got %s", want, got)
				}
			}()
			s := newSandbox()
			s.spawner.Spawn(1, spin{})
			misuse(s)
		}()
	}
}

// BenchmarkSnapshot takes and restores 10,000 entities of four components.
func BenchmarkSnapshot(b *testing.B) {
	const count = 10_000
	type (
		first  struct{ X, Y float64 }
		second struct{ X, Y float64 }
		third  struct{ X, Y float64 }
		fourth struct{ X, Y float64 }
	)
	b.Run("baseline", func(b *testing.B) {
		var live, saved [4][]first
		for i := range live {
			live[i], saved[i] = make([]first, count), make([]first, count)
		}
		for b.Loop() {
			for i := range live {
				copy(saved[i], live[i])
			}
			for i := range live {
				copy(live[i], saved[i])
			}
		}
	})
	b.Run("jengine", func(b *testing.B) {
		w := ecs.NewWorld()
		ecs.NewSpawner4[first, second, third, fourth](w).Batch(count, nil)
		var moment ecs.Snapshot
		for b.Loop() {
			w.Snapshot(&moment)
			w.Restore(&moment)
		}
	})
}
