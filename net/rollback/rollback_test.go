package rollback

import (
	"encoding/binary"
	"fmt"
	"image/color"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestFourPeersOnBadLinesPlayWhatOneSofaWould(t *testing.T) {
	t.Parallel()
	const ticks = 10_000
	tb := start(t, server.Kind{Seats: 4, Window: 24, Spectators: 1}, brawl)
	var clients []client
	for seed := range uint64(4) {
		line := net.BadLine{Delay: 150 * time.Millisecond, Jitter: 50 * time.Millisecond, CutEvery: 40 * time.Second, CutFor: 1500 * time.Millisecond, Seed: seed}
		clients = append(clients, tb.join(line, online.Options{}))
	}
	watcher := tb.join(lineOf(150), online.Options{Spectate: true})
	reconnections := 0
	for _, c := range clients {
		online.StatusChanged.On(c.Host, func(status online.Status) {
			if status == online.Reconnecting {
				reconnections++
			}
		})
	}
	dice := rand.New(rand.NewPCG(1, 0))
	steps := 0
	for ; watcher.Stats().Confirmed < ticks+300 && steps < 2*ticks; steps += 100 {
		tb.mashFor(100, dice, clients...)
	}
	wantAgreement(t, ticks, append(clients, watcher)...)
	journal := clients[0].peer.journal
	if !slices.Equal(playOnOneSofa(t, brawl, 5, confirmedMoves(journal)), journal.Hashes) {
		t.Error("the same input gives another game on one sofa")
	}
	stats := clients[0].Stats()
	t.Logf("%d steps, %d reconnections: %+v", steps, reconnections, stats)
	if stats.Rewinds < 500 || reconnections < 10 || watcher.Stats().Rewinds != 0 || steps > ticks*5/4 {
		t.Errorf("after %d steps and %d reconnections it has %+v", steps, reconnections, stats)
	}
}

func TestOwnInputShowsAfterTheDelayAndAnothersIsCorrected(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2, InputDelay: new(3)}, brawl)
	a, b := tb.pair(50)
	tb.Steps(120)
	a.keys.Press(input.Right)
	tb.Steps(3)
	before := a.x("Hero1")
	tb.Steps(1)
	if before != 100 || a.x("Hero1") != 102 || b.x("Hero1") != 100 {
		t.Errorf("it was at %v and is at %v, and the other has it at %v", before, a.x("Hero1"), b.x("Hero1"))
	}
	tb.Steps(20)
	if stats := b.Stats(); math.Abs(b.x("Hero1")-a.x("Hero1")) > 2 || stats.Rewinds != 1 || a.Stats().Rewinds != 0 || stats.Ahead < 2 || stats.Ping < 0.1 {
		t.Errorf("the other has it at %v and not %v, with %+v", b.x("Hero1"), a.x("Hero1"), stats)
	}
	if a.SetInputDelay(0) != nil || a.SetInputDelay(16) == nil || a.SetWindow(0) == nil {
		t.Error("the wrong delays are refused")
	}
	tb.Steps(5)
	a.keys.Release(input.Right)
	before = a.x("Hero1")
	if tb.Steps(1); a.x("Hero1") != before {
		t.Errorf("with no delay it has gone on from %v to %v", before, a.x("Hero1"))
	}
}

func TestPastTheWindowTheGameWaitsAndThenGoesOnWithoutThePlayer(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2, Window: 8}, brawl)
	a, b := tb.pair(20)
	b.keys.Press(input.Right)
	tb.Steps(10)
	b.IsFrozen = true
	tb.Steps(40)
	waiting := a.Stats()
	tb.Steps(100)
	rested := a.x("Hero2")
	tb.Steps(10)
	if waiting.State != Waiting || waiting.Ahead != 8 || a.Stats().State != Playing || a.x("Hero2") != rested {
		t.Errorf("it had %+v, and then %+v", waiting, a.Stats())
	}
	b.IsFrozen = false
	tb.Steps(60)
	if a.x("Hero2") < rested+60 || b.Stats().State != Playing {
		t.Errorf("once back, the player has moved from %v to %v", rested, a.x("Hero2"))
	}
	wantAgreement(t, a.Stats().Confirmed-5, a, b)
}

func TestAFastClockIsNudgedIntoStep(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2}, brawl)
	a, b := tb.pair(50)
	a.IsFrozen = true
	for step := range 3000 { // 3% fast would fill the window in five seconds
		tb.Steps(1)
		a.Step(1.03 * pack.FixedStep)
		if apart := a.Stats().Tick - b.Stats().Tick; step > 300 && (apart > 3 || apart < -3 || a.Stats().State != Playing) {
			t.Fatalf("in step %d they are %d apart: %+v", step, apart, a.Stats())
		}
	}
}

