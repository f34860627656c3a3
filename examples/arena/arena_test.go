package main

import (
	"bytes"
	"image/color"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/examples/arena/match"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func serverForTest(t testing.TB, fill int, opts ...server.Option) *server.Server {
	rooms, err := match.Start(fill, opts...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = rooms.Shutdown(t.Context()) })
	return rooms
}

// shipsIn returns where a client shows each ship, by its name.
func shipsIn(g *enginetest.Game) map[string]pack.Vec {
	ships := map[string]pack.Vec{}
	for _, e := range g.Tagged("ship") {
		ships[ecs.Get[match.Ship](g.World(), e).Name] = transform.From(g.Host).Of(e).Position
	}
	return ships
}

func showsANotice(g *enginetest.Game) bool {
	return render.From(g.Host).Screenshot().RGBAAt(82, 180) == color.RGBA{0x3a, 0x4a, 0x9c, 0xff} // its border
}

func TestPlayersShareAMatch(t *testing.T) {
	rooms := serverForTest(t, 0, server.WithManualClock())
	line := []net.Option{net.WithDialer(rooms.Dial), net.WithBadLine(net.BadLine{Delay: 100 * time.Millisecond})}
	ada, bo := enginetest.Start(t, options(settings{name: "Ada"}, line...)...), enginetest.Start(t, options(settings{name: "Bo"}, line...)...)
	play := func(ticks int) {
		for range ticks {
			rooms.Step()
			ada.Frames(1)
			bo.Frames(1)
		}
	}
	play(60)
	from := shipsIn(ada)["Ada"]
	input.From(ada.Host).Tap(input.Space)
	play(4)
	if shipsIn(ada)["Ada"].Distance(from) < 10 || shipsIn(bo)["Ada"].Distance(from) > 0.1 {
		t.Errorf("a dash from %v should show at once, and only to Ada: %v, %v", from, shipsIn(ada), shipsIn(bo))
	}
	play(180)
	if shipsIn(bo)["Ada"].Distance(from) < 10 || shipsIn(bo)["Ada"].Distance(shipsIn(ada)["Ada"]) > 0.5 {
		t.Errorf("they should agree on where the dash from %v ended: %v, %v", from, shipsIn(ada), shipsIn(bo))
	}

	online.From(bo.Host).Leave()
	play(30)
	if len(shipsIn(ada)) != 1 || showsANotice(ada) || !showsANotice(bo) {
		t.Errorf("only Ada should be playing: %v", shipsIn(ada))
	}
	input.From(bo.Host).Tap(input.Space)
	play(60)
	if len(shipsIn(ada)) != 2 || showsANotice(bo) {
		t.Errorf("Bo should be back: %v", shipsIn(ada))
	}

	_ = rooms.Shutdown(t.Context())
	play(30)
	if reason := online.From(ada.Host).Reason(); reason != "the server has stopped" || !showsANotice(ada) {
		t.Errorf("the reason is %q", reason)
	}
}

func TestTheEndOfARoundIsDrawn(t *testing.T) {
	rooms := serverForTest(t, 3, server.WithManualClock())
	g := enginetest.Start(t, append(options(settings{}, net.WithDialer(rooms.Dial)), stepping(rooms))...)
	for range 59 * 6 { // the client is spared nine frames in ten
		g.Frames(1)
		for range 9 {
			rooms.Step()
		}
	}
	g.Frames(120)
	if online.From(g.Host).Status() != online.Joined || !showsANotice(g) {
		t.Error("no winner is shown")
	}
}

func TestASeedGivesOnePictureAndReplays(t *testing.T) {
	dir := t.TempDir()
	picture := func(flags jengine.Flags) []byte {
		flags.Headless, flags.Saves, flags.Screenshot = true, "memory", filepath.Join(dir, "last.png")
		if err := run(t.Context(), flags, settings{fill: 4}); err != nil {
			t.Fatal(err)
		}
		png, err := os.ReadFile(flags.Screenshot)
		if err != nil {
			t.Fatal(err)
		}
		return png
	}
	recording := filepath.Join(dir, "run.replay")
	first := picture(jengine.Flags{Frames: 30, Record: recording})
	if !bytes.Equal(first, picture(jengine.Flags{Frames: 30, SyncTest: true})) {
		t.Error("a second run, under the sync test, differs")
	}
	if !bytes.Equal(first, picture(jengine.Flags{Replay: recording})) {
		t.Error("the replay, which has no server, differs")
	}
	if bytes.Equal(first, picture(jengine.Flags{Frames: 30, Seed: new(uint64(2))})) {
		t.Error("another seed gives the same picture")
	}
}
