package realm

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	pack "github.com/jengine-go/jengine/package"
)

func BenchmarkIdleFrame(b *testing.B) {
	g, _ := startEngine(b, valeWith(b), "", "")
	g.Frames(2)
	b.ReportAllocs()
	for b.Loop() {
		g.Frames(1)
	}
}

// crowded is a realm of n maps, each with a door and ten people.
func crowded(b *testing.B, n int) *World {
	var maps, people []string
	for i := range n {
		maps = append(maps, fmt.Sprintf(`{"id": "m%d", "rows": ["..........", "..........", "+........."], "doors": ["0,2>m%d,0,0"]}`, i, (i+1)%n))
		for x := range 10 {
			people = append(people, fmt.Sprintf(`{"id": "p%d_%d", "schedule": ["8:m%[1]d,%[2]d,1", "22:m%[1]d,%[2]d,2:sleep"]}`, i, x))
		}
	}
	table := func(rows []string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("[" + strings.Join(rows, ",") + "]")}
	}
	w, err := Load(fstest.MapFS{"maps.json": table(maps), "people.json": table(people), "party.json": table([]string{`{"id": "a", "hp": 1}`})},
		Tables{Maps: "maps", People: "people", Party: "party"})
	must(b, err)
	return w
}

// BenchmarkStep takes the same step in a realm, and in one with ten times the maps and people.
func BenchmarkStep(b *testing.B) {
	for _, n := range []int{20, 200} {
		b.Run(fmt.Sprintf("maps=%d", n), func(b *testing.B) {
			g, dx := crowded(b, n).NewGame(1), 1
			b.ReportAllocs()
			for b.Loop() {
				if err := g.Move(dx, 0); err != nil {
					b.Fatal(err)
				}
				dx = -dx
			}
		})
	}
}

func BenchmarkClone(b *testing.B) {
	r := newTrial(b)
	for i := range 40 {
		r.do(fmt.Sprintf("flag:f%d; teach:w%[1]d", i))
	}
	b.ReportAllocs()
	for b.Loop() {
		r.Clone()
	}
}

// BenchmarkSnapshot captures and restores an engine whose party is in a battle.
func BenchmarkSnapshot(b *testing.B) {
	g, e := startEngine(b, valeWith(b), "", "")
	must(b, From(g.Host).Game(e).Apply("flag:lamp; teach:grain; battle:rat"))
	var snapshot pack.Snapshot
	b.ReportAllocs()
	for b.Loop() {
		must(b, g.Snapshot(&snapshot))
		must(b, g.Restore(&snapshot))
	}
}
