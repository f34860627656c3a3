package examples_test

import (
	"os"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/realm"
)

var (
	rpgs   = []string{"crown", "virtue"}
	tables = realm.Tables{Maps: "data/maps", People: "data/people", Party: "data/party", Foes: "data/foes", Tiles: "data/tiles", Config: "data/config"}
)

func load(t testing.TB, game string) *realm.World {
	t.Helper()
	w, err := realm.Load(os.DirFS(game+"/assets"), tables)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestTheCheckersWalkthroughsPlayThroughTheScriptCommands(t *testing.T) {
	t.Parallel()
	for game, goal := range map[string]string{"crown": "crowned", "virtue": "kindled"} {
		report := realm.Check(load(t, game), realm.Search{Seed: 3})
		if report.Verdict != realm.Finishable || report.Err() != nil || len(report.Warnings) > 0 {
			t.Fatalf("%s:\n%v", game, report)
		}
		g := enginetest.Start(t, jengine.WithAssets(os.DirFS(game+"/assets")), jengine.WithCore(realm.New()),
			jengine.WithScene("empty", func(*pack.Host) error { return nil }))
		e := g.Spawn(realm.Setup{Tables: tables, Seed: 3})
		for _, errand := range report.Walkthrough {
			for _, step := range errand.Steps {
				g.Call("realm_"+step.Command, arguments(e, step)...)
			}
		}
		if g.Call("Entity.get_custom", e, "RealmState", "flags."+goal) != 1.0 {
			t.Errorf("%s: the walkthrough did not set %s", game, goal)
		}
	}
}

func arguments(e ecs.Entity, step realm.Step) []any {
	switch step.Command {
	case "move":
		return []any{e, step.DX, step.DY}
	case "rest":
		return []any{e, step.Hours}
	case "say", "effect":
		return []any{e, step.Text}
	}
	return []any{e}
}

func BenchmarkCheck(b *testing.B) {
	for _, game := range rpgs {
		b.Run(game, func(b *testing.B) {
			w := load(b, game)
			for b.Loop() {
				if report := realm.Check(w, realm.Search{}); report.Verdict != realm.Finishable {
					b.Fatal(report)
				}
			}
		})
	}
}
