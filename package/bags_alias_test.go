package pack_test

import (
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

func TestOnWriteHearsOneKeyForEachField(t *testing.T) {
	t.Parallel()
	type casing struct{ Weight int }
	type safety struct {
		Pins int `script:"write"`
	}
	type bomb struct {
		fuse
		Casing casing `mapstructure:",squash" script:"write"`
		Safety safety `mapstructure:",squash"`
	}
	var heard []string
	g := enginetest.Start(t, jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		pack.RegisterBag(h, pack.Bag[bomb]{Name: "Bomb", OnWrite: func(_ ecs.Entity, _ *bomb, field string) error {
			heard = append(heard, field)
			return nil
		}})
		return nil
	})))
	e := g.Spawn()
	for _, key := range []string{"burns_for", "burn", "casing.weight", "weight"} {
		if err := g.SetCustom(e, "Bomb", key, 1); err != nil {
			t.Fatal(err)
		}
	}
	enginetest.Contains(t, g.SetCustom(e, "Bomb", "pins", 1), "writes this field")
	if want := []string{"burns_for", "burns_for", "casing", "casing"}; !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}