func TestAPlayerJoinsLateAndAnotherTakesASeatThatWasLeft(t *testing.T) {
	tb := start(t, server.Kind{Seats: 3, StartWith: 2}, func(h *pack.Host) error {
		input.Joined.On(h, func(seat int) {
			pack.Messages.Emit(h, pack.Message{Name: "joined", Data: fmt.Sprint(seat, From(h).Player(seat), input.From(h).Players())})
		})
		return brawl(h)
	})
	a := tb.join(lineOf(30), online.Options{Player: "Cyan"})
	var joins []any
	On(a.Host, "joined", func(data any) { joins = append(joins, data) })
	if tb.Steps(30); a.Stats().State != Gathering {
		t.Errorf("alone it has %+v", a.Stats())
	}
	b := tb.join(lineOf(30), online.Options{Player: "Rose"})
	dice := rand.New(rand.NewPCG(2, 0))
	tb.mashFor(2000, dice, a, b)

	began := a.Stats().Tick
	c := tb.join(lineOf(80), online.Options{Player: "Lime"})
	tb.Until("it to catch up", func() bool { return c.Stats().State == CatchingUp })
	tb.mashFor(100, dice, a, b, c)
	b.Online.Leave()
	tb.Steps(20)
	d := tb.join(lineOf(30), online.Options{Player: "Mint"})
	tb.mashFor(200, dice, a, c, d)
	wantAgreement(t, began+300, a, c, d)
	if got := fmt.Sprint(joins); got != "[1Cyan[1 2] 2Rose[1 2] 3Lime[1 2 3] 2Mint[1 2 3]]" || b.Stats().State != Over || b.Match() != nil {
		t.Errorf("the joins were %s, and the one who left has %+v", got, b.Stats())
	}
}

func TestPausesSceneSwitchesAndTheEndAreNeverGuessed(t *testing.T) {
	// Holding east for 20 ticks on end does it. The player holds it for 18, so only a guess would.
	for name, act := range map[string]func(*pack.Host){
		"pause": func(h *pack.Host) { h.SetPaused(true) }, "scene": func(h *pack.Host) { h.Report(h.Go("next")) }, "quit": (*pack.Host).Quit,
	} {
		t.Run(name, func(t *testing.T) {
			tb := start(t, server.Kind{Seats: 2, Window: 20}, func(h *pack.Host) error {
				bindKeys(h)
				held := 0
				pack.Keep(h, "held", &held)
				pack.FixedUpdate.On(h, func(float64) {
					if held = (held + 1) * int(input.From(h).Player(1).Value("east")); held == 20 {
						act(h)
					}
				})
				return nil
			}, jengine.WithScene("next", func(*pack.Host) error { return nil }))
			a, b := tb.pair(100)
			hasActed := func(c client) bool {
				return c.Stats().State == Over || c.Match().Paused() || c.Match().Scene() != "match" || c.Match().NextScene() != ""
			}
			a.keys.Press(input.Right)
			hasWaited := false
			for step := range 90 {
				if step == 18 {
					a.keys.Release(input.Right)
				}
				if tb.Steps(1); hasActed(a) || hasActed(b) {
					t.Fatalf("it shows in step %d", step)
				}
				hasWaited = hasWaited || b.Stats().State == Waiting
			}
			a.keys.Press(input.Right)
			tb.Steps(120)
			if !hasWaited || !hasActed(a) || !hasActed(b) {
				t.Errorf("they have %+v and %+v", a.Stats(), b.Stats())
			}
			if name == "quit" && (a.Stats().Hash != b.Stats().Hash || a.Stats().Confirmed != b.Stats().Confirmed || b.Online.Status() != online.Left) {
				t.Errorf("they end with %+v and %+v", a.Stats(), b.Stats())
			}
		})
	}
}

// ear reads a client's sound a frame at a time, and counts for how many frames it is not silent, and how often that begins.
type ear struct {
	output       io.Reader
	loud, onsets int
	wasLoud      bool
}

func (e *ear) listen(t *testing.T) {
	samples := make([]float32, 2*audio.SampleRate/60)
	if err := binary.Read(e.output, binary.LittleEndian, samples); err != nil {
		t.Fatal(err)
	}
	isLoud := slices.Max(samples) > 0.01
	if isLoud {
		e.loud++
	}
	if isLoud && !e.wasLoud {
		e.onsets++
	}
	e.wasLoud = isLoud
}

