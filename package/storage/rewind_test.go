package storage_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script"
)

func TestNothingIsSavedTwice(t *testing.T) {
	t.Parallel()
	countUp := func(h *pack.Host, key string) (count int) {
		_, err := storage.Load(h, key, &count)
		h.Report(err)
		h.Report(storage.Save(h, key, count+1))
		return count
	}
	g := enginetest.Start(t, jengine.WithScene("level", func(h *pack.Host) error {
		countUp(h, "visits")
		seen := 0
		pack.Keep(h, "seen", &seen)
		pack.Update.On(h, func(float64) { seen = countUp(h, "frames") })
		return nil
	}))
	g.StartSyncTest()
	g.Frames(2)
	save, err := pack.SaveGame(g.Host)
	g.Report(err)
	g.Frames(3)
	g.Report(pack.LoadGame(g.Host, save, script.DecodeOptions{}))
	if visits, frames := countUp(g.Host, "visits"), countUp(g.Host, "frames"); visits != 1 || frames != 5 {
		t.Errorf("it counted %d visits and %d frames, want 1 and 5", visits, frames)
	}
}
