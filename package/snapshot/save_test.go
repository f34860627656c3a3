package snapshot_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script"
)

func TestASavedGameResumesInAnotherEngine(t *testing.T) {
	t.Parallel()
	for seed := range uint64(15) {
		saves := storage.Memory()
		first, firstRules := startHive(t, saves)
		firstRules.playOn(t, first.Host, seed, 40)
		first.Call("Snapshot.save", "quick")
		saved := firstRules.playOn(t, first.Host, seed, 1)

		second, secondRules := startHive(t, saves)
		secondRules.playOn(t, second.Host, seed+1, int(seed)*5)
		if second.Call("Snapshot.load", "slow") != false || second.Call("Snapshot.load", "quick") != true {
			t.Fatal("load does not say whether there is a save")
		}
		if loaded := secondRules.playOn(t, second.Host, 0, 1); loaded != saved {
			t.Fatalf("seed %d: saved\n%s\nand loaded\n%s", seed, saved, loaded)
		}
		if firstRules.playOn(t, first.Host, seed+2, 50) != secondRules.playOn(t, second.Host, seed+2, 50) {
			t.Fatalf("seed %d: the loaded game goes on differently", seed)
		}
	}
}

// edited returns a save with some of its text replaced.
func edited(t testing.TB, text, old, replacement string) (data any) {
	t.Helper()
	if !strings.Contains(text, old) {
		t.Fatalf("there is no %s in %s", old, text)
	}
	if err := json.Unmarshal([]byte(strings.Replace(text, old, replacement, 1)), &data); err != nil {
		t.Fatal(err)
	}
	return data
}

func TestABadSaveLeavesTheRunningGameAlone(t *testing.T) {
	t.Parallel()
	g, rules := startHive(t, storage.Memory())
	saved := rules.playOn(t, g.Host, 1, 12)
	twin, twinRules := startHive(t, storage.Memory())
	twinRules.playOn(t, twin.Host, 1, 12)
	for _, c := range []struct{ old, replacement, want string }{
		{`"format":1`, `"format":2`, "it is of format 2"},
		{`"format":1`, `"format":null`, "want the save of a whole game"},
		{`"entities":`, `"entites":`, `"entities" is missing`},
		{`"speed":1,`, `"sped":1,`, `entity "queen": bee: unknown field "sped"; did you mean "speed"?`},
		{`"bee":{`, `"wasp":{`, `unknown component "wasp"`},
		{`"entities":[`, `"entities":[{"id":4000000000},`, "entities: 4000000000 cannot be an entity's id"},
		{`"entities":[`, `"entities":[{"id":70,"children":[77]},`, "entity 77 does not exist"},
		{`"name":"meadow"`, `"name":"medow"`, `scene: unknown scene "medow"`},
		{`"paused_frames":0`, `"paused_frames":9999`, "clock: a value is out of range"},
		{`"time_scale":1`, `"time_scale":-1`, "clock: a value is out of range"},
		{`"dice":"`, `"dice":"0`, "dice: want hex digits"},
		{`"queen":`, `"king":`, `the kept variable "hive" of scene meadow: unknown field "king"`},
		{`"name":"meadow"`, `"name":"orchard"`, `nothing keeps the saved variable "scene meadow: hive"`}, // found only halfway through
	} {
		enginetest.Contains(t, pack.LoadGame(g.Host, edited(t, saved, c.old, c.replacement), script.DecodeOptions{}), c.want)
		if rules.playOn(t, g.Host, 2, 1) != twinRules.playOn(t, twin.Host, 2, 1) {
			t.Fatalf("%s changed the running game", c.replacement)
		}
	}
}

func TestASaveOutlivesAPatch(t *testing.T) {
	t.Parallel()
	saves := storage.Memory()
	start := func(scene func(h *pack.Host) error) *enginetest.Game {
		return enginetest.Start(t, jengine.WithPackages(snapshot.New(), storage.Use(saves)), jengine.WithScene("play", scene))
	}
	old := start(func(h *pack.Host) error {
		pack.Keep(h, "hero", &struct {
			gold, luck int
			keys       map[string]string
		}{gold: 4, keys: map[string]string{"jump": "w"}})
		return nil
	})
	old.Call("Snapshot.save", "slot")
	old.Tick()

	type hero struct {
		coins, lives int
		keys         map[string]string
	}
	var patched *hero
	g := start(func(h *pack.Host) error {
		patched = &hero{lives: 3, keys: map[string]string{"jump": "space", "dash": "x"}}
		pack.Keep(h, "hero", patched)
		return nil
	})
	must(t, storage.From(g.Host).SetVersion(2))
	must(t, storage.From(g.Host).SetMigration(1, func(_ string, data any) (any, error) {
		fields := data.(map[string]any)["kept"].(map[string]any)["scene play: hero"].(map[string]any)
		fields["coins"] = fields["gold"].(float64) * 10
		return data, nil
	}))
	g.Call("Snapshot.load", "slot")
	g.Tick()
	g.WantError(`save "slot"`, `unknown field "gold"`)
	g.Call("Snapshot.save", "slot")
	g.Call("Snapshot.load", "slot", storage.LoadOptions{IgnoreUnknown: true, MergeMaps: true})
	g.Tick()
	g.WantError(`save "slot"`, "could not be loaded, so it is kept")
	g.Call("Snapshot.save", "slot")
	g.Tick()
	if patched.coins != 40 || patched.lives != 3 || patched.keys["jump"] != "w" || patched.keys["dash"] != "x" {
		t.Errorf("got %+v", patched)
	}
}

