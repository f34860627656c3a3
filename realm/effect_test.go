package realm

import (
	"strconv"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func TestEffectsAndConditions(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ effects, events, then string }{
		{"", "", "gold==10; party==1; hour==8; day==1; level==1; steps==0; !x; !!member:hero; !member:ox; !heard:x"},
		{"gold+5", "gold", "gold>14; gold>=15; gold<=15; gold<16; gold!=14; !gold>15"},
		{"gold-99", "gold", "gold == 0"},
		{"gold+1000000000; gold+1000000000", "gold", "gold==1000000000"},
		{"virtue.valor+99; virtue.honor-99; virtue.honor-1", "virtue virtue", "virtue.valor==40; virtue.honor==0"},
		{"xp+29", "level", "level==2"},
		{"xp+30", "level level", "level==3"},
		{"rat-tails+2; flag.rat-tails+1; debt-4", "flag flag flag", "flag.rat-tails==3; rat-tails; flag.debt<-3"},
		{"flag:a; flag:b=7; flag:b=7; flag:c; clear:c", "flag flag flag flag", "flag.a==1; flag.b==7; !c"},
		{"join:ox; join:ox; join:wren", "joined party_full", "member:ox; !member:wren; party==2"},
		{"join:ox; leave:hero; leave:ox; leave:wren", "joined left", "member:ox; party==1"},
		{"teach:Moon; teach:MOON", "heard", "heard:mOOn"},
		{"wait:61", "hour waited", "hour==9"},
		{"travel:field,1,1; event:bell; heal; hurt:1", "travel event healed hurt", "steps==0"},
		{"battle:rat; join:ox", "joined battle", "party==2"},
	} {
		r := newTrial(t)
		r.do(c.effects)
		r.raised(c.events)
		for _, condition := range splitPhrases(c.then) {
			if holds, err := r.Holds(condition); !holds || err != nil {
				t.Errorf("after %q, %q does not hold: %v", c.effects, condition, err)
			}
		}
	}
}

func TestHurtNeverDowns(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.do("hurt:4")
	same(t, r.party[0].hp, 26)
	r.do("hurt:99")
	same(t, r.party[0].hp, 1)
	r.do("heal")
	same(t, r.party[0].hp, 30)
}

func TestOneBadEffectAppliesNone(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	before := r.State()
	for _, bad := range []string{"gold", "gold+", "gold+1e3", "xp-1", "level+1", "flag:", "flag:a=b", "join:bob", "heal:2", "wait:-1", "wait:99999", "travel:town", "+3", "hael"} {
		enginetest.Contains(t, r.Apply("gold+5;"+bad), strconv.Quote(bad))
		same(t, r.State(), before)
	}
	enginetest.Contains(t, r.Apply(strings.Repeat("gold+1;", 257)), "at most 256")
	r.do("battle:rat")
	enginetest.Contains(t, r.Apply("gold+5; join:ox"), "during a battle")
	same(t, r.gold, 10)
}

func TestAGamesOwnWords(t *testing.T) {
	t.Parallel()
	moon := WithCondition("moon", func(g *Game, phase string) bool { return (g.State().Day%2 == 0) == (phase == "full") })
	double := WithEffect("double", func(g *Game, _ string) { must(t, g.Apply("gold+"+strconv.Itoa(g.State().Gold))) })
	w, err := Load(valeWith(t, `"wait:900"`, `"double; gold+1", "needs": "moon:full"`), valeTables, moon, double)
	must(t, err)
	r := watch(t, w.NewGame(0))
	must(t, r.Talk())
	r.says("nap", replyUnmet)
	r.do("wait:1440")
	r.says("nap", "Good night.")
	same(t, r.gold, 21)
	_, err = Load(valeWith(t), valeTables, moon, moon, WithEffect("heal", nil))
	enginetest.Contains(t, err, `"moon" already exists`, `"heal" already exists`, "no function")
}

func TestListenersSeeFinishedActions(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.Listen(func(e Event) {
		if e.Kind == "event" {
			same(t, r.gold, 11)
			r.do("flag:answered")
		}
	})
	r.do("event:bell; gold+1")
	r.raised("event gold flag")
}

func TestAListenerCanBeCancelledInADelivery(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	var heard []string
	var cancel func()
	r.Listen(func(e Event) {
		if e.Name == "two" {
			cancel()
		}
	})
	cancel = r.Listen(func(e Event) { heard = append(heard, e.Name) })
	r.do("event:one; event:two; event:three")
	cancel()
	r.do("event:four")
	same(t, heard, []string{"one"})
	r.raised("event event event event")
}

func FuzzPhrases(f *testing.F) {
	for _, seed := range []string{"gold+5;flag:a=2", "!member:wren|No.", "virtue.valor>=3", "travel:town,2,2;battle:rat", "!", "=", "-"} {
		f.Add(seed)
	}
	world := newTrial(f).world
	f.Fuzz(func(t *testing.T, text string) {
		g := world.NewGame(0)
		before := g.State()
		_, _ = g.Holds(text)
		if g.Apply(text) != nil {
			same(t, g.State(), before)
		} else {
			wander(t, g, 1, 3) // whatever it did can be saved, and played on from
		}
	})
}
