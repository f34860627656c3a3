package snapshot_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
)

func TestASaveOfANewerFormatIsKeptUntilDeleted(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithPackages(snapshot.New()))
	games := snapshot.From(g.Host)
	saveAndWantFormat := func(want float64) {
		t.Helper()
		must(t, games.Save("quick"))
		g.Frames(1)
		var stored map[string]any
		_, err := storage.Load(g.Host, "quick", &stored)
		if stored["format"] != want {
			t.Errorf("the stored format is %v, %v; want %v", stored["format"], err, want)
		}
	}
	must(t, storage.Save(g.Host, "quick", map[string]int{"format": 99}))
	_, err := games.Load("quick", storage.LoadOptions{})
	must(t, err)
	g.Frames(1)
	g.WantError("it is of format 99")

	saveAndWantFormat(99)
	g.WantError("could not be loaded, so it is kept")

	must(t, storage.From(g.Host).Delete("quick"))
	saveAndWantFormat(1)
	saveAndWantFormat(1)
}
