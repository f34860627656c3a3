package pack_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

// startScene returns a host that has entered a scene.
func startScene(t *testing.T, enter func(*pack.Host) error) *pack.Host {
	t.Helper()
	h, _ := startLogged(t, pack.Config{})
	h.AddScene("play", enter)
	if err := h.Go("play"); err != nil {
		t.Fatal(err)
	}
	h.Tick()
	return h
}

func saveAndLoad(t *testing.T, h *pack.Host) {
	t.Helper()
	saved, err := pack.SaveGame(h)
	if err != nil {
		t.Fatal(err)
	}
	if err := pack.LoadGame(h, saved, script.DecodeOptions{}); err != nil {
		t.Fatal(err)
	}
}

func TestAKeptPointerIsSavedAsAnyOther(t *testing.T) {
	t.Parallel()
	type foe struct{ health int }
	constants := []*foe{{health: 1}, {health: 2}}
	var foes []*foe
	var target, kind *foe
	h := startScene(t, func(h *pack.Host) error {
		foes, target, kind = nil, nil, constants[0]
		pack.Keep(h, "foes", &foes)
		pack.Keep(h, "target", &target)
		pack.Keep(h, "kind", &kind)
		return nil
	})
	foes = []*foe{{health: 3}, {health: 4}}
	target, kind = foes[1], constants[1]
	saveAndLoad(t, h)
	if target != foes[1] || target.health != 4 || kind.health != 2 || constants[0].health != 1 {
		t.Errorf("the target is %v, the kind %v, and the first constant %v", target, kind, constants[0])
	}
}

func TestAHostAndAListenerAreHandlesInAnyVariable(t *testing.T) {
	t.Parallel()
	var state struct {
		Host   *pack.Host
		Timers []*pack.Listener
	}
	h := startScene(t, func(h *pack.Host) error {
		state.Host = h
		state.Timers = []*pack.Listener{h.After(0.1, func() { t.Error("a cancelled timer ran") })}
		pack.Keep(h, "state", &state)
		return nil
	})
	saveAndLoad(t, h)
	state.Timers[0].Cancel()
	h.StartSyncTest()
	for range 8 {
		h.Tick()
	}
	if h.Err() != nil || h.FramesRun() != 9 || state.Host.Frame() != 9 {
		t.Errorf("%d frames were run, the kept host has seen %d, and the error is %v", h.FramesRun(), state.Host.Frame(), h.Err())
	}
}

func TestDrawingMayReadEvents(t *testing.T) {
	t.Parallel()
	var events pack.Events[int]
	drawn := 0
	h := startScene(t, func(h *pack.Host) error {
		pack.Keep(h, "events", &events)
		pack.Render.On(h, func(float64) { drawn += len(events.List()) })
		events.Raise(h, 1)
		return nil
	})
	h.StartSyncTest()
	h.Step(pack.FixedStep)
	h.Step(pack.FixedStep)
	if h.Err() != nil || drawn != 1 {
		t.Errorf("%d events were drawn, and the error is %v", drawn, h.Err())
	}
}

func TestAListenerThatARestoreEndsIsNotCalledByTheSameEmit(t *testing.T) {
	t.Parallel()
	h, _ := startLogged(t, pack.Config{})
	var before pack.Snapshot
	pack.BetweenFrames.On(h, func(struct{}) { h.Report(h.Restore(&before)) })
	h.Report(h.Snapshot(&before))
	pack.BetweenFrames.On(h, func(struct{}) { t.Error("a listener that began since was called") })
	h.Tick()
	if h.Err() != nil || h.Frame() != 0 {
		t.Errorf("the frame is %d, and the error %v", h.Frame(), h.Err())
	}
}

func TestALoadThatIsBegunTwiceByTheSyncTestIsAppliedOnce(t *testing.T) {
	t.Parallel()
	h := startScene(t, func(*pack.Host) error { return nil })
	applied := 0
	apply := func() error {
		applied++
		return nil
	}
	h.After(0, func() { h.Load("map", func(context.Context) (func() error, error) { return apply, nil }) })
	h.StartSyncTest()
	h.Tick()
	if err := errors.Join(h.WaitForLoads(t.Context()), h.Err()); err != nil || applied != 1 {
		t.Errorf("it was applied %d times, and the error is %v", applied, err)
	}
}

