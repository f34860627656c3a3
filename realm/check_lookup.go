package realm

import "slices"

// lookups answers the checker's questions about the tables with no scan of them, so that its work grows only as they do.
type lookups struct {
	conditionsOn map[variable][]*condition // the conditions that read each variable
	gatesOn      map[variable][]place      // the squares whose door or stationary person depends on each
	changedBy    map[variable][]*task      // in the order of the tasks
	setByScripts map[string]bool           // the flags in script_sets

	// By square index.
	stationary []*person // whoever stands there at every hour
	tasksAt    [][]*task // what can be done from there
}

// indexTables fills in the lookups that do not depend on the tasks.
func (q *quest) indexTables() {
	q.conditionsOn = map[variable][]*condition{}
	for c := range q.conditions {
		q.conditionsOn[c.variable()] = append(q.conditionsOn[c.variable()], c)
	}
	q.setByScripts = map[string]bool{}
	for _, name := range q.config.scriptSets {
		q.setByScripts[name] = true
	}
	q.gatesOn = map[variable][]place{}
	addGate := func(square place, conditions []condition) {
		for _, c := range conditions {
			q.gatesOn[c.variable()] = append(q.gatesOn[c.variable()], square)
		}
	}
	for _, a := range q.areas.all {
		for _, d := range a.doors {
			addGate(place{a, d.at}, d.needs)
		}
	}
	q.stationary = make([]*person, q.squareCount)
	for _, p := range q.people.all {
		home := p.schedule[0].place
		if p.isStationary() && q.stationaryAt(home) == nil {
			q.stationary[q.squareIndex(home)] = p
			addGate(home, p.absentIf)
		}
	}
}

// indexTasks fills in the rest of the lookups, and each task's squares.
func (q *quest) indexTasks() {
	q.changedBy = map[variable][]*task{}
	q.tasksAt = make([][]*task, q.squareCount)
	for _, t := range q.tasks {
		t.squares = q.squaresFor(t)
		for _, square := range t.squares {
			q.tasksAt[square] = append(q.tasksAt[square], t)
		}
		for _, e := range slices.Concat(t.effects, t.repeatable) {
			for _, c := range e.changes() {
				listed := q.changedBy[c.variable]
				if len(listed) == 0 || listed[len(listed)-1] != t {
					q.changedBy[c.variable] = append(listed, t)
				}
			}
		}
	}
}

// squaresFor returns the indexes of the squares where a task can be done.
func (q *quest) squaresFor(t *task) (squares []int) {
	switch t.kind {
	case taskAsk:
		for _, at := range t.person.talkingSquares(t.needs) {
			squares = append(squares, q.squareIndex(at))
		}
	case taskHunt:
		for i := range t.at.area.tiles {
			squares = append(squares, q.firstSquare[t.at.area]+i)
		}
	case taskScript: // a script works wherever the party is
	default:
		squares = append(squares, q.squareIndex(t.at))
	}
	return squares
}

// stationaryAt returns whoever stands on a square at every hour, or nil.
func (q *quest) stationaryAt(square place) *person { return q.stationary[q.squareIndex(square)] }
