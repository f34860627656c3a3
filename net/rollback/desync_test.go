package rollback

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback/internal/timeline"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

func desyncOf(t *testing.T, c client) *Desync {
	t.Helper()
	reported := c.Errors()
	if len(reported) != 1 {
		t.Fatalf("it has reported %v", reported)
	}
	d, isDesync := errors.AsType[*Desync](reported[0])
	if !isDesync {
		t.Fatal(reported[0])
	}
	return d
}

func TestAPlantedDesyncIsNamedAndItsRecordingReproducesIt(t *testing.T) {
	cheat := pack.Func(func(h *pack.Host) error {
		pack.Update.On(h, func(float64) {
			if From(h).InMatch() && h.Frame() == 100 {
				transform.From(h).Move(h.Find("Hero3"), pack.V(0, 0.001))
			}
		})
		return nil
	})
	tb := start(t, server.Kind{Seats: 2, Spectators: 1}, brawl)
	a, b := tb.pair(60, jengine.WithPackages(cheat))
	watcher := tb.join(lineOf(20), online.Options{Spectate: true})
	tb.mashFor(200, rand.New(rand.NewPCG(3, 0)), a, b)
	const named = `differ at tick 100, in the component "transform" on entity "Hero3"`
	var files []string
	for _, c := range []client{a, b, watcher} {
		d := desyncOf(t, c)
		files = append(files, d.File)
		if !strings.Contains(d.Error(), named) || d.Component != "transform" || d.Entity != c.Match().Find("Hero3") || c.Stats().State != Playing {
			t.Errorf("it has %v", d)
		}
	}
	enginetest.Contains(t, Replay(tb.factory(), files[0]), "this machine and seat 1's "+named)
	if err := errors.Join(Replay(tb.factory(), files[1]), ReplayInput(tb.factory(), files[0])); err != nil {
		t.Error(err)
	}
}

func TestAnOlderRecordingPlaysUnderItsOwnRulesAndWithoutItsHashes(t *testing.T) {
	var seen pack.Rules
	game := jengine.Factory(jengine.WithName("old"), jengine.WithPackages(net.New(), online.New(), New()),
		jengine.WithScene("match", func(h *pack.Host) error {
			seen = h.Rules()
			return nil
		}))
	replayUnder := func(rules pack.Rules) error {
		j := &journal{Version: journalVersion, Engine: "0.1.9", Game: "old", Setup: setup{Scene: "match", Rules: rules}}
		j.noteRun(timeline.Moves{})
		j.noteConfirmed(1) // no hash of this version's
		recording, err := j.encode()
		file := filepath.Join(t.TempDir(), "old.match")
		return errors.Join(err, os.WriteFile(file, recording, 0o600), Replay(game, file))
	}
	if err := replayUnder(pack.RulesPortable); err != nil || seen != pack.RulesPortable {
		t.Errorf("it was played under rules %d, with the error %v", seen, err)
	}
	enginetest.Contains(t, replayUnder(pack.RulesNewest+1), "old.match", "this release has rules 1 to")
}

func TestStateThatARewindMissesIsFoundAgainInAReplay(t *testing.T) {
	isFixed := false
	tb := start(t, server.Kind{Seats: 2}, func(h *pack.Host) error {
		bindKeys(h)
		ticks := 0
		if isFixed {
			pack.Keep(h, "ticks", &ticks)
		}
		clock := h.Spawn(pack.Name("Clock"), transform.At(0, 0))
		pack.Update.On(h, func(float64) {
			ticks++
			transform.From(h).Of(clock).Rotation = float64(ticks)
		})
		return nil
	})
	a, b := tb.pair(60)
	a.keys.Tap(input.Space)
	tb.Steps(90)
	_ = desyncOf(t, a)
	d := desyncOf(t, b)
	again, _ := errors.AsType[*Desync](ReplayInput(tb.factory(), d.File))
	if again == nil || again.Tick != d.Tick || !strings.Contains(again.Error(), `one with no wrong guess differ at tick`) || again.Component != "transform" {
		t.Errorf("%v replays as %v", d, again)
	}
	isFixed = true
	if err := ReplayInput(tb.factory(), d.File); err != nil {
		t.Errorf("once it is fixed: %v", err)
	}

	for want, content := range map[string][]byte{"not the recording of a match": []byte("text"), "it is damaged": d.Recording[:len(d.Recording)/2]} {
		file := filepath.Join(t.TempDir(), "bad.match")
		if err := os.WriteFile(file, content, 0o600); err != nil {
			t.Fatal(err)
		}
		enginetest.Contains(t, Replay(tb.factory(), file), "bad.match", want)
	}
}

