package realm

import "slices"

// routes is the shortest ways from where the party is, through the doors that are open to it or will be in time.
// A guard that is still standing ends a way.
type routes struct {
	*quest
	game     *Game
	standing []leg // by square
	stepping []leg // the first step onto each square, which may lead on through its door
	shut     []*door
	guards   []place // those that end a way
	posted   []*person
}

// leg is the last step of a way. Its distance counts from 1, so that the zero leg is no way.
type leg struct {
	from     place
	way      point
	distance int
}

// routesFrom goes round the people who are on the party's map now, if careful, and always round those who never move.
func (q *quest) routesFrom(g *Game, careful bool) *routes {
	r := &routes{quest: q, game: g, standing: make([]leg, q.squares), stepping: make([]leg, q.squares)}
	r.standing[q.number(g.at)].distance = 1
	for open := []place{g.at}; len(open) > 0; open = open[1:] {
		from := open[0]
		for _, d := range directions {
			to := place{from.area, from.add(d)}
			if !to.area.open(to.point) || r.stepping[q.number(to)].distance > 0 || r.bars(to) || careful && to.area == g.at.area && g.occupied(to.point) {
				continue
			}
			last := leg{from, d, r.standing[q.number(from)].distance + 1}
			r.stepping[q.number(to)] = last
			s := to.area.spots[to.point]
			if s.guard != nil && g.flags[s.guard.flag] == 0 {
				r.guards = append(r.guards, to)
				continue
			}
			if s.door != nil {
				to = s.door.to
			}
			if r.standing[q.number(to)].distance == 0 {
				r.standing[q.number(to)], open = last, append(open, to)
			}
		}
	}
	return r
}

func (r *routes) bars(p place) bool {
	if who := p.area.posted(p.point); who != nil && !slices.ContainsFunc(who.absentIf, func(c condition) bool { return c.ofTime() || r.game.holds(&c) }) {
		r.posted = append(r.posted, who)
		return true
	}
	if d := p.area.spots[p.point].door; d != nil && len(r.game.lacking(d.needs)) > 0 {
		r.shut = append(r.shut, d)
		return true
	}
	return false
}

// lacking returns the conditions that do not hold, but for those that waiting may bring about.
func (g *Game) lacking(needs []condition) []condition {
	return slices.DeleteFunc(slices.Clone(needs), func(c condition) bool { return c.ofTime() || g.holds(&c) })
}

// to returns the last leg of the shortest way to a source.
func (r *routes) to(s *source) (best leg) {
	consider := func(l leg) {
		if l.distance > 0 && (best.distance == 0 || l.distance < best.distance) {
			best = l
		}
	}
	switch s.kind {
	case byAsking:
		for _, at := range s.person.audience(s.needs) {
			consider(r.standing[r.number(at)])
		}
	case byHunting:
		for _, l := range r.standing[r.first[s.at.area]:][:len(s.at.area.tiles)] {
			consider(l)
		}
	case byScript:
		best.distance = 1
	default:
		best = r.stepping[r.number(s.at)]
	}
	return best
}

// path returns the steps that end with a leg.
func (r *routes) path(last leg) (steps []point) {
	for ; last.distance > 1; last = r.standing[r.number(last.from)] {
		steps = append(steps, last.way)
	}
	slices.Reverse(steps)
	return steps
}
