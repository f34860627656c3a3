package online_test

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/package/transform"
)

func walkingKind() server.Kind { return server.Kind{Actions: []string{"left", "right", "space"}} }

// walk is the one rule that both sides run.
func walk(h *pack.Host, e ecs.Entity, in net.Input) {
	step := pack.V(2*in.Axis("left", "right"), 0)
	if in.Pressed["space"] {
		step.Y = 10
	}
	transform.From(h).Move(e, step)
}

func walkingRoom(h *pack.Host) {
	hero := h.Spawn(pack.Name("Hero"), transform.At(0, 0), server.Replicated{Owner: 1})
	pack.FixedUpdate.On(h, func(float64) { walk(h, hero, server.From(h).Input(1)) })
}

func predictWalking(h *pack.Host) error {
	online.Appeared.On(h, func(e ecs.Entity) {
		h.Report(online.Predict(h, e, func(e ecs.Entity, in net.Input, _ float64) { walk(h, e, in) }))
	})
	return nil
}

func TestTheOwnersEntityAnswersAtOnceAndIsNeverCorrected(t *testing.T) {
	g := start(t, walkingKind(), walkingRoom)
	c := g.join(net.BadLine{Delay: 100 * time.Millisecond, Jitter: 15 * time.Millisecond}, jengine.WithPackages(pack.Func(predictWalking)))
	g.Steps(60)
	keys := input.From(c.Host)
	var want pack.Vec
	for frame := range 600 {
		switch frame % 50 {
		case 0:
			keys.Press(input.Right)
		case 17:
			keys.Release(input.Right)
		case 20, 21:
			keys.Tap(input.Space)
			want.Y += 10
		}
		if frame%50 < 17 {
			want.X += 2
		}
		if g.Steps(1); position(c.Host, "Hero") != want {
			t.Fatalf("in frame %d it is at %v, want %v", frame, position(c.Host, "Hero"), want)
		}
	}
	if ping := c.Online.Ping(); position(g.room, "Hero") != want || ping < 0.2 || ping > 0.3 {
		t.Errorf("the room has it at %v, want %v, with a ping of %v", position(g.room, "Hero"), want, ping)
	}
}

func TestACorrectionIsDrawnAway(t *testing.T) {
	g := start(t, walkingKind(), walkingRoom)
	c := g.join(net.BadLine{Delay: 50 * time.Millisecond}, jengine.WithPackages(pack.Func(predictWalking)))
	g.Steps(30)
	transform.From(g.room).Move(g.room.Find("Hero"), pack.V(0, 40))
	drawn := func() float64 { return transform.From(c.Host).Of(c.Find("Hero")).Drawn().Y }
	hat := c.Spawn(transform.At(0, 0))
	c.Report(c.SetParent(hat, c.Find("Hero")))
	told := map[ecs.Entity]any{c.Find("Hero"): nil, hat: nil} // in the update, which is when a script draws
	pack.Update.On(c.Host, func(float64) {
		for e := range told {
			shown, _ := c.Call("Online.shown_at", e).(map[string]any)
			told[e] = shown["y"]
		}
	})
	for range 90 {
		before := drawn()
		if g.Steps(1); drawn()-before > 7 || drawn() < before {
			t.Fatalf("it is drawn at %v, after %v", drawn(), before)
		}
		if told[c.Find("Hero")] != drawn() || told[hat] != drawn() {
			t.Fatalf("it is drawn at %v, and a script is told %v of it and its child", drawn(), told)
		}
	}
	if drawn() != 40 || position(c.Host, "Hero").Y != 40 {
		t.Errorf("it is drawn at %v", drawn())
	}
}

func TestASilenceIsMeasuredAcrossAReconnection(t *testing.T) {
	g := start(t, walkingKind(), walkingRoom)
	c := g.join(net.BadLine{})
	g.Steps(30)
	if silence := c.Online.Silence(); silence > 0.1 {
		t.Errorf("on a good line it is %v", silence)
	}
	c.Frames(300) // the room stands still meanwhile
	if silence := c.Online.Silence(); silence < 4.9 || silence > 5.1 || c.Online.Status() != online.Reconnecting {
		t.Errorf("after five seconds it is %v, and the client is %s", silence, c.Online.Status())
	}
	g.Steps(30)
	if silence := c.Online.Silence(); silence > 0.1 {
		t.Errorf("back in the room it is %v", silence)
	}
}

