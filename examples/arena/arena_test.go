package main

import (
	"bytes"
	"encoding/json"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/arena/match"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
)

type ship struct {
	Name string
	X    float64
	Bot  bool
}

// spectator joins a match, and follows its ships.
type spectator struct {
	t     *testing.T
	conn  *net.Conn
	ships []ship
}

func watch(t *testing.T, url string) *spectator {
	s := &spectator{t: t, conn: net.NewConn()}
	s.conn.Connect(url)
	t.Cleanup(s.conn.Close)
	return s
}

func (s *spectator) ship(name string) ship {
	if i := slices.IndexFunc(s.ships, func(ship ship) bool { return ship.Name == name }); i >= 0 {
		return s.ships[i]
	}
	return ship{}
}

// until runs the games until done.
func (s *spectator) until(what string, done func() bool, games ...*enginetest.Game) {
	s.t.Helper()
	for limit := time.Now().Add(30 * time.Second); !done(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(limit) {
			s.t.Fatalf("gave up waiting for %s: %+v, %v", what, s.ships, s.conn.Err())
		}
		for _, g := range games {
			g.Frames(1)
		}
		s.conn.Pump()
		for _, m := range s.conn.Drain() {
			var snapshot struct{ Ships []ship }
			if err := json.Unmarshal(m.Data, &snapshot); err != nil {
				s.t.Fatal(err)
			}
			s.ships = snapshot.Ships
		}
	}
}

func hostForTest(t *testing.T) (url string, stop func() error) {
	game, err := match.New(0, 1)
	if err != nil {
		t.Fatal(err)
	}
	if url, stop, err = serveInBackground(game, "127.0.0.1:0"); err != nil {
		t.Fatal(err)
	}
	return url, stop
}

func TestPlayersShareAMatch(t *testing.T) {
	url, stop := hostForTest(t)
	ada, bo := enginetest.Start(t, options(url, "Ada")...), enginetest.Start(t, options(url, "Bo")...)
	s := watch(t, url)
	s.until("both to join", func() bool { return s.ship("Ada").X > 0 && s.ship("Bo").X > 0 }, ada, bo)
	from := s.ship("Ada").X
	input.From(ada.Host).Press(input.Right)
	s.until("Ada to move", func() bool { return s.ship("Ada").X > from+5 }, ada, bo)
	bo.Close()
	s.until("Bo to leave", func() bool { return len(s.ships) == 2 }, ada)

	if err := stop(); err != nil {
		t.Fatal(err)
	}
	bag := net.From(ada.Host).Shared()
	s.until("the news of the end", func() bool { return bag.State == net.Closed }, ada)
	if !strings.Contains(bag.Error, "the server has stopped") {
		t.Errorf("the reason is %q", bag.Error)
	}
	input.From(ada.Host).Tap(input.Space)
	s.until("another try to fail", func() bool { return bag.State == net.Failed }, ada)
}

func TestASeedGivesOnePictureAndReplays(t *testing.T) {
	dir := t.TempDir()
	picture := func(flags jengine.Flags) []byte {
		flags.Headless, flags.Saves, flags.Screenshot = true, "memory", filepath.Join(dir, "last.png")
		if err := run(t.Context(), flags, settings{listen: match.Address, fill: 4}); err != nil {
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
	if !bytes.Equal(first, picture(jengine.Flags{Frames: 30})) {
		t.Error("two runs differ")
	}
	if !bytes.Equal(first, picture(jengine.Flags{Replay: recording})) {
		t.Error("the replay, which has no server, differs")
	}
	if bytes.Equal(first, picture(jengine.Flags{Frames: 30, Seed: new(uint64(2))})) {
		t.Error("another seed gives the same picture")
	}
}

func TestTheEndOfARoundIsDrawn(t *testing.T) {
	game, err := match.New(3, 1)
	if err != nil {
		t.Fatal(err)
	}
	for range 61 * 60 {
		game.Step()
	}
	g := enginetest.Start(t, options("local:", "", net.WithDialer(lockstep(game)))...)
	g.Frames(6)
	if border := render.From(g.Host).Screenshot().RGBAAt(82, 180); border != (color.RGBA{0x3a, 0x4a, 0x9c, 0xff}) {
		t.Errorf("where the notice's border belongs there is %v", border)
	}
}
