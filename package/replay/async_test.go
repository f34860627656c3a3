package replay_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// scores is a slow service. Each call waits for an answer from the test.
type scores struct {
	answers          chan float64
	calls, cancelled atomic.Int32
}

func (s *scores) get(ctx context.Context, name string) (float64, error) {
	s.calls.Add(1)
	if name == "nobody" {
		return 0, script.Coded("unknown", errors.New("no such player"))
	}
	select {
	case answer := <-s.answers:
		return answer, nil
	case <-ctx.Done():
		s.cancelled.Add(1)
		return 0, ctx.Err()
	}
}

// options returns a game whose one entity runs a script.
func (s *scores) options(path string) []jengine.Option {
	s.answers = make(chan float64)
	return []jengine.Option{
		jengine.WithScripts(lua.New(), js.New()),
		jengine.WithPackages(pack.New(pack.Meta{Name: "scores"}, func(h *pack.Host) error {
			script.Query2(h.Commands(), "async scores_of(name)", "", s.get)
			return nil
		})),
		enginetest.Assets(map[string]string{
			"scenes/main.scene": `{"entities": [{"name": "Board", "components": {"script": {"path": "` + path + `"}}}]}`,
			"a.lua": `function update()
				if Game.frame() ~= 1 then return end
				coroutine.wrap(function()
					local _, err = pcall(Scores.of, "nobody")
					print(Game.frame(), err.code)
					local ok, score = pcall(Scores.of, "ada")
					print(Game.frame(), ok and score or "failed")
				end)()
			end`,
			"a.js": `async function update() {
				if (Game.frame() != 1) return
				await Scores.of("nobody").catch(err => print(Game.frame(), err.code))
				const score = await Scores.of("ada").catch(() => "failed")
				print(Game.frame(), score)
			}`,
		}),
	}
}

// inEachLanguage runs a test in a bubble, where synctest.Wait says that the service has done all that it can.
func inEachLanguage(t *testing.T, test func(t *testing.T, path string)) {
	t.Parallel()
	for _, path := range []string{"a.lua", "a.js"} {
		t.Run(path, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { test(t, path) }) })
	}
}

func settledFrames(g *enginetest.Game, frames int) {
	for range frames {
		g.Frames(1)
		synctest.Wait()
	}
}

// answerInFrameFive plays until the script has had an answer.
func answerInFrameFive(t *testing.T, g *enginetest.Game, service *scores, answer float64, want string) {
	t.Helper()
	settledFrames(g, 5)
	service.answers <- answer
	synctest.Wait()
	settledFrames(g, 2)
	if got := g.Output.String(); got != want || service.calls.Load() != 2 {
		t.Errorf("printed %q after %d calls, want %q after 2", got, service.calls.Load(), want)
	}
}

func TestAsyncResultsAreRecorded(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, path string) {
		const want = "2\tunknown\n5\t70\n"
		var tape bytes.Buffer
		var live, unused scores
		g := enginetest.Start(t, append(live.options(path), jengine.WithPackages(replay.Record(&tape)))...)
		answerInFrameFive(t, g, &live, 70, want)
		g.Close()

		g, player := open(t, tape.Bytes(), unused.options(path)...)
		for player.Step() {
			synctest.Wait()
		}
		must(t, player.Err())
		if got := g.Output.String(); got != want || unused.calls.Load() != 0 {
			t.Errorf("the replay printed %q after %d calls", got, unused.calls.Load())
		}
	})
}

func TestTheSyncTestMakesAnAsyncCallOnce(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, path string) {
		var service scores
		g := enginetest.Start(t, service.options(path)...)
		g.StartSyncTest()
		answerInFrameFive(t, g, &service, 70, "2\tunknown\n5\t70\n")
		if g.SyncTested() < 2 {
			t.Errorf("only %d frames were checked: %s", g.SyncTested(), g.Logged.String())
		}
	})
}

func TestAResultThatCannotBeRecordedIsAnError(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, path string) {
		var service scores
		answerInFrameFive(t, enginetest.Start(t, service.options(path)...), &service, math.NaN(), "2\tunknown\n5\tfailed\n")
	})
}

func TestAnAsyncCallEndsWithItsScript(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, path string) {
		for name, end := range map[string]func(*enginetest.Game, *pack.Snapshot){
			"destroy": func(g *enginetest.Game, _ *pack.Snapshot) { g.Destroy(g.Find("Board")) },
			"restore": func(g *enginetest.Game, start *pack.Snapshot) { must(t, g.Restore(start)) },
			"close":   func(g *enginetest.Game, _ *pack.Snapshot) { g.Close() },
		} {
			var service scores
			var start pack.Snapshot
			g := enginetest.Start(t, service.options(path)...)
			must(t, g.Snapshot(&start))
			settledFrames(g, 4)
			enginetest.Contains(t, g.Snapshot(&pack.Snapshot{}), path, "a pending call of Scores.of")
			end(g, &start)
			settledFrames(g, 1)
			if service.cancelled.Load() != 1 || g.Output.String() != "2\tunknown\n" {
				t.Errorf("%s: %d calls were cancelled, and it printed %q", name, service.cancelled.Load(), g.Output.String())
			}
		}
	})
}
