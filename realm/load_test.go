package realm

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func TestLoadNamesEachFault(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ from, to, want string }{
		{`1,4>field,1,1`, `0,4>field,1,1`, `maps.json:8:15: row "town": doors.0: 0,4 on the map "town" is "H", which is solid`},
		{`1,4>field,1,1`, `1,4>field,1,9`, `row "town": doors.0: 1,9 is outside the map "field"`},
		{`1,4>field,1,1`, `1,4>feild,1,1`, `doors.0: there is no map "feild"; did you mean "field"?`},
		{`1,4>field,1,1`, `1,4 field`, `doors.0: want "x,y>map,x,y"`},
		{`4,1>town`, `1,0>town`, `row "cellar": doors.1: there is already a door at 1,0`},
		{`?lamp|`, `?gold=>3|`, `doors.1: the condition "gold=>3": compare with one of`},
		{`"H+HHH+HH"`, `"H+HHH+H"`, `row "town": rows.4: the rows are ragged`},
		{`^~~~~^`, `^~é~é^`, `row "field": rows.3: no tile has the character "é", first used at 2,3`},
		{`"start": "2,2"`, `"start": "0,0"`, `row "town": start: 0,0`},
		{`3,3:coin`, `3,4:coin`, `items.0: 3,4`},
		{`3,3:coin`, `3,3:a coin`, `items.0: "a coin" is not a flag's name`},
		{`2,1:wolf:`, `2,1:wulf:`, `row "cellar": fights.0: there is no foe "wulf"`},
		{`["rat", "wolf"]`, `["rat", "bat"]`, `row "field": foes.1: there is no foe "bat"`},
		{`"encounter": 0.2`, `"encounter": 2`, `encounter: want a chance from 0 to 1`},
		{`8:town,2,1`, `8:town,0,1`, `people.json:3:39: row "miller": schedule.1: 0,1`},
		{`8:town,2,1`, `24:town,2,1`, `schedule.1: the hour: want a whole number from 0 to 23`},
		{`18:field`, `8:field`, `schedule.2: an earlier entry also begins at 8`},
		{`:sleep`, `:nap`, `schedule.0: want "hour:map,x,y"`},
		{`["0:town,6,1"]`, `[]`, `row "seller": schedule: this field is required`},
		{`"id": "seller"`, `"id": "miller"`, `row "miller": the id is used twice`},
		{`"id": "ox"`, `"id": "o,x"`, `id: an id may not hold`},
		{`"grain": "told:2"`, `"grian": "told:2"`, `grants.grian: they have no reply to "grian"`},
		{`"Straße"`, `"GRAIN"`, `keywords.GRAIN: this is the same word as "grain"`},
		{`virtue.honor+10`, `virtue.honour+10`, `answers.reward.does.1: the effect "virtue.honour+10": there is no virtue "honour"`},
		{`"else"`, `"otherwise"`, `answers.reward: unknown field "otherwise"`},
		{`"needs": "gold>=50"`, `"needs": "silver>=50"`, `answers.lamp.needs.0: the condition "silver>=50": there is no quantity`},
		{`member:wren;`, `member:wran;`, `absent_if.0: the condition "member:wran": there is no party member`},
		{`wolves+1`, `travel:town,0,0`, `row "wolf": on_win.0: the effect "travel:town,0,0"`},
		{`wolves+1`, `battle:rat;battle:rat`, `on_win: a list can start only one battle`},
		{`"hp": 40,`, ``, `row "ox": hp: this field is required`},
		{`"hp": 40,`, `"hp": "lots",`, `row "ox": hp: want a whole number, got "lots"`},
		{`"count": 3`, `"count": 99`, `row "rat": count: want a number from 1 to 14`},
		{`"glyph": "c"`, `"glyph": "c", "clutter": -1`, `row "counter": clutter: want up to 40`},
		{`"goal": "ring"`, `"goal": "gold"`, `row "realm": goal.0: the condition "gold": it needs a comparison`},
		{`"start_map": "town"`, `"start_map": "moon"`, `start_map: there is no map "moon"`},
		{`"speed": 5 },`, `"companion": true },`, `party: every row is a companion`},
		{`{ "realm": {`, `{ "world": {`, `config: the config table needs a row with the id "realm"`},
		{`"dragon": {`, `"dragon" {`, `foes.json:5:`},
	} {
		t.Run(c.to, func(t *testing.T) {
			t.Parallel()
			_, err := Load(valeWith(t, c.from, c.to), valeTables)
			enginetest.Contains(t, err, c.want)
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("one mistake gave several faults:\n%v", err)
			}
		})
	}
}

