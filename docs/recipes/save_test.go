package recipes_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/storage"
)

// Progress is what lasts between runs. Only exported fields are saved.
type Progress struct{ Level, Coins int }

func collect(h *pack.Host) error {
	progress := Progress{Level: 1} // stays as it is if there is no save
	if _, err := storage.Load(h, "progress", &progress); err != nil {
		return err
	}
	pack.Keep(h, "progress", &progress)
	label := h.Spawn(pack.Name("Label"), hud.Text{Size: 20, Anchor: render.Center})
	pack.Update.On(h, func(float64) {
		if input.From(h).Pressed(input.Space) {
			progress.Coins++
			h.Report(storage.Save(h, "progress", progress))
		}
		hud.From(h).SetText(label, fmt.Sprintf("Level %d, coins %d", progress.Level, progress.Coins))
	})
	return nil
}

func TestTheSaveComesBackInANewEngine(t *testing.T) {
	t.Parallel()
	inGoAndLua(t, collect, "save.lua", func(t *testing.T, start starter) {
		folder := t.TempDir()
		for _, want := range []string{"Level 1, coins 0", "Level 1, coins 1", "Level 1, coins 2"} {
			g := start(jengine.WithPackages(storage.Use(storage.Folder(folder))))
			if got := ecs.Get[hud.Text](g.World(), g.Find("Label")).Text; got != want {
				t.Errorf("the game starts with %q, want %q", got, want)
			}
			input.From(g.Host).Tap(input.Space)
			g.Frames(1)
		}
	})
}
