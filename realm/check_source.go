package realm

import (
	"fmt"
	"slices"
)

// quest is a world as the checker sees it: numbered squares, and a list of all that a player can cause.
type quest struct {
	*World
	first   map[*area]int // the number of each map's first square
	squares int
	sources []*source
	resets  map[string]bool // flags that can return to 0
}

type sourceKind int

const (
	byAsking   sourceKind = iota
	byStepping            // on an item or a guard
	byPassing             // through a door
	byHunting             // a map's wandering foes
	byScript
)

// source is one thing that a player can do, and all that may come of it.
type source struct {
	kind    sourceKind
	text    string // as a walkthrough says it
	origin  origin
	needs   []condition
	once    string   // a flag that it sets, and that must be 0
	effects []effect // with its battles replaced by what winning them gives
	always  []effect // what can come of it again and again, whatever once says: fleeing, or a circle of battles

	risky bool // it could put something out of reach

	person *person
	word   string
	at     place
}

func newQuest(w *World) *quest {
	q := &quest{World: w, first: map[*area]int{}, resets: map[string]bool{}}
	for _, p := range w.people.all {
		for _, word := range p.words {
			q.addAnswer(p, word, p.answers[word])
		}
	}
	for _, a := range w.areas.all {
		q.first[a], q.squares = q.squares, q.squares+len(a.tiles)
		q.addArea(a)
	}
	for _, name := range w.config.scriptSets {
		q.resets[name] = true
		for _, n := range q.scriptValues(name) {
			text := fmt.Sprintf("flag:%s=%d", name, n)
			q.add(&source{kind: byScript, text: "a script applies " + text, word: text, origin: w.config.origin.at("script_sets")}, setFlag(name, n))
		}
	}
	for _, s := range q.sources {
		s.risky = q.isRisky(s)
		for _, e := range slices.Concat(s.effects, s.always) {
			if e.kind == doClear || e.kind == doAddFlag || e.kind == doSetFlag && e.n == 0 {
				q.resets[e.name] = true
			}
		}
	}
	return q
}

func (q *quest) isRisky(s *source) bool {
	if s.kind == byPassing {
		d := s.at.area.spots[s.at.point].door
		return !slices.ContainsFunc(d.to.area.doors, func(back *door) bool {
			return back.to.area == s.at.area && len(back.needs) == 0 && back.to.distance(d.at) <= 1 && back.at.distance(d.to.point) <= 1
		})
	}
	needs := slices.Clone(q.config.goal)
	for _, other := range q.sources {
		if other != s {
			needs = append(needs, other.prerequisites()...)
		}
	}
	for _, e := range s.effects {
		for _, m := range e.moves() {
			harms := func(c condition) bool {
				return c.gauge() == m.gauge && (m.n < 0 || !c.accepts(maxNumber) || !m.add && !c.accepts(m.n))
			}
			if slices.ContainsFunc(needs, harms) {
				return true
			}
		}
	}
	return slices.ContainsFunc(s.effects, func(e effect) bool { return e.kind == doTravel })
}

func (q *quest) number(p place) int { return q.first[p.area] + p.y*p.area.width + p.x }

func setFlag(name string, n int) effect { return effect{kind: doSetFlag, name: name, n: n} }

func (q *quest) add(s *source, effects ...effect) {
	if s.once != "" {
		effects = append(slices.Clip(effects), setFlag(s.once, 1))
	}
	s.gather(effects, false, map[*foe]int{})
	q.sources = append(q.sources, s)
}

// gather follows battles into their outcomes. met counts a foe as 1 when it has been won once, and 2 when endlessly.
func (s *source) gather(effects []effect, endless bool, met map[*foe]int) {
	for _, e := range effects {
		switch {
		case e.kind == doBattle:
			again := endless || met[e.foe] == 1
			if met[e.foe] == 2 {
				continue
			} else if met[e.foe] = 1; again {
				met[e.foe] = 2
			}
			s.gather(append([]effect{{kind: doGold, n: e.foe.gold}, {kind: doXP, n: e.foe.xp}}, e.foe.onWin...), again, met)
			s.gather(e.foe.onFlee, true, met)
		case endless:
			s.always = append(s.always, e)
		default:
			s.effects = append(s.effects, e)
		}
	}
}

func (q *quest) addAnswer(p *person, word string, a *answer) {
	ask := source{kind: byAsking, text: fmt.Sprintf("ask %s about %q", p.name, word), origin: a.origin, person: p, word: word}
	agreed, effects := ask, slices.Concat(q.lessons(a.text), a.does)
	if agreed.needs, agreed.once = a.needs, a.done; a.grant != nil {
		effects = append(effects, *a.grant)
	}
	if len(effects) > 0 || a.done != "" {
		q.add(&agreed, effects...)
	}
	if len(a.needs) > 0 || a.done != "" {
		if effects := q.lessons(a.otherReplies()...); len(effects) > 0 {
			q.add(&ask, effects...)
		}
	}
}

func (a *answer) otherReplies() []string {
	replies := []string{a.otherwise}
	if a.done != "" {
		replies = append(replies, a.again)
	}
	for _, need := range a.needs {
		replies = append(replies, need.refusal)
	}
	return replies
}