func TestLoadReportsEveryFaultAtOnce(t *testing.T) {
	t.Parallel()
	_, err := Load(valeWith(t,
		`1,4>field,1,1`, `0,4>field,0,0`, `"hp": 30, "attack": 5`, `"hp": true, "atack": 5`, `wolves+1`, `dance;gold+x`, `0:town,6,1`, `0:moon,1,1`,
	), valeTables)
	enginetest.Contains(t, err, "0,4 on the map", "0,0 on the map", "hp: want", `"atack"`, `"dance"`, `"gold+x"`, `"moon"`)
	_, err = Load(fstest.MapFS{}, Tables{Foes: "lost"})
	enginetest.Contains(t, err, "the maps table is required", "the party table is required", "lost.json")
}

func TestTwoTablesAreARealm(t *testing.T) {
	t.Parallel()
	w, err := Load(fstest.MapFS{
		"m.json": {Data: []byte(`[{"id": 1, "rows": ["H~^_.=T+!"]}]`)},
		"p.json": {Data: []byte(`[{"id": "a", "hp": 5}]`)},
	}, Tables{Maps: "m", Party: "p"})
	must(t, err)
	r := watch(t, w.NewGame(0))
	same(t, r.State().X, 3)
	r.refuses(func() error { return r.Move(-1, 0) })
	r.walk("eeeee")
	r.do("xp+1000")
	same(t, r.State().Party, []Member{{ID: "a", Name: "a", HP: 5, MaxHP: 5, Level: 1, XP: 1000, Attack: 1, Reach: 1}})
	same(t, newTrial(t, `, "encounter": 0.2`, ``).world.areas.byID["field"].encounter, 1.0/32)
}

func TestATableOfALaterVersionIsRefused(t *testing.T) {
	t.Parallel()
	for name := range valeWith(t) {
		files := valeWith(t)
		files[name].Data = []byte(`{"version": 2, "rows": ` + string(files[name].Data) + `}`)
		_, err := Load(files, valeTables)
		enginetest.Contains(t, err, name+":1:")
	}
}

// FuzzLoad replaces a whole file, or else one string or number in it, which keeps it JSON and so reaches the rules.
func FuzzLoad(f *testing.F) {
	vale, scalar := valeWith(f), regexp.MustCompile(`"[^"]*"|[0-9.]+`)
	names := slices.Sorted(maps.Keys(vale))
	for i, name := range names {
		f.Add(uint8(i), uint8(0), string(vale[name].Data))
		for j, text := range scalar.FindAllString(string(vale[name].Data), -1) {
			if strings.ContainsAny(text, "0123456789:;") {
				f.Add(uint8(i), uint8(j+1), strings.Trim(text, `"`))
			}
		}
	}
	f.Fuzz(func(t *testing.T, which, part uint8, text string) {
		files, name, data := maps.Clone(vale), names[int(which)%len(names)], []byte(text)
		if whole := vale[name].Data; part > 0 {
			spans := scalar.FindAllIndex(whole, -1)
			span := spans[int(part-1)%len(spans)]
			if whole[span[0]] == '"' {
				data, _ = json.Marshal(text)
			}
			data = slices.Concat(whole[:span[0]], data, whole[span[1]:])
		}
		files[name] = &fstest.MapFile{Data: data}
		if w, err := Load(files, valeTables); err == nil {
			wander(t, w.NewGame(1), uint64(part), 30)
		}
	})
}
