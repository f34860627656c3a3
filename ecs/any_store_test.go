package ecs_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/ecs"
)

func ExampleAnyStore() {
	w := ecs.NewWorld()
	store := ecs.AnyStoreOf[Position](w)
	e := w.Spawn()
	store.Set(e, reflect.Zero(store.Type()))
	store.Get(e).FieldByName("X").SetFloat(3)
	fmt.Println(*ecs.Get[Position](w, e))
	// Output: {3 0}
}

func TestAnAnyStoreRefusesAnotherTypeAndAddsNothing(t *testing.T) {
	t.Parallel()
	w := ecs.NewWorld()
	e := w.Spawn()
	defer func() {
		if said := recover(); said != "ecs: a store of ecs_test.Position cannot hold a ecs_test.Velocity" || ecs.Has[Position](w, e) {
			t.Errorf("it said %v", said)
		}
	}()
	ecs.AnyStoreOf[Position](w).Set(e, reflect.ValueOf(Velocity{}))
}
