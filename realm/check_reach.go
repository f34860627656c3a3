package realm

import (
	"cmp"
	"slices"
)

// reach is all that might ever follow from a game, if every fight is won and nothing once true stops being so.
// It errs only toward too much, so what it rules out is proved impossible.
type reach struct {
	*quest
	from    *Game
	touched []bool // by square: stepped on, if only to go through its door
	stood   []bool
	barred  []place // stepping here has been refused so far
	spans   map[gauge]span
	fired   map[*source]bool
	opaque  bool // a game's own effect can run
}

// span bounds a gauge: the least and most that it is set to, and the sums that can be taken from and added to that.
type span struct{ least, most, taken, added int }

func (q *quest) reachFrom(g *Game) *reach {
	r := &reach{quest: q, from: g, spans: map[gauge]span{}, fired: map[*source]bool{}}
	r.spread(g.at)
	return r
}

// spread grows the reach from a square until nothing more can happen.
func (r *reach) spread(start place) {
	r.touched, r.stood, r.barred = make([]bool, r.squares), make([]bool, r.squares), nil
	r.flood(start)
	for changed := true; changed; {
		changed = false
		for _, s := range r.sources {
			if !r.fired[s] && r.hindrance(s) == nil && r.near(s) {
				r.fired[s], changed = true, true
				r.apply(s.effects, s.once == "" || r.resets[s.once])
				r.apply(s.always, true)
			}
		}
		barred := r.barred
		r.barred = nil
		for _, p := range barred { // even those stood on: to land on a door is not to open it
			for _, next := range r.step(p, nil) {
				changed = changed || !r.stood[r.number(next)]
				r.flood(next)
			}
			changed = changed || !slices.Contains(r.barred, p)
		}
	}
}

func (r *reach) flood(start place) {
	for open := []place{start}; len(open) > 0; {
		p := open[len(open)-1]
		if open = open[:len(open)-1]; r.stood[r.number(p)] {
			continue
		}
		r.stood[r.number(p)], r.touched[r.number(p)] = true, true
		for _, d := range directions {
			if next := p.add(d); p.area.open(next) {
				open = r.step(place{p.area, next}, open)
			}
		}
	}
}

// step adds to a list the squares that a step onto p can end on.
func (r *reach) step(p place, ends []place) []place {
	s := p.area.spots[p.point]
	if who := p.area.posted(p.point); who != nil && !r.canLeave(who) || s.door != nil && r.blocker(s.door.needs) != nil {
		if !slices.Contains(r.barred, p) {
			r.barred = append(r.barred, p)
		}
		return ends
	}
	r.touched[r.number(p)] = true
	if s.door != nil {
		ends = append(ends, s.door.to)
	}
	if s.door == nil || s.guard != nil { // a second battle can keep the party on a door
		ends = append(ends, p)
	}
	return ends
}

func (r *reach) canLeave(p *person) bool {
	return slices.ContainsFunc(p.absentIf, func(c condition) bool { return r.allows(&c) })
}

// near reports whether the party can get to where a source is.
func (r *reach) near(s *source) bool {
	switch s.kind {
	case byAsking:
		return r.meets(s.person, s.needs)
	case byHunting:
		return r.visits(s.at.area)
	case byScript:
		return true
	default:
		return r.touched[r.number(s.at)]
	}
}

func (r *reach) meets(p *person, needs []condition) bool {
	return slices.ContainsFunc(p.audience(needs), func(at place) bool { return r.stood[r.number(at)] })
}

func (r *reach) visits(a *area) bool {
	return slices.Contains(r.touched[r.first[a]:][:len(a.tiles)], true)
}

// prerequisites is all that must hold for a source, apart from being there.
func (s *source) prerequisites() []condition {
	needs := slices.Clip(s.needs)
	if s.once != "" {
		needs = append(needs, condition{subject: ofFlag, name: s.once, op: "==", text: "!" + s.once})
	}
	if s.person != nil {
		for _, c := range s.person.absentIf {
			c.negated, c.text = !c.negated, "!"+c.text
			needs = append(needs, c)
		}
	}
	return needs
}

func (r *reach) hindrance(s *source) *condition {
	if s.person != nil && s.person.lingers() { // they need be there only at the hour that the talk begins
		own := *s
		own.person = nil
		return cmp.Or(r.blocker(own.prerequisites()), r.blocker((&source{person: s.person}).prerequisites()))
	}
	return r.blocker(s.prerequisites())
}

// lingers reports whether time can pass in a conversation with someone.
func (p *person) lingers() bool {
	return slices.ContainsFunc(p.words, func(word string) bool {
		return slices.ContainsFunc(p.answers[word].does, func(e effect) bool { return e.kind == doWait })
	})
}

// blocker returns a condition that can never hold, or nil.
func (r *reach) blocker(needs []condition) *condition {
	for i := range needs {
		if !r.allows(&needs[i]) {
			return &needs[i]
		}
	}
	for range hours(needs) {
		return nil
	}
	return &needs[slices.IndexFunc(needs, func(c condition) bool { return c.subject == ofHour })]
}

func (r *reach) allows(c *condition) bool { return r.opaque || c.acceptsSome(r.bounds(c)) }

// bounds returns the least and the most that a condition's subject can come to.
func (r *reach) bounds(c *condition) (low, high int) {
	if c.subject == ofCustom {
		return 0, 1
	}
	now := r.from.measure(c)
	low, high = now, now
	if s, moved := r.spans[c.gauge()]; moved {
		low, high = max(min(now, s.least), -maxNumber)-s.taken, min(max(now, s.most), maxNumber)+s.added
	}
	switch c.subject {
	case ofHour:
		return 0, 23
	case ofDay, ofSteps:
		return now, maxNumber
	case ofLevel:
		return r.levels(high > now)
	case ofParty:
		return max(low, 1), min(high, r.config.partyMax)
	case ofVirtue:
		return max(low, 0), min(high, r.config.virtueMax)
	case ofGold:
		return max(low, 0), high
	case ofFlag:
		if slices.Contains(r.config.scriptSets, c.name) {
			return -maxNumber, maxNumber
		}
	default:
	}
	return low, high
}

// levels allows for any member becoming the leader.
func (r *reach) levels(gains bool) (low, high int) {
	low = maxLevel
	for _, m := range r.from.party {
		low, high = min(low, m.level), max(high, m.level)
	}
	if gains && r.config.xpPerLevel > 0 {
		high = maxLevel
	}
	return low, high
}

func (r *reach) apply(effects []effect, endless bool) {
	for i := range effects {
		e := &effects[i]
		if r.opaque = r.opaque || e.kind == doCustom; e.kind == doTravel {
			r.flood(e.to)
		}
		for _, m := range e.moves() {
			s, known := r.spans[m.gauge]
			if !known {
				s = span{least: maxNumber, most: -maxNumber}
			}
			amount := abs(m.n)
			if endless && amount > 0 {
				amount = maxNumber
			}
			switch {
			case !m.add:
				s.least, s.most = min(s.least, m.n), max(s.most, m.n)
			case m.n < 0:
				s.taken = min(s.taken+amount, maxNumber)
			default:
				s.added = min(s.added+amount, maxNumber)
			}
			r.spans[m.gauge] = s
		}
	}
}
