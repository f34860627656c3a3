package realm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
)

// searcher looks for a walkthrough by playing. It follows the errands that lead toward the goal, and turns to the
// others, fewest first, when those come to nothing.
type searcher struct {
	*quest
	budget int
	seen   map[string]bool
	open   []choice // the next to try is last
	blamed map[*source]bool
	faults []error
	lost   *source // the last errand that ended in defeat
}

// moment is a game that the search has come to.
type moment struct {
	game     *Game
	previous *moment
	errand   Errand
	cost     int
	wants    []condition // strength to gain before facing again what defeated the party
}

type choice struct {
	from   *moment
	source *source
	cost   int
}

// A step off the likeliest way costs as much as this many along it.
const detour = 100

// run returns a walkthrough, or the reason that there is none.
func (s *searcher) run(start *Game) (walkthrough []Errand, reason string) {
	for at := (&moment{game: start}); ; {
		if at != nil {
			if end := s.finish(at); end != nil {
				return s.conclude(end), ""
			}
			s.expand(at)
		}
		if len(s.open) == 0 || s.budget <= 0 {
			return nil, s.excuse()
		}
		next := s.open[len(s.open)-1]
		s.open = s.open[:len(s.open)-1]
		if at = s.try(next); at == nil {
			s.promote(next)
		}
	}
}

// promote lets the runner-up take the place of a choice that came to nothing.
func (s *searcher) promote(failed choice) {
	for i, c := range slices.Backward(s.open) {
		if c.from == failed.from {
			if c.cost <= failed.from.cost+1+detour {
				c.cost = failed.cost
				s.open = append(slices.Delete(s.open, i, i+1), c)
			}
			return
		}
	}
}

func (s *searcher) excuse() string {
	reason := "every errand that the search knows was tried, and none led to the goal"
	if len(s.open) > 0 {
		reason = "the search's budget ran out"
	}
	if s.lost != nil {
		reason += "; the party was defeated trying to " + s.lost.text
	}
	return reason
}

// finish returns the end of the walkthrough, if at most a wait is left.
func (s *searcher) finish(at *moment) *moment {
	r := &runner{quest: s.quest, game: at.game.Clone()}
	if len(r.game.lacking(s.config.goal)) > 0 || r.await(func() bool { return r.game.unmet(s.config.goal) == nil }) != nil {
		return nil
	}
	if len(r.steps) == 0 {
		return at
	}
	return &moment{game: r.game, previous: at, errand: Errand{"wait", r.steps}}
}

// conclude lists the errands, and at each point on the way tries everything else that could be done there.
func (s *searcher) conclude(end *moment) (walkthrough []Errand) {
	var way []*moment
	for at := end; at.previous != nil; at = at.previous {
		way = append(way, at)
	}
	for _, at := range slices.Backward(way) {
		walkthrough = append(walkthrough, at.errand)
		before := at.previous.game
		routes := s.routesFrom(before, false)
		for _, src := range s.sources {
			if s.budget > 0 && !s.blamed[src] && src.risky && s.possible(src, routes) {
				s.budget--
				if r, err := s.attempt(before, src); err == nil {
					s.strands(r, src)
				}
			}
		}
	}
	return walkthrough
}

// strands reports whether an errand has left the goal impossible, and blames what did it.
func (s *searcher) strands(r *runner, src *source) bool {
	after := s.reachFrom(r.game)
	need := after.blocker(s.config.goal)
	if need == nil {
		return false
	}
	// The walk there may have been what did it, through a door that is tried in its own right.
	if !s.blamed[src] && src.risky && s.reachFrom(r.before).blocker(s.config.goal) == nil {
		s.blamed[src] = true
		s.faults = append(s.faults, src.origin.locate(fmt.Errorf("to %s can strand the party: the goal needs %s", src.text, after.explain(need, nil))))
	}
	return true
}

func (s *searcher) possible(src *source, routes *routes) bool {
	return len(routes.game.lacking(src.prerequisites())) == 0 && routes.to(src).distance > 0
}

