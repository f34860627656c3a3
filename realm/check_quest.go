package realm

import (
	"fmt"
	"slices"
)

// quest is a world as the checker sees it: one index for the squares of all maps, and a list of all that a player can do.
type quest struct {
	*World
	firstSquare map[*area]int // the index of each map's first square
	squareCount int
	tasks       []*task
	resettable  map[string]bool // flags that can return to 0
	lookups
}

func newQuest(w *World) *quest {
	q := &quest{World: w, firstSquare: map[*area]int{}, resettable: map[string]bool{}}
	for _, a := range w.areas.all {
		q.firstSquare[a] = q.squareCount
		q.squareCount += len(a.tiles)
	}
	q.indexTables()
	for _, p := range w.people.all {
		for _, word := range p.words {
			q.addAnswer(p, word, p.answers[word])
		}
	}
	for _, a := range w.areas.all {
		q.addArea(a)
	}
	for _, name := range w.config.scriptSets {
		q.addScriptFlag(name)
	}
	q.indexTasks()
	q.markRiskyTasks()
	for _, t := range q.tasks {
		for _, e := range slices.Concat(t.effects, t.repeatable) {
			setsZero := e.kind == effectSetFlag && e.amount == 0
			if e.kind == effectClear || e.kind == effectAddFlag || setsZero {
				q.resettable[e.name] = true
			}
		}
	}
	return q
}

// squareIndex returns a square's place among the squares of all maps.
func (q *quest) squareIndex(p place) int { return q.firstSquare[p.area] + p.y*p.area.width + p.x }

func setFlagEffect(name string, n int) effect {
	return effect{kind: effectSetFlag, name: name, amount: n}
}

// addTask lists a task that has some effects, and that also sets its onceFlag if it has one.
func (q *quest) addTask(t *task, effects ...effect) {
	if t.onceFlag != "" {
		effects = append(slices.Clip(effects), setFlagEffect(t.onceFlag, 1))
	}
	t.addEffects(effects, false, map[*foe]foeWins{})
	q.tasks = append(q.tasks, t)
}

// addAnswer lists up to two tasks for an answer: one for its success, and one for the words that its other replies
// teach. An answer that changes nothing has none.
func (q *quest) addAnswer(p *person, word string, a *answer) {
	ask := task{kind: taskAsk, text: fmt.Sprintf("ask %s about %q", p.name, word), origin: a.origin, person: p, word: word}
	effects := slices.Concat(q.teachEffects(a.text), a.effects)
	if a.grant != nil {
		effects = append(effects, *a.grant)
	}
	if len(effects) > 0 || a.done != "" {
		success := ask
		success.needs = a.needs
		success.onceFlag = a.done
		q.addTask(&success, effects...)
	}
	if len(a.needs) > 0 || a.done != "" {
		if taught := q.teachEffects(a.otherReplies()...); len(taught) > 0 {
			q.addTask(&ask, taught...)
		}
	}
}

// otherReplies returns what can be said in place of an answer's text: when a need fails, and once it is done.
func (a *answer) otherReplies() []string {
	replies := []string{a.otherwise}
	if a.done != "" {
		replies = append(replies, a.again)
	}
	for _, need := range a.needs {
		replies = append(replies, need.failureReply)
	}
	return replies
}

// teachEffects returns an effect for each capitalised word in some replies that a condition needs to have been heard.
func (q *quest) teachEffects(replies ...string) (taught []effect) {
	for _, reply := range replies {
		for word := range capitalisedWords(reply) {
			if len(q.conditionsOn[variable{quantity: quantityHeard, name: word}]) > 0 {
				taught = append(taught, effect{kind: effectTeach, name: word})
			}
		}
	}
	return taught
}

// addArea lists a task for each of a map's items, guards and doors, and one for its random battles.
func (q *quest) addArea(a *area) {
	where := func(p point) string { return fmt.Sprintf("at %d,%d of %s", p.x, p.y, a.name) }
	for _, it := range a.items {
		text := "pick up " + it.name + " " + where(it.at)
		q.addTask(&task{kind: taskStepOn, text: text, origin: it.origin, onceFlag: it.flag, at: place{a, it.at}})
	}
	for _, g := range a.guards {
		text := "fight " + g.foe.Name + " " + where(g.at)
		fight := effect{kind: effectBattle, foe: g.foe}
		q.addTask(&task{kind: taskStepOn, text: text, origin: g.origin, onceFlag: g.flag, at: place{a, g.at}}, fight)
	}
	for _, d := range a.doors {
		text := "go through the door " + where(d.at) + " to " + d.to.area.name
		q.addTask(&task{kind: taskDoor, text: text, origin: d.origin, needs: d.needs, at: place{a, d.at}})
	}
	if a.encounter > 0 {
		var battles []effect
		for _, f := range a.foes {
			battles = append(battles, effect{kind: effectBattle, foe: f})
		}
		text := "walk about " + a.name + " until there is a fight"
		q.addTask(&task{kind: taskHunt, text: text, origin: a.origin.at("foes"), at: place{area: a}}, battles...)
	}
}

// addScriptFlag lists a task for each useful value that a script could give to a flag of script_sets.
func (q *quest) addScriptFlag(name string) {
	q.resettable[name] = true
	for _, value := range q.scriptValues(name) {
		written := fmt.Sprintf("flag:%s=%d", name, value)
		t := &task{kind: taskScript, text: "a script applies " + written, word: written, origin: q.config.origin.at("script_sets")}
		q.addTask(t, setFlagEffect(name, value))
	}
}

// scriptValues picks values for a script's flag that between them meet each condition on it.
func (q *quest) scriptValues(name string) []int {
	values := []int{1, 0}
	for _, c := range q.conditionsOn[variable{quantity: quantityFlag, name: name}] {
		if !slices.ContainsFunc(values, c.accepts) {
			candidates := []int{c.operand, c.operand + 1, c.operand - 1}
			if i := slices.IndexFunc(candidates, c.accepts); i >= 0 {
				values = append(values, candidates[i])
			}
		}
	}
	return values
}

// conditions yields every condition in the tables, and where it is.
func (q *quest) conditions(yield func(*condition, origin) bool) {
	more := true
	each := func(list []condition, o origin) {
		for i := 0; i < len(list) && more; i++ {
			more = yield(&list[i], o)
		}
	}
	each(q.config.goal, q.config.origin.at("goal"))
	for _, a := range q.areas.all {
		for _, d := range a.doors {
			each(d.needs, d.origin)
		}
	}
	for _, p := range q.people.all {
		each(p.absentIf, p.origin.at("absent_if"))
		for _, word := range p.words {
			each(p.answers[word].needs, p.answers[word].origin.at("needs"))
		}
	}
}
