package realm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// loadPerson adds a row of the people table. link adds what refers to other rows: their schedule and their answers.
func (l *loader) loadPerson(o origin) (link func()) {
	var row struct {
		Name, Job, Look           string
		GID                       int
		Schedule                  []string
		Keywords, Grants, Answers map[string]any // decoded an entry at a time
		AbsentIf                  phrases
	}
	decode(l, o, o.row.Data, &row, "schedule")
	l.checkRange(o, "gid", row.GID, 0, maxNumber)
	p := &person{id: o.row.ID, name: cmp.Or(row.Name, o.row.ID), gid: row.GID, origin: o}
	l.people.add(p.id, p)
	return func() {
		p.absentIf = l.loadConditions(o.at("absent_if"), row.AbsentIf)
		for i, text := range row.Schedule {
			l.loadScheduleEntry(o.element("schedule", i), p, text)
		}
		slices.SortFunc(p.schedule, func(a, b scheduleEntry) int { return a.hour - b.hour })

		p.words = []string{"name", "job", "look"}
		p.answers = map[string]*answer{
			"name": {text: "I am " + p.name + ".", origin: o.at("name")},
			"job":  {text: cmp.Or(row.Job, "I get by."), origin: o.at("job")},
			"look": {text: cmp.Or(row.Look, "You see "+p.name+"."), origin: o.at("look")},
			"bye":  {text: "Farewell.", origin: o},
		}
		l.eachWord(o.at("keywords"), row.Keywords, func(o origin, word string, data any) {
			a := &answer{origin: o}
			l.check(o, script.Decode(data, &a.text))
			p.setAnswer(word, a)
		})
		l.eachWord(o.at("answers"), row.Answers, func(o origin, word string, data any) {
			p.setAnswer(word, l.loadAnswer(o, data))
		})
		p.words = append(p.words, "bye")
		l.eachWord(o.at("grants"), row.Grants, func(o origin, word string, data any) { l.loadGrant(o, p, word, data) })
	}
}

// setAnswer gives someone an answer to a word, in place of any that they had.
func (p *person) setAnswer(word string, a *answer) {
	if p.answers[word] == nil {
		p.words = append(p.words, word)
	}
	p.answers[word] = a
}

// eachWord visits an object's entries in the file's order, with their keys folded.
func (l *loader) eachWord(o origin, entries map[string]any, visit func(o origin, word string, data any)) {
	seen := map[string]string{}
	for _, key := range o.row.Keys(o.path...) {
		word := foldWord(key)
		if first, twice := seen[word]; twice {
			l.errorf(o.at(key), "this is the same word as %q", first)
		} else if word == "" {
			l.errorf(o.at(key), "a word may not be empty")
		}
		seen[word] = key
		visit(o.at(key), word, entries[key])
	}
}

// loadScheduleEntry adds an entry, written "hour:map,x,y" or "hour:map,x,y:sleep", to someone's schedule.
func (l *loader) loadScheduleEntry(o origin, p *person, text string) {
	when, rest, found := cutTrimmed(text, ":")
	where, state, _ := cutTrimmed(rest, ":")
	if !found || state != "" && state != "sleep" {
		l.errorf(o, `want "hour:map,x,y" or "hour:map,x,y:sleep", got %q`, text)
		return
	}
	hour, err := parseNumber(when, 0, 23)
	if err != nil {
		l.errorf(o, "the hour: %w", err)
	} else if slices.ContainsFunc(p.schedule, func(entry scheduleEntry) bool { return entry.hour == hour }) {
		l.errorf(o, "an earlier entry also begins at %d", hour)
	}
	at, placeErr := l.parsePlace(where)
	if l.check(o, placeErr) && err == nil {
		p.schedule = append(p.schedule, scheduleEntry{hour: hour, place: at, asleep: state == "sleep"})
		// People are loaded one at a time, so if the map lists this one already, they are its last.
		if here := at.area.people; len(here) == 0 || here[len(here)-1] != p {
			at.area.people = append(here, p)
		}
	}
}

// loadAnswer reads one entry of a person's answers.
func (l *loader) loadAnswer(o origin, data any) *answer {
	var row struct {
		Text, Else, Done, Again string
		Needs, Does             phrases
	}
	if fields, err := codec.AsMap(data); l.check(o, err) {
		decode(l, o, fields, &row)
	}
	if row.Done != "" {
		l.check(o.at("done"), checkFlag(row.Done))
	} else if row.Again != "" {
		l.errorf(o.at("again"), `it is never said, because the answer has no "done"`)
	}
	return &answer{
		text: row.Text, otherwise: row.Else, again: cmp.Or(row.Again, row.Text), done: row.Done, origin: o,
		needs: l.loadConditions(o.at("needs"), row.Needs), effects: l.loadEffects(o.at("does"), row.Does),
	}
}

// loadGrant makes asking someone about a word set a flag, which is written "flag" or "flag:N".
func (l *loader) loadGrant(o origin, p *person, word string, data any) {
	var text string
	if !l.check(o, script.Decode(data, &text)) {
		return
	}
	flag, value, err := parseFlagValue(text, ":")
	l.check(o, err)
	if a := p.answers[word]; a != nil {
		a.grant = &effect{kind: effectSetFlag, name: flag, amount: value, text: text}
	} else {
		l.check(o, fmt.Errorf("they have no reply to %q%s", word, plaindata.Hint(word, p.words)))
	}
}
