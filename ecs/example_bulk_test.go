package ecs_test

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
)

type Health int

func ExampleSetAll() {
	w := ecs.NewWorld()
	ecs.NewSpawner2[Position, Velocity](w).Batch(5000, nil)
	w.Copy(ecs.NewSpawner1[Position](w).Spawn(Position{X: 4}))

	ecs.SetAll(w, Frozen{}, ecs.With[Velocity]()) // a whole table at a time
	w.DestroyAll(ecs.With[Position](), ecs.Without[Frozen]())
	ecs.RemoveAll[Frozen](w)

	fmt.Println(w.Len())
	// Output: 5000
}

func ExampleParallel2() {
	w := ecs.NewWorld()
	ecs.NewSpawner2[Position, Velocity](w).Batch(5000, nil)
	ecs.SetAll(w, Velocity{X: 2})
	ecs.NewSpawner1[Position](w).Spawn(Position{X: 1})

	all := ecs.NewQuery2[Position, Velocity](w, ecs.Optional[Velocity]())
	sums := make([]float64, all.Len()) // each chunk has a place of its own, so the total is the same on any machine
	ecs.Parallel2(all, func(first int, chunk ecs.Chunk2[Position, Velocity]) {
		for i := range chunk.A {
			if chunk.B != nil {
				chunk.A[i].X += chunk.B[i].X
			}
			sums[first] += chunk.A[i].X
		}
	})

	total := 0.0
	for _, sum := range sums {
		total += sum
	}
	fmt.Println(total)
	// Output: 10001
}

func ExampleTracker() {
	w := ecs.NewWorld()
	hero := ecs.NewSpawner1[Health](w).Spawn(10)

	hurt := ecs.NewTracker[Health](w) // make it once, and ask it in each frame
	hurt.Changes()                    // at the first ask, all are Added
	*ecs.Get[Health](w, hero) -= 3
	for _, e := range hurt.Changes().Changed {
		fmt.Println("health is now", *ecs.Get[Health](w, e))
	}
	// Output: health is now 7
}
