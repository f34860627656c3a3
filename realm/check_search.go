package realm

import (
	"errors"
	"fmt"
	"slices"
)

// searcher looks for a walkthrough by playing: a best-first search in which each move is one task. It follows the tasks
// that lead toward the goal, and when those come to nothing it turns to the others, as few of them as it can.
type searcher struct {
	*quest
	budget     int             // errands left to try
	seen       map[string]bool // by stateKey
	open       []*searchNode   // those with untried choices, oldest first
	reported   map[*task]bool  // the tasks that errs blames for stranding the party
	errs       []error
	lastDefeat *task // the last task that ended in defeat
}

// searchNode is a game that the search has come to.
type searchNode struct {
	game     *Game
	previous *searchNode // nil at the start
	errand   Errand      // what led here from previous
	cost     int
	wants    []condition // strength to gain before facing again what defeated the party
	untried  []choice    // cheapest first
}

// choice is a task that could be tried from a node.
type choice struct {
	from *searchNode
	task *task
	cost int
}

// detourCost is what it adds to pick any task but the most promising one, which costs 1.
const detourCost = 100

// run returns a walkthrough, or the reason that there is none.
func (s *searcher) run(start *Game) (walkthrough []Errand, reason string) {
	node := &searchNode{game: start}
	var last choice
	for {
		if node != nil {
			if end := s.finishByWaiting(node); end != nil {
				return s.conclude(end), ""
			}
			s.expand(node)
		}
		if len(s.open) == 0 || s.budget <= 0 {
			return nil, s.failureReason()
		}
		if node == nil && last.hasRunnerUp() { // it takes the place and the cost of the one that came to nothing
			last.task = s.takeChoice(last.from).task
		} else {
			last = s.takeChoice(s.cheapestNode())
		}
		node = s.try(last)
	}
}

// hasRunnerUp reports whether the next best choice from the same node leads toward the goal too.
func (c choice) hasRunnerUp() bool {
	return len(c.from.untried) > 0 && c.from.untried[0].cost <= c.from.cost+1+detourCost
}

// cheapestNode returns the node with the cheapest untried choice. Of equals it takes the newest.
func (s *searcher) cheapestNode() *searchNode {
	cheapest := s.open[0]
	for _, node := range s.open {
		if node.untried[0].cost <= cheapest.untried[0].cost {
			cheapest = node
		}
	}
	return cheapest
}

// takeChoice removes a node's cheapest choice, and returns it.
func (s *searcher) takeChoice(node *searchNode) choice {
	taken := node.untried[0]
	node.untried = node.untried[1:]
	if len(node.untried) == 0 {
		s.open = slices.DeleteFunc(s.open, func(other *searchNode) bool { return other == node })
	}
	return taken
}

// failureReason says why the search stopped with no walkthrough.
func (s *searcher) failureReason() string {
	reason := "every errand that the search knows was tried, and none led to the goal"
	if len(s.open) > 0 {
		reason = "the search's budget ran out"
	}
	if s.lastDefeat != nil {
		reason += "; the party was defeated trying to " + s.lastDefeat.text
	}
	return reason
}

// finishByWaiting returns the walkthrough's last node if the goal is met, or will be after a wait, and otherwise nil.
func (s *searcher) finishByWaiting(node *searchNode) *searchNode {
	r := &errandRunner{quest: s.quest, game: node.game.Clone()}
	if len(r.game.unmetIgnoringTime(s.config.goal)) > 0 {
		return nil
	}
	if err := r.restUntil(func() bool { return r.game.firstUnmet(s.config.goal) == nil }); err != nil {
		return nil
	}
	if len(r.steps) == 0 {
		return node
	}
	return &searchNode{game: r.game, previous: node, errand: Errand{Text: "wait", Steps: r.steps}}
}

// conclude returns the errands that lead to a node. Before each, it also tries the risky tasks that could be done
// instead, to find those that strand the party.
func (s *searcher) conclude(end *searchNode) (walkthrough []Errand) {
	var nodes []*searchNode
	for node := end; node.previous != nil; node = node.previous {
		nodes = append(nodes, node)
	}
	for _, node := range slices.Backward(nodes) {
		walkthrough = append(walkthrough, node.errand)
		s.tryRiskyTasks(node.previous.game)
	}
	return walkthrough
}

