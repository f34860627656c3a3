package snapshot_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestAGameThatLeavesOnceItIsSavedResumesWhereItWas(t *testing.T) {
	t.Parallel()
	play := func(h *pack.Host) error {
		snapshot.Saved.On(h, func(string) { h.Report(h.Go("title")) })
		return nil
	}
	g := enginetest.Start(t, jengine.WithPackages(snapshot.New()),
		jengine.WithScene("play", play), jengine.WithScene("title", func(*pack.Host) error { return nil }))
	g.StartSyncTest()
	g.Frames(3)
	for _, step := range []struct{ call, scene string }{{"Snapshot.save", "title"}, {"Snapshot.load", "play"}} {
		g.Call(step.call, "run")
		g.Frames(3)
		if g.Scene() != step.scene {
			t.Errorf("after %s the scene is %q, want %q", step.call, g.Scene(), step.scene)
		}
	}
}

func TestEachRefusalIsHeardOnceAndIsNotSavedOver(t *testing.T) {
	t.Parallel()
	saves := storage.Memory()
	g := enginetest.Start(t, jengine.WithPackages(snapshot.New(), storage.Use(saves)))
	var heard []string
	snapshot.Saved.On(g.Host, func(key string) { heard = append(heard, "saved "+key) })
	snapshot.SaveFailed.On(g.Host, func(key string) { heard = append(heard, "kept "+key) })
	snapshot.LoadFailed.On(g.Host, func(key string) { heard = append(heard, "refused "+key) })
	g.Report(saves.Write("torn", []byte(`{"version": 1, "da`)))
	g.Report(saves.Write("unfit", []byte(`{"version": 1, "data": {"format": 1}}`)))
	for _, key := range []string{"absent", "torn", "unfit"} {
		_, err := snapshot.From(g.Host).Load(key, storage.LoadOptions{})
		g.Report(err)
		g.Call("Snapshot.save", key)
		g.Frames(1)
	}
	if want := []string{"saved absent", "refused torn", "kept torn", "refused unfit", "kept unfit"}; !slices.Equal(heard, want) || len(g.Errors()) != 4 {
		t.Errorf("heard %q, want %q and an error for each load and save that failed", heard, want)
	}
}

// brittle panics as it is saved.
type brittle struct{ pieces int }

func (b *brittle) MarshalText() ([]byte, error) { panic(fmt.Sprint("in ", b.pieces, " pieces")) }
func (*brittle) UnmarshalText([]byte) error     { return nil }

func TestAPanicInASaveIsAFailedSaveAndTheFramesOtherRequestsRun(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithPackages(snapshot.New()))
	pack.Keep(g.Host, "vase", &brittle{pieces: 3})
	failed := ""
	snapshot.SaveFailed.On(g.Host, func(key string) { failed = key })
	g.Call("Snapshot.save", "quick")
	id := g.Call("Snapshot.take")
	g.Frames(1)
	g.WantError(`save "quick"`, "hooks_test.go", "in 3 pieces")
	g.Call("Snapshot.restore", id)
	if failed != "quick" {
		t.Errorf("the save that was said to fail is %q", failed)
	}
}

func TestAScriptHearsOfSavesAndRefusals(t *testing.T) {
	t.Parallel()
	files := enginetest.Assets(map[string]string{
		"menu.lua": `Snapshot.on_saved(function(key) print("saved", key) end) Snapshot.on_load_failed(function(key) print("refused", key) end)
			Snapshot.on_save_failed(function(key) print("kept", key) end)`,
		"menu.js": `Snapshot.on_saved(key => print("saved", key)); Snapshot.on_load_failed(key => print("refused", key))
			Snapshot.on_save_failed(key => print("kept", key))`,
	})
	eachLanguage(t, func(t *testing.T, extension string) {
		g := enginetest.Start(t, files, jengine.WithScripts(lua.New(), js.New()), jengine.WithPackages(snapshot.New()))
		g.Spawn(pack.Script{Path: pack.Asset("menu" + extension)})
		g.Call("Storage.save", "best", 12)
		g.Call("Snapshot.save", "quick")
		g.Call("Snapshot.load", "best")
		g.Frames(1)
		g.WantError(`save "best": want the save of a whole game`)
		g.Call("Snapshot.save", "best")
		g.Frames(1)
		g.WantError(`save "best": it could not be loaded`)
		wantOutput(t, g, "saved quick refused best kept best")
	})
}
