package ecs_test

import (
	"fmt"
	"reflect"
	"strings"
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
		if said := recover(); !strings.Contains(fmt.Sprint(said), "Velocity is not assignable to type ecs_test.Position") || ecs.Has[Position](w, e) {
			t.Errorf("it said %v", said)
		}
	}()
	ecs.AnyStoreOf[Position](w).Set(e, reflect.ValueOf(Velocity{}))
}

func TestAnAnyStoreCopiesAComponentThatSettingMoves(t *testing.T) {
	t.Parallel()
	w := ecs.NewWorld()
	store := ecs.AnyStoreOf[Position](w)
	store.OnReplace(store.Remove)
	first, last := w.Spawn(), w.Spawn()
	ecs.Set(w, first, Position{X: 1})
	ecs.Set(w, last, Position{X: 2})
	store.Set(first, store.Get(last))
	if got := ecs.Get[Position](w, first); got == nil || got.X != 2 {
		t.Errorf("it has %v", got)
	}
}
