package realm

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

const (
	maxMapSide       = 1024     // squares
	defaultEncounter = 1.0 / 32 // the chance of a battle at each step, on a map that has foes
)

// loadArea adds a row of the maps table. link adds what refers to other rows: doors, items, fights and foes.
func (l *loader) loadArea(o origin) (link func()) {
	var row struct {
		Name, Start                      string
		Rows, Doors, Items, Fights, Foes []string
		Encounter                        *float64
	}
	decode(l, o, o.row.Data, &row, "rows")
	a := &area{id: o.row.ID, name: cmp.Or(row.Name, o.row.ID), rows: row.Rows, contents: map[point]squareContents{}, origin: o}
	l.areas.add(a.id, a)
	l.parseRows(a)
	if row.Start != "" {
		a.start, _ = l.parseSquare(o.at("start"), a, row.Start)
	} else if i := slices.IndexFunc(a.tiles, func(t *tile) bool { return !t.solid }); i >= 0 {
		a.start = point{i % a.width, i / a.width}
	} else if len(a.tiles) > 0 {
		l.errorf(o.at("rows"), "every square is solid")
	}
	if row.Encounter != nil {
		a.encounter = *row.Encounter
	} else if len(row.Foes) > 0 {
		a.encounter = defaultEncounter
	}
	if a.encounter < 0 || a.encounter > 1 {
		l.errorf(o.at("encounter"), "want a chance from 0 to 1, got %v", a.encounter)
	} else if a.encounter > 0 && len(row.Foes) == 0 {
		l.errorf(o.at("encounter"), "the map has no foes to meet")
	}
	return func() {
		for i, text := range row.Doors {
			l.loadDoor(o.element("doors", i), a, text)
		}
		for i, text := range row.Items {
			l.loadItem(o.element("items", i), a, text)
		}
		for i, text := range row.Fights {
			l.loadGuard(o.element("fights", i), a, text)
		}
		for i, id := range row.Foes {
			if f, err := l.foes.find("foe", id); l.check(o.element("foes", i), err) {
				a.foes = append(a.foes, f)
			}
		}
	}
}

// parseRows turns a map's characters into tiles. A square with an error is taken as open, so that it causes no more.
func (l *loader) parseRows(a *area) {
	if len(a.rows) == 0 {
		return
	}
	width := utf8.RuneCountInString(a.rows[0])
	if width < 1 || width > maxMapSide || len(a.rows) > maxMapSide {
		l.errorf(a.origin.at("rows"), "the map is %d by %d: each side must be from 1 to %d", width, len(a.rows), maxMapSide)
		return
	}
	a.width, a.height = width, len(a.rows)
	a.tiles = slices.Repeat([]*tile{{}}, a.width*a.height)
	unknown := map[rune]bool{}
	for y, text := range a.rows {
		glyphs := []rune(text)
		if len(glyphs) != width {
			l.errorf(a.origin.element("rows", y), "the rows are ragged: this one has %d characters, and the first has %d", len(glyphs), width)
		}
		for x, glyph := range glyphs {
			if t := l.tiles[glyph]; t != nil && x < width {
				a.tiles[y*width+x] = t
			} else if t == nil && l.tiles != nil && !unknown[glyph] {
				unknown[glyph] = true
				l.errorf(a.origin.element("rows", y), "no tile has the character %q, first used at %d,%d", string(glyph), x, y)
			}
		}
	}
}

// parseSquare parses "x,y", which must be somewhere to stand.
func (l *loader) parseSquare(o origin, a *area, text string) (point, bool) {
	p, err := parsePoint(text)
	return p, l.check(o, err) && l.check(o, a.checkStandable(p))
}

// loadDoor adds a door, written "x,y>map,x,y" or "x,y>map,x,y?conditions", to a map.
func (l *loader) loadDoor(o origin, a *area, text string) {
	ends, needs, hasNeeds := cutTrimmed(text, "?")
	from, to, found := cutTrimmed(ends, ">")
	if !found || hasNeeds && needs == "" {
		l.errorf(o, `want "x,y>map,x,y", with "?condition" after it if it has one, got %q`, text)
		return
	}
	at, valid := l.parseSquare(o, a, from)
	target, err := l.parsePlace(to)
	l.check(o, err)
	d := &door{at: at, to: target, origin: o}
	for _, need := range splitPhrases(needs) {
		if c, err := l.parseCondition(need); l.check(o, err) {
			d.needs = append(d.needs, c)
		}
	}
	if !valid {
		return
	}
	contents := a.contents[at]
	if contents.door != nil {
		l.errorf(o, "there is already a door at %d,%d", at.x, at.y)
		return
	}
	contents.door = d
	a.contents[at] = contents
	a.doors = append(a.doors, d)
}

// loadItem adds an item, written "x,y:flag:Name", to a map.
func (l *loader) loadItem(o origin, a *area, text string) {
	where, rest, found := cutTrimmed(text, ":")
	flag, name, _ := cutTrimmed(rest, ":")
	if !found {
		l.errorf(o, `want "x,y:flag:Name", got %q`, text)
		return
	}
	l.check(o, checkFlag(flag))
	at, valid := l.parseSquare(o, a, where)
	if !valid {
		return
	}
	added := &item{at: at, flag: flag, name: cmp.Or(name, flag), origin: o}
	contents := a.contents[at]
	contents.items = append(contents.items, added)
	a.contents[at] = contents
	a.items = append(a.items, added)
}

// loadGuard adds one of a map's fights, written "x,y:foe:flag".
func (l *loader) loadGuard(o origin, a *area, text string) {
	where, rest, _ := cutTrimmed(text, ":")
	id, flag, found := cutTrimmed(rest, ":")
	if !found {
		l.errorf(o, `want "x,y:foe:flag", got %q`, text)
		return
	}
	f, err := l.foes.find("foe", id)
	l.check(o, err)
	l.check(o, checkFlag(flag))
	at, valid := l.parseSquare(o, a, where)
	if !valid {
		return
	}
	contents := a.contents[at]
	if contents.guard != nil {
		l.errorf(o, "there is already a fight at %d,%d", at.x, at.y)
		return
	}
	contents.guard = &guard{at: at, foe: f, flag: flag, origin: o}
	a.contents[at] = contents
	a.guards = append(a.guards, contents.guard)
}
