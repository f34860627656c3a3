package ecs_test

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Frozen   struct{}
)

func Example() {
	w := ecs.NewWorld()
	bodies := ecs.NewSpawner2[Position, Velocity](w)
	arrow := bodies.Spawn(Position{}, Velocity{X: 3})
	statue := bodies.Spawn(Position{}, Velocity{X: 3})
	ecs.Set(w, statue, Frozen{})

	moving := ecs.NewQuery2[Position, Velocity](w, ecs.Without[Frozen]())
	for _, row := range moving.All() {
		row.A.X += row.B.X
	}
	fmt.Println(*ecs.Get[Position](w, arrow), *ecs.Get[Position](w, statue))
	// Output: {3 0} {0 0}
}

func ExampleSpawner1_Batch() {
	w := ecs.NewWorld()
	ecs.NewSpawner1[Position](w).Batch(3, func(c ecs.Chunk1[Position]) {
		for i := range c.A {
			c.A[i].X = float64(10 * i)
		}
	})
	for c := range ecs.NewQuery1[Position](w).Chunks() {
		fmt.Println(c.A)
	}
	// Output: [{0 0} {10 0} {20 0}]
}

func ExampleStore_OnRemove() {
	w := ecs.NewWorld()
	positions := ecs.StoreOf[Position](w)
	positions.OnRemove(func(e ecs.Entity) { fmt.Println("last seen at", *positions.Get(e)) })

	e := w.Spawn()
	positions.Set(e, Position{4, 2})
	w.Destroy(e)
	fmt.Println(positions.Has(e))
	// Output:
	// last seen at {4 2}
	// false
}
