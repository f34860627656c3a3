package realm

import (
	"math"
	"unicode/utf8"

	"github.com/jengine-go/jengine/script/plaindata"
)

// builtInTiles returns the tiles of a realm that has no tiles table, by their characters.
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

// defaultClutter is the number of obstacles that true stands for.
const defaultClutter = 8

// UnmarshalData reads any of the written forms.
func (c *clutter) UnmarshalData(data any) error {
	switch v := data.(type) {
	case bool:
		if v {
			*c = defaultClutter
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
		l.checkRange(o, "gid", row.GID, 0, maxNumber)
		glyph, _ := utf8.DecodeRuneInString(row.Glyph)
		switch {
		case utf8.RuneCountInString(row.Glyph) != 1:
			l.errorf(o.at("glyph"), "want one character, got %q", row.Glyph)
		case l.tiles[glyph] != nil:
			l.errorf(o.at("glyph"), "an earlier tile already has the character %q", row.Glyph)
		default:
			l.tiles[glyph] = &tile{glyph: glyph, gid: row.GID, solid: row.Solid, talkOver: row.TalkOver, clutter: int(row.Clutter)}
		}
	}
}
