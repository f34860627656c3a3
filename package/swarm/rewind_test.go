package swarm_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// siege has a crowd that is spawned, shot and led round walls which come and go, by every means that there is.
func siege(h *pack.Host) error {
	s, tiles := swarm.From(h), tilemap.From(h)
	if !h.Resuming() {
		h.Spawn(pack.Name("Map"), transform.At(0, 0), swarm.NavGrid{TileCosts: map[string]float64{"~": 3}}, level(
			"..........................", "...~#.....................", "...~#.....................", ".........................."))
		h.Spawn(pack.Name("Hero"), transform.At(65, 15), swarm.FlowField{}, swarm.Agent{Radius: 3, Speed: 90, Lag: 0.1, Mass: 5})
	}
	swarm.Arrived.On(h, func(a swarm.Arrival) { h.AddTag(a.Entity, "arrived") })
	pack.Update.On(h, func(float64) {
		frame, level, hero := h.Frame(), h.Find("Map"), h.Find("Hero")
		h.Spawn(transform.At(5+40*h.Rand().Float64(), 5), swarm.Agent{Radius: 2, Speed: 200, Lag: 0.05, Target: pack.Ref{Name: "Hero"}})
		switch frame % 10 {
		case 1:
			h.Report(tiles.SetTile(level, "main", 4, 0, tilemap.Tile(frame/10%2)))
		case 3:
			h.Report(s.SetCost(pack.V(55, float64(frame%40)), float64(frame%3), 0))
		case 5:
			_, err := s.GoTo(hero, pack.V(float64(100-frame), 33))
			h.Report(err)
		case 7:
			nearest, err := s.Nearest(pack.V(50, 5), swarm.NearestOptions{Skip: hero})
			h.Report(err)
			h.Destroy(nearest)
		case 9:
			transform.From(h).Move(level, pack.V(0, float64(frame/30)))
		}
	})
	return nil
}

func story() enginetest.Story {
	return enginetest.Story{
		Scene: siege, Options: []jengine.Option{jengine.WithPackages(swarm.New())}, Frames: 44,
		Observe: func(h *pack.Host) string {
			path, err := swarm.From(h).Path(pack.V(5, 5), pack.V(95, 5), swarm.PathOptions{Diagonal: true})
			return fmt.Sprint(path, err, h.Tagged("arrived"), swarm.From(h).AppendWithinCircle(nil, pack.V(40, 10), 15, swarm.Filter{}))
		},
	}
}

func TestSync(t *testing.T)    { story().CheckSync(t) }
func TestRewinds(t *testing.T) { story().CheckRewinds(t) }
func TestResumes(t *testing.T) { story().CheckResumes(t) }

// countingSolids counts the searches for walls.
type countingSolids struct{ calls int }

func (c *countingSolids) AppendSolids(into []pack.Solid, _ pack.Rect) []pack.Solid {
	c.calls++
	return into
}

func TestARestoreReadsTheGridAgainOnlyIfItHasChanged(t *testing.T) {
	solids := &countingSolids{}
	g := start(t, jengine.WithoutCore(tilemap.Name), jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		pack.Provide[pack.SolidGrid](h, solids)
		return nil
	})))
	g.Spawn(swarm.NavGrid{CellSize: pack.V(10, 10), Width: 4, Height: 1, Solids: true})
	g.wantCosts(t, 0, 1)
	var before pack.Snapshot
	must(t, g.Snapshot(&before))
	must(t, g.Restore(&before))
	g.wantCosts(t, 0, 1)
	if solids.calls != 1 {
		t.Errorf("a short row took %d searches", solids.calls)
	}
	must(t, g.SetCost(pack.V(5, 5), 9, 0))
	must(t, g.Restore(&before))
	g.wantCosts(t, 0, 1)
}

func TestLoadingASaveBringsBackItsCosts(t *testing.T) {
	g := start(t)
	g.Spawn(level("..."))
	must(t, g.SetCost(pack.V(5, 5), 3, 0))
	save := g.SaveJSON()
	must(t, g.SetCost(pack.V(15, 5), 0, 0))
	g.wantCosts(t, 0, 3, 0)
	must(t, g.LoadJSON(save))
	g.wantCosts(t, 0, 3, 1)
}

func TestTheOrderOfStorageChangesNothing(t *testing.T) {
	type marker struct{}
	play := func(shuffle bool) (places []pack.Vec) {
		g := start(t)
		var all []ecs.Entity
		for i := range 50 {
			all = append(all, g.Spawn(transform.At(float64(i%7), 0), swarm.Agent{}))
			if shuffle && i%3 == 0 {
				ecs.Set(g.World(), all[i/2], marker{})
			}
		}
		g.Frames(20)
		for _, e := range all {
			places = append(places, g.at(e))
		}
		return places
	}
	if a, b := fmt.Sprint(play(false)), fmt.Sprint(play(true)); a != b {
		t.Errorf("got\n%s\nand\n%s", a, b)
	}
}
