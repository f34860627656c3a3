package storage_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// holding returns a backend that has one save, under the key "p".
func holding(t *testing.T, file string) storage.Backend {
	t.Helper()
	b := storage.Memory()
	must(t, b.Write("p", []byte(file)))
	return b
}

func wantStored(t *testing.T, b storage.Backend, want string) {
	t.Helper()
	if got, err := b.Read("p"); string(got) != want {
		t.Errorf("the stored save is %s, %v; want %s", got, err, want)
	}
}

// appending is a migration of a save that is one string.
func appending(suffix string) storage.Migration {
	return func(key string, data any) (any, error) { return fmt.Sprint(data, " ", key, suffix), nil }
}

func TestMigrationsRunInOrderFromTheSavesVersion(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		`{"version": 1, "data": "old"}`:                           "old p1 p3",
		`{"version": 1, "game_version": "beta", "data": "old"}`:   "old p1 p3",
		`{"version": 2, "game_version": 2, "data": "old"}`:        "old p3",
		"\ufeff" + `{"version":2,"game_version":4,"data":"same"}`: "same",
	} {
		b := holding(t, file)
		h := using(t, b).Host
		s := storage.From(h)
		must(t, errors.Join(s.SetMigration(3, appending("3")), s.SetMigration(2, nil), s.SetMigration(1, appending("1")), s.SetVersion(4)))
		var got string
		if _, err := storage.Load(h, "p", &got); got != want {
			t.Errorf("%s gave %q, %v", file, got, err)
		}
		wantStored(t, b, file)
		must(t, storage.Save(h, "p", "new"))
		wantStored(t, b, `{"version":2,"game_version":4,"data":"new"}`)
	}
}

func TestASaveThatCannotBeMigratedIsKept(t *testing.T) {
	t.Parallel()
	const file = `{"version": 1, "data": "old"}`
	var h *pack.Host
	for want, step := range map[string]storage.Migration{
		"no migration from version 2 to 3":       nil,
		"from version 2 to 3: no such sword":     func(string, any) (any, error) { return nil, errors.New("no such sword") },
		"from version 2 to 3: panic: oh no":      func(string, any) (any, error) { panic("oh no") },
		"it returned nothing":                    func(string, any) (any, error) { return nil, nil },
		"NaN cannot be saved":                    func(string, any) (any, error) { return math.NaN(), nil },
		"want a string, got 5":                   func(string, any) (any, error) { return 5, nil },
		"cannot load, save or delete":            func(key string, _ any) (any, error) { return storage.Load(h, key, new(string)) },
		"delete the save that it is migrating":   func(key string, data any) (any, error) { return data, storage.From(h).Delete(key) },
		`2 to 3: save "p": a migration cannot l`: func(key string, data any) (any, error) { return data, storage.Save(h, key, "x") },
	} {
		b := holding(t, file)
		h = using(t, b).Host
		s := storage.From(h)
		must(t, errors.Join(s.SetVersion(3), s.SetMigration(1, appending("1"))))
		if step != nil {
			must(t, s.SetMigration(2, step))
		}
		got := "default"
		found, err := storage.Load(h, "p", &got)
		enginetest.Contains(t, err, `save "p"`, want)
		if found || got != "default" {
			t.Errorf("%s: loaded %q", want, got)
		}
		enginetest.Contains(t, storage.Save(h, "p", got), "the old save is kept", "version 1")
		wantStored(t, b, file)

		must(t, s.SetMigration(2, nil))
		_, err = storage.Load(h, "p", &got)
		must(t, errors.Join(err, storage.Save(h, "p", got)))
		wantStored(t, b, `{"version":2,"game_version":3,"data":"old p1"}`)
	}
}

