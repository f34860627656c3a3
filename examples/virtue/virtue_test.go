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
	p := newGame(t, 1)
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
		p := newGame(t, seed)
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
	p.Screen("virtue-title")
	p.Keys(input.Enter)
	p.Screen("virtue-prologue")
	p.Keys(input.Enter, input.Up, input.Right, input.Right) // the last step bumps the keeper
	p.Type("Flame")
	p.Write("virtuez")
	p.Keys(input.Backspace, input.Tab, input.Enter) // Tab completes the word
	p.Want("heard:ember; heard:honesty")
	p.Screen("virtue-talk")
	p.Keys(input.Escape, "f5", "c", input.Down)
	p.Screen("virtue-camp")
	p.Keys(input.Down, input.Enter)
	p.Want("hour==20")
	p.Keys(input.Escape, input.Down, input.Down, input.Enter) // load, from the menu
	p.Want("hour==8; heard:honesty")

	lightTheBraziers(p)
	p.Keys(input.Down)
	p.Screen("virtue-shrine")
	p.Enter("isle")
	p.Do("travel", "isle", 18, 13)
	p.Do("rest", 36-p.State().Hour)
	p.Keys(input.Right)
	p.Screen("virtue-isle")
	p.Enter("hearthwick")
	p.Meet("watchman")
	p.Type("grain")
	p.Write("ledg")
	p.Screen("virtue-night")
	p.Keys(input.Escape)

	p.Do("travel", "isle", 37, 11)
	p.Do("effect", "battle:bandits")
	p.Keys(input.Enter, input.Enter, input.Enter, input.Enter, input.Tab, "g", "z")
	p.Wait(2.85)
	p.Screen("virtue-battle")
	for p.State().Battle != nil {
		p.Wait(0.2)
	}
	p.Engine.Frames(2)
	p.Screen("virtue-victory")
	p.Keys(input.Enter)

	p.Do("travel", "deep", 12, 7)
	p.Keys(input.Left)
	p.Screen("virtue-deep")
	p.Fight()
	p.Do("effect", "leave:wren; leave:pell; leave:corvane; hurt:99; battle:warden")
	p.Keys("z")
	for !p.State().Over {
		p.Wait(0.2)
	}
	p.Keys(input.Enter)
	p.Screen("virtue-defeat")
	p.Keys(input.Enter)
	p.Do("effect", "flag:ember")
	p.Meet("altar")
	p.Engine.Frames(1)
	p.Type("ember")
	p.Screen("virtue-ending")
	p.Want("kindled")
	p.Keys(input.Enter)
	p.Want("!kindled; !blessed") // back at the title
}

func TestRandomKeysRaiseNoError(t *testing.T) {
	t.Parallel()
	for seed, setting := range []string{"", "join:wren; battle:wolves"} {
		p := newGame(t, 1)
		p.Do("effect", setting)
		p.Mash(uint64(seed), 100)
		if errs := p.Engine.Errors(); len(errs) > 0 {
			t.Fatalf("after %q: %v", setting, errs)
		}
	}
}
