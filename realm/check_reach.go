package realm

import "slices"

// reachability is all that might ever follow from a game, if every fight is won and nothing once true stops being so.
// It may include what cannot really happen, but never leaves out what can, so what it rules out is proved impossible.
type reachability struct {
	*quest
	start            *Game
	steppedOn        []bool                  // by square index: stepped on, if only to go through its door
	stoodOn          []bool                  // by square index: the party can stop there
	blocked          []place                 // the squares that a door or a person has ever kept the party from
	isBlocked        []bool                  // by square index: it does so still
	ranges           map[variable]valueRange // for each variable that an effect has changed
	done             map[*task]bool
	customEffectRuns bool // a game's own effect can run, and so anything might happen
	retries          retries
}

// retries is what spread has to look at again, and what it can leave until something changes.
type retries struct {
	tasks   []*task
	squares []place
	changed map[variable]bool    // the variables whose gates are in squares already
	waiting map[variable][]*task // the tasks that the party can get to, by the variable of a need that cannot hold yet
}

// valueRange bounds what effects can do to a variable.
type valueRange struct {
	least, most  int // of the values that it is set to
	taken, added int // the totals that can be taken from it and added to it
}

func (q *quest) reachableFrom(g *Game) *reachability {
	r := &reachability{quest: q, start: g, ranges: map[variable]valueRange{}, done: map[*task]bool{}}
	r.spread(g.at)
	return r
}

// spread works outward from a square. Tasks open doors and doors lead to tasks, so it tries both in turn until neither
// gives anything new. It returns to a task or a door only when something that it depends on has changed.
func (r *reachability) spread(start place) {
	r.steppedOn = make([]bool, r.squareCount)
	r.stoodOn = make([]bool, r.squareCount)
	r.isBlocked = make([]bool, r.squareCount)
	r.retries = retries{tasks: slices.Clone(r.tasks), waiting: map[variable][]*task{}}
	r.flood(start)
	for len(r.retries.tasks) > 0 {
		r.doPossibleTasks()
		r.retryBlocked()
	}
}

// doPossibleTasks applies the effects of each task that has become possible.
func (r *reachability) doPossibleTasks() {
	tasks := r.retries.tasks
	r.retries.tasks = nil
	r.retries.changed = map[variable]bool{}
	for _, t := range tasks {
		if r.done[t] || !r.canGetTo(t) {
			continue
		}
		if need := r.taskBlocker(t); need != nil {
			r.retries.waiting[need.variable()] = append(r.retries.waiting[need.variable()], t)
			continue
		}
		r.done[t] = true
		canRepeat := t.onceFlag == "" || r.resettable[t.onceFlag]
		r.apply(t.effects, canRepeat)
		r.apply(t.repeatable, true)
	}
}

// retryBlocked goes on from each blocked square that has opened. That includes squares that the party has stood on, for
// to arrive on a door from elsewhere is not to open it.
func (r *reachability) retryBlocked() {
	for _, square := range r.retries.squares {
		if !r.isBlocked[r.squareIndex(square)] {
			continue
		}
		for _, landing := range r.appendLandings(square, nil) {
			r.flood(landing)
		}
	}
	r.retries.squares = nil
}

// noteChanged lists for a retry whatever depends on a variable.
func (r *reachability) noteChanged(v variable) {
	r.retries.tasks = append(r.retries.tasks, r.retries.waiting[v]...)
	delete(r.retries.waiting, v)
	if !r.retries.changed[v] {
		r.retries.changed[v] = true
		r.retries.squares = append(r.retries.squares, r.gatesOn[v]...)
	}
}

// stepOn marks a square, and lists for a retry the tasks that can be done there.
func (r *reachability) stepOn(square int) {
	r.steppedOn[square] = true
	r.retries.tasks = append(r.retries.tasks, r.tasksAt[square]...)
}

// flood marks every square that the party can walk to from one, as things stand.
func (r *reachability) flood(start place) {
	for stack := []place{start}; len(stack) > 0; {
		square := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		i := r.squareIndex(square)
		if r.stoodOn[i] {
			continue
		}
		r.stoodOn[i] = true
		r.stepOn(i)
		for _, d := range directions {
			if next := square.add(d); square.area.isOpen(next) {
				stack = r.appendLandings(place{area: square.area, point: next}, stack)
			}
		}
	}
}

// appendLandings adds to a list the squares that a step onto one can end on. If the step cannot be taken yet, it notes
// the square as blocked instead.
func (r *reachability) appendLandings(square place, landings []place) []place {
	contents := square.area.contents[square.point]
	i := r.squareIndex(square)
	who := r.stationary[i]
	occupied := who != nil && !r.canBeAbsent(who)
	locked := contents.door != nil && r.blocker(contents.door.needs) != nil
	if occupied || locked {
		if !r.isBlocked[i] {
			r.isBlocked[i] = true
			r.blocked = append(r.blocked, square)
		}
		return landings
	}
	r.isBlocked[i] = false
	if !r.steppedOn[i] {
		r.stepOn(i)
	}
	if contents.door != nil {
		landings = append(landings, contents.door.to)
	}
	// On a guarded door, the party stays if beating the guard starts a second battle.
	if contents.door == nil || contents.guard != nil {
		landings = append(landings, square)
	}
	return landings
}

