package realm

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
	"github.com/jengine-go/jengine/package/tilemap"
)

// startWandering starts the vale in an engine that takes a random action in each frame. The action follows from the
// frame's number, so it is the same after a rewind.
func startWandering(t testing.TB) *enginetest.Game {
	t.Helper()
	g, _ := startEngine(t, valeWith(t), "", "")
	pack.Update.On(g.Host, func(float64) {
		action := randomAction(rand.New(rand.NewPCG(uint64(g.Frame()), 1)))
		_ = action(From(g.Host).Game(g.Find("Game"))) // many are refused
	})
	return g
}

// shown describes all that a player or a script can see of the game: its bags, and its tilemap.
func shown(t testing.TB, g *enginetest.Game) string {
	t.Helper()
	var text strings.Builder
	for _, bag := range []string{"RealmState", "RealmPeople", "RealmMap", "RealmEvents"} {
		data, err := g.Custom(g.Find("Game"), bag, "")
		must(t, err)
		fmt.Fprintln(&text, data)
	}
	fmt.Fprintln(&text, ecs.Get[tilemap.Map](g.World(), g.Find("Ground")).Layer("ground").Tiles)
	return text.String()
}

// playTicks returns what is shown after each of some ticks.
func playTicks(t testing.TB, g *enginetest.Game, ticks int) (frames []string) {
	t.Helper()
	for range ticks {
		g.Tick()
		frames = append(frames, shown(t, g))
	}
	return frames
}

func sameFrames(t testing.TB, got, want []string) {
	t.Helper()
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("tick %d shows\n%s\nwant\n%s", i+1, got[i], want[i])
		}
	}
}

func TestPlayPassesTheSyncTest(t *testing.T) {
	t.Parallel()
	g := startWandering(t)
	var drawn strings.Builder
	pack.Render.On(g.Host, func(float64) { drawn.WriteString(shown(t, g)) }) // which a tick leaves out
	g.StartSyncTest()
	g.Frames(600)
	same(t, g.SyncTested(), 600)
	for _, kind := range []EventKind{EventTravel, EventReply, EventFlag, EventHit, EventBattleOver} {
		if !strings.Contains(drawn.String(), "kind:"+string(kind)) {
			t.Errorf("the play never raised %q", kind)
		}
	}
}

func TestTheSyncTestSeesIntoAGame(t *testing.T) {
	t.Parallel()
	g, _ := startEngine(t, valeWith(t), "", "")
	gold := 0 // not kept
	pack.Update.On(g.Host, func(float64) {
		gold++
		must(t, From(g.Host).Game(g.Find("Game")).Apply(fmt.Sprint("gold+", gold)))
	})
	g.StartSyncTest()
	g.Frames(1)
	g.WantError(Name, ".gold", "first 11, then 12")
}

func TestAFarRewindPlaysTheSameAgain(t *testing.T) {
	t.Parallel()
	g := startWandering(t)
	game := From(g.Host).Game(g.Find("Game"))
	const gap = 40
	var snapshots [15]pack.Snapshot
	var frames []string
	for i := range snapshots {
		must(t, g.Snapshot(&snapshots[i]))
		frames = append(frames, playTicks(t, g, gap)...)
	}
	g.Destroy(g.Find("Game"))
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(snapshots)) {
		must(t, g.Restore(&snapshots[i]))
		same(t, From(g.Host).Game(g.Find("Game")) == game, true)
		sameFrames(t, playTicks(t, g, gap), frames[i*gap:][:gap])
	}
}

func TestARewindLeavesACloneAlone(t *testing.T) {
	t.Parallel()
	g, _ := startEngine(t, valeWith(t), "", "")
	r := watch(t, From(g.Host).Game(g.Find("Game")))
	r.do("teach:a; teach:b; teach:c")
	var snapshot pack.Snapshot
	must(t, g.Snapshot(&snapshot))
	r.do("teach:d")
	clone := r.Clone()
	must(t, g.Restore(&snapshot))
	r.do("teach:e")
	same(t, clone.heard, []string{"a", "b", "c", "d"})
}

func TestASnapshotHoldsNoneOfTheTables(t *testing.T) {
	t.Parallel()
	g := startWandering(t)
	for range 300 {
		g.Tick()
		shown(t, g)
		for _, leaf := range rewind.Leaves(reflect.ValueOf(&From(g.Host).games).Elem()) {
			if strings.Contains(leaf.Path, ".origin") || strings.Contains(leaf.Path, ".stats") { // every row has one of these
				t.Fatalf("a snapshot reaches %s", leaf.Path)
			}
		}
	}
}
