package realm

import (
	"errors"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
)

// act runs an action on an entity's game. What the rules forbid is ordinary play, and no error for a script.
func (s *System) act(e ecs.Entity, action func(*Game) error) error {
	g, err := s.needGame(e)
	if err != nil {
		return err
	}
	err = action(g)
	if errors.Is(err, ErrRefused) {
		return nil
	}
	return err
}

// command0 registers a script command that acts on an entity's game. command1 and command2 do the same for commands
// that take one and two arguments after the entity.
func command0(s *System, p *script.Group, signature, doc string, run func(*Game) error) {
	script.Command1(p, signature, doc, func(e ecs.Entity) error { return s.act(e, run) })
}

func command1[A any](s *System, p *script.Group, signature, doc string, run func(*Game, A) error) {
	script.Command2(p, signature, doc, func(e ecs.Entity, a A) error {
		return s.act(e, func(g *Game) error { return run(g, a) })
	})
}

func command2[A, B any](s *System, p *script.Group, signature, doc string, run func(*Game, A, B) error) {
	script.Command3(p, signature, doc, func(e ecs.Entity, a A, b B) error {
		return s.act(e, func(g *Game) error { return run(g, a, b) })
	})
}

func (s *System) registerCommands() {
	p := s.host.Commands().Namespace("Realm", "realm_")
	command0(s, p, "new_game(e)", "Starts again, with a fresh party.", func(g *Game) error {
		g.Restart()
		return nil
	})
	command2(s, p, "move(e, dx, dy)", "Walks one square, which takes a minute.", (*Game).Move)
	command0(s, p, "talk(e)", "Talks to whoever is next to the party, or turns to the next such person.", (*Game).Talk)
	command1(s, p, "say(e, word)", "Asks about a word.", func(g *Game, word string) error {
		_, err := g.Say(word)
		return err
	})
	command0(s, p, "end_talk(e)", "Walks away from the conversation.", func(g *Game) error {
		g.EndTalk()
		return nil
	})
	command1(s, p, "rest(e, hours)", "Sleeps, which heals the party and revives the downed.", (*Game).Rest)
	script.Command4(p, "travel(e, map, x, y)", "Puts the party on a square.", func(e ecs.Entity, id string, x, y int) error {
		return s.act(e, func(g *Game) error { return g.Travel(id, x, y) })
	})
	command2(s, p, "battle_move(e, dx, dy)", "Walks one square on the battlefield.", (*Game).BattleMove)
	command1(s, p, "battle_attack(e, target)", "Strikes the fighter with an id, and ends the turn.", (*Game).BattleAttack)
	command1(s, p, "battle_approach(e, target)", "Takes one step on the way to the fighter with an id.", (*Game).BattleApproach)
	command0(s, p, "battle_guard(e)", "Ends the turn standing fast: blows do half their damage.", (*Game).BattleGuard)
	command0(s, p, "battle_flee(e)", "Leaves the battle, from the edge of the field.", (*Game).BattleFlee)
	command0(s, p, "battle_end_turn(e)", "Passes.", (*Game).BattleEndTurn)
	command0(s, p, "battle_ai(e)", "Lets the foe whose turn it is take it.", (*Game).BattleAI)
	command0(s, p, "battle_auto(e)", "Lets whoever is up take their turn, the party too.", (*Game).BattleAuto)
	command1(s, p, "pause(e, on)", "Holds the clock and the walking, or lets them go on.", func(g *Game, on bool) error {
		g.SetPaused(on)
		return nil
	})
	command1(s, p, "effect(e, effects)", `Applies effects: a list, or a string split at ";". If one is bad, none is applied.`,
		(*Game).applyPhrases)
	command1(s, p, "load(e, json)", "Restores a save. If it fails, nothing changes.", func(g *Game, save string) error {
		return g.Load([]byte(save))
	})
	script.Query1(p, "save(e)", "The game as JSON. It fails during a battle.", func(e ecs.Entity) (string, error) {
		g, err := s.needGame(e)
		if err != nil {
			return "", err
		}
		save, err := g.Save()
		return string(save), err
	})
}
