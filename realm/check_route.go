package realm

import "slices"

// routes holds the shortest route from the party to every square, through the doors that are open to it or will be in
// time. A route ends at a guard that is not yet beaten.
type routes struct {
	*quest
	game      *Game
	toStandOn []routeStep // by square index: the last step of the route that leaves the party there
	toStepOn  []routeStep // by square index: the first step onto it, which may lead on through its door

	// What the routes stopped at.
	lockedDoors    []*door
	guards         map[place]bool
	blockingPeople []*person
}

// routeStep is the last step of a route.
type routeStep struct {
	from      place
	direction point
	distance  int // 1 for the party's own square, so that the zero value means that there is no route
}

func (s routeStep) exists() bool { return s.distance > 0 }

// routesFrom searches breadth first from the party. It always goes round people who never move, and with avoidPeople,
// round everyone who is on the party's map now.
func (q *quest) routesFrom(g *Game, avoidPeople bool) *routes {
	r := &routes{quest: q, game: g, toStandOn: make([]routeStep, q.squareCount), toStepOn: make([]routeStep, q.squareCount)}
	r.guards = map[place]bool{}
	avoided := map[place]bool{}
	if avoidPeople {
		for _, p := range g.People() {
			avoided[place{g.at.area, point{p.X, p.Y}}] = true
		}
	}
	r.toStandOn[q.squareIndex(g.at)].distance = 1
	for queue := []place{g.at}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, d := range directions {
			to := place{area: from.area, point: from.add(d)}
			if !to.area.isOpen(to.point) || r.toStepOn[q.squareIndex(to)].exists() {
				continue
			}
			if blocked := r.noteIfBlocked(to); blocked {
				continue
			}
			if avoided[to] {
				continue
			}
			step := routeStep{from: from, direction: d, distance: r.toStandOn[q.squareIndex(from)].distance + 1}
			r.toStepOn[q.squareIndex(to)] = step
			contents := to.area.contents[to.point]
			if contents.guard != nil && g.flags[contents.guard.flag] == 0 {
				r.guards[to] = true
				continue
			}
			if contents.door != nil {
				to = contents.door.to
			}
			if !r.toStandOn[q.squareIndex(to)].exists() {
				r.toStandOn[q.squareIndex(to)] = step
				queue = append(queue, to)
			}
		}
	}
	return r
}

// noteIfBlocked reports whether a person or a door blocks a square in a way that waiting will not change, and if so
// adds them to the lists of what the routes stopped at.
func (r *routes) noteIfBlocked(square place) bool {
	mayHold := func(c condition) bool { return c.isAboutTime() || r.game.holds(&c) }
	if who := r.stationaryAt(square); who != nil && !slices.ContainsFunc(who.absentIf, mayHold) {
		r.blockingPeople = append(r.blockingPeople, who)
		return true
	}
	if d := square.door(); d != nil && len(r.game.unmetIgnoringTime(d.needs)) > 0 {
		r.lockedDoors = append(r.lockedDoors, d)
		return true
	}
	return false
}

// unmetIgnoringTime returns the conditions that do not hold, but for those that waiting may bring about.
func (g *Game) unmetIgnoringTime(needs []condition) []condition {
	return slices.DeleteFunc(slices.Clone(needs), func(c condition) bool { return c.isAboutTime() || g.holds(&c) })
}

// lastStepTo returns the last step of the shortest route to a task, or the zero step if there is no route.
func (r *routes) lastStepTo(t *task) (best routeStep) {
	switch t.kind {
	case taskScript:
		best.distance = 1 // a script works wherever the party is
	case taskAsk, taskHunt:
		for _, square := range t.squares {
			if step := r.toStandOn[square]; step.exists() && (!best.exists() || step.distance < best.distance) {
				best = step
			}
		}
	default:
		best = r.toStepOn[r.squareIndex(t.at)]
	}
	return best
}

// path returns the direction of each step of the route that ends with last.
func (r *routes) path(last routeStep) (steps []point) {
	for ; last.distance > 1; last = r.toStandOn[r.squareIndex(last.from)] {
		steps = append(steps, last.direction)
	}
	slices.Reverse(steps)
	return steps
}
