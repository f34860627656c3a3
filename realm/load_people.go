package realm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

func (l *loader) loadPerson(o origin) (link func()) {
	var row struct {
		Name, Job, Look           string
		GID                       int
		Schedule                  []string
		Keywords, Grants, Answers map[string]any // decoded an entry at a time
		AbsentIf                  phrases
	}
	decode(l, o, o.row.Data, &row, "schedule")
	l.within(o, "gid", row.GID, 0, maxNumber)
	p := &person{id: o.row.ID, name: cmp.Or(row.Name, o.row.ID), gid: row.GID, origin: o}
	l.people.add(p.id, p)
	return func() {
		p.absentIf = l.conditions(o.at("absent_if"), row.AbsentIf)
		for i, text := range row.Schedule {
			l.loadRound(o.item("schedule", i), p, text)
		}
		slices.SortFunc(p.rounds, func(a, b round) int { return a.hour - b.hour })

		p.words = []string{"name", "job", "look"}
		p.answers = map[string]*answer{
			"name": {text: "I am " + p.name + ".", origin: o.at("name")},
			"job":  {text: cmp.Or(row.Job, "I get by."), origin: o.at("job")},
			"look": {text: cmp.Or(row.Look, "You see "+p.name+"."), origin: o.at("look")},
			"bye":  {text: "Farewell.", origin: o},
		}
		learn := func(word string, a *answer) {
			if p.answers[word] == nil {
				p.words = append(p.words, word)
			}
			p.answers[word] = a
		}
		l.eachWord(o.at("keywords"), row.Keywords, func(o origin, word string, data any) {
			a := &answer{origin: o}
			l.ok(o, script.Decode(data, &a.text))
			learn(word, a)
		})
		l.eachWord(o.at("answers"), row.Answers, func(o origin, word string, data any) { learn(word, l.loadAnswer(o, data)) })
		p.words = append(p.words, "bye")
		l.eachWord(o.at("grants"), row.Grants, func(o origin, word string, data any) { l.loadGrant(o, p, word, data) })
	}
}

// eachWord visits an object's entries in the file's order, with their keys folded.
func (l *loader) eachWord(o origin, entries map[string]any, visit func(o origin, word string, data any)) {
	seen := map[string]string{}
	for _, key := range o.row.Keys(o.path...) {
		word := fold(key)
		if first, twice := seen[word]; twice {
			l.fault(o.at(key), "this is the same word as %q", first)
		} else if word == "" {
			l.fault(o.at(key), "a word may not be empty")
		}
		seen[word] = key
		visit(o.at(key), word, entries[key])
	}
}

func (l *loader) loadRound(o origin, p *person, text string) {
	when, rest, found := cut(text, ":")
	where, state, _ := cut(rest, ":")
	if !found || state != "" && state != "sleep" {
		l.fault(o, `want "hour:map,x,y" or "hour:map,x,y:sleep", got %q`, text)
		return
	}
	hour, err := parseNumber(when, 0, 23)
	if err != nil {
		l.fault(o, "the hour: %w", err)
	} else if slices.ContainsFunc(p.rounds, func(r round) bool { return r.hour == hour }) {
		l.fault(o, "an earlier entry also begins at %d", hour)
	}
	at, placeErr := l.parsePlace(where)
	if l.ok(o, placeErr) && err == nil {
		p.rounds = append(p.rounds, round{hour, at, state == "sleep"})
		if here := at.area.people; len(here) == 0 || here[len(here)-1] != p {
			at.area.people = append(here, p)
		}
	}
}

func (l *loader) loadAnswer(o origin, data any) *answer {
	var row struct {
		Text, Else, Done, Again string
		Needs, Does             phrases
	}
	if fields, err := codec.AsMap(data); l.ok(o, err) {
		decode(l, o, fields, &row)
	}
	if row.Done != "" {
		l.ok(o.at("done"), checkFlag(row.Done))
	} else if row.Again != "" {
		l.fault(o.at("again"), `it is never said, because the answer has no "done"`)
	}
	return &answer{
		text: row.Text, otherwise: row.Else, again: cmp.Or(row.Again, row.Text), done: row.Done, origin: o,
		needs: l.conditions(o.at("needs"), row.Needs), does: l.effects(o.at("does"), row.Does),
	}
}

func (l *loader) loadGrant(o origin, p *person, word string, data any) {
	var text string
	if !l.ok(o, script.Decode(data, &text)) {
		return
	}
	flag, value, valued := cut(text, ":")
	grant, err := effect{kind: doSetFlag, name: flag, n: 1, text: text}, error(nil)
	if valued {
		grant.n, err = parseNumber(value, -maxNumber, maxNumber)
	}
	l.ok(o, cmp.Or(checkFlag(flag), err))
	if a := p.answers[word]; a != nil {
		a.grant = &grant
	} else {
		l.ok(o, fmt.Errorf("they have no reply to %q%s", word, plaindata.Hint(word, p.words)))
	}
}
