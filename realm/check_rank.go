package realm

import (
	"cmp"
	"slices"
)

// expand gives a node a choice for each task that can be attempted from it. The best by rank, and then by distance, is the
// cheapest.
func (s *searcher) expand(node *searchNode) {
	routes := s.routesFrom(node.game, false)
	goals := s.config.goal
	if node.wants != nil {
		goals = node.wants
	}
	helpful := s.helpfulTasks(goals, routes)
	type candidate struct {
		task           *task
		rank, distance int
	}
	var candidates []candidate
	for _, t := range s.tasks {
		twoWayDoor := t.kind == taskDoor && !t.risky // routes go through these as they need to
		if !s.canAttempt(t, routes) || twoWayDoor {
			continue
		}
		rank := rankUnhelpful
		if helpful[t] {
			rank = helpfulRank(t)
		}
		candidates = append(candidates, candidate{task: t, rank: rank, distance: routes.lastStepTo(t).distance})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.rank-b.rank, a.distance-b.distance) })
	for i, c := range candidates {
		cost := node.cost + 1
		if c.rank == rankUnhelpful {
			cost += 2 * detourCost
		} else if i > 0 {
			cost += detourCost
		}
		node.untried = append(node.untried, choice{from: node, task: c.task, cost: cost})
	}
	if len(node.untried) > 0 {
		s.open = append(s.open, node)
	}
}

// The ranks of tasks. The search tries a lower one first.
const (
	rankDirect    = iota // asking, picking up, fighting a guard or taking a door
	rankHunt             // random battles, which may have to be repeated many times
	rankScript           // a script's help
	rankUnhelpful        // anything that does not seem to lead toward the goal
)

// helpfulRank returns the rank of a task that leads toward the goal.
func helpfulRank(t *task) int {
	switch t.kind {
	case taskHunt:
		return rankHunt
	case taskScript:
		return rankScript
	default:
		return rankDirect
	}
}

// helpfulTasks works back from some goals: to the tasks that bring one nearer, then to those that bring such a task's
// prerequisites nearer, and so on.
func (s *searcher) helpfulTasks(goals []condition, routes *routes) map[*task]bool {
	g := routes.game
	helpful := map[*task]bool{}
	wanted := g.unmetIgnoringTime(goals)
	outOfReach := false // some helpful task is
	markHelpful := func(t *task) {
		usedUp := t.onceFlag != "" && g.flags[t.onceFlag] != 0 && !s.resettable[t.onceFlag]
		if !helpful[t] && !usedUp {
			helpful[t] = true
			outOfReach = outOfReach || !routes.lastStepTo(t).exists()
			wanted = append(wanted, g.unmetIgnoringTime(t.prerequisites())...)
		}
	}
	followed := map[comparison]bool{}
	followWanted := func() {
		for ; len(wanted) > 0; wanted = wanted[1:] {
			c := wanted[0]
			if followed[c.comparison()] {
				continue
			}
			followed[c.comparison()] = true
			for _, t := range s.helpersOf(&c, g) {
				markHelpful(t)
			}
		}
	}
	followWanted()
	if !outOfReach {
		return helpful
	}
	// Whatever opens more of the world may help too.
	for _, d := range routes.lockedDoors {
		wanted = append(wanted, g.unmetIgnoringTime(d.needs)...)
	}
	for _, p := range routes.blockingPeople {
		wanted = append(wanted, p.absentIf...)
	}
	for _, t := range s.tasks {
		if routes.extendedBy(t) {
			markHelpful(t)
		}
	}
	followWanted()
	return helpful
}

// helpersOf returns the tasks that bring a condition nearer to holding in a game.
func (q *quest) helpersOf(c *condition, g *Game) []*task {
	if c.quantity == quantitySteps {
		return slices.DeleteFunc(slices.Clone(q.tasks), func(t *task) bool { return t.kind != taskHunt })
	}
	value := g.valueOf(c)
	return slices.DeleteFunc(slices.Clone(q.changedBy[c.variable()]), func(t *task) bool { return !t.helps(c, value) })
}

// extendedBy reports whether a task beats a guard that ends a route, or sends the party where no route goes.
func (r *routes) extendedBy(t *task) bool {
	if t.kind == taskStepOn && r.guards[t.at] {
		return true
	}
	return slices.ContainsFunc(t.effects, func(e effect) bool {
		return e.kind == effectTravel && !r.toStandOn[r.squareIndex(e.to)].exists()
	})
}
