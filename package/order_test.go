package pack_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

type (
	queued struct{ Self ecs.Entity }
	hatted struct{}
)

// shuffledHost has 300 entities with a queued, whose storage has been stirred by destroying and by another component.
func shuffledHost(t *testing.T, rules pack.Rules) (*pack.Host, *ecs.Query1[queued]) {
	t.Helper()
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{pack.Func(func(h *pack.Host) error { pack.Provide(h, rules); return nil })}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	w, dice := h.World(), rand.New(rand.NewPCG(1, 2))
	for w.Len() < 300 {
		e := w.Spawn()
		ecs.Set(w, e, queued{e})
		switch other := w.Entities()[dice.IntN(w.Len())]; dice.IntN(3) {
		case 0:
			w.Destroy(other)
		case 1:
			ecs.Set(w, other, hatted{})
		}
	}
	return h, ecs.NewQuery1[queued](w)
}

func TestInOrderFollowsTheRules(t *testing.T) {
	t.Parallel()
	for _, rules := range []pack.Rules{pack.RulesPlatform, pack.RulesPortable} {
		h, query := shuffledHost(t, rules)
		var want, got []ecs.Entity
		for e := range query.All() {
			want = append(want, e)
		}
		if rules == pack.RulesPortable {
			want = h.World().Entities()
		}
		pack.InOrder(h, query.All(), func(_ ecs.Entity, row ecs.Row1[queued], _ float64) { got = append(got, row.A.Self) })(0)
		if !slices.Equal(got, want) {
			t.Errorf("rules %d visit %v, want %v", rules, got, want)
		}
	}
}

func TestInOrderIsALoop(t *testing.T) {
	t.Parallel()
	h, query := shuffledHost(t, pack.RulesPortable)
	w := h.World()
	all := w.Entities()
	var got []ecs.Entity
	pack.InOrder(h, query.All(), func(e ecs.Entity, row ecs.Row1[queued], dt float64) {
		w.Destroy(all[len(all)-1])
		ecs.Remove[hatted](w, e)
		ecs.Set(w, w.Spawn(), queued{})
		if row.A != ecs.Get[queued](w, e) || dt != 2 {
			t.Fatalf("entity %d has a stale row, or %v seconds", e, dt)
		}
		got = append(got, e)
	})(2)
	if !slices.Equal(got, all[:len(all)-1]) || w.Depth() != 0 {
		t.Errorf("visited %v, and left %d loops open", got, w.Depth())
	}
}

func TestInOrderAllocatesNothingOnceWarm(t *testing.T) {
	h, query := shuffledHost(t, pack.RulesPortable)
	system := pack.InOrder(h, query.All(), func(ecs.Entity, ecs.Row1[queued], float64) {})
	if allocations := testing.AllocsPerRun(10, func() { system(0) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