// lessons is the words in some replies that a condition asks to have been heard.
func (q *quest) lessons(replies ...string) (taught []effect) {
	for _, reply := range replies {
		for word := range capitalised(reply) {
			for c := range q.conditions {
				if c.subject == ofHeard && c.name == word {
					taught = append(taught, effect{kind: doTeach, name: word})
					break
				}
			}
		}
	}
	return taught
}

func (q *quest) addArea(a *area) {
	where := func(p point) string { return fmt.Sprintf("at %d,%d of %s", p.x, p.y, a.name) }
	for _, it := range a.items {
		q.add(&source{kind: byStepping, text: "pick up " + it.name + " " + where(it.at), origin: it.origin, once: it.flag, at: place{a, it.at}})
	}
	for _, g := range a.guards {
		q.add(&source{kind: byStepping, text: "fight " + g.foe.Name + " " + where(g.at), origin: g.origin, once: g.flag, at: place{a, g.at}},
			effect{kind: doBattle, foe: g.foe})
	}
	for _, d := range a.doors {
		q.add(&source{kind: byPassing, text: "go through the door " + where(d.at) + " to " + d.to.area.name, origin: d.origin, needs: d.needs, at: place{a, d.at}})
	}
	if a.encounter > 0 {
		var battles []effect
		for _, f := range a.foes {
			battles = append(battles, effect{kind: doBattle, foe: f})
		}
		q.add(&source{kind: byHunting, text: "walk about " + a.name + " until there is a fight", origin: a.origin.at("foes"), at: place{area: a}}, battles...)
	}
}

// scriptValues picks values for a script's flag that between them meet each condition on it.
func (q *quest) scriptValues(name string) []int {
	values := []int{1, 0}
	for c := range q.conditions {
		if c.subject == ofFlag && c.name == name && !slices.ContainsFunc(values, c.accepts) {
			if i := slices.IndexFunc([]int{c.n, c.n + 1, c.n - 1}, c.accepts); i >= 0 {
				values = append(values, []int{c.n, c.n + 1, c.n - 1}[i])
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

// gauge is a number that conditions read and effects move.
type gauge struct {
	subject subject
	name    string
}

func (c *condition) gauge() gauge { return gauge{c.subject, c.name} }

// move is what an effect does to a gauge: it sets it to n, or adds n.
type move struct {
	gauge
	n   int
	add bool
}

func (e *effect) moves() []move {
	switch e.kind {
	case doSetFlag, doClear, doAddFlag:
		return []move{{gauge{ofFlag, e.name}, e.n, e.kind == doAddFlag}}
	case doGold:
		return []move{{gauge{subject: ofGold}, e.n, true}}
	case doVirtue:
		return []move{{gauge{ofVirtue, e.name}, e.n, true}}
	case doXP: // a point of experience gives at most one level
		return []move{{gauge{subject: ofLevel}, e.n, true}}
	case doJoin:
		return []move{{gauge{ofMember, e.hero.id}, 1, false}, {gauge{subject: ofParty}, 1, true}}
	case doLeave:
		return []move{{gauge{ofMember, e.hero.id}, 0, false}, {gauge{subject: ofParty}, -1, true}}
	case doTeach:
		return []move{{gauge{ofHeard, e.name}, 1, false}}
	default:
		return nil
	}
}

// helps reports whether the source can move a condition's subject, now at value, toward holding.
func (s *source) helps(c *condition, value int) bool {
	for _, list := range [][]effect{s.effects, s.always} {
		for i := range list {
			for _, m := range list[i].moves() {
				toward := m.n > 0 && c.acceptsSome(value+1, maxNumber) || m.n < 0 && c.acceptsSome(-maxNumber, value-1)
				if m.gauge == c.gauge() && (m.add && toward || !m.add && (c.accepts(m.n) || abs(m.n-c.n) < abs(value-c.n))) {
					return true
				}
			}
		}
	}
	return false
}

// acceptsSome reports whether the condition holds for any value from low to high.
func (c *condition) acceptsSome(low, high int) bool {
	return c.accepts(low) || c.accepts(high) || low <= c.n && c.n <= high && c.accepts(c.n)
}

// ofTime reports whether waiting is all that a condition can need.
func (c *condition) ofTime() bool { return c.subject == ofHour || c.subject == ofDay }

// hours yields the hours of the day at which all of some conditions can hold.
func hours(needs []condition) func(func(int) bool) {
	return func(yield func(int) bool) {
		for hour := range 24 {
			wrong := func(c condition) bool { return c.subject == ofHour && !c.accepts(hour) }
			if !slices.ContainsFunc(needs, wrong) && !yield(hour) {
				return
			}
		}
	}
}

// audience returns the squares from which a person can be talked to, awake, at an hour that some conditions allow.
func (p *person) audience(needs []condition) (squares []place) {
	var last *round
	for hour := range hours(needs) {
		r := p.roundAt(clock(hour * 60))
		if r == last || r.asleep {
			continue
		}
		last, squares = r, append(squares, r.place)
		for _, d := range directions {
			for _, at := range []point{r.add(d), r.add(d).add(d)} {
				if r.area.open(at) && r.area.inEarshot(at, r.point) {
					squares = append(squares, place{r.area, at})
				}
			}
		}
	}
	return squares
}

// posted returns whoever stands on a square at every hour, or nil.
func (a *area) posted(at point) *person {
	for _, p := range a.people {
		if p.rounds[0].point == at && !slices.ContainsFunc(p.rounds, func(r round) bool { return r.place != place{a, at} }) {
			return p
		}
	}
	return nil
}
