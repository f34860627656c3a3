package snapshot_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

var scripts = map[string]string{
	"counter.lua": `
		local frames = 0
		function init(e) print("init") state.rolls = {} end
		function on_reload(e) print("reload") end
		function update(e)
			frames = frames + 1
			state.rolls[frames * 10] = math.random()
			state.total = (state.total or 0) + 1
			print(frames, state.total)
		end
		function on_destroy(e) print("destroy") end`,
	"counter.js": `
		let frames = 0
		function init(e) { print("init"); state.rolls = new Map() }
		function on_reload(e) { print("reload") }
		function update(e) {
			state.rolls.set(++frames * 10, Math.random())
			state.total = (state.total ?? 0) + 1
			print(frames, state.total)
		}
		function on_destroy(e) { print("destroy") }`,
	"waiter.lua": "function init()\n coroutine.wrap(function() wait(5) end)() end",
	"waiter.js":  "async function init() {\n await wait(5) }",
	"leaky.lua":  "local seen = 0 function update() seen = Outside.count() end",
	"leaky.js":   "let seen = 0; function update() { seen = Outside.count() }",
}

func eachLanguage(t *testing.T, test func(t *testing.T, extension string)) {
	t.Helper()
	for _, extension := range []string{".lua", ".js"} {
		t.Run(extension, func(t *testing.T) {
			t.Parallel()
			test(t, extension)
		})
	}
}

func startScript(t *testing.T, path string, packages ...pack.Package) *enginetest.Game {
	t.Helper()
	g := enginetest.Start(t, enginetest.Assets(scripts), jengine.WithScripts(lua.New(), js.New()),
		jengine.WithPackages(append(packages, snapshot.New())...))
	g.Spawn(pack.Name("it"), pack.Script{Path: pack.Asset(path)})
	return g
}

func wantOutput(t *testing.T, g *enginetest.Game, want string) {
	t.Helper()
	if got := strings.Join(strings.Fields(g.Output.String()), " "); got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
}

func TestAScriptEndsAndComesBackWithASnapshot(t *testing.T) {
	t.Parallel()
	eachLanguage(t, func(t *testing.T, extension string) {
		g := startScript(t, "counter"+extension)
		id := g.Call("Snapshot.take")
		g.Frames(2)
		g.Destroy(g.Find("it"))
		g.Spawn(pack.Script{Path: pack.Asset("counter" + extension)})
		g.Call("Snapshot.restore", id)
		g.Frames(3)
		wantOutput(t, g, "init 1 1 2 2 destroy init 1 1 2 2 3 3")
	})
}

func TestALoadedScriptHasItsStateAndGetsOnReload(t *testing.T) {
	t.Parallel()
	eachLanguage(t, func(t *testing.T, extension string) {
		saves := storage.Memory()
		first := startScript(t, "counter"+extension, storage.Use(saves))
		first.Frames(4)
		first.Call("Snapshot.save", "slot")
		first.Frames(1)

		second := startScript(t, "counter"+extension, storage.Use(saves))
		second.Call("Snapshot.load", "slot")
		second.Frames(1)
		if stateOf(t, first.Host) != stateOf(t, second.Host) {
			t.Errorf("saved\n%s\nand loaded\n%s", stateOf(t, first.Host), stateOf(t, second.Host))
		}
		second.Frames(1)
		wantOutput(t, second, "init 1 1 destroy reload 1 6")
	})
}

func TestAPendingWaitIsRefusedWithItsPlace(t *testing.T) {
	t.Parallel()
	eachLanguage(t, func(t *testing.T, extension string) {
		g := startScript(t, "waiter"+extension)
		id := g.Call("Snapshot.take")
		g.Frames(1)
		g.WantError("taking a snapshot", "waiter"+extension+":2", "wait")
		_, err := g.Registry().Call("Snapshot.restore", id)
		enginetest.Contains(t, err, "no snapshot")
	})
}

func TestUnderTheSyncTestAScriptPrintsOnce(t *testing.T) {
	t.Parallel()
	eachLanguage(t, func(t *testing.T, extension string) {
		g := startScript(t, "counter"+extension)
		g.StartSyncTest()
		g.Frames(3)
		if wantOutput(t, g, "init 1 1 2 2 3 3"); g.SyncTested() != 2 {
			t.Errorf("%d frames were checked", g.SyncTested())
		}
	})
}

func TestTheSyncTestNamesAScriptsVariable(t *testing.T) {
	t.Parallel()
	eachLanguage(t, func(t *testing.T, extension string) {
		g := startScript(t, "leaky"+extension, pack.New(pack.Meta{Name: "outside"}, func(h *pack.Host) error {
			calls := 0
			script.Query0(h.Commands(), "outside_count()", "", func() (int, error) {
				calls++
				return calls, nil
			})
			return nil
		}))
		g.StartSyncTest()
		g.Frames(2)
		g.WantError("frame 2", `the variable "seen" of leaky`+extension+` on entity "it"`)
	})
}
