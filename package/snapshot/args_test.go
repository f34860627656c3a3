package snapshot_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
)

func TestAGoScenesArgumentsAreSavedExactly(t *testing.T) {
	t.Parallel()
	type floor struct{ Seed uint64 }
	var entered floor
	play := func(h *pack.Host) (err error) {
		entered, err = pack.SceneArgs[floor](h)
		return err
	}
	options := []jengine.Option{jengine.WithScene("play", play), jengine.WithPackages(snapshot.New(), storage.Use(storage.Memory()))}
	want := floor{Seed: math.MaxUint64 - 1}
	first := enginetest.Start(t, options...)
	first.Report(pack.GoWith(first.Host, "play", want))
	first.Call("Snapshot.save", "quick")
	first.Frames(1)

	second := enginetest.Start(t, options...)
	second.Call("Snapshot.load", "quick")
	second.Frames(1)
	if entered != want {
		t.Errorf("the loaded scene has %v, want %v", entered, want)
	}
}
