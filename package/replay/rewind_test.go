package replay_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/transform"
)

// rewinding goes back four frames after every ten, and turns the sync test on if asked.
func rewinding(checked bool) jengine.Option {
	return jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		if checked {
			h.StartSyncTest()
		}
		var earlier pack.Snapshot
		pack.BetweenFrames.On(h, func(struct{}) {
			switch h.FramesRun() % 10 {
			case 5:
				h.Report(h.Snapshot(&earlier))
			case 9:
				h.Report(h.Restore(&earlier))
			}
		})
		return nil
	}))
}

func TestAGameThatRewindsIsReplayedWithOrWithoutTheSyncTest(t *testing.T) {
	t.Parallel()
	counting := game(func(h *pack.Host, dot ecs.Entity) {
		at := transform.From(h).Of(dot)
		_, err := storage.Load(h, "count", &at.Z)
		h.Report(err)
		h.Report(storage.Save(h, "count", at.Z+1))
	})
	for _, checked := range []struct{ recording, replay bool }{{false, false}, {true, false}, {false, true}} {
		file, want := record(t, 63, counting, rewinding(checked.recording))
		g, player := open(t, file, counting, rewinding(checked.replay))
		must(t, player.Run(t.Context(), nil))
		got := *transform.From(g.Host).Of(g.Find("Dot"))
		if got != want || got.Z != 62 || g.FramesRun() != 63 || g.Frame() != 39 {
			t.Errorf("%+v: after %d frames, at frame %d, the dot is %v, want %v", checked, g.FramesRun(), g.Frame(), got, want)
		}
	}
}

func TestAMismatchNamesAKeptVariable(t *testing.T) {
	t.Parallel()
	scoring := func(bonusAt int) jengine.Option {
		return jengine.WithPackages(pack.New(pack.Meta{Name: "jengine-scores"}, func(h *pack.Host) error { // anyone may use the prefix
			var state struct{ bonus int }
			pack.Keep(h, "state", &state)
			pack.FrameStart.On(h, func(float64) {
				if h.Frame()+1 == bonusAt {
					state.bonus++
				}
			})
			return nil
		}))
	}
	still := game(func(*pack.Host, ecs.Entity) {})
	file, _ := record(t, 20, still, scoring(9))
	_, player := open(t, file, still, scoring(7))
	enginetest.Contains(t, player.Run(t.Context(), nil), "at frame 7", `in kept variable "package jengine-scores: state"`)
}