func TestInputIsAtRestInAPauseAndNoTapIsLostInAStall(t *testing.T) {
	g := start(t, walkingKind(), walkingRoom)
	c := g.join(net.BadLine{})
	input.From(c.Host).Press(input.Right)
	g.Steps(10)
	c.SetPaused(true)
	g.Steps(60)
	c.SetPaused(false)
	input.From(c.Host).Release(input.Right)
	c.Frames(5) // the room stands still meanwhile, so these all reach it at once
	input.From(c.Host).Tap(input.Space)
	c.Frames(90)
	g.Steps(5)
	if at := position(g.room, "Hero"); at != pack.V(20, 10) {
		t.Errorf("it is at %v", at)
	}
}

func TestAShotIsJudgedAsTheShooterSawIt(t *testing.T) {
	var hits, hitsNow, misses []float64
	judge := func(h *pack.Host, aim pack.Vec) {
		ray := physics.Ray{From: pack.V(aim.X, -50), To: pack.V(aim.X, 50), Areas: true}
		if _, isHit := physics.From(h).Raycast(ray); isHit {
			hitsNow = append(hitsNow, aim.X)
		}
		now := position(h, "Duck")
		server.From(h).AsSeenBy(1, func() {
			if _, isHit := physics.From(h).Raycast(ray); isHit {
				hits = append(hits, aim.X)
			}
			misses = append(misses, math.Abs(position(h, "Duck").X-aim.X))
		})
		if position(h, "Duck") != now {
			t.Error("the duck was not put back")
		}
	}
	g := start(t, walkingKind(), func(h *pack.Host) {
		h.Spawn(pack.Name("Duck"), transform.At(0, 0), physics.Area{Size: pack.V(4, 4)}, server.Replicated{},
			pack.OnFixedUpdate(func(e ecs.Entity, _ float64) { transform.From(h).Move(e, pack.V(5, 0)) }))
		server.On(h, "shoot", func(_ int, aim pack.Vec) { judge(h, aim) })
		pack.Update.On(h, func(float64) {
			if in := server.From(h).Input(1); in.Pressed["space"] {
				judge(h, in.Aim)
			}
		})
	})
	c := g.join(net.BadLine{Delay: 80 * time.Millisecond, Jitter: 30 * time.Millisecond})
	c.System("aim", pack.PhasePreUpdate, 0, func(float64) { c.Report(c.Online.SetAim(position(c.Host, "Duck"))) })
	for range 5 {
		g.Steps(37)
		c.Call("Online.send", "shoot", position(c.Host, "Duck"))
		g.Steps(22)
		input.From(c.Host).Tap(input.Space)
	}
	g.Steps(30)
	if len(hits) != 10 || len(hitsNow) != 0 || slices.Max(misses) > 0.4 {
		t.Errorf("%d of 10 hit, %d would have as things stood, and they were off by %v", len(hits), len(hitsNow), misses)
	}
}

func TestAClientPassesTheSyncTestAndReplaysWithNoServer(t *testing.T) {
	joining := func(h *pack.Host) error {
		pack.Update.On(h, func(float64) {
			if h.Frame() == 2 {
				h.Report(online.From(h).Join("local:", "room", online.Options{}))
				online.List(h, "local:", func([]net.RoomInfo, error) { h.Spawn(pack.Name("Listed")) })
			}
			h.Report(online.From(h).Send("hello", h.Frame()))
		})
		return predictWalking(h)
	}
	var file bytes.Buffer
	heard := 0
	g := start(t, walkingKind(), func(h *pack.Host) {
		walkingRoom(h)
		h.StartSyncTest()
		server.On(h, "hello", func(int, int) {
			if !h.Rerunning() {
				heard++
			}
		})
	})
	client := jengine.WithPackages(pack.Func(joining))
	c := g.Client(net.BadLine{Delay: 40 * time.Millisecond, Jitter: 40 * time.Millisecond, CutEvery: 2 * time.Second}, client, jengine.WithPackages(replay.Record(&file)))
	c.StartSyncTest()
	for range 20 {
		input.From(c.Host).Tap(input.Space)
		input.From(c.Host).Press(input.Right)
		g.Steps(15)
	}
	ended := position(c.Host, "Hero")
	if c.SyncTested() != 300 || g.room.SyncTested() < 250 || ended.X < 200 || heard < 250 || heard > 300 || c.Find("Listed") == 0 {
		t.Errorf("%d and %d frames were checked, it is at %v, and the room heard %d", c.SyncTested(), g.room.SyncTested(), ended, heard)
	}
	c.Close()

	recording, err := replay.Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	again := enginetest.Start(t, jengine.WithPackages(net.New(), online.New(), pack.Func(components), replay.Play(recording)), client,
		jengine.WithScene("client", func(*pack.Host) error { return nil }))
	if err := replay.From(again.Host).Run(t.Context(), nil); err != nil || position(again.Host, "Hero") != ended {
		t.Errorf("the replay ends at %v, want %v: %v", position(again.Host, "Hero"), ended, err)
	}
}

