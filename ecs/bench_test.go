package ecs_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
)

const many = 100_000

func populate(n int) (*ecs.World, []ecs.Entity) {
	w := ecs.NewWorld()
	spawner := ecs.NewSpawner2[Position, Velocity](w)
	for range n {
		spawner.Spawn(Position{}, Velocity{1, 2})
	}
	return w, w.Entities()
}

//go:noinline
func moveSlices(positions []Position, velocities []Velocity) {
	for i := range positions {
		positions[i].X += velocities[i].X
		positions[i].Y += velocities[i].Y
	}
}

//go:noinline
func moveQuery(q *ecs.Query2[Position, Velocity]) {
	for _, row := range q.All() {
		row.A.X += row.B.X
		row.A.Y += row.B.Y
	}
}

func benchQuery(b *testing.B, w *ecs.World) {
	b.Run("baseline", func(b *testing.B) {
		positions, velocities := make([]Position, w.Len()), slices.Repeat([]Velocity{{1, 2}}, w.Len())
		for b.Loop() {
			moveSlices(positions, velocities)
		}
	})
	b.Run("jengine", func(b *testing.B) {
		q := ecs.NewQuery2[Position, Velocity](w)
		for b.Loop() {
			moveQuery(q)
		}
	})
}

func BenchmarkQuery(b *testing.B) {
	w, _ := populate(many)
	benchQuery(b, w)
}

func BenchmarkQueryFragmented(b *testing.B) {
	w, entities := populate(1000)
	marks := []func(ecs.Entity){mark[[1]byte](w), mark[[2]byte](w), mark[[3]byte](w), mark[[4]byte](w), mark[[5]byte](w)}
	for i, e := range entities {
		for bit, add := range marks {
			if i>>bit&1 == 1 {
				add(e)
			}
		}
	}
	benchQuery(b, w)
}

func mark[T any](w *ecs.World) func(ecs.Entity) {
	return func(e ecs.Entity) { ecs.Set(w, e, *new(T)) }
}

func BenchmarkGet(b *testing.B) {
	w, entities := populate(many)
	byID := map[uint64]*Position{}
	for _, e := range entities {
		byID[uint64(e)] = &Position{}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(many, func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })
	pair(b, func() {
		sum := 0.0
		for _, e := range entities {
			sum += byID[uint64(e)].X
		}
		sink = sum
	}, func() {
		sum, positions := 0.0, ecs.StoreOf[Position](w)
		for _, e := range entities {
			sum += positions.Get(e).X
		}
		sink = sum
	}, nil)
}

var sink float64

// pair times two functions. reset, if any, runs untimed before each call of ours.
func pair(b *testing.B, baseline, ours, reset func()) {
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			baseline()
		}
	})
	b.Run("jengine", func(b *testing.B) {
		for b.Loop() {
			if reset != nil {
				b.StopTimer()
				reset()
				b.StartTimer()
			}
			ours()
		}
	})
}

func appends() func() {
	positions, velocities := make([]Position, 0, many), make([]Velocity, 0, many)
	return func() {
		p, v := positions[:0], velocities[:0]
		for i := range many {
			p = append(p, Position{X: float64(i)})
			v = append(v, Velocity{1, 2})
		}
		positions, velocities = p, v
	}
}

func emptier(w *ecs.World) func() {
	var doomed []ecs.Entity
	q := ecs.NewQuery1[Position](w)
	return func() {
		for c := range q.Chunks() {
			doomed = append(doomed[:0], c.Entities...)
		}
		for _, e := range slices.Backward(doomed) {
			w.Destroy(e)
		}
	}
}

func BenchmarkSpawn(b *testing.B) {
	w, _ := populate(many)
	spawner := ecs.NewSpawner2[Position, Velocity](w)
	pair(b, appends(), func() {
		for i := range many {
			spawner.Spawn(Position{X: float64(i)}, Velocity{1, 2})
		}
	}, emptier(w))
}

func BenchmarkSpawnBatch(b *testing.B) {
	w, _ := populate(many)
	spawner := ecs.NewSpawner2[Position, Velocity](w)
	pair(b, appends(), func() {
		spawner.Batch(many, func(c ecs.Chunk2[Position, Velocity]) {
			for i := range c.A {
				c.A[i], c.B[i] = Position{X: float64(i)}, Velocity{1, 2}
			}
		})
	}, emptier(w))
}

func BenchmarkAddRemove(b *testing.B) {
	w := ecs.NewWorld()
	ecs.NewSpawner1[Position](w).Batch(many, nil)
	entities, velocities := w.Entities(), ecs.StoreOf[Velocity](w)
	pair(b, appends(), func() {
		for _, e := range entities {
			velocities.Set(e, Velocity{1, 2})
		}
		for _, e := range entities {
			velocities.Remove(e)
		}
	}, nil)
}

// BenchmarkMemory reports the heap held for each entity with 32 bytes of components.
func BenchmarkMemory(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for b.Loop() {
		before := heap()
		w, _ := populate(many)
		b.ReportMetric((heap()-before)/many, "B/entity")
		runtime.KeepAlive(w)
	}
}

// wide is a component of 16 bytes. Its type argument only tells one from another.
type wide[T any] struct{ X, Y float64 }

func BenchmarkSpawnWide(b *testing.B) {
	w := ecs.NewWorld()
	spawner := ecs.NewSpawner10[
		Position, Velocity, wide[int8], wide[int16], wide[int32], wide[int64], wide[uint8], wide[uint16], wide[uint32], wide[uint64],
	](w)
	spawner.Batch(many, nil)
	var columns [10][]Position
	for i := range columns {
		columns[i] = make([]Position, 0, many)
	}
	pair(b, func() {
		c0, c1, c2, c3, c4 := columns[0], columns[1], columns[2], columns[3], columns[4]
		c5, c6, c7, c8, c9 := columns[5], columns[6], columns[7], columns[8], columns[9]
		for i := range many {
			c0, c1, c2, c3, c4 = append(c0, Position{X: float64(i)}), append(c1, Position{1, 2}), append(c2, Position{}), append(c3, Position{}), append(c4, Position{})
			c5, c6, c7, c8, c9 = append(c5, Position{}), append(c6, Position{}), append(c7, Position{}), append(c8, Position{}), append(c9, Position{})
		}
		sink = c0[1].X + c1[1].X + c2[1].X + c3[1].X + c4[1].X + c5[1].X + c6[1].X + c7[1].X + c8[1].X + c9[1].X
	}, func() {
		for i := range many {
			spawner.Spawn(Position{X: float64(i)}, Velocity{1, 2}, wide[int8]{}, wide[int16]{}, wide[int32]{}, wide[int64]{},
				wide[uint8]{}, wide[uint16]{}, wide[uint32]{}, wide[uint64]{})
		}
	}, w.Reset)
}

func BenchmarkBatchAddRemove(b *testing.B) {
	w := ecs.NewWorld()
	ecs.NewSpawner1[Position](w).Batch(many, nil)
	pair(b, appends(), func() {
		ecs.SetAll(w, Velocity{1, 2}, ecs.With[Position]())
		ecs.RemoveAll[Velocity](w, ecs.With[Position]())
	}, nil)
}

func BenchmarkBatchDespawn(b *testing.B) {
	w := ecs.NewWorld()
	spawner := ecs.NewSpawner2[Position, Velocity](w)
	pair(b, appends(), func() { w.DestroyAll(ecs.With[Position]()) }, func() { spawner.Batch(many, nil) })
}
