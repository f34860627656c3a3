package released_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
)

// orchardScenes is a game in Go. Its types and the names that it keeps are in stored saves, so leave them as they are.
var orchardScenes = []jengine.Option{
	jengine.WithScene("gate", func(h *pack.Host) error { return pack.GoWith(h, "orchard", season{Year: 1}) }),
	jengine.WithScene("orchard", orchard),
	jengine.WithPackages(pack.New(pack.Meta{Name: "fruit", Version: "1.0.0"}, func(h *pack.Host) error {
		pack.KeepComponent[apple](h, "apple")
		return nil
	})),
}

type season struct{ Year int }

type apple struct{ grams int }

type tree struct{ picked int }

type plot struct{ row, column int }

// harvest has each form that a save has for a Go value.
type harvest struct {
	basket    ecs.Entity
	trees     map[plot]*tree
	favourite *tree // one of trees
	itself    *harvest
	dice      *rand.Rand
	seeds     uint64
	lightest  float64
	notes     map[string]any
	byHour    map[int]string
}

// orchard is a scene in which Space picks an apple, and Enter fades to the next year. The basket lasts.
func orchard(h *pack.Host) error {
	now, err := pack.SceneArgs[season](h)
	if err != nil {
		return err
	}
	var crop harvest
	pack.Keep(h, "harvest", &crop)
	pack.Update.On(h, func(float64) {
		if input.From(h).Pressed(input.Space) {
			crop.pick(h, now.Year)
		}
		if input.From(h).Pressed(input.Enter) {
			fade := pack.GoOptions{ResetTime: true, Transition: pack.Transition{Kind: pack.TransitionFade, Seconds: 0.8}}
			h.Report(h.GoWithOptions("orchard", season{Year: now.Year + 1}, fade))
		}
	})
	if h.Resuming() {
		return nil
	}
	oldest := &tree{}
	crop = harvest{
		basket: h.Find("Basket"), trees: map[plot]*tree{{1, 2}: oldest, {3, 4}: {}}, favourite: oldest, itself: &crop,
		dice: rand.New(rand.NewPCG(seed, uint64(now.Year))), seeds: math.MaxUint64, lightest: math.Inf(1),
		notes: map[string]any{"$rent": int8(-3), "rain": []any{true}}, byHour: map[int]string{-1: "frost"},
	}
	if crop.basket == 0 {
		crop.basket = h.Spawn(pack.Name("Basket"), transform.At(0, 0))
		h.SetPersistent(crop.basket, true)
	}
	return nil
}

// pick puts an apple in the basket, and notes the whole harvest in the basket's bag, where a recording hashes it.
func (c *harvest) pick(h *pack.Host, year int) {
	c.favourite.picked++
	picked := h.Spawn(pack.Tags("apple"))
	h.SetPersistent(picked, true)
	ecs.Set(h.World(), picked, apple{grams: 100 + c.dice.IntN(100)})
	note := fmt.Sprintf("%d picked; %t %d %v %#v %v", c.trees[plot{1, 2}].picked, c.itself == c, c.seeds, c.lightest, c.notes["$rent"], c.byHour)
	h.Report(h.SetCustom(c.basket, "Log", fmt.Sprint("year_", year), note))
}

func checkOrchard(t *testing.T, h *pack.Host) {
	var weights []int
	for _, e := range h.Tagged("apple") {
		weights = append(weights, ecs.Get[apple](h.World(), e).grams)
	}
	wantEqual(t, "the list of weights", weights, []int{162, 103, 191, 153})
	wantBag(t, h, find(t, h, "Basket"), "Log", "", `{
		"year_1": "3 picked; true 18446744073709551615 +Inf -3 map[-1:frost]",
		"year_2": "1 picked; true 18446744073709551615 +Inf -3 map[-1:frost]"}`)
}
