// Package realmtest plays the role-playing examples for their tests, through the commands that scripts use.
package realmtest

import (
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/realm"
)

// Player plays the realm on the entity named Game. It uses the embedded realm.Game only to look: every change that it
// makes is a command or a key press.
type Player struct {
	*realm.Game
	Engine *enginetest.Game

	t         *testing.T
	entity    ecs.Entity
	doorTexts map[string][]any // a cache of the "doors" of each map in data/maps, such as "8,12>isle,7,11"
}

// Start opens a game at its title screen.
func Start(t *testing.T, opts ...jengine.Option) *Player {
	t.Helper()
	p := &Player{t: t, Engine: enginetest.Start(t, opts...), doorTexts: map[string][]any{}}
	p.Engine.Frames(2)
	p.entity = p.Engine.Find("Game")
	p.Game = realm.From(p.Engine.Host).Game(p.entity)
	if p.Game == nil {
		t.Fatal("the realm did not load")
	}
	return p
}

// Begin starts a new game with a seed, past the title and the prologue.
func Begin(t *testing.T, seed uint64, opts ...jengine.Option) *Player {
	t.Helper()
	p := Start(t, append(slices.Clip(opts), jengine.WithSeed(seed))...)
	p.Keys(input.Enter, input.Enter)
	return p
}

// Do runs one of Realm's commands.
func (p *Player) Do(command string, args ...any) {
	p.t.Helper()
	p.Engine.Call("realm_"+command, append([]any{p.entity}, args...)...)
}

// Fight lets any battle play itself, which must end in victory, and camps if anyone is badly hurt.
func (p *Player) Fight() {
	p.t.Helper()
	battle := p.State().Battle
	if battle == nil {
		return
	}
	for p.State().Battle != nil {
		p.Do("battle_auto")
	}
	s := p.State()
	if s.Over {
		p.t.Fatalf("the party fell to %s on %s: %+v", battle.Foe, s.Map, s.Party)
	}
	badlyHurt := func(m realm.Member) bool { return 3*m.HP < 2*m.MaxHP } // below two thirds
	if slices.ContainsFunc(s.Party, badlyHurt) {
		p.Do("rest", 8)
	}
}

// Want fails the test unless some conditions hold.
func (p *Player) Want(conditions string) {
	p.t.Helper()
	holds, err := p.Holds(conditions)
	if err != nil || !holds {
		p.t.Fatalf("want %s (%v), in %+v", conditions, err, p.State())
	}
}
