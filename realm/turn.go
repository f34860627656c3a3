package realm

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	errFoesTurn   refusal = "it is a foe's turn"
	errPartysTurn refusal = "it is the party's turn"
	errNoMoves    refusal = "the fighter has no moves left in this turn"
	errNotAFoe    refusal = "the target is a friend, or is down"
	errOutOfReach refusal = "the target is out of reach, or behind a wall"
	errNotAtEdge  refusal = "the party can flee only from the edge of the field"
)

// checkBattleRunning says why no turn can be taken, if that is so.
func (g *Game) checkBattleRunning() error {
	switch {
	case g.battle == nil:
		return errNoBattle
	case g.paused:
		return errPaused
	}
	return nil
}

// checkPartyTurn says why the player cannot act in a battle, if that is so.
func (g *Game) checkPartyTurn() error {
	err := g.checkBattleRunning()
	if err == nil && !g.battle.current().Party {
		return errFoesTurn
	}
	return err
}

// findTarget finds a foe for the player to act on.
func (g *Game) findTarget(id string) (*Fighter, error) {
	if err := g.checkPartyTurn(); err != nil {
		return nil, err
	}
	var ids []string
	for i := range g.battle.fighters {
		f := &g.battle.fighters[i]
		if f.ID != id {
			ids = append(ids, f.ID)
			continue
		}
		if !g.battle.current().opposes(f) {
			return nil, errNotAFoe
		}
		return f, nil
	}
	return nil, fmt.Errorf("there is no fighter %q%s", id, plaindata.Hint(id, ids))
}

// BattleMove walks the party member whose turn it is one square north, east, south or west.
func (g *Game) BattleMove(dx, dy int) error {
	if err := g.checkPartyTurn(); err != nil {
		return err
	}
	b := g.battle
	to := b.current().at().add(point{dx, dy})
	blocked := b.blocked(nil)
	switch {
	case !slices.Contains(directions[:], point{dx, dy}):
		return errNotAStep
	case b.movesLeft == 0:
		return errNoMoves
	case !blocked.isOpen(to):
		return errBlocked
	}
	defer g.beginAction().endAction()
	b.stepTo(to)
	return nil
}

// BattleAttack strikes the fighter with an id, and ends the turn.
func (g *Game) BattleAttack(target string) error {
	enemy, err := g.findTarget(target)
	if err != nil {
		return err
	}
	if f := g.battle.current(); !g.battle.canStrike(f.at(), f.Reach, enemy) {
		return errOutOfReach
	}
	defer g.beginAction().endAction()
	g.strike(enemy)
	return nil
}

// BattleApproach takes one step on the shortest way to where a fighter can be struck, or from there towards its side.
func (g *Game) BattleApproach(target string) error {
	enemy, err := g.findTarget(target)
	if err != nil {
		return err
	}
	b, f := g.battle, g.battle.current()
	if b.movesLeft == 0 {
		return errNoMoves
	}
	reach := f.Reach
	if b.canStrike(f.at(), reach, enemy) {
		reach = 1 // it is in reach already, so head for the square next to it
	}
	distances := b.distancesToStrike(enemy, reach)
	to, found := stepTowards(&distances, f.at(), enemy.at())
	if !found {
		return errBlocked
	}
	defer g.beginAction().endAction()
	b.stepTo(to)
	return nil
}

// BattleGuard ends the turn standing fast: until the fighter's next turn, blows do half their damage.
func (g *Game) BattleGuard() error {
	if err := g.checkPartyTurn(); err != nil {
		return err
	}
	g.battle.current().Guarding = true
	return g.BattleEndTurn()
}

// BattleEndTurn passes.
func (g *Game) BattleEndTurn() error {
	if err := g.checkPartyTurn(); err != nil {
		return err
	}
	defer g.beginAction().endAction()
	g.nextTurn()
	return nil
}

// BattleFlee takes the whole party out of the battle, if the one whose turn it is stands on the edge of the field.
func (g *Game) BattleFlee() error {
	if err := g.checkPartyTurn(); err != nil {
		return err
	}
	if !onEdge(g.battle.current().at()) {
		return errNotAtEdge
	}
	defer g.beginAction().endAction()
	enemy := g.battle.foe
	g.withdraw(OutcomeFled)
	g.apply(enemy.onFlee)
	return nil
}

// BattleAI lets the foe whose turn it is take it.
func (g *Game) BattleAI() error {
	if g.checkPartyTurn() == nil {
		return errPartysTurn
	}
	return g.BattleAuto()
}

// BattleAuto lets whoever is up take their turn: they go for the nearest enemy that can be reached, or else pass.
// Calling it again and again always ends a battle.
func (g *Game) BattleAuto() error {
	if err := g.checkBattleRunning(); err != nil {
		return err
	}
	defer g.beginAction().endAction()
	b, f := g.battle, g.battle.current()
	enemy, distances := b.nearestEnemy()
	for b.movesLeft > 0 {
		to, found := stepTowards(&distances, f.at(), enemy.at())
		if !found {
			break
		}
		b.stepTo(to)
	}
	if b.canStrike(f.at(), f.Reach, enemy) {
		g.strike(enemy)
	} else {
		g.nextTurn()
	}
	return nil
}