func TestEffectsHappenOnceAndThoseOfAWrongGuessAreStopped(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2, Window: 20}, func(h *pack.Host) error {
		bindKeys(h)
		held := 0
		pack.Keep(h, "held", &held)
		pack.FixedUpdate.On(h, func(float64) {
			player := input.From(h).Player(1)
			if player.Pressed("fire") { // shorter than the line's delay
				audio.From(h).Beep(audio.Tone{Freq: 440, Duration: 0.1})
				pack.Messages.Emit(h, pack.Message{Name: "bang"})
				h.Report(particles.From(h).Burst(pack.V(50, 50), 7, particles.Effect{Life: 5}))
			}
			if held = (held + 1) * int(player.Value("east")); held == 20 {
				audio.From(h).Beep(audio.Tone{Freq: 220, Duration: 2})
				pack.Messages.Emit(h, pack.Message{Name: "bang"})
				h.Report(particles.From(h).Burst(pack.V(50, 50), 100, particles.Effect{Life: 5}))
			}
		})
		return nil
	})
	a, b := tb.pair(100)
	ears := []*ear{{output: audio.From(a.Host).Output()}, {output: audio.From(b.Host).Output()}}
	bangs := 0
	On(b.Host, "bang", func(any) { bangs++ })
	play := func(steps int) {
		for step := range steps {
			b.keys.Inject(input.Event{Button: input.Left, Value: float64(step % 2)}) // so that the first rewinds in every frame
			tb.Steps(1)
			ears[0].listen(t)
			ears[1].listen(t)
		}
	}
	a.keys.Tap(input.Space)
	play(60)
	for i, e := range ears {
		if e.onsets != 1 || e.loud < 5 || e.loud > 7 {
			t.Errorf("ear %d has heard %d sounds in %d frames", i, e.onsets, e.loud)
		}
	}
	a.keys.Press(input.Right)
	play(18)
	a.keys.Release(input.Right)
	play(60)
	if ears[0].onsets != 1 || ears[1].onsets != 2 || ears[1].loud > 7+15 || bangs != 1 || particles.From(b.Match()).Count() != 7 {
		t.Errorf("the ears have %+v and %+v, with %d messages and %d particles", *ears[0], *ears[1], bangs, particles.From(b.Match()).Count())
	}
}

func TestThePlayersOwnPictureAndCameraLieOverTheMatch(t *testing.T) {
	red, blue := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}
	tb := start(t, server.Kind{Seats: 2}, func(h *pack.Host) error {
		render.From(h).Background = pack.RGB(0x0000ff)
		camera.From(h).Position = pack.V(1000, 0)
		h.Spawn(transform.At(1000, 0), render.Rect{Size: pack.V(40, 40), Color: pack.RGB(0xff0000)})
		return nil
	})
	a, b := tb.pair(20)
	a.Spawn(transform.At(1010, 0), render.Rect{Size: pack.V(10, 10), Color: pack.RGB(0x00ff00)})
	b.UseOwnCamera(true)
	camera.From(b.Host).Position = pack.V(1100, 0)
	tb.Steps(60)
	mine, theirs := render.From(a.Host).Screenshot(), render.From(b.Host).Screenshot()
	if mine.RGBAAt(310, 180) != red || mine.RGBAAt(330, 180).G != 255 || mine.RGBAAt(5, 5) != blue || theirs.RGBAAt(220, 180) != red || theirs.RGBAAt(320, 180) != blue {
		t.Errorf("the pictures have %v, %v, %v, %v and %v", mine.RGBAAt(310, 180), mine.RGBAAt(330, 180), mine.RGBAAt(5, 5), theirs.RGBAAt(220, 180), theirs.RGBAAt(320, 180))
	}
	wantAgreement(t, 60, a, b)
	a.Online.Leave()
	if tb.Steps(2); render.From(a.Host).Screenshot().RGBAAt(5, 5) == blue {
		t.Error("the match is still shown")
	}
}

