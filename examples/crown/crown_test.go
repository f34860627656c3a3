package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/realmtest"
	"github.com/jengine-go/jengine/package/input"
)

func newGame(t *testing.T, seed uint64) *realmtest.Player {
	t.Helper()
	p := realmtest.Start(t, append(options(), jengine.WithSeed(seed))...)
	p.Keys(input.Enter, input.Enter) // the title, then the prologue
	return p
}

// prepare plays as far as having the barrow's key, a lantern and an archer.
func prepare(p *realmtest.Player) {
	p.Ask("odo", "crown gold")
	p.Ask("brannoch", "crown")
	p.Enter("vale")
	p.Take("fleece")
	p.Enter("tansy")
	p.Ask("miller", "wolves ewe")
	p.Ask("tamsin", "join")
	p.Ask("chandler", "lantern")
	p.Ask("sexton", "king barrow key")
	p.Enter("vale")
}

func TestTheKingIsSungToSleep(t *testing.T) {
	t.Parallel()
	p := newGame(t, 1)
	prepare(p)
	p.Take("locket")
	p.Enter("hut")
	p.Ask("nan", "lullaby")
	p.Enter("vale", "barrow")
	p.Take("roll")
	p.Enter("tomb")
	p.Ask("aldous", "crown names lullaby")
	p.Enter("barrow", "vale", "keep")
	p.Ask("isaude", "crown")
	p.Want("crowned; king_at_peace")
}

func TestTheCrownIsTakenByForce(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		p := newGame(t, seed)
		prepare(p)
		p.Enter("keep")
		p.Ask("brannoch", "join")
		p.Enter("vale", "barrow", "tomb")
		p.Ask("aldous", "lullaby fight")
		p.Enter("barrow", "vale", "keep")
		p.Ask("isaude", "crown")
		p.Want("crowned; !king_at_peace; party==3")
	}
}

func TestEveryScreenAnswersItsKeys(t *testing.T) {
	t.Parallel()
	p := realmtest.Start(t, options()...)
	p.Screen("crown-title")
	p.Keys(input.Enter)
	p.Screen("crown-prologue")
	p.Keys(input.Enter, input.Up, input.Right, input.Right) // the last step bumps the steward
	p.Write("Crowné")
	p.Keys(input.Backspace, input.Enter)
	p.Want("heard_of_crown")
	p.Write("hol")
	p.Keys(input.Tab) // completes the word
	p.Screen("crown-talk")
	p.Keys(input.Enter, input.Escape, "f5", "c", input.Down)
	p.Screen("crown-camp")
	p.Keys(input.Down, input.Enter)
	p.Want("hour==20")
	p.Keys(input.Escape, input.Down, input.Down, input.Enter) // load, from the menu
	p.Want("hour==8; heard:greywater")

	prepare(p)
	p.Do("effect", "join:brannoch; travel:vale,21,13")
	p.Do("rest", 36-p.State().Hour)
	p.Keys(input.Right)
	p.Screen("crown-vale")
	p.Enter("tansy")
	p.Do("rest", 7)
	p.Do("travel", "tansy", 13, 9)
	p.Wait(0.1)
	p.Screen("crown-dusk")
	p.Meet("sexton")
	p.Type("king")
	p.Wait(4)
	p.Screen("crown-night")
	p.Keys(input.Escape)

	p.Do("effect", "travel:vale,11,7; battle:deserters")
	p.Keys(input.Enter, input.Enter, input.Enter, input.Enter, input.Tab, "g", "z")
	p.Wait(2.6)
	p.Screen("crown-battle")
	for p.State().Battle != nil {
		p.Wait(0.2)
	}
	p.Wait(0.1)
	p.Screen("crown-victory")
	p.Keys(input.Enter)

	p.Do("travel", "tomb", 9, 4)
	p.Keys(input.Up)
	p.Screen("crown-tomb")
	p.Do("effect", "leave:tamsin; leave:brannoch; hurt:99")
	p.Keys(input.Up)
	p.Type("fight")
	p.Keys("z")
	for !p.State().Over {
		p.Wait(0.2)
	}
	p.Keys(input.Enter)
	p.Screen("crown-defeat")
	p.Keys(input.Enter)
	p.Do("effect", "flag:crown; flag:king_at_peace")
	p.Meet("isaude")
	p.Type("crown")
	p.Screen("crown-ending")
	p.Want("crowned")
	p.Keys(input.Enter)
	p.Want("!crowned; !lantern") // back at the title
}

func TestRandomKeysRaiseNoError(t *testing.T) {
	t.Parallel()
	for seed, setting := range []string{"", "join:tamsin; battle:wolves"} {
		p := newGame(t, 1)
		p.Do("effect", setting)
		p.Mash(uint64(seed), 100)
		if errs := p.Engine.Errors(); len(errs) > 0 {
			t.Fatalf("after %q: %v", setting, errs)
		}
	}
}
