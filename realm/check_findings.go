package realm

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// maxHints is how many unset flags get a guess at what was meant. Each guess looks at every flag.
const maxHints = 20

// unsetFlags finds the conditions that read a flag which nothing sets.
func (q *quest) unsetFlags() (errs []error) {
	set := map[string]bool{}
	for _, t := range q.tasks {
		for _, e := range slices.Concat(t.effects, t.repeatable) {
			if e.kind == effectCustom { // a game's own effect might set any flag
				return nil
			}
			if (e.kind == effectSetFlag || e.kind == effectAddFlag) && e.amount != 0 {
				set[e.name] = true
			}
		}
	}
	hints := map[string]string{}
	for c, o := range q.conditions {
		if c.quantity != quantityFlag || set[c.name] {
			continue
		}
		if _, hinted := hints[c.name]; !hinted && len(hints) < maxHints {
			hints[c.name] = plaindata.Hint(c.name, slices.Collect(maps.Keys(set)))
		}
		err := fmt.Errorf("the flag %q is read and never set (if a script sets it, list it in script_sets)%s", c.name, hints[c.name])
		errs = append(errs, o.locate(err))
	}
	return errs
}

// unansweredWords finds the words in capitals, which invite the player to ask about them, that nobody has an answer to.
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
				for said := range capitalisedWords(reply) {
					if !known[said] {
						known[said] = true // so that it is reported once
						warnings = append(warnings, a.origin.locate(fmt.Errorf("the word %q is in capitals, and nobody answers it", said)))
					}
				}
			}
		}
	}
	return warnings
}

// unreachable finds the maps, items and people that the party can never get to, and the doors that never open.
func (r *reachability) unreachable() (errs []error) {
	if r.customEffectRuns {
		return nil
	}
	for _, a := range r.areas.all {
		if !r.canVisit(a) {
			errs = append(errs, a.origin.locate(errors.New("the party can never reach this map")))
			continue
		}
		for _, it := range a.items {
			if !r.steppedOn[r.squareIndex(place{a, it.at})] {
				errs = append(errs, it.origin.locate(fmt.Errorf("the party can never reach the item %q", it.name)))
			}
		}
		for _, d := range a.doors {
			if c := r.blocker(d.needs); c != nil {
				errs = append(errs, d.origin.locate(fmt.Errorf("the door never opens: it needs %s", r.explain(c, nil))))
			}
		}
	}
	for _, p := range r.people.all {
		if !r.canTalkTo(p) {
			errs = append(errs, p.origin.at("schedule").locate(fmt.Errorf("%s is never both awake and reachable", p.name)))
		} else if c := r.taskBlocker(&task{person: p}); c != nil {
			err := fmt.Errorf("%s is always absent: being there needs %s", p.name, r.explain(c, nil))
			errs = append(errs, p.origin.at("absent_if").locate(err))
		}
	}
	return errs
}

// strandingDoors finds the one-way doors behind which the way on needs something that cannot be had. The search finds
// stranding more exactly, but it runs only when the goal may be possible.
func (r *reachability) strandingDoors() (errs []error) {
	canBeMet := func(needs []condition) bool { return r.blocker(needs) == nil }
	neverOpens := func(t *task) bool { return t.kind == taskDoor && !canBeMet(t.needs) }
	if r.customEffectRuns || !slices.ContainsFunc(r.tasks, neverOpens) {
		return nil
	}
	for _, t := range r.tasks {
		if t.kind != taskDoor || !r.done[t] || r.canStepStraightBack(t, canBeMet) {
			continue
		}
		// Start again from the door's far side, allowing for all that the party could have done before it went through.
		beyond := &reachability{quest: r.quest, start: r.start, ranges: maps.Clone(r.ranges), done: map[*task]bool{}}
		beyond.spread(t.at.door().to)
		if canReturn := beyond.steppedOn[r.squareIndex(t.at)]; canReturn {
			continue
		}
		if locked, need := beyond.findLockedDoor(); locked != nil && r.blocker(locked.needs) != nil {
			err := fmt.Errorf("to %s strands the party: there is no way back, and the way out at %d,%d needs %s",
				t.text, locked.at.x, locked.at.y, r.explain(need, nil))
			errs = append(errs, t.origin.locate(err))
		}
	}
	return errs
}

// findLockedDoor returns a door that the party can get to and never open, and the condition that it cannot meet.
func (r *reachability) findLockedDoor() (*door, *condition) {
	for _, square := range r.blocked {
		d := square.door()
		if d == nil {
			continue
		}
		if need := r.blocker(d.needs); need != nil {
			return d, need
		}
	}
	return nil, nil
}

// explain says why a condition can never hold, following the chain of causes. chain is the variables that are being
// explained already: to meet one again is to have gone in a circle.
func (r *reachability) explain(c *condition, chain []variable) string {
	switch {
	case slices.Contains(chain, c.variable()):
		return fmt.Sprintf("%q, which is a circle", c.text)
	case c.isAboutTime():
		return fmt.Sprintf("%q, at no time that fits", c.text)
	}
	chain = append(chain, c.variable())
	for _, t := range r.changedBy[c.variable()] {
		if r.done[t] || !t.helps(c, r.start.valueOf(c)) {
			continue
		}
		need := r.taskBlocker(t)
		if need == nil {
			return fmt.Sprintf("%q; the party cannot %s%s", c.text, t.text, r.explainUnreachable(t, chain))
		}
		usedUp := need.variable() == variable{quantity: quantityFlag, name: t.onceFlag}
		if !usedUp {
			return fmt.Sprintf("%q; to %s needs %s", c.text, t.text, r.explain(need, chain))
		}
	}
	if low, high := r.bounds(c); low != high {
		return fmt.Sprintf("%q, and that can only be from %d to %d", c.text, low, high)
	}
	return fmt.Sprintf("%q, which nothing brings about", c.text)
}

// explainUnreachable returns the end of a sentence that says why the party cannot get to a task.
func (r *reachability) explainUnreachable(t *task, chain []variable) string {
	if t.person != nil && len(t.squares) == 0 {
		return ", who is never awake for it"
	}
	if locked, need := r.findLockedDoor(); locked != nil {
		return fmt.Sprintf(", as it cannot get there; the door at %d,%d to %s needs %s",
			locked.at.x, locked.at.y, locked.to.area.name, r.explain(need, chain))
	}
	return ", as no way leads there"
}