func TestScriptsWithKeysOfTheirOwnPlayFromEitherSide(t *testing.T) {
	for file, source := range map[string]string{
		"sofa.lua": `
			local steps = { 0, 0 }
			function init(e)
			  Input.player_bind(1, "step", { "w" })
			  Input.player_bind(2, "step", { "up" })
			  Entity.set_name(e, "Board")
			  print(Scene.args().map, #Input.players(), Rollback.in_match(), Rollback.stats().state)
			end
			function fixed_update(e)
			  for player = 1, 2 do
			    if Input.player_pressed(player, "step") then
			      steps[player] = steps[player] + math.random(1, 1)
			      print("step", player)
			    end
			  end
			  Entity.set_custom(e, "Score", "steps", steps)
			end`,
		"sofa.js": `
			const steps = [0, 0];
			function init(e) {
			  Input.player_bind(1, "step", ["w"]);
			  Input.player_bind(2, "step", ["up"]);
			  Entity.set_name(e, "Board");
			  console.log(Scene.args().map, Input.players().length, Rollback.in_match(), Rollback.stats().state);
			}
			function fixed_update(e) {
			  for (const player of [1, 2]) {
			    if (Input.player_pressed(player, "step")) {
			      steps[player - 1] += Math.ceil(Math.random());
			      console.log("step", player);
			    }
			  }
			  Entity.set_custom(e, "Score", "steps", steps);
			}`,
	} {
		t.Run(file, func(t *testing.T) {
			tb := start(t, server.Kind{Seats: 2}, func(h *pack.Host) error {
				h.Spawn(pack.Script{Path: pack.Asset(file)})
				return nil
			}, enginetest.Assets(map[string]string{file: source}), jengine.WithScripts(lua.New(), js.New()))
			forest := online.Options{Match: map[string]any{"map": "forest"}}
			a, b := tb.join(lineOf(60), forest), tb.join(lineOf(60), forest)
			a.StartSyncTest()
			tb.Steps(40)
			for _, key := range []input.Button{"w", "up"} {
				b.keys.Tap(key)
				tb.Steps(3)
			}
			a.keys.Tap("up")
			tb.Steps(40)
			wantAgreement(t, 40, a, b)
			for _, c := range []client{a, b} {
				got := fmt.Sprint(strings.Fields(c.Output.String()), c.Call("Rollback.get_custom", "Board", "Score", "steps"))
				if got != "[forest 2 true none step 2 step 2 step 1] [1 2]" {
					t.Error(got)
				}
			}
		})
	}
}

func TestAPeerThatBreaksTheRulesIsRefusedAndHarmsNobody(t *testing.T) {
	for want, frame := range map[string][]byte{
		"a move is malformed":      []byte("V\x05"),
		"out of range":             []byte("V\x05\x00\x01\xff"),
		"a move for tick 5000":     wire.OwnMove{Tick: 5000}.Encode(),
		"has spoken for seat 1":    wire.Hashes{Seat: 1, Hashes: []uint32{1}}.Encode(wire.TagHashes),
		"a hash for tick 900":      wire.Hashes{Tick: 900, Hashes: []uint32{1}}.Encode(wire.TagHashes),
		"nobody has asked for":     wire.Hashes{}.Encode(wire.TagPieces),
		"asked twice":              wire.Follow{}.Encode(),
		`no frame of the kind 'T'`: wire.Tracks{Stretches: []wire.Stretch{{Seat: 1, Runs: []wire.Run{{Ticks: 9}}}}}.Encode(),
		`no frame of the kind 'M'`: wire.Message{Name: "m", Data: []byte("1")}.Encode(),
	} {
		t.Run(want, func(t *testing.T) {
			tb := start(t, server.Kind{Seats: 3, StartWith: 2}, brawl)
			a, b := tb.pair(20)
			raw := tb.Dial("")
			hello, _ := wire.Hello{Kind: "match"}.Encode()
			for _, data := range [][]byte{hello, wire.Follow{}.Encode(), frame} {
				_ = raw.Send(net.Message{Data: data, Binary: true})
				tb.Steps(2)
			}
			before := a.Stats().Confirmed
			tb.Steps(60)
			var bye wire.Bye
			for _, event := range raw.Poll() {
				if wire.TagOf(event.Message.Data) == wire.TagBye {
					bye, _ = wire.DecodeControl[wire.Bye](event.Message.Data)
				}
			}
			if !strings.Contains(bye.Reason, want) || tb.Rooms()[0].Players != 2 {
				t.Errorf("it was told %q", bye.Reason)
			}
			wantAgreement(t, before+55, a, b)
		})
	}
}

func TestAClientWithoutThePackageIsToldSo(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2}, brawl)
	g := enginetest.Start(t, jengine.WithPackages(net.New(net.WithDialer(tb.Dial)), online.New()))
	g.Call("Online.join", "local:", "match")
	for range 5 {
		g.Frames(1)
		tb.Step()
	}
	if reason := online.From(g.Host).Reason(); !strings.Contains(reason, "lacks the package jengine-rollback") {
		t.Errorf("the reason is %q", reason)
	}
}