func FuzzReplayingAJournal(f *testing.F) {
	f.Add([]byte{4, 1, 3, 5, 2, 0, 4, 1})
	f.Fuzz(func(t *testing.T, ops []byte) {
		j := &journal{Setup: setup{Scene: "match", Rules: pack.RulesNewest}, Hashes: []uint32{1}}
		j.noteRun(timeline.Moves{{Player: 1, Pushes: "\x7f"}})
		j.noteRun(timeline.Moves{{}, {Player: 9, Pushes: "\x01\x7f\x00\x7f"}})
		for _, op := range ops[:min(len(ops), 200)] {
			j.note(int32(op%12) - 9)
		}
		game := jengine.Factory(jengine.WithScene("match", brawl), jengine.WithPackages(net.New(), online.New(), New()))
		if err := replayJournal(game, j, false); err != nil && !strings.Contains(err.Error(), "damaged") && !strings.Contains(err.Error(), "not saved") {
			t.Error(err)
		}
	})
}

func TestAPlayersOwnRecordingReplaysTheWholeMatch(t *testing.T) {
	var file bytes.Buffer
	tb := start(t, server.Kind{Seats: 2}, brawl)
	joining := jengine.WithScene("join", JoinScene("local:", "match", online.Options{}))
	a := tb.client(lineOf(60), joining, jengine.WithPackages(replay.Record(&file)))
	a.Report(a.Go("join"))
	b := tb.join(lineOf(60), online.Options{})
	tb.mashFor(300, rand.New(rand.NewPCG(4, 0)), a, b)
	ended := a.Stats()
	a.Close()

	recording, err := replay.Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	again := enginetest.Start(t, append(tb.game, joining, jengine.WithStartScene("client"), jengine.WithScene("client", func(*pack.Host) error { return nil }),
		jengine.WithPackages(net.New(), online.New(), New(), replay.Play(recording)))...)
	replay.From(again.Host).Step()
	again.Report(again.Go("join"))
	if err := replay.From(again.Host).Run(t.Context(), nil); err != nil || From(again.Host).Stats() != ended || ended.Rewinds == 0 {
		t.Errorf("the replay ends with %+v, and the game did with %+v: %v", From(again.Host).Stats(), ended, err)
	}
}

func TestTheSyncTestFindsWhatIsOnePlayersOwn(t *testing.T) {
	for body, want := range map[string]string{
		`if Input.player_down(1, "jump") or Input.down("jump") then Transform.move(e, 1, 0) end`: "",
		`if Input.down("q") then Transform.move(e, 1, 0) end`:                                    `would differ online, in the component "transform" on entity "Hero"`,
		`state.aim = Input.pointer()`:                                                            `would differ online, in the variable "state"`,
		`Storage.load("best")`:                                                                   `a match has no saves`,
	} {
		for scene, want := range map[string]string{"duel": want, "menu": ""} {
			const entities = `{"entities": [{"name": "Hero", "components": {"transform": {}, "script": {"path": "hero.lua"}}}]}`
			g := enginetest.Start(t, jengine.WithStartScene(scene), jengine.WithScripts(lua.New()),
				jengine.WithPackages(net.New(), online.New(), server.New(), New()), jengine.WithProject(fstest.MapFS{
					"project.jengine": {Data: []byte(`{"settings": {"actions": {"jump": ["space"]},
						"rooms": {"duel": {"scene": "scenes/duel.scene", "seats": 2, "mode": "rollback"}}}}`)},
					"assets/scenes/duel.scene": {Data: []byte(entities)}, "assets/scenes/menu.scene": {Data: []byte(entities)},
					"assets/hero.lua": {Data: []byte("function update(e) " + body + " end")},
				}))
			g.StartSyncTest()
			for frame := 0; frame < 10 && !g.Quitting(); frame++ {
				if frame == 3 {
					input.From(g.Host).Press(input.Space, "q")
					input.From(g.Host).Click(pack.V(3, 4))
				}
				g.Frames(1)
			}
			if want != "" {
				g.WantError(want)
			} else if g.SyncTested() != 9 || strings.Contains(g.Logged.String(), "WARN") {
				t.Errorf("%d frames were checked: %s", g.SyncTested(), g.Logged.String())
			}
		}
	}
}
