package scaler

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/rewind"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script"
)

// eventfulTicks is long enough for driveEventfully to crash, pass a fork, finish and set off again.
const eventfulTicks = 1300

// eventful is a short route with traffic, solid props and crashes.
func eventful() Drive {
	posts := []Scenery{{Art: "post", Every: 2, Offset: 1.4, Width: 1, Solid: true}}
	return Drive{Route: true, Crashes: true, Stages: []Stage{
		{ID: "bay", Seconds: 60, Traffic: 8, Recipe: "s:100", Left: "dunes", Right: "pines", ForkSlices: 120, Scenery: posts},
		{ID: "dunes", Seconds: 20, Traffic: 8, Recipe: "s:130", Theme: "sand"},
		{ID: "pines", Seconds: 30, Traffic: 8, Recipe: "s:130 c:-2:60", Theme: "wood", Grass: pack.RGB(0x123456)},
	}}
}

// driveEventfully steers off the road for two seconds, and then drives well. It starts again once the car has stopped.
func driveEventfully(t testing.TB, h *pack.Host, e ecs.Entity) {
	s := From(h)
	pack.Update.On(h, func(float64) {
		status := s.Status(e)
		if status == nil {
			return
		}
		if status.Phase == Idle || status.Phase == Finished && status.Speed == 0 {
			must(t, s.Start(e))
		}
		controls := Autopilot{Route: "R"}.Decide(status)
		if status.Elapsed < 2.5 {
			controls = Controls{Steer: 1, Throttle: 1, Gear: LowGear}
		}
		must(t, s.SetControls(e, controls))
	})
}

// playTicks returns a drive's bag after each of some ticks, as text.
func playTicks(t testing.TB, g *enginetest.Game, e ecs.Entity, ticks int) (bags []string) {
	t.Helper()
	for range ticks {
		g.Tick()
		bag, err := script.Encode(From(g.Host).Status(e))
		must(t, err)
		bags = append(bags, fmt.Sprint(bag))
	}
	return bags
}

func sameBags(t testing.TB, got, want []string) {
	t.Helper()
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("after tick %d the bag is\n%s\nwant\n%s", i+1, got[i], want[i])
		}
	}
}

// pixels draws the game, and returns the picture.
func pixels(g *enginetest.Game) string {
	g.Draw()
	return string(render.From(g.Host).Screenshot().Pix)
}

func TestADrivePassesTheSyncTest(t *testing.T) {
	t.Parallel()
	g, _, e := play(t, eventful())
	g.Frames(1) // the sync test leaves out the frame in which a game starts
	driveEventfully(t, g.Host, e)
	heard := map[EventKind]int{}
	Happened.On(g.Host, func(event Event) {
		if !g.Rerunning() {
			heard[event.Kind]++
		}
	})
	g.StartSyncTest()
	const frames = eventfulTicks * 2 / 5
	for range frames {
		g.Step(2.5 * pack.FixedStep) // so that frames are drawn between the steps too
	}
	near(t, "the number of frames checked", float64(g.SyncTested()), frames, 0)
	for _, kind := range []EventKind{EventCrashed, EventRecovered, EventPassed, EventFork, EventFinished} {
		if heard[kind] == 0 || heard[EventStarted] != 2 {
			t.Errorf("want %q and two starts among %v", kind, heard)
		}
	}
}

func TestTheSyncTestSeesIntoADrive(t *testing.T) {
	t.Parallel()
	g, s, e := play(t, eventful())
	g.Frames(1)
	steer := 0.0 // not kept
	pack.Update.On(g.Host, func(float64) {
		steer += 0.25
		must(t, s.SetControls(e, Controls{Steer: steer}))
	})
	g.StartSyncTest()
	g.Frames(1)
	g.WantError(Name, ".controls.Steer", "first 0.25, then 0.5")
}

func TestAFarRewindDrivesTheSameAgain(t *testing.T) {
	t.Parallel()
	g, s, e := play(t, eventful())
	driveEventfully(t, g.Host, e)
	status := s.Status(e)
	const gap = 260
	var snapshots [eventfulTicks / gap]pack.Snapshot
	var pictures, bags []string
	for i := range snapshots {
		must(t, g.Snapshot(&snapshots[i]))
		bags = append(bags, playTicks(t, g, e, gap)...)
		pictures = append(pictures, pixels(g))
	}
	must(t, g.SetField(e, "cd_drive", "route", false)) // which builds another course
	g.Destroy(e)
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(snapshots)) {
		must(t, g.Restore(&snapshots[i]))
		sameBags(t, playTicks(t, g, e, gap), bags[i*gap:])
		if pixels(g) != pictures[i] || s.Status(e) != status {
			t.Errorf("after snapshot %d the picture differs, or the status has moved", i)
		}
	}
}

func TestASnapshotHoldsNoneOfTheCourse(t *testing.T) {
	t.Parallel()
	g, e := pastTheFork(t)
	s := From(g.Host)
	leaves := rewind.Leaves(reflect.ValueOf(&s.drives).Elem())
	leaves = append(leaves, rewind.Leaves(reflect.ValueOf(s.settings.Get(e)).Elem())...)
	for _, leaf := range leaves {
		for _, constant := range []string{".Recipe", ".segments", ".aspect", ".TopSpeed"} {
			if strings.Contains(leaf.Path, constant) {
				t.Fatalf("a snapshot reaches %s", leaf.Path)
			}
		}
	}
}

// BenchmarkSnapshot captures and restores an engine on a road, and on one that is ten times as long.
func BenchmarkSnapshot(b *testing.B) {
	for _, segments := range []int{2000, 20000} {
		b.Run(fmt.Sprint("segments=", segments), func(b *testing.B) {
			d := road(Recipe(strings.Repeat("s:1000 ", segments/1000)))
			d.Stages[0].Traffic = 8
			g, s, e := play(b, d)
			must(b, s.Start(e))
			var snapshot pack.Snapshot
			b.ReportAllocs()
			for b.Loop() {
				must(b, g.Snapshot(&snapshot))
				must(b, g.Restore(&snapshot))
			}
		})
	}
}