// predictedHero starts a room with a hero, whom a client on a slow line predicts.
func predictedHero(t *testing.T) (*game, *roomtest.Client) {
	g := start(t, walkingKind(), walkingRoom)
	c := g.join(net.BadLine{Delay: 100 * time.Millisecond}, jengine.WithPackages(pack.Func(predictWalking)))
	g.Steps(60)
	return g, c
}

// wantSteadyWalk holds a key, and fails unless each step moves the hero as the rule says.
func wantSteadyWalk(t *testing.T, g *game, c *roomtest.Client) {
	t.Helper()
	input.From(c.Host).Press(input.Right)
	for frame := range 60 {
		before := position(c.Host, "Hero").X
		g.Steps(1)
		if step := position(c.Host, "Hero").X - before; step != 2 {
			t.Fatalf("in frame %d it has moved %v", frame, step)
		}
	}
}

func TestTheRoomGoesOnWhileGameTimeIsStopped(t *testing.T) {
	for name, stop := range map[string]func(h *pack.Host, isStopped bool){
		"by a pause":      (*pack.Host).SetPaused,
		"by a scale of 0": func(h *pack.Host, isStopped bool) { h.SetTimeScale(map[bool]float64{false: 1}[isStopped]) },
	} {
		t.Run(name, func(t *testing.T) {
			g, c := predictedHero(t)
			wantSteadyWalk(t, g, c)
			stop(c.Host, true)
			transform.From(g.room).Move(g.room.Find("Hero"), pack.V(0, 40))
			g.Steps(180)
			drawn := transform.From(c.Host).Of(c.Find("Hero")).Drawn()
			if want := pack.V(120, 40); position(g.room, "Hero") != want || drawn != want {
				t.Errorf("the room has it at %v, and it is drawn at %v", position(g.room, "Hero"), drawn)
			}
			stop(c.Host, false)
			wantSteadyWalk(t, g, c)
		})
	}
}

func TestARestoreDoesNotUpsetAPrediction(t *testing.T) {
	g, c := predictedHero(t)
	var past pack.Snapshot
	if err := c.Snapshot(&past); err != nil {
		t.Fatal(err)
	}
	g.Steps(120)
	if err := c.Restore(&past); err != nil {
		t.Fatal(err)
	}
	wantSteadyWalk(t, g, c)
}

func TestAnEntityChangesHandsOnce(t *testing.T) {
	g, c := predictedHero(t)
	owned := []bool{true}
	note := func(float64) { owned = append(owned, c.Online.Owns(c.Find("Hero"))) }
	c.System("note", pack.PhasePreUpdate, 0, note)
	pack.Update.On(c.Host, note)
	for _, owner := range []int{2, 1} {
		ecs.Get[server.Replicated](g.room.World(), g.room.Find("Hero")).Owner = owner
		g.Steps(60)
	}
	if changes := slices.Compact(owned); !slices.Equal(changes, []bool{true, false, true}) {
		t.Errorf("the client has owned it like this: %v", changes)
	}
	wantSteadyWalk(t, g, c)
}

func TestAPredictionIsDrawnEvenlyAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{20, 50, 144} {
		g, c := predictedHero(t)
		c.IsFrozen = true
		input.From(c.Host).Press(input.Right)
		drawn := func() float64 { return transform.From(c.Host).Of(c.Find("Hero")).Drawn().X }
		for frame, ticks := 1, 0; frame <= 5*rate; frame++ {
			for ; ticks < frame*60/rate; ticks++ {
				g.Steps(1)
			}
			before := drawn()
			c.Step(1 / float64(rate))
			if speed := (drawn() - before) * float64(rate); frame > 2*rate && math.Abs(speed-120) > 1 {
				t.Fatalf("at %d Hz it is drawn moving at %v in frame %d", rate, speed, frame)
			}
		}
	}
}