func TestASaveFromANewerGameIsKeptUntilDeleted(t *testing.T) {
	t.Parallel()
	const file = `{"version": 2, "game_version": 5, "data": 1}`
	b := holding(t, file)

	unversioned := using(t, b).Host
	_, err := storage.Load(unversioned, "p", new(int))
	enginetest.Contains(t, err, "from version 5, and this is version 1")
	if !errors.Is(err, storage.ErrNewerGame) {
		t.Errorf("%v is not ErrNewerGame", err)
	}
	enginetest.Contains(t, storage.Save(unversioned, "p", 2), "the old save is kept")

	neverLoads := using(t, b).Host
	must(t, storage.From(neverLoads).SetVersion(4))
	enginetest.Contains(t, storage.Save(neverLoads, "p", 2), "the old save is kept")
	wantStored(t, b, file)

	must(t, storage.From(unversioned).Delete("p"))
	must(t, storage.Save(unversioned, "p", 2))
	wantStored(t, b, `{"version":1,"data":2}`)
}

func TestASaveFromANewerEngineIsKeptUntilDeleted(t *testing.T) {
	t.Parallel()
	for _, file := range []string{`{"version": 3, "game_version": 1, "data": 1}`, `{"game_version": "1.0", "version": 3}`} {
		b := holding(t, file)
		h := using(t, b).Host
		_, err := storage.Load(h, "p", new(int))
		enginetest.Contains(t, err, "of version 3")
		enginetest.Contains(t, storage.Save(h, "p", 2), "the old save is kept", "format 3")

		neverLoads := using(t, b).Host
		must(t, storage.From(neverLoads).SetVersion(1))
		enginetest.Contains(t, storage.Save(neverLoads, "p", 2), "the old save is kept", "format 3")
		wantStored(t, b, file)

		must(t, errors.Join(storage.From(h).Delete("p"), storage.Save(h, "p", 2)))
		wantStored(t, b, `{"version":1,"data":2}`)
	}
}

func TestASaveThatIsDamagedOrGoneCanBeReplaced(t *testing.T) {
	t.Parallel()
	for _, file := range []string{`{"version": 3, "da`, `[1]`, `{"version": 2, "game_version": 2, "data": "text"}`} {
		h := using(t, holding(t, file)).Host
		must(t, storage.From(h).SetVersion(2))
		_, err := storage.Load(h, "p", new(int))
		enginetest.Contains(t, err, `save "p"`)
		must(t, storage.Save(h, "p", 2))
	}

	b := holding(t, `{"version": 3}`)
	h := using(t, b).Host
	_, err := storage.Load(h, "p", new(int))
	enginetest.Contains(t, err, "of version 3")
	must(t, b.Delete("p")) // as a player would, by hand
	_, err = storage.Load(h, "p", new(int))
	must(t, errors.Join(err, storage.Save(h, "p", 2)))
}

func TestBadVersionsAreRefused(t *testing.T) {
	t.Parallel()
	h := using(t, holding(t, `{"version": 2, "game_version": 0, "data": 1}`)).Host
	enginetest.Contains(t, storage.From(h).SetVersion(0), "1 or more, not 0")
	enginetest.Contains(t, storage.From(h).SetMigration(-1, nil), "1 or more, not -1")
	_, err := storage.Load(h, "p", new(int))
	enginetest.Contains(t, err, "not of the form", "game_version")
	var missing *storage.Store
	enginetest.Contains(t, missing.SetVersion(2), storage.Name)
	enginetest.Contains(t, missing.SetMigration(1, nil), storage.Name)
}

// scripted starts a game in which an entity runs the script main, and runs a frame.
func scripted(t *testing.T, b storage.Backend, main string, files map[string]string) *enginetest.Game {
	t.Helper()
	files["scenes/main.scene"] = `{"version": 2, "entities": [{"name": "Main", "components": {"script": {"path": "` + main + `"}}}]}`
	g := using(t, b, jengine.WithScripts(lua.New(), js.New()), enginetest.Assets(files))
	g.Frames(1)
	return g
}

func TestScriptsMigrateAndMerge(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{
		"a.lua": `Storage.set_version(3)
			Storage.set_migration(1, function(key, data) return { coins = data.gold * 10, keys = data.keys, key = key } end)
			Storage.set_migration(2)
			function init()
				Storage.save("p", Storage.load("p", { keys = { jump = "space", dash = "x" } }, { merge_maps = true }))
			end`,
		"a.js": `Storage.set_version(3)
			Storage.set_migration(1, (key, data) => ({ coins: data.gold * 10, keys: data.keys, key }))
			Storage.set_migration(2)
			function init() {
				Storage.save("p", Storage.load("p", { keys: { jump: "space", dash: "x" } }, { merge_maps: true }))
			}`,
	} {
		b := holding(t, `{"version": 1, "data": {"gold": 7, "keys": {"jump": "w"}}}`)
		scripted(t, b, name, map[string]string{name: source})
		wantStored(t, b, `{"version":2,"game_version":3,"data":{"coins":70,"key":"p","keys":{"dash":"x","jump":"w"}}}`)
	}
}