func (r *reachability) canBeAbsent(p *person) bool {
	return slices.ContainsFunc(p.absentIf, func(c condition) bool { return r.canHold(&c) })
}

// canGetTo reports whether the party can get to where a task is.
func (r *reachability) canGetTo(t *task) bool {
	reached := r.steppedOn
	if t.kind == taskAsk {
		reached = r.stoodOn
	}
	return t.kind == taskScript || slices.ContainsFunc(t.squares, func(square int) bool { return reached[square] })
}

// canTalkTo reports whether the party can get within earshot of someone while they are awake.
func (r *reachability) canTalkTo(p *person) bool {
	return slices.ContainsFunc(p.talkingSquares(nil), func(at place) bool { return r.stoodOn[r.squareIndex(at)] })
}

func (r *reachability) canVisit(a *area) bool {
	return slices.Contains(r.steppedOn[r.firstSquare[a]:][:len(a.tiles)], true)
}

// taskBlocker returns a prerequisite of a task that can never hold, or nil.
func (r *reachability) taskBlocker(t *task) *condition {
	if t.person == nil || !t.person.talkPassesTime() {
		return r.blocker(t.prerequisites())
	}
	// The person need be there only when the talk begins, and the answer's needs may be met at a later hour.
	// So the two are checked apart.
	answerOnly := *t
	answerOnly.person = nil
	personOnly := task{person: t.person}
	if need := r.blocker(answerOnly.prerequisites()); need != nil {
		return need
	}
	return r.blocker(personOnly.prerequisites())
}

// blocker returns a condition that can never hold, or nil.
func (r *reachability) blocker(needs []condition) *condition {
	for i := range needs {
		if !r.canHold(&needs[i]) {
			return &needs[i]
		}
	}
	for range allowedHours(needs) {
		return nil // there is an hour that suits them all
	}
	// Each can hold alone, but their hours do not overlap.
	return &needs[slices.IndexFunc(needs, func(c condition) bool { return c.quantity == quantityHour })]
}

func (r *reachability) canHold(c *condition) bool {
	return r.customEffectRuns || c.acceptsSome(r.bounds(c))
}

// bounds returns the least and the most that a condition's quantity can come to.
func (r *reachability) bounds(c *condition) (low, high int) {
	if c.quantity == quantityCustom {
		return 0, 1
	}
	now := r.start.valueOf(c)
	low, high = now, now
	if values, changed := r.ranges[c.variable()]; changed {
		low = max(min(now, values.least), -maxNumber) - values.taken
		high = min(max(now, values.most), maxNumber) + values.added
	}
	switch c.quantity {
	case quantityHour:
		return 0, 23
	case quantityDay, quantitySteps:
		return now, maxNumber
	case quantityLevel:
		return r.levelBounds(high > now)
	case quantityParty:
		return max(low, 1), min(high, r.config.partyMax)
	case quantityVirtue:
		return max(low, 0), min(high, r.config.virtueMax)
	case quantityGold:
		return max(low, 0), high
	case quantityFlag:
		if r.setByScripts[c.name] {
			return -maxNumber, maxNumber
		}
	default:
	}
	return low, high
}

// levelBounds returns the least and the most that the leader's level can be, given that any member may become the
// leader. gains says whether the party can gain experience.
func (r *reachability) levelBounds(gains bool) (low, high int) {
	low = maxLevel
	for _, m := range r.start.party {
		low, high = min(low, m.level), max(high, m.level)
	}
	if gains && r.config.xpPerLevel > 0 {
		high = maxLevel
	}
	return low, high
}

// apply widens the reachability by some effects. If they can repeat, what they add or take has no limit.
func (r *reachability) apply(effects []effect, canRepeat bool) {
	for i := range effects {
		e := &effects[i]
		if e.kind == effectCustom && !r.customEffectRuns {
			r.customEffectRuns = true
			r.retries.tasks = append(r.retries.tasks, r.tasks...)
			r.retries.squares = append(r.retries.squares, r.blocked...)
		}
		if e.kind == effectTravel {
			r.flood(e.to)
		}
		for _, c := range e.changes() {
			r.widenRange(c, canRepeat)
		}
	}
}

// widenRange allows for one change in its variable's range.
func (r *reachability) widenRange(c change, canRepeat bool) {
	values, known := r.ranges[c.variable]
	if !known {
		values = valueRange{least: maxNumber, most: -maxNumber} // it has not been set to anything
	}
	total := abs(c.amount)
	if canRepeat && total > 0 {
		total = maxNumber
	}
	switch {
	case !c.add:
		values.least = min(values.least, c.amount)
		values.most = max(values.most, c.amount)
	case c.amount < 0:
		values.taken = min(values.taken+total, maxNumber)
	default:
		values.added = min(values.added+total, maxNumber)
	}
	if !known || values != r.ranges[c.variable] {
		r.ranges[c.variable] = values
		r.noteChanged(c.variable)
	}
}
