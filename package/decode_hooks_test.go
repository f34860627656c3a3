package pack_test

import (
	"testing"
	"time"

	"github.com/mitchellh/mapstructure"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

type fuse struct {
	BurnsFor time.Duration `mapstructure:"burn" script:"write"`
}

func TestHooksAndTagsReachComponentsBagsSettingsAndCommands(t *testing.T) {
	t.Parallel()
	type bag struct{ fuse }
	var setting, argument fuse
	bombs := pack.New(pack.Meta{Name: "bombs"}, func(h *pack.Host) error {
		pack.Register(h, pack.Component[fuse]{Key: "fuse"})
		pack.RegisterBag(h, pack.Bag[bag]{Name: "Fuse"})
		script.Command1(h.Commands(), "bombs_light(fuse)", "", func(f fuse) error {
			argument = f
			return nil
		})
		return pack.Setting(h, "bombs", &setting)
	})
	h, err := pack.NewHost(pack.Config{
		Packages:    []pack.Package{bombs},
		Settings:    map[string]any{"bombs": map[string]any{"burn": "1s"}},
		DecodeHooks: []mapstructure.DecodeHookFunc{mapstructure.StringToTimeDurationHookFunc()},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	type object = map[string]any
	e, err := h.SpawnData(object{"components": object{"fuse": object{"burn": "2s"}}, "custom": object{"Fuse": object{"burn": "3s"}}})
	if err != nil {
		t.Fatal(err)
	}
	spawned := *ecs.Get[fuse](h.World(), e)
	if err := h.SetField(e, "fuse", "burns_for", "4s"); err != nil {
		t.Fatal(err)
	}
	if _, err := h.Registry().Call("Bombs.light", object{"burn": "5s"}); err != nil {
		t.Fatal(err)
	}
	for i, got := range []fuse{setting, spawned, ecs.Get[bag](h.World(), e).fuse, *ecs.Get[fuse](h.World(), e), argument} {
		if want := time.Duration(i+1) * time.Second; got.BurnsFor != want {
			t.Errorf("got %v, want %v", got.BurnsFor, want)
		}
	}
}

func TestWhatIsNoHookIsRefused(t *testing.T) {
	t.Parallel()
	_, err := jengine.New(jengine.WithDecodeHooks(func(string) int { return 0 }))
	enginetest.Contains(t, err, "decode hook 1 is a func(string) int")
}