func TestAScriptsFailedMigrationNamesItsLine(t *testing.T) {
	t.Parallel()
	const file = `{"version": 1, "data": 1}`
	for name, source := range map[string]string{
		"a.lua": "Storage.set_version(2)\nStorage.set_migration(1, function() error('no sword') end)\nprint(pcall(Storage.load, 'p'))",
		"a.js": "Storage.set_version(2)\nStorage.set_migration(1, () => { throw new Error('no sword') })\n" +
			"try { Storage.load('p') } catch (e) { print(e.message) }",
	} {
		b := holding(t, file)
		g := scripted(t, b, name, map[string]string{name: source})
		enginetest.Contains(t, errors.New(g.Output.String()), "from version 1 to 2", name+":2", "no sword")
		wantStored(t, b, file)
	}
}

func TestAMigrationLastsAsLongAsItsScriptOrModule(t *testing.T) {
	t.Parallel()
	files := map[string]string{
		"own.lua": `Storage.set_migration(1, function(key, n) return n + 1 end)`, "user.lua": `require("own")`,
		"own.js": `Storage.set_migration(1, (key, n) => n + 1)`, "user.js": `require("./own.js")`,
	}
	for _, name := range []string{"own.lua", "own.js", "user.lua", "user.js"} {
		g := scripted(t, holding(t, `{"version": 1, "data": 1}`), name, files)
		must(t, storage.From(g.Host).SetVersion(2))
		twin := g.Spawn(pack.Script{Path: pack.Asset(name)})
		g.Frames(1)
		g.Destroy(twin)
		g.Frames(1)
		if got := g.Call("storage_load", "p"); got != 2.0 {
			t.Errorf("%s gave %v once its twin had gone", name, got)
		}
		g.Destroy(g.Find("Main"))
		g.Frames(1)
		_, err := storage.Load(g.Host, "p", new(int))
		if strings.HasPrefix(name, "user") {
			must(t, err)
		} else {
			enginetest.Contains(t, err, "no migration from version 1 to 2", "ends with that script")
		}
	}
}

func TestTheVersionCallsGiveWayToAGamesOwn(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		script.Query0(h.Commands(), "storage_set_version()", "The game's own.", func() (string, error) { return "mine", nil })
		return nil
	})))
	if got := g.Call("storage_set_version"); got != "mine" {
		t.Errorf("got %v", got)
	}
}

func TestAReplayMigratesAndRefusesAsTheRunDid(t *testing.T) {
	t.Parallel()
	play := func(b storage.Backend, tape pack.Package) []string {
		g := using(t, b, jengine.WithPackages(tape))
		s := storage.From(g.Host)
		must(t, errors.Join(s.SetVersion(2), s.SetMigration(1, appending("1"))))
		var loaded string
		_, err := storage.Load(g.Host, "p", &loaded)
		must(t, errors.Join(err, storage.Save(g.Host, "p", loaded)))
		refusal := storage.Save(g.Host, "newer", 1)
		enginetest.Contains(t, refusal, "the old save is kept")
		g.Frames(1)
		g.Close()
		return []string{loaded, refusal.Error()}
	}
	theirs := holding(t, `{"version": 1, "data": "old"}`)
	must(t, theirs.Write("newer", []byte(`{"version": 2, "game_version": 9, "data": 0}`)))
	var file bytes.Buffer
	live := play(theirs, replay.Record(&file))
	recording, err := replay.Read(&file)
	must(t, err)
	mine := storage.Memory()
	replayed := play(mine, replay.Play(recording))
	if keys, _ := mine.Keys(); live[0] != "old p1" || !slices.Equal(replayed, live) || len(keys) != 0 {
		t.Errorf("the run gave %q, and the replay gave %q and saved %q", live, replayed, keys)
	}
}
