package main

import (
	"testing"

	"github.com/jengine-go/jengine/examples/internal/realmtest"
	"github.com/jengine-go/jengine/package/input"
)

// lightTheBraziers does the eight deeds, and has the altar open the mountain.
func lightTheBraziers(p *realmtest.Player) {
	p.Ask("keeper", "job flame virtues")
	p.Enter("isle")
	p.Take("purse")
	p.Enter("sty")
	p.Ask("pell", "muck join")
	p.Enter("isle")
	p.Take("sword")
	p.Enter("hearthwick")
	p.Ask("ysolde", "purse salve")
	p.Ask("corvane", "sword join")
	p.Ask("reeve", "boast gift") // neither is past mending
	p.Ask("watchman", "grain")
	p.Enter("isle", "sallow")
	p.Ask("mother", "salve")
	p.Ask("fisher", "sit sit sit word")
	p.Ask("healer", "blood")
	p.Do("rest", 8)
	p.Enter("isle")
	p.Take("ledger")
	p.Enter("hearthwick")
	p.Ask("judge", "ledger")
	p.Ask("wren", "join")
	p.Ask("ysolde", "lantern")
	p.Enter("isle", "shrine")
	p.Ask("altar", "abide")
	p.Want("blessed; party==4")
}

func TestMaurinIsForgiven(t *testing.T) {
	t.Parallel()
	p := realmtest.Begin(t, 1, options()...)
	lightTheBraziers(p)
	p.Enter("isle", "deep")
	p.Take("letter")
	p.Enter("hearth")
	p.Ask("maurin", "letter")
	p.Enter("deep", "isle", "shrine")
	p.Ask("altar", "ember")
	p.Want("kindled; forgiven")
}

func TestMaurinIsBeaten(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		p := realmtest.Begin(t, seed, options()...)
		lightTheBraziers(p)
		p.Enter("isle", "deep", "hearth")
		p.Ask("maurin", "letter fight")
		p.Enter("deep", "isle", "shrine")
		p.Ask("altar", "ember")
		p.Want("kindled; !forgiven")
	}
}

func TestEveryScreenAnswersItsKeys(t *testing.T) {
	t.Parallel()
	p := realmtest.Start(t, options()...)
	p.PlayOpening()
	p.Type("Flame")
	p.Write("virtuez")
	p.Keys(input.Backspace, input.Tab, input.Enter) // Tab completes the word
	p.Want("heard:ember; heard:honesty")
	p.Screen("talk")
	p.PlayCamp()
	p.Want("heard:honesty")

	lightTheBraziers(p)
	p.Keys(input.Down)
	p.Screen("shrine")
	p.Enter("isle")
	p.Do("travel", "isle", 18, 13)
	p.Do("rest", 36-p.State().Hour)
	p.Keys(input.Right)
	p.Screen("isle")
	p.Enter("hearthwick")
	p.Meet("watchman")
	p.Type("grain")
	p.Write("ledg")
	p.Screen("night")
	p.Keys(input.Escape)

	p.Do("travel", "isle", 37, 11)
	p.Do("effect", "battle:bandits")
	p.PlayVictory(2.85)

	p.Do("travel", "deep", 12, 7)
	p.Keys(input.Left)
	p.Screen("deep")
	p.Fight()
	p.Do("effect", "leave:wren; leave:pell; leave:corvane; hurt:99; battle:warden")
	p.PlayDefeat()
	p.Do("effect", "flag:ember")
	p.Meet("altar")
	p.PlayEnding("ember", "kindled")
	p.Want("!blessed")
}

func TestRandomKeysRaiseNoError(t *testing.T) {
	t.Parallel()
	realmtest.Mash(t, "join:wren; battle:wolves", options()...)
}

func TestPlayPassesTheSyncTest(t *testing.T) {
	t.Parallel()
	realmtest.SyncTest(t, "join:wren; join:corvane; xp+200; battle:wolves", options()...)
}
