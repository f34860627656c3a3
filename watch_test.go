package jengine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

// It changes the working folder, so it is not parallel.
func TestTheWatchFlagReadsTheFolderInPlaceOfWhatIsEmbedded(t *testing.T) {
	t.Chdir(t.TempDir())
	embedded := fstest.MapFS{"assets/word.txt": {Data: []byte("embedded")}}
	flags := jengine.Flags{Headless: true, Watch: true, Frames: 20_000}
	enginetest.Contains(t, flags.Run(t.Context(), jengine.WithProject(embedded)), "cannot be watched", "assets")

	if err := os.CopyFS(".", embedded); err != nil {
		t.Fatal(err)
	}
	var reloaded []byte
	err := flags.Run(t.Context(), jengine.WithProject(embedded), jengine.WithScene("main", func(h *pack.Host) error {
		pack.Update.On(h, func(float64) { time.Sleep(time.Millisecond) })
		pack.FileSaved.On(h, func(name string) {
			reloaded, _ = h.ReadFile(name)
			h.Quit()
		})
		return os.WriteFile("assets/word.txt", []byte("saved"), 0o644)
	}))
	if err != nil || string(reloaded) != "saved" {
		t.Errorf("it read %q, and gave %v", reloaded, err)
	}
}

func TestTheLogSaysWhenASavedFileIsMended(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	g := enginetest.Start(t, jengine.WithWatch(folder))
	saves := 0
	pack.FileSaved.On(g.Host, func(string) { saves++ })
	save := func(text string) {
		if err := os.WriteFile(filepath.Join(folder, "a.scene"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		for before, deadline := saves, time.Now().Add(time.Minute); saves == before && time.Now().Before(deadline); {
			time.Sleep(time.Millisecond)
			g.Frames(1)
		}
	}
	save(`{"entities": [`)
	g.WantError("a.scene:1")
	save(`{"entities": []}`)
	if log := g.Logged.String(); !strings.Contains(log, "a.scene has no mistake now") {
		t.Errorf("the log is %q", log)
	}
}
