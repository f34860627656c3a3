package realm

import (
	"slices"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func TestWalking(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	for _, d := range []point{{0, -1}, {-1, 0}, {0, 0}, {1, 1}, {2, 0}} { // two people, and three that are no step
		r.refuses(func() error { return r.Move(d.x, d.y) })
	}
	same(t, r.State().Marks, []Mark{{Kind: "item", X: 3, Y: 3, Flag: "coin", Name: "A bent coin"}})
	r.walk("sewe")
	same(t, r.raised("flag found")[1], Event{Kind: "found", Flag: "coin", Name: "A bent coin"})
	s := r.State()
	same(t, []int{s.Day, s.Hour, s.Minute, s.Steps, len(s.Marks)}, []int{1, 8, 4, 4, 0})
	r.refuses(func() error { return r.Move(0, 1) })

	r.walk("ee")
	r.refuses(func() error { return r.Move(0, 1) })
	same(t, r.raised("locked")[0], Event{Kind: "locked", Map: "town", X: 5, Y: 4, Text: "It is too dark."})
	r.do("flag:lamp")
	r.walk("s")
	same(t, r.raised("flag travel")[1], Event{Kind: "travel", Map: "cellar", Name: "cellar", X: 1, Y: 1})
	same(t, r.Map().Width, 6)
	enginetest.Contains(t, r.Travel("town", 0, 0), "solid")
	enginetest.Contains(t, r.Travel("moon", 0, 0), `no map "moon"`)
}

func TestAGuardKeepsItsSquareUntilBeaten(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	must(t, r.Travel("cellar", 1, 1))
	r.walk("e")
	must(t, r.BattleAI())
	r.refuses(r.BattleFlee)
	must(t, r.BattleMove(-1, 0))
	must(t, r.BattleMove(-1, 0))
	must(t, r.BattleFlee())
	same(t, r.raised("travel battle battle_over virtue")[2].Outcome, "fled")
	same(t, []int{r.at.x, r.Flag("ring"), r.Flag("wolf_dead"), r.virtues[0]}, []int{1, 0, 0, 15})

	r.walk("e")
	same(t, r.fight(), "won")
	same(t, r.flags, map[string]int{"wolf_dead": 1, "ring": 1, "wolves": 1})
	same(t, []int{r.gold, r.party[0].level}, []int{17, 2})
	r.walk("weee") // the wolf is gone; the rats guard a door
	same(t, r.fight(), "won")
	same(t, r.at.area.id, "town")
}

func TestMonstersWanderAtTheirChance(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	must(t, r.Travel("field", 2, 2))
	met := map[string]int{}
	for i := range 1000 {
		if r.walk("ew"[i%2 : i%2+1]); r.battle != nil {
			met[r.battle.foe.id]++
			r.battle = nil
		}
	}
	if min(met["rat"], met["wolf"]) < 70 || max(met["rat"], met["wolf"]) > 130 {
		t.Fatalf("want about 100 of each, got %v", met)
	}
}

func TestDaylight(t *testing.T) {
	t.Parallel()
	for hour, want := range map[clock]float64{0: 0, 5: 0, 6: 0.5, 7: 1, 18: 1, 19: 0.5, 20: 0, 30: 0.5} {
		same(t, (hour * 60).daylight(), want)
	}
	for c := range clock(minutesInDay) {
		if change := (c + 1).daylight() - c.daylight(); change > 0.013 || change < -0.013 {
			t.Fatalf("the light jumps by %v at minute %d", change, c)
		}
	}
}

func TestWhoIsAwakeFollowsTheClock(t *testing.T) {
	t.Parallel()
	for name, pass := range map[string]func(r *trial){
		"rest": func(r *trial) { must(t, r.Rest(1)) },
		"wait": func(r *trial) { r.do("wait:60") },
		"walk": func(r *trial) {
			for range 30 {
				r.walk("ew")
			}
		},
		"load": func(r *trial) {
			later := r.Clone()
			must(t, later.Rest(25))
			must(t, r.Load(saved(t, later)))
		},
	} {
		r := newTrial(t)
		for range 30 {
			pass(r)
			var want []Person
			if hour := r.State().Hour; hour >= 22 || hour < 8 {
				want = []Person{{ID: "miller", Name: "Miller", X: 1, Y: 1}}
			} else if hour < 18 {
				want = []Person{{ID: "miller", Name: "Miller", X: 2, Y: 1, Awake: true}}
			}
			if got := slices.DeleteFunc(r.People(), func(p Person) bool { return p.ID != "miller" }); !slices.Equal(got, want) {
				t.Fatalf("%s to %d o'clock: got %v, want %v", name, r.State().Hour, got, want)
			}
		}
	}
}

func TestRestAndPause(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.do("wait:899; hurt:5")
	r.events = nil
	must(t, r.Rest(2))
	same(t, r.raised("hour hour rested")[1], Event{Kind: "hour", Day: 2, Hour: 0})
	same(t, r.party[0].hp, 30)
	enginetest.Contains(t, r.Rest(0), "from 1 to 720 hours")

	r.SetPaused(true)
	r.refuses(func() error { return r.Move(1, 0) })
	r.refuses(func() error { return r.Rest(1) })
	r.refuses(r.Talk)
	enginetest.Contains(t, r.Apply("wait:5"), "in a pause")
	r.SetPaused(false)
	r.walk("e")
}
