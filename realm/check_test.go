package realm

import (
	"strings"
	"testing"
	"testing/fstest"
)

// isle is a small quest: buy a key with a reward, open the crypt, beat its guard, and bring the relic to the monk.
var isle = map[string]string{
	"maps": `[
{"id": "town", "start": "1,1", "rows": ["HHHHHHHH", "H______H", "H______H", "H__HHHHH", "H__H__HH", "HHHHHHHH"],
 "doors": ["6,1>wood,1,1"], "items": ["1,4:purse:A purse"]},
{"id": "wood", "rows": ["^^^^^^^", "+.....^", "^.....+", "^^^^^^^"], "foes": ["rat"], "encounter": 0.05,
 "doors": ["0,1>town,5,1", "6,2>crypt,1,1?key"]},
{"id": "crypt", "rows": ["HHHHHH", "+____H", "HHHHHH"],
 "doors": ["0,1>wood,5,2"], "fights": ["3,1:ghoul:ghoul_slain"], "items": ["4,1:relic:The relic"]}]`,
	"people": `[
{"id": "monk", "name": "Monk", "schedule": ["14:town,2,2", "20:town,2,2:sleep"], "job": "I seek the RELIC.",
 "answers": {"relic": {"needs": "relic", "text": "Peace.", "done": "blessed"}}},
{"id": "smith", "name": "Smith", "schedule": ["0:town,4,2"],
 "answers": {"purse": {"needs": "purse", "does": "gold+30", "done": "rewarded"},
             "key": {"needs": "gold>=30", "does": "gold-30; flag:key", "done": "sold"}}}]`,
	"party":  `[{"id": "ann", "hp": 30, "attack": 5}]`,
	"foes":   `[{"id": "rat", "hp": 3}, {"id": "ghoul", "hp": 12, "attack": 3}]`,
	"config": `[{"id": "realm", "goal": "blessed"}]`,
}

func loadIsle(t *testing.T, swaps []string, opts ...Option) *World {
	t.Helper()
	files := fstest.MapFS{}
	whole := ""
	for name, text := range isle {
		files[name+".json"], whole = &fstest.MapFile{Data: []byte(strings.NewReplacer(swaps...).Replace(text))}, whole+text
	}
	for i := 0; i < len(swaps); i += 2 {
		if !strings.Contains(whole, swaps[i]) {
			t.Fatalf("the isle has no %q", swaps[i])
		}
	}
	w, err := Load(files, Tables{Maps: "maps", People: "people", Party: "party", Foes: "foes", Config: "config"}, opts...)
	must(t, err)
	return w
}

func TestCheckFindsAWalkthrough(t *testing.T) {
	t.Parallel()
	same(t, Check(loadIsle(t, nil), Search{}).String(), `finishable:
  1. pick up A purse at 1,4 of town
  2. ask Smith about "purse"
  3. ask Smith about "key"
  4. fight ghoul at 3,1 of crypt
  5. pick up The relic at 4,1 of crypt
  6. ask Monk about "relic"
`)
}

func TestCheckFinishesHarderQuests(t *testing.T) {
	t.Parallel()
	for want, swaps := range map[string][]string{
		"until there is a fight":      {`"gold+30"`, `"gold+20"`, `"hp": 3}`, `"hp": 3, "gold": 2}`},
		"walk about wood":             {`"hp": 12, "attack": 3`, `"hp": 60, "attack": 8`, `"hp": 3}`, `"hp": 3, "xp": 10}`, `"goal"`, `"xp_per_level": 5, "goal"`},
		`ask Smith about "join"`:      {`"hp": 12, "attack": 3`, `"hp": 90, "attack": 8`, `"attack": 5}`, `"attack": 5}, {"id": "bo", "hp": 99, "attack": 40, "companion": true}`, `{"purse": {`, `{"join": {"does": "join:bo"}, "purse": {`},
		"a script applies flag:dawn=": {`?key`, `?key;flag.dawn>2`, `"goal"`, `"script_sets": ["dawn"], "goal"`},
		"wait":                        {`"goal": "blessed"`, `"goal": "blessed; day>=9; hour==3"`, `?key`, `?key;hour>=22`},
		`ask Monk about "job"`:        {`"needs": "purse"`, `"needs": "purse; heard:relic"`},
		`ask Smith about "boat"`:      {`, "6,2>crypt,1,1?key"`, ``, `{"purse": {`, `{"boat": {"needs": "key", "does": "travel:crypt,1,1"}, "purse": {`},
	} {
		for seed := range uint64(5) {
			w := loadIsle(t, swaps)
			r := Check(w, Search{Seed: seed})
			if r.Verdict != Finishable || r.Err() != nil || !strings.Contains(r.String(), want) || replay(w.NewGame(seed), r.Walkthrough) != "" {
				t.Fatalf("seed %d: want a walkthrough with %q, got:\n%v", seed, want, r)
			}
		}
	}
}

