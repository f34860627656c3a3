package snapshot_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/transform"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheSamePlayAfterARestoreGivesTheSameGame(t *testing.T) {
	t.Parallel()
	for seed := range uint64(25) {
		g, rules := startHive(t, storage.Memory())
		atStart := rules.playOn(t, g.Host, seed, 1+int(seed)*3)
		var early, late pack.Snapshot
		must(t, g.Snapshot(&early))
		first := rules.playOn(t, g.Host, seed+100, 60)
		must(t, g.Snapshot(&late))
		future := rules.playOn(t, g.Host, seed+200, 30)

		must(t, g.Restore(&early))
		if stateOf(t, g.Host) != atStart || rules.playOn(t, g.Host, seed+300, 60) == first {
			t.Fatalf("seed %d: the restored game differs, or other input made no difference", seed)
		}
		must(t, g.Restore(&early))
		if rules.playOn(t, g.Host, seed+100, 60) != first {
			t.Fatalf("seed %d: the same play gave another game", seed)
		}
		must(t, g.Restore(&early))
		must(t, g.Restore(&late))
		if rules.playOn(t, g.Host, seed+200, 30) != future {
			t.Fatalf("seed %d: a later snapshot gave another game", seed)
		}
	}
}

func TestListenersEndAndComeBackWithASnapshot(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	var heard []string
	hear := func(what string) func() { return func() { heard = append(heard, what) } }
	old := g.Spawn()
	g.For(old).After(0.04, hear("the old timer"))
	g.For(old).Cleanup(hear("the old cleanup"))
	g.Tick()
	var before pack.Snapshot
	must(t, g.Snapshot(&before))

	g.Destroy(old)
	newer := g.For(g.Spawn())
	timer := newer.Every(0, hear("the new timer"))
	newer.Cleanup(hear("the new cleanup"))
	g.Cleanup(hear("the engine's cleanup"))
	pack.ObjectDestroy.On(g.Host, func(ecs.Entity) { t.Error("an entity was destroyed by a restore, or a new listener stayed") })
	must(t, g.Restore(&before))
	g.Frames(1)
	hear("two frames")()
	g.Frames(1)
	g.Close()
	want := []string{"the old cleanup", "the new cleanup", "two frames", "the old timer", "the old cleanup", "the engine's cleanup"}
	if !slices.Equal(heard, want) || timer.Active() {
		t.Errorf("heard %q, and the new timer is active: %v", heard, timer.Active())
	}
}

func TestASnapshotIsRefusedInsideAFrame(t *testing.T) {
	t.Parallel()
	g, other := enginetest.Start(t), enginetest.Start(t)
	var moment pack.Snapshot
	enginetest.Contains(t, g.Restore(&moment), "empty")
	must(t, other.Snapshot(&moment))
	enginetest.Contains(t, g.Restore(&moment), "another engine")
	g.After(0, func() { g.Report(g.Snapshot(&moment)) })
	g.Tick()
	g.WantError("only between frames")
}

func TestRequestsTakeEffectAsTheFrameEnds(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithPackages(snapshot.New()))
	count := 0
	pack.Keep(g.Host, "count", &count)
	pack.Update.On(g.Host, func(float64) { count++ })
	first := g.Call("Snapshot.take")
	g.Frames(3)
	second := g.Call("Snapshot.take")
	g.Call("Snapshot.restore", first)
	g.Frames(1)
	third := g.Call("Snapshot.take")
	if count != 1 || g.Frame() != 1 || g.FramesRun() != 4 || third == second {
		t.Errorf("the count is %d at frame %d of %d, and the ids are %v and %v", count, g.Frame(), g.FramesRun(), second, third)
	}
	g.Call("Snapshot.restore", second)
	g.Call("Snapshot.drop", second)
	g.Frames(1)
	_, err := g.Registry().Call("Snapshot.restore", second)
	if enginetest.Contains(t, err, "no snapshot 2"); count != 4 {
		t.Errorf("the count is %d", count)
	}
}

func TestATickDoesNotDraw(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	draws := 0
	pack.Render.On(g.Host, func(float64) { draws++ })
	g.Tick()
	g.Tick()
	g.Draw()
	if draws != 1 || g.Frame() != 2 || g.Time() != 2*pack.FixedStep {
		t.Errorf("%d draws in %d frames and %v seconds", draws, g.Frame(), g.Time())
	}
}

