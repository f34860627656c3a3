package realm

import (
	"maps"
	"slices"
)

// need is a condition that a task must meet, or with no task, that the goal must.
type need struct {
	condition
	task *task
}

// needsByVariable holds every need in a quest.
type needsByVariable struct {
	all    map[variable][]need
	capped map[variable][]need // those with an upper limit, which are all that a gain can spoil
}

func (n needsByVariable) add(t *task, conditions []condition) {
	for _, c := range conditions {
		n.all[c.variable()] = append(n.all[c.variable()], need{c, t})
		if !c.accepts(maxNumber) {
			n.capped[c.variable()] = append(n.capped[c.variable()], need{c, t})
		}
	}
}

// maySpoil reports whether one of a task's changes can spoil a need of the goal or of another task.
func (n needsByVariable) maySpoil(t *task, c change) bool {
	atRisk := n.all[c.variable]
	if c.add && c.amount >= 0 {
		atRisk = n.capped[c.variable]
	}
	return slices.ContainsFunc(atRisk, func(other need) bool { return other.task != t && c.maySpoil(other.condition) })
}

// markRiskyTasks finds the tasks that could put the goal out of reach.
func (q *quest) markRiskyTasks() {
	needs := needsByVariable{all: map[variable][]need{}, capped: map[variable][]need{}}
	needs.add(nil, q.config.goal)
	for _, t := range q.tasks {
		needs.add(t, t.prerequisites())
	}
	relevant := q.relevantVariables()
	for _, t := range q.tasks {
		t.risky = !isSideQuest(t, relevant) && isRisky(t, needs)
	}
}

// relevantVariables returns those that the goal may depend on: its own, those that decide where the party can go, and
// those that are needed by any task that changes one of these.
func (q *quest) relevantVariables() map[variable]bool {
	pending := slices.Collect(maps.Keys(q.gatesOn))
	pending = append(pending, variable{quantity: quantityParty}) // who is in it decides the leader's level
	addPending := func(conditions []condition) {
		for _, c := range conditions {
			pending = append(pending, c.variable())
		}
	}
	addPending(q.config.goal)
	opensWays := func(e effect) bool { return e.kind == effectTravel || e.kind == effectCustom }
	for _, t := range q.tasks {
		if slices.ContainsFunc(slices.Concat(t.effects, t.repeatable), opensWays) {
			addPending(t.prerequisites())
		}
	}
	relevant := map[variable]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; !relevant[v] {
			relevant[v] = true
			for _, t := range q.changedBy[v] {
				addPending(t.prerequisites())
			}
		}
	}
	return relevant
}

// isSideQuest reports whether a task is a question that does nothing but change variables that are not relevant.
func isSideQuest(t *task, relevant map[variable]bool) bool {
	mayMatter := func(e effect) bool {
		changes := e.changes()
		return len(changes) == 0 || slices.ContainsFunc(changes, func(c change) bool { return relevant[c.variable] })
	}
	return t.kind == taskAsk && !slices.ContainsFunc(slices.Concat(t.effects, t.repeatable), mayMatter)
}

// isRisky reports whether a task is a one-way door, moves the party, or can spoil a need.
func isRisky(t *task, needs needsByVariable) bool {
	if t.kind == taskDoor {
		return !slices.ContainsFunc(doorsBack(t.at), func(back place) bool { return len(back.door().needs) == 0 })
	}
	return slices.ContainsFunc(t.effects, func(e effect) bool {
		return e.kind == effectTravel || slices.ContainsFunc(e.changes(), func(c change) bool { return needs.maySpoil(t, c) })
	})
}

// doorsBack returns the squares, at or beside where the door on a square comes out, whose doors lead straight back.
func doorsBack(entrance place) (squares []place) {
	exit := entrance.door().to
	for _, offset := range append([]point{{}}, directions[:]...) {
		square := place{exit.area, exit.add(offset)}
		back := square.door()
		if back != nil && back.to.area == entrance.area && back.to.distance(entrance.point) <= 1 {
			squares = append(squares, square)
		}
	}
	return squares
}

// canStepStraightBack reports whether a task is a door that one step undoes: there is a door back, with nobody in the way,
// and areMet is true of its needs.
func (q *quest) canStepStraightBack(t *task, areMet func([]condition) bool) bool {
	if t.kind != taskDoor {
		return false
	}
	return slices.ContainsFunc(doorsBack(t.at), func(back place) bool {
		return back != t.at.door().to && q.stationaryAt(back) == nil && areMet(back.door().needs)
	})
}

// holdForGood reports whether some conditions ask only for flags that are set in a game, and that nothing can clear.
func (q *quest) holdForGood(needs []condition, g *Game) bool {
	for _, c := range needs {
		isPlainFlag := c.quantity == quantityFlag && c.op == "!=" && c.operand == 0 && !c.negated
		if !isPlainFlag || q.resettable[c.name] || !g.holds(&c) {
			return false
		}
	}
	return true
}
