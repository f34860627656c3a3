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

// effectsBarredInBattle would change who is fighting, or where.
var effectsBarredInBattle = []effectKind{effectJoin, effectLeave, effectTravel, effectBattle}

// applyPhrases parses and checks every effect of a list, and applies them only if none has an error.
func (g *Game) applyPhrases(list phrases) error {
	if len(list) > maxEffects {
		return fmt.Errorf("there are %d effects, and one call takes at most %d", len(list), maxEffects)
	}
	effects := make([]effect, len(list))
	var errs []error
	for i, text := range list {
		e, err := g.world.parseEffect(text)
		switch {
		case err != nil:
			errs = append(errs, err)
		case g.battle != nil && slices.Contains(effectsBarredInBattle, e.kind):
			errs = append(errs, fmt.Errorf("the effect %q cannot be applied during a battle", e.text))
		case g.paused && e.kind == effectWait:
			errs = append(errs, fmt.Errorf("the effect %q cannot be applied in a pause", e.text))
		}
		effects[i] = e
	}
	errs = append(errs, checkOneBattle(effects))
	if err := errors.Join(errs...); err != nil {
		return err
	}
	defer g.beginAction().endAction()
	g.apply(effects)
	return nil
}

// apply applies effects in order, but leaves a battle until last, so that the party fights it as the rest leave it.
func (g *Game) apply(effects []effect) {
	var enemy *foe
	for i := range effects {
		if e := &effects[i]; e.kind == effectBattle {
			enemy = e.foe
		} else {
			g.applyOne(e)
		}
	}
	if g.battle != nil {
		g.refreshFighters()
	} else if enemy != nil && !g.partyDown() {
		g.startBattle(enemy)
	}
}

func (g *Game) applyOne(e *effect) {
	switch e.kind {
	case effectSetFlag, effectClear:
		g.setFlag(e.name, e.amount)
	case effectAddFlag:
		g.setFlag(e.name, clamp(g.flags[e.name]+e.amount, -maxNumber, maxNumber))
	case effectGold:
		if delta := g.addGold(e.amount); delta != 0 {
			g.raise(Event{Kind: EventGold, Delta: delta, Value: g.gold})
		}
	case effectVirtue:
		before := g.virtues[e.virtue]
		if value := clamp(before+e.amount, 0, g.world.config.virtueMax); value != before {
			g.virtues[e.virtue] = value
			g.raise(Event{Kind: EventVirtue, Virtue: e.name, Delta: value - before, Value: value})
		}
	case effectXP:
		g.gainXP(e.amount)
	case effectJoin:
		g.join(e.hero)
	case effectLeave:
		g.leave(e.hero)
	case effectHeal:
		g.heal()
		g.raise(Event{Kind: EventHealed})
	case effectHurt:
		g.hurt(e.amount)
	case effectTeach:
		g.hear(e.name)
	case effectWait:
		g.passTime(e.amount)
		g.raise(Event{Kind: EventWaited, Minutes: e.amount})
	case effectTravel:
		g.travel(e.to)
	case effectEvent:
		g.raise(Event{Kind: EventCustom, Name: e.name})
	case effectCustom:
		e.custom(g, e.name)
	case effectBattle: // apply starts it, after the rest of the list
	}
}

// setFlag raises an event if the value changes. A flag of 0 is not stored.
func (g *Game) setFlag(name string, value int) {
	if g.flags[name] == value {
		return
	}
	if value == 0 {
		delete(g.flags, name)
	} else {
		g.flags[name] = value
	}
	g.raise(Event{Kind: EventFlag, Name: name, Value: value})
}

// addGold adds or takes gold, within its limits, and returns how much it really changed by.
func (g *Game) addGold(n int) (delta int) {
	before := g.gold
	g.gold = clamp(before+n, 0, maxNumber)
	return g.gold - before
}