func TestAGameThatDeclaresItsStatePassesTheSyncTest(t *testing.T) {
	t.Parallel()
	if h := jengine.SyncTest(t, 200, (&hive{}).options()...).Host(); h.SyncTested() != 199 || h.FramesRun() != 200 {
		t.Errorf("%d of %d frames were checked", h.SyncTested(), h.FramesRun())
	}
}

func TestTheSyncTestNamesTheFirstDifference(t *testing.T) {
	t.Parallel()
	for want, mistake := range map[string]func(h *pack.Host, ball ecs.Entity, hidden int, kept *[]int){
		`the component "transform" on entity "ball", at .Position.X: first 1, then 2`: func(h *pack.Host, ball ecs.Entity, hidden int, _ *[]int) {
			transform.From(h).Move(ball, pack.V(float64(hidden), 0))
		},
		`the kept variable "scores" of scene play, at [0]: first 1, then 2`: func(_ *pack.Host, _ ecs.Entity, hidden int, kept *[]int) {
			*kept = append(*kept, hidden)
		},
		`the component "transform" on entity 2: first there, then absent`: func(h *pack.Host, _ ecs.Entity, hidden int, _ *[]int) {
			if hidden == 1 {
				h.Spawn(transform.At(0, 0))
			}
		},
		"the timers, at [0]": func(h *pack.Host, _ ecs.Entity, hidden int, _ *[]int) { h.After(float64(hidden), func() {}) },
	} {
		g := enginetest.Start(t, jengine.WithScene("play", func(h *pack.Host) error {
			ball, hidden := h.Spawn(transform.At(0, 0), pack.Name("ball")), 0
			var scores []int
			pack.Keep(h, "scores", &scores)
			pack.Update.On(h, func(float64) {
				if h.Frame() == 4 {
					hidden++
					mistake(h, ball, hidden, &scores)
				}
			})
			return nil
		}))
		g.StartSyncTest()
		g.Frames(5)
		if _, ok := errors.AsType[*pack.Desync](g.Err()); !ok || !g.Quitting() {
			t.Errorf("got %v, and the game is quitting: %v", g.Err(), g.Quitting())
		}
		g.WantError("frame 5 differs", want)
	}
}

func TestNothingLeavesTheEngineTwice(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	g.Tick()
	g.StartSyncTest()
	fetches, received := 0, ""
	pack.Keep(g.Host, "received", &received)
	pack.Update.On(g.Host, func(float64) {
		received += string(g.Outside("post", func() [][]byte {
			fetches++
			return [][]byte{fmt.Append(nil, fetches)}
		})[0])
		g.Report(fmt.Errorf("mistake %d", g.Frame()))
	})
	g.Frames(3)
	if errs := g.Errors(); received != "123" || len(errs) != 3 || g.SyncTested() != 3 {
		t.Errorf("received %q, with the errors %v, in %d checked frames", received, errs, g.SyncTested())
	}
}

func TestTheDiceCanBeReadSetAndReseeded(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	before := *g.Dice()
	first := g.Rand().Uint64()
	*g.Dice() = before
	again := g.Rand().Uint64()
	g.Call("Game.reseed", 7)
	state := g.Call("Game.dice")
	reseeded := g.Rand().Uint64()
	g.Call("Game.set_dice", state)
	if other := enginetest.Start(t, jengine.WithSeed(7)); again != first || reseeded != other.Rand().Uint64() || g.Rand().Uint64() != reseeded {
		t.Errorf("rolled %d, %d and %d", first, again, reseeded)
	}
}

func TestARequestThatASnapshotHoldsRunsOnce(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithPackages(snapshot.New()))
	g.Call("Snapshot.save", "slot")
	var waiting pack.Snapshot
	must(t, g.Snapshot(&waiting))
	g.Tick()
	g.Call("Storage.delete", "slot")
	must(t, g.Restore(&waiting))
	if g.Tick(); g.Call("Storage.exists", "slot") != false {
		t.Error("the game was saved again")
	}
}
