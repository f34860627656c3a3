package realm

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

// province writes the tables of a row of towns, joined by doors. Each has an item that opens the door to the next, and a
// sage who wants the item, and a word that the last town's sage has said. goal is the config's.
func province(towns int, goal string) fstest.MapFS {
	var maps, people []string
	for i := range towns {
		var doors []string
		if i > 0 {
			doors = append(doors, fmt.Sprintf(`"0,1>t%d,6,1"`, i-1))
		}
		if i < towns-1 {
			doors = append(doors, fmt.Sprintf(`"7,1>t%d,1,1?key%d"`, i+1, i))
		}
		maps = append(maps, fmt.Sprintf(`{"id": "t%d", "start": "1,1", "rows": ["........", "........", "........", "........"],
			"doors": [%s], "items": ["3,3:key%[1]d:A key"]}`, i, strings.Join(doors, ",")))
		needs := fmt.Sprintf("key%d", i)
		if i > 0 {
			needs += "; heard:" + strings.ToLower(nthWord(i-1))
		}
		people = append(people, fmt.Sprintf(`{"id": "sage%d", "schedule": ["0:t%[1]d,5,3"], "job": "Remember %[2]s.",
			"answers": {"%[2]s": {"text": "Just so."}, "gift": {"needs": %[3]q, "does": "gold+5", "done": "thanked%[1]d"}}}`, i, nthWord(i), needs))
	}
	return tablesOf(maps, people, goal)
}

// city writes the tables of one long street, on which each citizen lends an ear only to a friend of the next.
func city(citizens int, goal string) fstest.MapFS {
	row := strings.Repeat("..", citizens)
	var people []string
	for i := range citizens {
		needs := fmt.Sprintf("friend%d", i+1)
		if i == citizens-1 {
			needs = ""
		}
		people = append(people, fmt.Sprintf(`{"id": "c%d", "schedule": ["0:street,%d,2"],
			"answers": {"hello": {"needs": %q, "done": "friend%[1]d"}}}`, i, 2*i, needs))
	}
	street := fmt.Sprintf(`{"id": "street", "rows": [%q, %[1]q, %[1]q], "items": ["1,0:coin:A coin"]}`, row)
	return tablesOf([]string{street}, people, goal)
}

// nthWord returns a word in capitals that no other number gives.
func nthWord(n int) string {
	return "RUNE" + strings.Map(func(digit rune) rune { return digit - '0' + 'A' }, fmt.Sprint(n))
}

func tablesOf(maps, people []string, goal string) fstest.MapFS {
	table := func(rows ...string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("[" + strings.Join(rows, ",\n") + "]")}
	}
	return fstest.MapFS{
		"maps.json": table(maps...), "people.json": table(people...), "party.json": table(`{"id": "ann", "hp": 9}`),
		"config.json": table(fmt.Sprintf(`{"id": "realm", "goal": %q}`, goal)),
	}
}

// replacing changes some text in one of the tables.
func replacing(files fstest.MapFS, name, old, replacement string) fstest.MapFS {
	files[name].Data = []byte(strings.ReplaceAll(string(files[name].Data), old, replacement))
	return files
}

// largeRealms are realms of any size, and what the checker says of each.
var largeRealms = []struct {
	name    string
	tables  func(n int) fstest.MapFS
	verdict Verdict
	faults  func(n int) int
}{
	{"towns", func(n int) fstest.MapFS { return province(n, "thanked4") }, Finishable, func(int) int { return 0 }},
	{"one map", func(n int) fstest.MapFS { return city(n, "coin") }, Finishable, func(int) int { return 0 }},
	{"side quests", func(n int) fstest.MapFS { // each can spoil the others, and none the goal
		const shop = `"ale": {"needs": "gold>=1", "does": "gold-1"}, "alms": {"does": "gold-1"}, "hello":`
		return replacing(city(n, "coin"), "people.json", `"hello":`, shop)
	}, Finishable, func(int) int { return 0 }},
	{"no goal", func(n int) fstest.MapFS { return province(n, "") }, Unknown, func(int) int { return 0 }},
	{"a lost key", func(n int) fstest.MapFS { // the flag is never set, so a door never opens, and a town and its sage are cut off
		return replacing(province(n, fmt.Sprint("thanked", n-1)), "maps.json", fmt.Sprintf(`?key%d"`, n-2), `?lost"`)
	}, Impossible, func(int) int { return 4 }},
	{"a fault in each row", func(n int) fstest.MapFS {
		return replacing(province(n, "key0"), "people.json", `"needs": "key`, `"needs": "kye`)
	}, Finishable, func(n int) int { return n }},
}

func loadTables(t testing.TB, files fstest.MapFS) *World {
	t.Helper()
	w, err := Load(files, Tables{Maps: "maps", People: "people", Party: "party", Config: "config"})
	must(t, err)
	return w
}

func TestCheckJudgesLargeRealms(t *testing.T) {
	t.Parallel()
	const size = 60
	for _, realm := range largeRealms {
		r := Check(loadTables(t, realm.tables(size)), Search{})
		if r.Verdict != realm.verdict || len(r.Faults) != realm.faults(size) || len(r.Warnings) > 0 {
			t.Errorf("%s: want %s with %d faults, got:\n%v", realm.name, realm.verdict, realm.faults(size), r)
		}
	}
}

func benchmarkCheck(b *testing.B, name string, files fstest.MapFS, want Verdict) {
	b.Run(name, func(b *testing.B) {
		w := loadTables(b, files)
		b.ReportAllocs()
		for b.Loop() {
			if r := Check(w, Search{}); r.Verdict != want {
				b.Fatal(r)
			}
		}
	})
}

// BenchmarkScaleCheck checks realms, and the same with ten times the tables. The way to the goal stays as long.
func BenchmarkScaleCheck(b *testing.B) {
	for _, realm := range largeRealms {
		for _, n := range []int{50, 500} {
			benchmarkCheck(b, fmt.Sprint(realm.name, "/", n), realm.tables(n), realm.verdict)
		}
	}
}

// BenchmarkCheckLongQuest has ten times the tables and ten times the errands, each of which looks at all the tables.
func BenchmarkCheckLongQuest(b *testing.B) {
	for _, n := range []int{5, 50} {
		benchmarkCheck(b, fmt.Sprint(n), province(n, fmt.Sprint("thanked", n-1)), Finishable)
	}
}
