package main

import (
	"testing"

	"github.com/jengine-go/jengine/examples/internal/realmtest"
	"github.com/jengine-go/jengine/package/input"
)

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
	p := realmtest.Begin(t, 1, options()...)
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
		p := realmtest.Begin(t, seed, options()...)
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
	p.PlayOpening()
	p.Write("Crowné")
	p.Keys(input.Backspace, input.Enter)
	p.Want("heard_of_crown")
	p.Write("hol")
	p.Keys(input.Tab) // completes the word
	p.Screen("talk")
	p.Keys(input.Enter)
	p.PlayCamp()
	p.Want("heard:greywater")

	prepare(p)
	p.Do("effect", "join:brannoch; travel:vale,21,13")
	p.Do("rest", 36-p.State().Hour)
	p.Keys(input.Right)
	p.Screen("vale")
	p.Enter("tansy")
	p.Do("rest", 7)
	p.Do("travel", "tansy", 13, 9)
	p.Wait(0.1)
	p.Screen("dusk")
	p.Meet("sexton")
	p.Type("king")
	p.Wait(4)
	p.Screen("night")
	p.Keys(input.Escape)

	p.Do("effect", "travel:vale,11,7; battle:deserters")
	p.PlayVictory(2.6)

	p.Do("travel", "tomb", 9, 4)
	p.Keys(input.Up)
	p.Screen("tomb")
	p.Do("effect", "leave:tamsin; leave:brannoch; hurt:99")
	p.Keys(input.Up)
	p.Type("fight")
	p.PlayDefeat()
	p.Do("effect", "flag:crown; flag:king_at_peace")
	p.Meet("isaude")
	p.PlayEnding("crown", "crowned")
	p.Want("!lantern")
}

func TestRandomKeysRaiseNoError(t *testing.T) {
	t.Parallel()
	realmtest.Mash(t, "join:tamsin; battle:wolves", options()...)
}

func TestPlayPassesTheSyncTest(t *testing.T) {
	t.Parallel()
	realmtest.SyncTest(t, "join:tamsin; join:brannoch; xp+200; battle:wolves", options()...)
}
