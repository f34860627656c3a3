package released_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/storage"
)

// progress is what a game in Go saves.
type progress struct {
	PlayerName string
	BestTime   float64 `json:"best"`
	Coins      int64
	Finished   bool
	Checkpoint pack.Vec
	Tint       pack.Color
	Levels     []level
	Keys       map[string]int
	Next       *level
}

type level struct {
	ID    string
	Stars int
}

var savedProgress = progress{
	PlayerName: `Café "<1>" 灯`, BestTime: 41.123456789012345, Coins: 1<<53 - 1, Finished: true,
	Checkpoint: pack.V(-12.5, 1e-7), Tint: pack.RGB(0xff8800),
	Levels: []level{{"cave", 3}, {"peak", 0}}, Keys: map[string]int{"brass": 2, "iron": -1}, Next: &level{"sky", 1},
}

// These keys are escaped in the names of their files: one for its characters, and one as a device of Windows.
const (
	oddKey    = "Slot 1/é"
	deviceKey = "con"
)

func startWithSaves(t *testing.T, folder string) *enginetest.Game {
	t.Helper()
	return enginetest.Start(t, jengine.WithPackages(storage.Use(storage.Folder(folder))))
}

// writeSaves is the recorder's side of TestStorageSaves.
func writeSaves(t *testing.T, set string) {
	t.Helper()
	g := startWithSaves(t, filepath.Join(set, "saves"))
	must(t, storage.Save(g.Host, "progress", savedProgress))
	must(t, storage.Save(g.Host, deviceKey, 7))
	g.Call("storage_save", oddKey, map[string]any{"volume": 0.25, "muted": false, "seen": []any{"intro", 2.0}})
}

func TestStorageSaves(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set string) {
		folder := t.TempDir() // a copy, since storage is free to write in its folder
		must(t, os.CopyFS(folder, os.DirFS(filepath.Join(set, "saves"))))
		g := startWithSaves(t, folder)

		keys, err := storage.From(g.Host).Keys()
		must(t, err)
		wantEqual(t, "the list of keys", keys, []string{oddKey, deviceKey, "progress"})

		var loaded progress
		found, err := storage.Load(g.Host, "progress", &loaded)
		must(t, err)
		wantEqual(t, "found", found, true)
		wantEqual(t, "the progress", loaded, savedProgress)

		wantData(t, oddKey, g.Call("storage_load", oddKey), `{"volume": 0.25, "muted": false, "seen": ["intro", 2]}`)
		wantData(t, deviceKey, g.Call("storage_load", deviceKey), `7`)
	})
}

// ledger is a save that only Go can load, for its integers and its keys.
type ledger struct {
	Seed  uint64
	Debt  int64
	Crops map[[2]int]string
}

var savedLedger = ledger{Seed: math.MaxUint64, Debt: math.MinInt64, Crops: map[[2]int]string{{1, -2}: "rye"}}

func startDiary(t *testing.T, set, folder, scene string) *enginetest.Game {
	t.Helper()
	g := enginetest.Start(t, append(project(source(set, "diary")), jengine.WithPackages(storage.Use(storage.Folder(folder))))...)
	must(t, g.Go(scene))
	g.Frames(1)
	return g
}

// writeVersionedSaves is the recorder's side of TestVersionedSaves.
func writeVersionedSaves(t *testing.T, set string) {
	t.Helper()
	g := startDiary(t, set, filepath.Join(set, "versioned-saves"), "unpatched")
	must(t, storage.Save(g.Host, "ledger", savedLedger))
}

// The saves are of a game's version 2, and its version 3 loads them.
func TestVersionedSaves(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		folder := t.TempDir()
		must(t, os.CopyFS(folder, os.DirFS(filepath.Join(set, "versioned-saves"))))
		g := startDiary(t, set, folder, "patched")
		wantBag(t, g.Host, find(t, g.Host, "Game"), "Log", "", `{"coins": 70, "chests": ["open", "locked", "hidden", "text"]}`)
		wantEqual(t, "the shared binding", input.From(g.Host).Bindings("jump"), []input.Button{"j", input.PadA})
		wantEqual(t, "the second player's binding", input.From(g.Host).Player(2).Bindings("jump"), []input.Button{"k"})

		// A script's migration could not be given the ledger, so that is read by a patched game in Go.
		g = startWithSaves(t, folder)
		must(t, storage.From(g.Host).SetVersion(3))
		must(t, storage.From(g.Host).SetMigration(2, func(_ string, data any) (any, error) { return data, nil }))
		var loaded ledger
		_, err := storage.Load(g.Host, "ledger", &loaded)
		must(t, err)
		wantEqual(t, "the ledger", loaded, savedLedger)
	})
}
