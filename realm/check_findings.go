package realm

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

func (q *quest) unsetFlags() (faults []error) {
	var set []string
	for _, s := range q.sources {
		for _, e := range slices.Concat(s.effects, s.always) {
			if e.kind == doCustom {
				return nil
			} else if (e.kind == doSetFlag || e.kind == doAddFlag) && e.n != 0 {
				set = append(set, e.name)
			}
		}
	}
	for c, o := range q.conditions {
		if c.subject == ofFlag && !slices.Contains(set, c.name) {
			faults = append(faults, o.locate(fmt.Errorf("the flag %q is read and never set (if a script sets it, list it in script_sets)%s", c.name, plaindata.Hint(c.name, set))))
		}
	}
	return faults
}

func (q *quest) unansweredWords() (warnings []error) {
	known := map[string]bool{}
	for _, p := range q.people.all {
		for _, word := range p.words {
			known[word] = true
		}
	}
	for _, p := range q.people.all {
		for _, word := range p.words {
			a := p.answers[word]
			for _, reply := range append(a.otherReplies(), a.text) {
				for said := range capitalised(reply) {
					if !known[said] {
						known[said] = true
						warnings = append(warnings, a.origin.locate(fmt.Errorf("the word %q is in capitals, and nobody answers it", said)))
					}
				}
			}
		}
	}
	return warnings
}

func (r *reach) unreachable() (faults []error) {
	if r.opaque {
		return nil
	}
	for _, a := range r.areas.all {
		if !r.visits(a) {
			faults = append(faults, a.origin.locate(errors.New("the party can never reach this map")))
			continue
		}
		for _, it := range a.items {
			if !r.touched[r.number(place{a, it.at})] {
				faults = append(faults, it.origin.locate(fmt.Errorf("the party can never reach the item %q", it.name)))
			}
		}
		for _, d := range a.doors {
			if c := r.blocker(d.needs); c != nil {
				faults = append(faults, d.origin.locate(fmt.Errorf("the door never opens: it needs %s", r.explain(c, nil))))
			}
		}
	}
	for _, p := range r.people.all {
		if !r.meets(p, nil) {
			faults = append(faults, p.origin.at("schedule").locate(fmt.Errorf("%s is never both awake and reachable", p.name)))
		} else if c := r.hindrance(&source{person: p}); c != nil {
			faults = append(faults, p.origin.at("absent_if").locate(fmt.Errorf("%s is always absent: being there needs %s", p.name, r.explain(c, nil))))
		}
	}
	return faults
}

// traps finds the one-way doors behind which the way on needs something that cannot be had. The search finds
// stranding more exactly, but it runs only when the goal may be possible.
func (r *reach) traps() (faults []error) {
	for _, s := range r.sources {
		if s.kind != byPassing || !r.fired[s] || r.opaque {
			continue
		}
		beyond := &reach{quest: r.quest, from: r.from, spans: maps.Clone(r.spans), fired: map[*source]bool{}}
		if beyond.spread(s.at.area.spots[s.at.point].door.to); beyond.touched[r.number(s.at)] {
			continue
		}
		if shut, need := beyond.shutDoor(); shut != nil && r.blocker(shut.needs) != nil {
			faults = append(faults, s.origin.locate(fmt.Errorf("to %s strands the party: there is no way back, and the way out at %d,%d needs %s",
				s.text, shut.at.x, shut.at.y, r.explain(need, nil))))
		}
	}
	return faults
}

// shutDoor returns a door that the party can get to and never open.
func (r *reach) shutDoor() (*door, *condition) {
	for _, p := range r.barred {
		if d := p.area.spots[p.point].door; d != nil && r.blocker(d.needs) != nil {
			return d, r.blocker(d.needs)
		}
	}
	return nil, nil
}

// explain says why a condition can never hold, following the chain of causes. trail is what led to asking.
func (r *reach) explain(c *condition, trail []gauge) string {
	switch {
	case slices.Contains(trail, c.gauge()):
		return fmt.Sprintf("%q, which is a circle", c.text)
	case c.ofTime():
		return fmt.Sprintf("%q, at no time that fits", c.text)
	}
	for _, s := range r.sources {
		if r.fired[s] || !s.helps(c, r.from.measure(c)) {
			continue
		}
		if need := r.hindrance(s); need != nil && need.gauge() == (gauge{ofFlag, s.once}) {
			continue // it has been used up
		} else if need != nil {
			return fmt.Sprintf("%q; to %s needs %s", c.text, s.text, r.explain(need, append(trail, c.gauge())))
		}
		return fmt.Sprintf("%q; the party cannot %s%s", c.text, s.text, r.whyFar(s, append(trail, c.gauge())))
	}
	if low, high := r.bounds(c); low != high {
		return fmt.Sprintf("%q, and that can only be from %d to %d", c.text, low, high)
	}
	return fmt.Sprintf("%q, which nothing brings about", c.text)
}

func (r *reach) whyFar(s *source, trail []gauge) string {
	if s.person != nil && len(s.person.audience(s.needs)) == 0 {
		return ", who is never awake for it"
	}
	if shut, need := r.shutDoor(); shut != nil {
		return fmt.Sprintf(", as it cannot get there; the door at %d,%d to %s needs %s", shut.at.x, shut.at.y, shut.to.area.name, r.explain(need, trail))
	}
	return ", as no way leads there"
}
