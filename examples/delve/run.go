package main

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

const (
	beltSize = 4 // the first slots, whose relics work
	topRank  = 6
)

// run is all that the hero takes from floor to floor. Each scene hands it to the next as its arguments.
type run struct {
	Seed              uint32 // of the dungeon
	Depth             int    // counted from 0
	Health, MaxHealth float64
	Charge            float64 // of the flare, from 0 to 1
	Level, Gems       int
	Picks             int     // relics that are owed to the player
	Slots             [8]slot // the belt and then the bag, with room for every relic
	Kills             int
	Seconds           float64
}

// slot is a place on the belt or in the bag. An empty one is zero.
type slot struct {
	Relic relic
	Rank  int
}

// newRun is a hero with a wand, and a relic to pick for each floor that an earlier run has cleared.
func newRun(seed uint32, cleared int) run {
	return run{Seed: seed, Health: 100, MaxHealth: 100, Level: 1, Picks: cleared, Slots: [8]slot{{wand, 1}}}
}

// slotOf returns the place of a relic, or -1 if the hero has none.
func (r *run) slotOf(wanted relic) int {
	return slices.IndexFunc(r.Slots[:], func(s slot) bool { return s.Relic == wanted })
}

// rank returns the rank of a relic wherever it is, or 0.
func (r *run) rank(of relic) int {
	if i := r.slotOf(of); i >= 0 {
		return r.Slots[i].Rank
	}
	return 0
}

// power returns the rank of a relic if it is on the belt, or 0.
func (r *run) power(of relic) float64 {
	if r.slotOf(of) >= beltSize {
		return 0
	}
	return float64(r.rank(of))
}

// gain raises a relic's rank. A new one goes in the first empty slot.
func (r *run) gain(found relic) {
	i := r.slotOf(found)
	if i < 0 {
		i = r.slotOf("")
	}
	r.Slots[i] = slot{found, r.Slots[i].Rank + 1}
}

func (r *run) heal(amount float64) { r.Health = min(r.Health+amount, r.MaxHealth) }

// gemsNeeded is the price of the next level.
func (r *run) gemsNeeded() int { return 6 + 11*r.Level }

// goTo enters a scene with the run, behind a transition.
func (r *run) goTo(h *pack.Host, scene string, kind pack.TransitionKind) {
	transition := pack.Transition{Kind: kind, Seconds: 1.2, Color: pack.RGB(ink)}
	h.Report(h.GoWithOptions(scene, *r, pack.GoOptions{Transition: transition, ResetTime: true}))
}