func TestLoadingSpawnsNothingAndRevivesNothing(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(map[string]string{"scenes/main.scene": `{"entities": [{"name": "coin"}, {"name": "hero"}]}`}),
		jengine.WithScene("careless", func(h *pack.Host) error {
			h.Spawn(pack.Name("hero"))
			return nil
		}), jengine.WithStartScene("main"))
	g.Tick()
	g.Destroy(g.Find("coin"))
	saved, err := pack.SaveGame(g.Host)
	must(t, err)
	added := pack.ObjectAdd.On(g.Host, func(ecs.Entity) { t.Error("an entity was spawned") })
	must(t, pack.LoadGame(g.Host, saved, script.DecodeOptions{}))
	if g.World().Len() != 1 || g.Find("hero") != 2 {
		t.Errorf("the world has %v", g.World().Entities())
	}

	added.Cancel()
	must(t, g.Go("careless"))
	g.Tick()
	saved, err = pack.SaveGame(g.Host)
	must(t, errors.Join(err, pack.LoadGame(g.Host, saved, script.DecodeOptions{})))
	if g.WantError("scene careless", "check Host.Resuming"); g.World().Len() != 1 {
		t.Errorf("the world has %v", g.World().Entities())
	}
}

func TestAComponentWithNoNameIsRefusedAndNotLost(t *testing.T) {
	t.Parallel()
	type secret struct{ code int }
	g := enginetest.Start(t)
	e := g.Spawn(pack.Name("door"), pack.With(secret{7}))
	_, err := pack.SaveGame(g.Host)
	enginetest.Contains(t, err, `entity "door" has a snapshot_test.secret`, "pack.KeepComponent")
	pack.KeepComponent[secret](g.Host, "secret")
	saved, err := pack.SaveGame(g.Host)
	must(t, errors.Join(err, pack.LoadGame(g.Host, saved, script.DecodeOptions{})))
	if got := ecs.Get[secret](g.World(), e); got == nil || got.code != 7 {
		t.Errorf("got %v", got)
	}
}

func FuzzLoadGame(f *testing.F) {
	start := func(t testing.TB) *enginetest.Game {
		g := enginetest.Start(t, (&hive{}).options()...)
		g.Frames(12)
		return g
	}
	saved, err := pack.SaveGame(start(f).Host)
	text, marshalErr := json.Marshal(saved)
	if err != nil || marshalErr != nil {
		f.Fatal(err, marshalErr)
	}
	f.Add(text)
	f.Fuzz(func(t *testing.T, text []byte) {
		var data any
		if json.Unmarshal(text, &data) != nil {
			return
		}
		g := start(t)
		before := stateOf(t, g.Host)
		if err := pack.LoadGame(g.Host, data, script.DecodeOptions{}); err != nil && stateOf(t, g.Host) != before {
			t.Errorf("the game changed, though the save was refused: %v", err)
		}
		g.Frames(2)
		g.Errors() // a game may complain of odd values
	})
}

func TestEventsThatWaitToBeReadAreSaved(t *testing.T) {
	t.Parallel()
	start := func() (*enginetest.Game, *pack.Events[string]) {
		g, events := enginetest.Start(t), &pack.Events[string]{}
		pack.Keep(g.Host, "events", events)
		return g, events
	}
	first, raised := start()
	first.After(0.04, func() { raised.Raise(first.Host, "goal") })
	first.Frames(3)
	saved, err := pack.SaveGame(first.Host)
	second, loaded := start()
	must(t, errors.Join(err, pack.LoadGame(second.Host, saved, script.DecodeOptions{})))
	now := strings.Join(loaded.List(), " ")
	if second.Frames(1); now != "goal" || len(loaded.List()) != 0 {
		t.Errorf("the events are %q, and a frame later %q", now, loaded.List())
	}
}

func TestWhatASaveCannotHoldIsWarnedOf(t *testing.T) {
	t.Parallel()
	g := startScript(t, "waiter.lua")
	g.Spawn(pack.Name("hero"), pack.OnUpdate(func(ecs.Entity, float64) {}))
	saved, err := pack.SaveGame(g.Host)
	must(t, errors.Join(err, pack.LoadGame(g.Host, saved, script.DecodeOptions{})))
	for _, want := range []string{"on_reload must start again what is under way: waiter.lua:2", `entity \"hero\" had listeners`} {
		if !strings.Contains(g.Logged.String(), want) {
			t.Errorf("want %q in the log: %s", want, &g.Logged)
		}
	}
}

func TestAnIDInASaveNamesNoSnapshotOfAnotherRun(t *testing.T) {
	t.Parallel()
	saves := storage.Memory()
	first, _ := startHive(t, saves)
	first.Call("Snapshot.take")
	saved := first.Call("Snapshot.take")
	first.Call("Snapshot.save", "slot")
	first.Tick()
	second, _ := startHive(t, saves)
	earlier := second.Call("Snapshot.take")
	second.Call("Snapshot.load", "slot")
	second.Tick()
	_, err := second.Registry().Call("Snapshot.restore", earlier)
	if enginetest.Contains(t, err, "no snapshot 1"); second.Call("Snapshot.take") == saved {
		t.Errorf("the id %v was given out again", saved)
	}
}
