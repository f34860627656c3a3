package replay_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/replay"
)

// oldRules has a game recorded under the rules of the first release.
func oldRules() jengine.Option {
	return jengine.WithPackages(pack.New(pack.Meta{Name: "old-rules", Version: "1.0.0"}, func(h *pack.Host) error {
		pack.Provide(h, pack.RulesPlatform)
		return nil
	}))
}

// squads is a game that holds a value in a component, in a bag and in a watch.
func squads[T any](value T) jengine.Option {
	type roster struct{ Squads []*T }
	return jengine.WithPackages(pack.New(pack.Meta{Name: "squads"}, func(h *pack.Host) error {
		pack.Register(h, pack.Component[T]{Key: "squad"})
		pack.RegisterBag(h, pack.Bag[roster]{Name: "Roster"})
		h.Spawn(pack.With(value), pack.With(roster{[]*T{&value}}))
		pack.Init.On(h, func(struct{}) { replay.Watch(h, "squad", func() T { return value }) })
		return nil
	}))
}

func TestARecordingOfTheFirstReleasePlaysThoughAKeyHasChanged(t *testing.T) {
	t.Parallel()
	type asReleased struct {
		TargetIDs []int `json:"target_i_ds"`
	}
	type squad struct{ TargetIDs []int }
	file, _ := record(t, 3, game(nil), squads(asReleased{[]int{4}}), oldRules())
	_, player := open(t, file, game(nil), squads(squad{[]int{4}}))
	must(t, player.Run(t.Context(), nil))
	_, player = open(t, file, game(nil), squads(squad{[]int{5}}))
	enginetest.Contains(t, player.Run(t.Context(), nil), `component "squad"`, `bag "Roster"`, `watched value "squad"`)
}
