package realm

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/jengine-go/jengine/script/plaindata"
)

const maxMapSide = 1024

func builtInTiles() map[rune]*tile {
	tiles := map[rune]*tile{}
	for i, t := range []tile{
		{glyph: 'H', solid: true}, {glyph: '~', solid: true}, {glyph: '^', solid: true},
		{glyph: '_', clutter: 2}, {glyph: '.', clutter: 4}, {glyph: '='}, {glyph: 'T', clutter: 10}, {glyph: '+'}, {glyph: '!'},
	} {
		t.gid = i + 1
		tiles[t.glyph] = &t
	}
	return tiles
}

// clutter is a number of obstacles. It may be written as a share of the field, or as true.
type clutter int

func (c *clutter) UnmarshalData(data any) error {
	switch v := data.(type) {
	case bool:
		if v {
			*c = 8
		}
		return nil
	case float64:
		if v > 0 && v < 1 {
			v = min(math.Round(v*fieldWidth*fieldHeight), maxClutter)
		}
		if v >= 0 && v <= maxClutter && v == math.Trunc(v) {
			*c = clutter(v)
			return nil
		}
	}
	return plaindata.Mismatch("up to 40 obstacles, or a share of the field below 1", data)
}

func (l *loader) loadTiles(rows []origin) {
	l.tiles = map[rune]*tile{}
	for i, o := range rows {
		row := struct {
			Glyph           string
			GID             int
			Solid, TalkOver bool
			Clutter         clutter
		}{Glyph: o.row.ID, GID: i + 1}
		decode(l, o, o.row.Data, &row)
		l.within(o, "gid", row.GID, 0, maxNumber)
		glyph, _ := utf8.DecodeRuneInString(row.Glyph)
		switch {
		case utf8.RuneCountInString(row.Glyph) != 1:
			l.fault(o.at("glyph"), "want one character, got %q", row.Glyph)
		case l.tiles[glyph] != nil:
			l.fault(o.at("glyph"), "an earlier tile already has the character %q", row.Glyph)
		default:
			l.tiles[glyph] = &tile{glyph, row.GID, row.Solid, row.TalkOver, int(row.Clutter)}
		}
	}
}

func (l *loader) loadArea(o origin) (link func()) {
	var row struct {
		Name, Start                      string
		Rows, Doors, Items, Fights, Foes []string
		Encounter                        *float64
	}
	decode(l, o, o.row.Data, &row, "rows")
	a := &area{id: o.row.ID, name: cmp.Or(row.Name, o.row.ID), rows: row.Rows, spots: map[point]spot{}, origin: o}
	l.areas.add(a.id, a)
	l.draw(a)
	if row.Start != "" {
		a.start, _ = l.square(o.at("start"), a, row.Start)
	} else if i := slices.IndexFunc(a.tiles, func(t *tile) bool { return !t.solid }); i >= 0 {
		a.start = point{i % a.width, i / a.width}
	} else if len(a.tiles) > 0 {
		l.fault(o.at("rows"), "every square is solid")
	}
	if len(row.Foes) > 0 {
		a.encounter = 1.0 / 32
	}
	if a.encounter = *cmp.Or(row.Encounter, &a.encounter); a.encounter < 0 || a.encounter > 1 {
		l.fault(o.at("encounter"), "want a chance from 0 to 1, got %v", a.encounter)
	} else if a.encounter > 0 && len(row.Foes) == 0 {
		l.fault(o.at("encounter"), "the map has no foes to meet")
	}
	return func() {
		for i, text := range row.Doors {
			l.loadDoor(o.item("doors", i), a, text)
		}
		for i, text := range row.Items {
			l.loadItem(o.item("items", i), a, text)
		}
		for i, text := range row.Fights {
			l.loadGuard(o.item("fights", i), a, text)
		}
		for i, id := range row.Foes {
			if f, err := l.foes.find("foe", id); l.ok(o.item("foes", i), err) {
				a.foes = append(a.foes, f)
			}
		}
	}
}

// draw turns a map's characters into tiles. A square at fault is taken as open, so that it causes no more faults.
func (l *loader) draw(a *area) {
	if len(a.rows) == 0 {
		return
	}
	width := utf8.RuneCountInString(a.rows[0])
	if width < 1 || width > maxMapSide || len(a.rows) > maxMapSide {
		l.fault(a.origin.at("rows"), "the map is %d by %d: each side must be from 1 to %d", width, len(a.rows), maxMapSide)
		return
	}
	a.width, a.height = width, len(a.rows)
	a.tiles = slices.Repeat([]*tile{{}}, a.width*a.height)
	unknown := map[rune]bool{}
	for y, text := range a.rows {
		glyphs := []rune(text)
		if len(glyphs) != width {
			l.fault(a.origin.item("rows", y), "the rows are ragged: this one has %d characters, and the first has %d", len(glyphs), width)
		}
		for x, glyph := range glyphs {
			if t := l.tiles[glyph]; t != nil && x < width {
				a.tiles[y*width+x] = t
			} else if t == nil && l.tiles != nil && !unknown[glyph] {
				unknown[glyph] = true
				l.fault(a.origin.item("rows", y), "no tile has the character %q, first used at %d,%d", string(glyph), x, y)
			}
		}
	}
}

// square parses "x,y", which must be somewhere to stand.
func (l *loader) square(o origin, a *area, text string) (point, bool) {
	p, err := parsePoint(text)
	return p, l.ok(o, err) && l.ok(o, a.standable(p))
}

func (l *loader) loadDoor(o origin, a *area, text string) {
	way, needs, guarded := cut(text, "?")
	from, to, found := cut(way, ">")
	if !found || guarded && needs == "" {
		l.fault(o, `want "x,y>map,x,y", with "?condition" after it if it has one, got %q`, text)
		return
	}
	at, sound := l.square(o, a, from)
	target, err := l.parsePlace(to)
	l.ok(o, err)
	d := &door{at: at, to: target, origin: o}
	for _, need := range splitPhrases(needs) {
		if c, err := l.parseCondition(need); l.ok(o, err) {
			d.needs = append(d.needs, c)
		}
	}
	if s := a.spots[at]; sound && s.door != nil {
		l.fault(o, "there is already a door at %d,%d", at.x, at.y)
	} else if sound {
		s.door = d
		a.spots[at], a.doors = s, append(a.doors, d)
	}
}

func (l *loader) loadItem(o origin, a *area, text string) {
	where, rest, found := cut(text, ":")
	flag, name, _ := cut(rest, ":")
	if !found {
		l.fault(o, `want "x,y:flag:Name", got %q`, text)
		return
	}
	l.ok(o, checkFlag(flag))
	if at, sound := l.square(o, a, where); sound {
		it, s := &item{at, flag, cmp.Or(name, flag), o}, a.spots[at]
		s.items = append(s.items, it)
		a.spots[at], a.items = s, append(a.items, it)
	}
}

func (l *loader) loadGuard(o origin, a *area, text string) {
	where, rest, _ := cut(text, ":")
	id, flag, found := cut(rest, ":")
	if !found {
		l.fault(o, `want "x,y:foe:flag", got %q`, text)
		return
	}
	f, err := l.foes.find("foe", id)
	l.ok(o, err)
	l.ok(o, checkFlag(flag))
	at, sound := l.square(o, a, where)
	if s := a.spots[at]; sound && s.guard != nil {
		l.fault(o, "there is already a fight at %d,%d", at.x, at.y)
	} else if sound {
		s.guard = &guard{at, f, flag, o}
		a.spots[at], a.guards = s, append(a.guards, s.guard)
	}
}