func TestCheckNamesTheCauseInBrokenRealms(t *testing.T) {
	t.Parallel()
	const pit = `{"id": "pit", "rows": ["HHHH", "H__+", "HHHH"], "doors": ["3,1>town,1,1?rope"]}, {"id": "crypt"`
	for name, c := range map[string]struct {
		swaps   []string
		verdict Verdict
		want    []string
	}{
		"a misspelt flag": {[]string{"?key", "?kye"}, Impossible,
			[]string{`maps.json:5:28: row "wood": doors.1: the flag "kye" is read and never set`, `did you mean "key"`, `row "crypt": the party can never reach this map`}},
		"a word nobody answers": {[]string{"the RELIC", "the GRAIL"}, Finishable, []string{`warning: people.json:2:`, `"grail" is in capitals, and nobody answers it`}},
		"one who never wakes":   {[]string{`"14:town,2,2", `, ``}, Impossible, []string{"Monk is never both awake and reachable", "who is never awake for it"}},
		"one awake only behind a wall": {[]string{"14:town,2,2", "14:town,4,4"}, Impossible,
			[]string{`row "monk": schedule: Monk is never both awake and reachable`}},
		"an answer for the small hours": {[]string{`"needs": "relic"`, `"needs": "relic; hour<5"`}, Impossible, []string{`ask Monk about "relic", who is never awake for it`}},
		"an item behind a wall":         {[]string{"1,4:purse", "5,4:purse"}, Impossible, []string{`never reach the item "A purse"`, "the party cannot pick up A purse"}},
		"a key behind its own door":     {[]string{"4,1:relic:The relic\"", `4,1:relic:The relic", "2,1:key:A key"`, "; flag:key", ""}, Impossible, []string{"the door never opens", "which is a circle"}},
		"too little gold":               {[]string{"gold+30", "gold+29"}, Impossible, []string{`"gold>=30", and that can only be from 0 to 29`}},
		"somebody standing in the way":  {[]string{"0:town,4,2", "0:crypt,2,1", "?key", ""}, Impossible, []string{`never reach the item "The relic"`}},
		"a one-way door whose way out needs what cannot be had": {[]string{`"6,1>wood,1,1"`, `"6,1>wood,1,1", "2,4>pit,1,1"`, `{"id": "crypt"`, pit}, Finishable,
			[]string{`row "town": doors.1: to go through the door at 2,4 of town to pit can strand the party`, `"rope"`}},
		"the same, on the only way to the goal": {[]string{"0,1>wood,5,2", "0,1>wood,5,2?rope", `"needs": "relic"`, `"needs": "relic; rope"`}, Impossible,
			[]string{`row "wood": doors.1: to go through the door at 6,2 of wood to crypt strands the party`, `needs "rope"`}},
		"a one-way door taken without the rope": {[]string{`"6,1>wood,1,1"`, `"6,1>wood,1,1", "2,4>pit,1,1"`, `{"id": "crypt"`, pit, `"1,4:purse:A purse"`, `"1,4:purse:A purse", "5,2:rope:A rope"`}, Finishable,
			[]string{"to pit can strand the party"}},
		"a choice that spends the only gold": {[]string{`{"purse": {`, `{"ale": {"needs": "gold>=1", "does": "gold-1"}, "purse": {`}, Finishable,
			[]string{`row "smith": answers.ale: to ask Smith about "ale" can strand the party`, `"gold>=30"`}},
		"a choice that sends someone away": {[]string{`"job": "I seek`, `"absent_if": "insulted", "grants": {"look": "insulted"}, "job": "I seek`}, Finishable,
			[]string{`to ask Monk about "look" can strand the party`, `"!insulted"`}},
		"a choice that spoils what a needed answer needs": {[]string{`"needs": "purse"`, `"needs": "purse; !rude"`, `{"relic": {`, `{"jeer": {"does": "flag:rude"}, "relic": {`}, Finishable,
			[]string{`to ask Monk about "jeer" can strand the party`}},
		"a door whose way back needs what was left behind": {[]string{"0,1>wood,5,2", "0,1>wood,5,2?lamp", `"1,4:purse:A purse"`, `"1,4:purse:A purse", "5,2:lamp:A lamp"`}, Finishable,
			[]string{"to crypt can strand the party"}},
		"a guard nobody can beat": {[]string{`"hp": 12, "attack": 3`, `"hp": 9999, "attack": 99`}, Unknown, []string{"defeated trying to fight ghoul"}},
		"no goal":                 {[]string{`, "goal": "blessed"`, ``}, Unknown, []string{"has no goal"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := Check(loadIsle(t, c.swaps), Search{})
			for _, want := range c.want {
				if r.Verdict != c.verdict || !strings.Contains(r.String(), want) {
					t.Fatalf("want %s, with %q; got:\n%v", c.verdict, want, r)
				}
			}
		})
	}
}

func TestCheckDoesNotGuess(t *testing.T) {
	t.Parallel()
	r := Check(loadIsle(t, nil), Search{Budget: 2})
	same(t, r.String(), "unknown: the search's budget ran out\n")

	// Only the game's own effect sets the key, which the tables do not show.
	forge := WithEffect("forge", func(g *Game, _ string) { must(t, g.Apply("flag:key")) })
	r = Check(loadIsle(t, []string{"; flag:key", "; forge"}, forge), Search{})
	same(t, r.Verdict, Finishable)
	must(t, r.Err())
}
