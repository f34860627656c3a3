package realm

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
)

func TestCheckOpensADoorThatThePartyHasLandedOn(t *testing.T) {
	t.Parallel()
	// The way into the wood ends on the locked door itself.
	r := Check(loadIsle(t, []string{"6,1>wood,1,1", "6,1>wood,6,2"}), Search{})
	must(t, r.Err())
	same(t, r.Verdict, Finishable)
}

func TestCheckAllowsForTalkThatOutlastsSomeonesHours(t *testing.T) {
	t.Parallel()
	w := loadIsle(t, []string{
		`"job": "I seek`, `"absent_if": "hour>=18", "job": "I seek`,
		`{"relic": {"needs": "relic"`, `{"vigil": {"does": "wait:60"}, "relic": {"needs": "hour>=18"`,
	})
	g := w.NewGame(0)
	must(t, g.Rest(9))
	must(t, g.Move(1, 0))
	for _, step := range []Step{{Command: "talk"}, {Command: "say", Text: "vigil"}, {Command: "say", Text: "relic"}} {
		must(t, step.Do(g))
	}
	same(t, g.Flag("blessed"), 1)
	must(t, Check(w, Search{Budget: 1}).Err())
}

// dice writes small realms at random: three maps of 3 by 2, crowded with all that a table can hold.
type dice struct{ *rand.Rand }

func (d dice) pick(words string) string {
	all := strings.Fields(words)
	return all[d.IntN(len(all))]
}

func (d dice) several(most int, one func() string) string {
	list := make([]string, d.IntN(most+1))
	for i := range list {
		list[i] = one()
	}
	return strings.Join(list, ";")
}

func (d dice) square() string { return d.pick("0,0 1,0 2,0 0,1 2,1") }
func (d dice) place() string  { return d.pick("m0 m1 m2") + "," + d.square() }
func (d dice) flag() string   { return d.pick("a b c d e") }

func (d dice) needs() string {
	return d.several(2, func() string {
		return d.pick(d.flag() + " !" + d.flag() + " flag." + d.flag() + d.pick(">1 <0 ==2") +
			" " + d.pick("gold>=4 gold<2 hour<9 hour>=9 day>1 level>1 party>1 member:bo !member:ann heard:rune virtue.grace>5"))
	})
}

func (d dice) effects() string {
	list := d.several(2, func() string {
		return d.pick("flag:" + d.flag() + " clear:" + d.flag() + " " + d.flag() + d.pick("+1 -1") + " travel:" + d.place() +
			" " + d.pick("gold+3 gold-2 xp+4 wait:60") + " " + d.pick("join:bo leave:ann teach:rune virtue.grace+1 virtue.grace-9"))
	})
	if d.IntN(5) == 0 {
		list += ";battle:" + d.pick("rat bat")
	}
	return list
}

func (d dice) realm() (*World, error) {
	var areas, people, foes string
	for i := range 3 {
		at := d.Perm(5)
		square := func(n int) string { return strings.Fields("0,0 1,0 2,0 0,1 2,1")[at[n]] }
		areas += fmt.Sprintf(`{"id": "m%d", "rows": ["___", "_%s_"], "foes": ["rat"], "encounter": %s, "doors": ["%s>%s", "%s>%s"], "items": ["%s:%s:It"], "fights": ["%s:%s:%s"]},`,
			i, d.pick("_ H"), d.pick("0 0 0.1"), square(0), strings.TrimSuffix(d.place()+"?"+d.needs(), "?"), square(1), d.place()+"?"+d.flag(),
			d.square(), d.flag(), d.square(), d.pick("rat bat"), d.flag())
		answer := func() string {
			return fmt.Sprintf(`{"needs": %q, "does": %q, "done": %q, "text": %q, "else": %q}`,
				d.needs(), d.effects(), strings.Trim(d.pick("- "+d.flag()), "-"), d.pick("Yes. Yes. RUNE."), d.pick("No. No. RUNE?"))
		}
		home := d.place()
		people += fmt.Sprintf(`{"id": "p%d", "schedule": ["6:%s", "20:%s"], "absent_if": %q, "answers": {"one": %s, "two": %s}},`,
			i, home, d.pick(home+" "+home+":sleep "+d.place()), d.needs(), answer(), answer())
	}
	for _, id := range []string{"rat", "bat"} {
		foes += fmt.Sprintf(`{"id": %q, "hp": 1, "gold": %d, "xp": %d, "on_win": %q, "on_flee": %q},`, id, d.IntN(2), d.IntN(2), d.effects(), d.effects())
	}
	files := fstest.MapFS{}
	for name, rows := range map[string]string{
		"maps": areas, "people": people, "foes": foes,
		"party":  `{"id": "ann", "hp": 50, "reach": 20}, {"id": "bo", "hp": 9, "companion": true}`,
		"config": `{"id": "realm", "virtues": ["grace"], "virtue_max": 10, "start_gold": 2, "xp_per_level": 4}`,
	} {
		files[name+".json"] = &fstest.MapFile{Data: []byte("[" + rows + "]")}
	}
	return Load(files, Tables{Maps: "maps", People: "people", Party: "party", Foes: "foes", Config: "config"})
}

// play takes one action at random. The rules refuse many.
func (d dice) play(g *Game) {
	switch n := d.IntN(20); {
	case g.battle != nil && n < 4:
		_ = g.BattleFlee()
	case g.battle != nil:
		_ = g.BattleAuto()
	case n == 0:
		_ = g.Rest(1 + d.IntN(12))
	case n < 7:
		_ = g.Talk()
		_, _ = g.Say(d.pick("one two"))
	default:
		step := directions[d.IntN(len(directions))]
		_ = g.Move(step.x, step.y)
	}
}

// facts describes a game as a goal that it meets.
func facts(g *Game) string {
	goal := fmt.Sprintf("gold==%d; party==%d; level==%d; virtue.grace==%d; hour==%d; member:%s",
		g.gold, len(g.party), g.party[0].level, g.virtues[0], g.clock.hour(), g.party[0].id)
	for _, flag := range strings.Fields("a b c d e") {
		goal += fmt.Sprintf("; flag.%s==%d", flag, g.flags[flag])
	}
	for _, word := range g.heard {
		goal += "; heard:" + word
	}
	return goal
}

func TestWhatRandomPlayReachesIsNeverRuledOut(t *testing.T) {
	t.Parallel()
	for seed := range uint64(200) {
		d := dice{rand.New(rand.NewPCG(seed, 1))}
		w, err := d.realm()
		must(t, err)
		g := w.NewGame(seed)
		earlier, visited := g.Clone(), map[place]bool{}
		for i := range 200 {
			if i < 100 && g.battle == nil && g.talking == nil {
				earlier = g.Clone()
			}
			d.play(g)
			visited[g.at] = true
		}
		for _, text := range splitPhrases(facts(g)) {
			c, err := w.parseCondition(text)
			must(t, err)
			w.config.goal = append(w.config.goal, c)
		}
		if r := Check(w, Search{Budget: 1}); r.Verdict == Impossible {
			t.Fatalf("seed %d: play came to %s, but:\n%v", seed, facts(g), r)
		}
		q := newQuest(w)
		if c := q.reachableFrom(earlier).blocker(w.config.goal); c != nil {
			t.Fatalf("seed %d: the party was taken to be stranded, and went on to %q", seed, c.text)
		}
		all := q.reachableFrom(w.NewGame(seed))
		for at := range visited {
			if !all.steppedOn[q.squareIndex(at)] {
				t.Fatalf("seed %d: the party came to %v of %s, which was taken to be out of reach", seed, at.point, at.area.id)
			}
		}
	}
}
