package realm

import (
	"errors"
	"fmt"
	"slices"
)

// Apply applies effects, written as in a table and split at semicolons. If one is malformed, or cannot be done
// now, it applies none: join, leave, travel and battle cannot be done in a battle, nor wait in a pause.
func (g *Game) Apply(effects string) error { return g.applyPhrases(splitPhrases(effects)) }

// maxEffects bounds the events that one call can raise.
const maxEffects = 256

func (g *Game) applyPhrases(list phrases) error {
	if len(list) > maxEffects {
		return fmt.Errorf("there are %d effects, and one call takes at most %d", len(list), maxEffects)
	}
	effects := make([]effect, len(list))
	var faults []error
	for i, text := range list {
		e, err := g.world.parseEffect(text)
		switch {
		case err != nil:
			faults = append(faults, err)
		case g.battle != nil && slices.Contains([]effectKind{doJoin, doLeave, doTravel, doBattle}, e.kind):
			faults = append(faults, fmt.Errorf("the effect %q cannot be applied during a battle", e.text))
		case g.paused && e.kind == doWait:
			faults = append(faults, fmt.Errorf("the effect %q cannot be applied in a pause", e.text))
		}
		effects[i] = e
	}
	if err := errors.Join(append(faults, checkOneBattle(effects))...); err != nil {
		return err
	}
	defer g.begin().finish()
	g.apply(effects)
	return nil
}

// apply starts a battle last, wherever it stands in the list, so that it is fought by the party that the rest leaves.
func (g *Game) apply(effects []effect) {
	var enemy *foe
	for i := range effects {
		if e := &effects[i]; e.kind == doBattle {
			enemy = e.foe
		} else {
			g.applyOne(e)
		}
	}
	if g.battle != nil {
		g.refreshFighters()
	} else if enemy != nil && !g.over() {
		g.startBattle(enemy)
	}
}

func (g *Game) applyOne(e *effect) {
	switch e.kind {
	case doSetFlag, doClear:
		g.setFlag(e.name, e.n)
	case doAddFlag:
		g.setFlag(e.name, clamp(g.flags[e.name]+e.n, -maxNumber, maxNumber))
	case doGold:
		if delta := g.addGold(e.n); delta != 0 {
			g.raise(Event{Kind: EventGold, Delta: delta, Value: g.gold})
		}
	case doVirtue:
		before := g.virtues[e.virtue]
		if value := clamp(before+e.n, 0, g.world.config.virtueMax); value != before {
			g.virtues[e.virtue] = value
			g.raise(Event{Kind: EventVirtue, Virtue: e.name, Delta: value - before, Value: value})
		}
	case doXP:
		g.gainXP(e.n)
	case doJoin:
		g.join(e.hero)
	case doLeave:
		g.leave(e.hero)
	case doHeal:
		g.heal()
		g.raise(Event{Kind: EventHealed})
	case doHurt:
		g.hurt(e.n)
	case doTeach:
		g.hear(e.name)
	case doWait:
		g.pass(e.n)
		g.raise(Event{Kind: EventWaited, Minutes: e.n})
	case doTravel:
		g.travel(e.to)
	case doEvent:
		g.raise(Event{Kind: EventCustom, Name: e.name})
	case doCustom:
		e.custom(g, e.name)
	case doBattle:
	}
}

func (g *Game) setFlag(name string, value int) {
	if g.flags[name] == value {
		return
	}
	if g.flags[name] = value; value == 0 {
		delete(g.flags, name)
	}
	g.raise(Event{Kind: EventFlag, Name: name, Value: value})
}

func (g *Game) addGold(n int) (delta int) {
	before := g.gold
	g.gold = clamp(before+n, 0, maxNumber)
	return g.gold - before
}
