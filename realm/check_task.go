package realm

import "slices"

// taskKind says how a task is done.
type taskKind int

const (
	taskAsk    taskKind = iota // ask a person about a word
	taskStepOn                 // step on an item or a guard
	taskDoor                   // go through a door
	taskHunt                   // walk about a map until its foes attack
	taskScript                 // have a script set a flag
)

// task is one thing that a player can do, and all that may come of it. Played out, it is an [Errand].
type task struct {
	kind       taskKind
	text       string // as a walkthrough says it
	origin     origin
	needs      []condition
	onceFlag   string   // a flag that it sets, and that must be 0 beforehand; "" if it can be done again
	effects    []effect // with its battles replaced by what winning them gives
	repeatable []effect // what can come of it again and again despite onceFlag: by fleeing, or from a circle of battles

	risky   bool  // it could put the goal out of reach
	squares []int // the indexes of those where it can be done

	person *person // whom to ask
	word   string  // what to ask about, or the effect that a script applies
	at     place   // where to step; for a hunt, only its map is set
}

// prerequisites is all that must hold for a task, apart from the party's being there.
func (t *task) prerequisites() []condition {
	needs := slices.Clip(t.needs)
	if t.onceFlag != "" {
		needs = append(needs, condition{quantity: quantityFlag, name: t.onceFlag, op: "==", text: "!" + t.onceFlag})
	}
	if t.person != nil {
		for _, c := range t.person.absentIf {
			c.negated = !c.negated
			c.text = "!" + c.text
			needs = append(needs, c)
		}
	}
	return needs
}

// foeWins is how often a task can beat a foe, as far as addEffects has found.
type foeWins int

const (
	wonOnce foeWins = iota + 1
	wonRepeatedly
)

// addEffects adds effects to the task, and replaces each battle by what winning it or fleeing from it does. A foe that
// comes up twice is taken to come up without end, which also stops the recursion.
func (t *task) addEffects(effects []effect, repeats bool, wins map[*foe]foeWins) {
	for _, e := range effects {
		switch {
		case e.kind == effectBattle:
			t.addBattle(e.foe, repeats, wins)
		case repeats:
			t.repeatable = append(t.repeatable, e)
		default:
			t.effects = append(t.effects, e)
		}
	}
}

// addBattle is addEffects for one battle.
func (t *task) addBattle(enemy *foe, repeats bool, wins map[*foe]foeWins) {
	if wins[enemy] == wonRepeatedly {
		return
	}
	if repeats || wins[enemy] == wonOnce {
		wins[enemy] = wonRepeatedly
	} else {
		wins[enemy] = wonOnce
	}
	spoils := []effect{{kind: effectGold, amount: enemy.gold}, {kind: effectXP, amount: enemy.xp}}
	t.addEffects(append(spoils, enemy.onWin...), wins[enemy] == wonRepeatedly, wins)
	t.addEffects(enemy.onFlee, true, wins)
}

// helps reports whether any of the task's effects brings a condition nearer to holding, when its quantity is at value.
func (t *task) helps(need *condition, value int) bool {
	for _, effects := range [][]effect{t.effects, t.repeatable} {
		for i := range effects {
			for _, c := range effects[i].changes() {
				if c.helps(need, value) {
					return true
				}
			}
		}
	}
	return false
}
