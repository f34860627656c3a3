package pack_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

// A tag, a name and a parent are given and taken together, so all three lists must match one plain slice.
func TestListsKeepTheirOrderThroughAnyChanges(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	random := rand.New(rand.NewPCG(1, 2))
	parent := g.Spawn()
	all := make([]ecs.Entity, 100)
	for i := range all {
		all[i] = g.Spawn()
	}
	var want, wantAtSnapshot []ecs.Entity
	var snapshot pack.Snapshot
	var allAtSnapshot []ecs.Entity
	for step := range 5000 {
		i := random.IntN(len(all))
		e := all[i]
		wasListed := slices.Contains(want, e)
		want = slices.DeleteFunc(want, func(other ecs.Entity) bool { return other == e })
		var err error
		switch {
		case random.IntN(5) == 0:
			g.Destroy(e)
			all[i] = g.Spawn()
		case wasListed:
			g.RemoveTag(e, "x")
			g.SetName(e, "")
			err = g.SetParent(e, 0)
		default:
			g.AddTag(e, "x")
			g.SetName(e, "x")
			err = g.SetParent(e, parent)
			want = append(want, e)
		}
		if err == nil && step%500 == 100 {
			err = g.Snapshot(&snapshot)
			wantAtSnapshot, allAtSnapshot = slices.Clone(want), slices.Clone(all)
		} else if err == nil && step%500 == 300 {
			err = g.Restore(&snapshot)
			want, all = wantAtSnapshot, allAtSnapshot
		}
		oldest := append(slices.Clone(want), 0)[0]
		if err != nil || !slices.Equal(g.Tagged("x"), want) || !slices.Equal(g.Children(parent), want) || g.Find("x") != oldest {
			t.Fatalf("step %d: %v: tagged %v, children %v, found %v; want %v", step, err, g.Tagged("x"), g.Children(parent), g.Find("x"), want)
		}
	}
}