func TestAGlobalThatGaveWayStaysAwayAfterARestore(t *testing.T) {
	t.Parallel()
	h, said := startLogged(t, pack.Config{
		Packages: []pack.Package{&newerRelease{}}, Scripts: []script.Backend{lua.New()},
		Assets: fstest.MapFS{"a.lua": {Data: []byte(`Clip = Clip or {n = 7} print("n", Clip.n)`)}},
	})
	var before pack.Snapshot
	h.Report(h.Snapshot(&before))
	h.Spawn(pack.Script{Path: "a.lua"})
	h.Report(h.Restore(&before))
	h.Spawn(pack.Script{Path: "a.lua"})
	wantSaid(t, said, "n\t7\nn\t7\n")
}

func TestAKeptVariableWithNoFixedOrderCannotBeRead(t *testing.T) {
	t.Parallel()
	type foe struct{ health int }
	h, _ := startLogged(t, pack.Config{})
	pack.Keep(h, "by value", &map[foe]int{{1}: 1, {2}: 2})
	pack.Keep(h, "by pointer", &map[*foe]int{{1}: 1, {1}: 2})
	_, byValue := h.Kept()[0].Read()
	_, byPointer := h.Kept()[1].Read()
	if byValue != nil || byPointer == nil {
		t.Errorf("the errors are %v and %v", byValue, byPointer)
	}
}

func TestAKeptTrackerIsRewound(t *testing.T) {
	t.Parallel()
	type health int
	h := startScene(t, func(*pack.Host) error { return nil })
	tracker := ecs.NewTracker[health](h.World())
	pack.Keep(h, "hurt", tracker)
	e := h.Spawn()
	ecs.Set(h.World(), e, health(3))
	tracker.Changes()
	var before pack.Snapshot
	if err := h.Snapshot(&before); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		ecs.Set(h.World(), e, health(2))
		if got := tracker.Changes(); !slices.Equal(got.Changed, []ecs.Entity{e}) || len(got.Added)+len(got.Removed) > 0 {
			t.Errorf("it found %+v", got)
		}
		if err := h.Restore(&before); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAHookHasListenersUntilTheLastIsCancelled(t *testing.T) {
	t.Parallel()
	h := startScene(t, func(*pack.Host) error { return nil })
	hook := pack.NewHook[int]("Rang")
	before := hook.HasListeners(h)
	listener := hook.On(h, func(int) {})
	during := hook.HasListeners(h)
	listener.Cancel()
	if before || !during || hook.HasListeners(h) {
		t.Errorf("it had listeners before: %v, during: %v, after: %v", before, during, hook.HasListeners(h))
	}
}

func TestAnotherPackageWithOurPrefixIsAmongTheStateHashes(t *testing.T) {
	t.Parallel()
	score := 0
	g := enginetest.Start(t, jengine.WithPackages(pack.New(pack.Meta{Name: "jengine-scores"}, func(h *pack.Host) error {
		pack.Keep(h, "score", &score)
		return nil
	})))
	before := g.StateHashes()
	score++
	var changed []string
	for i, hash := range g.StateHashes() {
		if hash != before[i] {
			changed = append(changed, hash.Describe(g.Host))
		}
	}
	if want := []string{`the kept variable "score" of package jengine-scores`}; !slices.Equal(changed, want) {
		t.Errorf("these have changed: %q, want %q", changed, want)
	}
}

func TestASaveLoadsWithoutAPackageThatPutNothingInIt(t *testing.T) {
	t.Parallel()
	type look struct {
		cursor string `keep:"memory"`
	}
	saving := bare(t, pkg("jengine-window", func(h *pack.Host) { pack.Keep(h, "look", &look{cursor: "hand"}) }))
	saving.Spawn(pack.Name("Hero"))
	loading := bare(t)
	if err := loading.LoadJSON(saving.SaveJSON()); err != nil || loading.Find("Hero") == 0 {
		t.Errorf("the hero is %v, with the error %v", loading.Find("Hero"), err)
	}
}

func TestASavedMapThatIsEmptyStillNeedsItsKeeper(t *testing.T) {
	t.Parallel()
	saving := bare(t, pkg("caves", func(h *pack.Host) { pack.Keep(h, "chests", &map[string]int{}) }))
	enginetest.Contains(t, bare(t).LoadJSON(saving.SaveJSON()), `nothing keeps the saved variable "package caves: chests"`)
}
