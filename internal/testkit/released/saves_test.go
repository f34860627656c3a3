package released_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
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