// try returns the moment that a choice leads to, or nil if that is nothing new or no use.
func (s *searcher) try(c choice) *moment {
	s.budget--
	r, err := s.attempt(c.from.game, c.source)
	next := &moment{game: r.game, previous: c.from, errand: Errand{c.source.text, r.steps}, cost: c.cost, wants: c.from.wants}
	if errors.Is(err, errDefeated) {
		g := c.from.game
		s.lost, next = c.source, new(*c.from)
		next.wants = []condition{{subject: ofLevel, op: ">", n: g.party[0].level}, {subject: ofParty, op: ">", n: len(g.party)}}
	} else if err != nil || s.strands(r, c.source) {
		return nil
	} else if len(r.game.lacking(next.wants)) < len(next.wants) {
		next.wants = nil
	}
	key := s.key(next)
	if s.seen[key] {
		return nil
	}
	s.seen[key] = true
	return next
}

// key leaves out the clock, the dice and the exact square, which the party can change at will.
func (s *searcher) key(at *moment) string {
	g := at.game
	key := fmt.Sprint(g.at.area.id, g.flags, g.gold, g.virtues, len(g.heard), len(at.wants))
	for _, m := range g.party {
		key += fmt.Sprint(m.id, m.level, m.xp)
	}
	for c := range s.conditions {
		if c.subject == ofSteps {
			key += fmt.Sprint(min(g.steps, c.n+1))
		}
	}
	return key + fmt.Sprint(slices.IndexFunc(s.routesFrom(g, false).standing, func(l leg) bool { return l.distance > 0 }))
}

func (s *searcher) expand(at *moment) {
	routes := s.routesFrom(at.game, false)
	goals := s.config.goal
	if at.wants != nil {
		goals = at.wants
	}
	helpful := s.helpful(goals, routes)
	type ranked struct {
		source         *source
		rank, distance int
	}
	var options []ranked
	for _, src := range s.sources {
		if !s.possible(src, routes) || src.kind == byPassing && !src.risky {
			continue
		}
		rank := 3
		if helpful[src] {
			rank = cheapness(src)
		}
		options = append(options, ranked{src, rank, routes.to(src).distance})
	}
	slices.SortStableFunc(options, func(a, b ranked) int { return cmp.Or(a.rank-b.rank, a.distance-b.distance) })
	for i, o := range slices.Backward(options) {
		cost := at.cost + 1
		if o.rank == 3 {
			cost += 2 * detour
		} else if i > 0 {
			cost += detour
		}
		place := sort.Search(len(s.open), func(i int) bool { return s.open[i].cost < cost })
		s.open = slices.Insert(s.open, place, choice{at, o.source, cost})
	}
}

// cheapness puts what is done once before what is ground out, and a script's help last.
func cheapness(src *source) int {
	switch src.kind {
	case byHunting:
		return 1
	case byScript:
		return 2
	default:
		return 0
	}
}

// helpful works back from some goals to the sources that lead toward them.
func (s *searcher) helpful(goals []condition, routes *routes) map[*source]bool {
	g, found := routes.game, map[*source]bool{}
	wanted, opened := g.lacking(goals), false
	take := func(src *source) {
		if !found[src] && (src.once == "" || g.flags[src.once] == 0 || s.resets[src.once]) {
			found[src], wanted = true, append(wanted, g.lacking(src.prerequisites())...)
		}
	}
	for ; len(wanted) > 0; wanted = wanted[1:] {
		c := wanted[0]
		for _, src := range s.sources {
			if src.helps(&c, g.measure(&c)) || c.subject == ofSteps && src.kind == byHunting {
				take(src)
			}
			if opened || !found[src] || routes.to(src).distance > 0 {
				continue
			}
			// Something is out of reach, so whatever opens more of the world may help.
			opened = true
			for _, d := range routes.shut {
				wanted = append(wanted, g.lacking(d.needs)...)
			}
			for _, p := range routes.posted {
				wanted = append(wanted, p.absentIf...)
			}
			for _, other := range s.sources {
				leads := func(e effect) bool { return e.kind == doTravel && routes.standing[s.number(e.to)].distance == 0 }
				if other.kind == byStepping && slices.Contains(routes.guards, other.at) || slices.ContainsFunc(other.effects, leads) {
					take(other)
				}
			}
		}
	}
	return found
}
