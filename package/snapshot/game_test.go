package snapshot_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/transform"
)

// bee is a component with private state, and a listener of its own.
type bee struct {
	Speed float64
	trail []float64
}

// hive is a game that spawns, destroys and switches scene by the dice, and by its input.
type hive struct {
	input *rand.Rand // stands for the player; nil for none
}

func (g *hive) options() []jengine.Option {
	return []jengine.Option{
		jengine.WithPackages(snapshot.New(), pack.New(pack.Meta{Name: "bees"}, installBees)), jengine.WithSeed(5),
		jengine.WithScene("meadow", g.play), jengine.WithScene("orchard", g.play),
	}
}

func installBees(h *pack.Host) error {
	pack.Register(h, pack.Component[bee]{Key: "bee", OnAdd: func(e ecs.Entity, _ *bee) error {
		pack.Update.On(h.For(e), func(dt float64) {
			b := ecs.Get[bee](h.World(), e)
			b.trail = append(b.trail, h.Time())
			transform.From(h).Move(e, pack.V(b.Speed*dt, 0))
		})
		return nil
	}})
	return nil
}

func (g *hive) play(h *pack.Host) error {
	var state struct {
		queen ecs.Entity
		honey map[ecs.Entity]int
	}
	state.honey = map[ecs.Entity]int{}
	pack.Keep(h, "hive", &state)
	if !h.Resuming() {
		state.queen = h.Spawn(transform.At(0, 0), pack.Name("queen"), pack.With(bee{Speed: 1}))
	}
	pack.Update.On(h, func(float64) {
		roll := h.Rand().IntN(20)
		if g.input != nil {
			roll = (roll + g.input.IntN(20)) % 20
		}
		bees := h.Tagged("bee")
		switch {
		case roll < 8:
			h.Spawn(transform.At(1, 2), pack.With(bee{Speed: float64(roll)}), pack.Tags("bee"), pack.Name("bee"), pack.Under(state.queen))
		case roll < 12 && len(bees) > 0:
			h.Destroy(h.Find("bee"))
		case roll < 14 && len(bees) > 0:
			h.SetPersistent(bees[len(bees)-1], true)
		case roll < 19 && len(bees) > 0:
			state.honey[bees[roll%len(bees)]]++
			h.Report(h.SetCustom(bees[0], "Load", "pollen", h.Time()))
		case roll == 19:
			h.Report(pack.GoWith(h, []string{"meadow", "orchard"}[h.Frame()%2], h.Frame()))
		}
	})
	return nil
}

func startHive(t *testing.T, saves storage.Backend) (*enginetest.Game, *hive) {
	t.Helper()
	rules := &hive{}
	return enginetest.Start(t, append(rules.options(), jengine.WithPackages(storage.Use(saves)))...), rules
}

// stateOf returns the whole game as text.
func stateOf(t *testing.T, h *pack.Host) string {
	t.Helper()
	data, err := pack.SaveGame(h)
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(data)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// playOn plays some ticks with seeded input, and returns the state after them.
func (g *hive) playOn(t *testing.T, h *pack.Host, seed uint64, ticks int) string {
	t.Helper()
	g.input = rand.New(rand.NewPCG(seed, 0))
	for range ticks {
		h.Tick()
	}
	g.input = nil
	return stateOf(t, h)
}