// tryRiskyTasks plays each risky task that can be done in a game, while the budget lasts, and reports those that strand
// the party.
func (s *searcher) tryRiskyTasks(g *Game) {
	routes := s.routesFrom(g, false)
	holdForGood := func(needs []condition) bool { return s.holdForGood(needs, g) }
	for _, t := range s.tasks {
		if s.budget <= 0 || !t.risky || s.reported[t] || !s.canAttempt(t, routes) || s.canStepStraightBack(t, holdForGood) {
			continue
		}
		s.budget--
		if r, err := s.attempt(g, t); err == nil {
			s.checkStranded(r, t)
		}
	}
}

// checkStranded reports whether an errand has left the goal impossible, and records an error if its task is the cause.
func (s *searcher) checkStranded(r *errandRunner, t *task) bool {
	after := s.reachableFrom(r.game)
	need := after.blocker(s.config.goal)
	if need == nil {
		return false
	}
	// If the goal was lost before the task itself, the cause is a door on the way, which is tried as a task of its own.
	if !s.reported[t] && t.risky && s.reachableFrom(r.before).blocker(s.config.goal) == nil {
		s.reported[t] = true
		err := fmt.Errorf("to %s can strand the party: the goal needs %s", t.text, after.explain(need, nil))
		s.errs = append(s.errs, t.origin.locate(err))
	}
	return true
}

// canAttempt reports whether the party can get to a task, and meets its prerequisites or may after a wait.
func (s *searcher) canAttempt(t *task, routes *routes) bool {
	return len(routes.game.unmetIgnoringTime(t.prerequisites())) == 0 && routes.lastStepTo(t).exists()
}

// try plays a choice, and returns the node that it leads to, or nil if that is nothing new or is a dead end.
func (s *searcher) try(c choice) *searchNode {
	s.budget--
	r, err := s.attempt(c.from.game, c.task)
	var next *searchNode
	switch {
	case errors.Is(err, errDefeated):
		// Go back to before the fight, and look for a level or a companion first.
		s.lastDefeat = c.task
		party := c.from.game.party
		next = new(*c.from)
		next.untried = nil
		next.wants = []condition{
			{quantity: quantityLevel, op: ">", operand: party[0].level},
			{quantity: quantityParty, op: ">", operand: len(party)},
		}
	case err != nil:
		return nil
	default:
		if stranded := s.checkStranded(r, c.task); stranded {
			return nil
		}
		next = &searchNode{game: r.game, previous: c.from, errand: Errand{Text: c.task.text, Steps: r.steps}, cost: c.cost}
		gotStronger := len(r.game.unmetIgnoringTime(c.from.wants)) < len(c.from.wants)
		if !gotStronger {
			next.wants = c.from.wants
		}
	}
	key := s.stateKey(next)
	if s.seen[key] {
		return nil
	}
	s.seen[key] = true
	return next
}

// stateKey is the same for nodes that are not worth telling apart. It leaves out the clock, the dice and the exact
// square, which the party can change at will.
func (s *searcher) stateKey(node *searchNode) string {
	g := node.game
	key := fmt.Sprint(g.at.area.id, g.flags, g.gold, g.virtues, len(g.heard), len(node.wants))
	for _, m := range g.party {
		key += fmt.Sprint(m.id, m.level, m.xp)
	}
	stepsThatCount := 0 // steps count only until they pass the number in a condition
	for _, c := range s.conditionsOn[variable{quantity: quantitySteps}] {
		stepsThatCount = max(stepsThatCount, c.operand+1)
	}
	key += fmt.Sprintf(" %d ", min(g.steps, stepsThatCount))
	// The first square that the party can walk to stands for the part of the world that it is in.
	firstSquare := slices.IndexFunc(s.routesFrom(g, false).toStandOn, routeStep.exists)
	return key + fmt.Sprint(firstSquare)
}
