package realm

import (
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func saved(t testing.TB, g *Game) []byte {
	t.Helper()
	save, err := g.Save()
	must(t, err)
	return save
}

// randomAction picks a command and its arguments, sensible or not.
func randomAction(r *rand.Rand) func(*Game) error {
	pick := func(from string) string { words := strings.Split(from, " "); return words[r.IntN(len(words))] }
	d, wild := directions[r.IntN(4)], point{r.IntN(9) - 2, r.IntN(7) - 2}
	word := pick("job grain reward lamp join nap duel bye ΟΔΌΣ \xff ")
	target, area := pick("rat#1 rat#2 wolf#1 hero nobody"), pick("town field cellar moon")
	effect := pick("gold+60 flag:lamp join:ox join:wren leave:hero leave:wren hurt:9 heal xp+7 wait:200 battle:wolf battle:dragon clear:wolf_dead bad:x")
	pause := r.IntN(6) == 0
	actions := []func(*Game) error{
		func(g *Game) error { return g.Move(wild.x, wild.y) },
		(*Game).Talk, (*Game).BattleGuard, (*Game).BattleFlee, (*Game).BattleEndTurn, (*Game).BattleAI,
		func(g *Game) error { _, err := g.Say(word); return err },
		func(g *Game) error { g.EndTalk(); return nil },
		func(g *Game) error { return g.Rest(wild.x) },
		func(g *Game) error { return g.Travel(area, wild.x, wild.y) },
		func(g *Game) error { return g.BattleMove(d.x, d.y) },
		func(g *Game) error { return g.BattleAttack(target) },
		func(g *Game) error { return g.BattleApproach(target) },
		func(g *Game) error { g.SetPaused(pause); return nil },
		func(g *Game) error { return g.Apply(effect) },
		func(g *Game) error { return g.Load([]byte(word)) },
	}
	if r.IntN(500) == 0 {
		return func(g *Game) error { g.Restart(); return nil }
	}
	if r.IntN(2) == 0 {
		return actions[r.IntN(len(actions))]
	}
	return func(g *Game) error {
		switch {
		case g.battle != nil:
			return g.BattleAuto()
		case g.talking != nil && wild.x > 0:
			_, err := g.Say(word)
			return err
		}
		return g.Move(d.x, d.y)
	}
}

// wander plays random actions on a game, and on a twin that is remade from its own save before each one,
// or cloned in a battle. The two must never differ. It returns the kinds of event seen.
func wander(t testing.TB, g *Game, seed uint64, actions int) map[EventKind]bool {
	t.Helper()
	random, straight, twin := rand.New(rand.NewPCG(seed, 0)), watch(t, g), g.Clone()
	kinds := map[EventKind]bool{}
	for range actions {
		if twin.battle == nil {
			save := saved(t, twin)
			twin = g.world.NewGame(g.seed)
			must(t, twin.Load(save))
		} else {
			twin = twin.Clone()
		}
		interrupted, action, before := watch(t, twin), randomAction(random), g.State()
		err, twinErr := action(g), action(twin)
		same(t, errors.Is(twinErr, ErrRefused), errors.Is(err, ErrRefused))
		same(t, interrupted.events, straight.events)
		same(t, twin.State(), g.State())
		same(t, twin.People(), g.People())
		same(t, twin.random, g.random)
		if err != nil {
			same(t, g.State(), before)
		}
		must(t, g.at.area.checkStandable(g.at.point))
		for _, e := range straight.events {
			kinds[e.Kind] = true
		}
		straight.events = nil
	}
	return kinds
}

func TestSavingAnywhereChangesNothingThatFollows(t *testing.T) {
	t.Parallel()
	world, seen := newTrial(t).world, map[EventKind]bool{}
	for seed := range uint64(12) {
		for kind := range wander(t, world.NewGame(seed), seed, 600) {
			seen[kind] = true
		}
	}
	for kind := range eventFields {
		if !seen[kind] && kind != "event" {
			t.Errorf("random play never raised %q", kind)
		}
	}
}

func TestClonesAreIndependent(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.do("teach:a; teach:b; teach:c; battle:wolf")
	before, clone := r.State(), watch(t, r.Clone())
	clone.do("teach:d; flag:x; virtue.valor+1")
	clone.fight()
	same(t, r.State(), before)
	r.do("teach:e")
	same(t, clone.heard, []string{"a", "b", "c", "d"})
}

// The sample has every field of version 1. It stands for players' saves, so it is never edited.
func TestAVersion1SaveStillPlays(t *testing.T) {
	t.Parallel()
	save, err := os.ReadFile("testdata/version1.save")
	must(t, err)
	r := newTrial(t)
	must(t, r.Load(save))
	s := r.State()
	same(t, []any{s.Map, s.X, s.Y, s.Day, s.Hour, s.Minute, s.Gold, s.Talking.ID}, []any{"town", 2, 2, 2, 9, 15, 60, "miller"})
	same(t, s.Virtues, []Virtue{{"valor", 15}, {"honor", 30}})
	same(t, s.Party[0], Member{ID: "hero", Name: "Hero", HP: 21, MaxHP: 35, Level: 2, XP: 4, NextXP: 20, Attack: 6, Defense: 1, Reach: 1})
	same(t, string(saved(t, r.Game)), strings.TrimSpace(string(save)))
	same(t, s.Paused, true)
	r.SetPaused(false)
	r.says("reward", "I have paid.")
	same(t, []int{r.roll(1000), r.roll(1000)}, []int{56, 944}) // the dice of a stored game may never change
}

func TestABadSaveChangesNothing(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	good := string(saved(t, r.Game))
	r.do("gold+1; battle:rat")
	_, err := r.Save()
	enginetest.Contains(t, err, "during a battle")
	before := r.Clone().progress
	for _, c := range []struct{ from, to, want string }{
		{good, ``, "empty"}, {good, `[]`, "no version"}, {good, good[:40], "the save:"}, {good, `{"version":1}`, `no "map"`},
		{`"version":1`, `"version":2,"more":1`, "version 2"}, {`"town"`, `"moon"`, `map: there is no map "moon"`},
		{`"x":2`, `"x":0`, "solid"}, {`"gold":10`, `"gold":-1`, "gold: want"}, {`"hero"`, `"bob"`, `no party member "bob"`},
		{`"level":1`, `"level":0`, "party.0.level"}, {`"valor"`, `"vigor"`, `no virtue "vigor"`},
		{`"random":"`, `"random":"00`, "random: want"}, {`"heard":[]`, `"talking":"bob"`, `no person "bob"`},
	} {
		enginetest.Contains(t, r.Load([]byte(strings.Replace(good, c.from, c.to, 1))), c.want)
		same(t, r.progress, before)
	}
	must(t, r.Load([]byte(good)))
	same(t, r.battle, nil)
}

func TestASaveThatCouldNotBeLoadedIsNotMade(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.lastReply = strings.Repeat("a", maxSaveSize)
	_, err := r.Save()
	enginetest.Contains(t, err, "larger than 16 MiB")
}

func FuzzSave(f *testing.F) {
	r := newTrial(f)
	f.Add(saved(f, r.Game))
	f.Add([]byte(`{"version":1,"party":[{}]}`))
	sample, err := os.ReadFile("testdata/version1.save")
	must(f, err)
	f.Add(sample)
	f.Fuzz(func(t *testing.T, save []byte) {
		if g := r.world.NewGame(0); g.Load(save) == nil {
			wander(t, g, 1, 30)
		}
	})
}
