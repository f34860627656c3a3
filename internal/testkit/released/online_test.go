package released_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

// nudgeTick is when the recorder spoils one player's match, since only a desync leaves a .match file.
const nudgeTick = 70

// streetOptions returns those of sources/street. Its desyncs are recorded in a folder.
func streetOptions(set, folder string, network ...net.Option) []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(os.DirFS(source(set, "street"))),
		jengine.WithScripts(lua.New()),
		jengine.WithPackages(net.New(network...), online.New(), server.New(), rollback.New(rollback.WithRecordings(folder))),
	}
}

// session is a server of sources/street and its players, in one process and with no socket.
type session struct {
	set, folder string // the folder gets what the server and the players record
	rooms       *server.Server
	players     []*enginetest.Game
}

func startSession(t *testing.T, set string) *session {
	t.Helper()
	folder := t.TempDir()
	factory := jengine.Factory(streetOptions(set, folder)...)
	rooms, err := server.Start(factory, server.WithManualClock(), server.WithSeed(seed), server.WithRecordings(folder))
	must(t, err)
	return &session{set: set, folder: folder, rooms: rooms}
}

// addPlayer starts a client, on a line that is slow enough for predictions and guesses to matter.
func (s *session) addPlayer(t *testing.T, more ...pack.Package) *enginetest.Game {
	t.Helper()
	line := net.BadLine{Delay: 50 * time.Millisecond, Jitter: 20 * time.Millisecond, Seed: seed}
	options := streetOptions(s.set, s.folder, net.WithDialer(s.rooms.Dial), net.WithBadLine(line))
	player := enginetest.Start(t, append(options, jengine.WithSeed(seed), jengine.WithPackages(more...))...)
	s.players = append(s.players, player)
	return player
}

// play runs the session to its end, with one timeline for each player.
func (s *session) play(t *testing.T, ticks int, inputs ...timeline) {
	t.Helper()
	for tick := range ticks {
		s.rooms.Step()
		for i, player := range s.players {
			input.From(player.Host).Inject(inputs[i][tick]...)
			player.Frames(1)
		}
	}
	must(t, s.rooms.Shutdown(t.Context()))
}

// keep copies into the set the one recording that matches a pattern.
func (s *session) keep(t *testing.T, pattern, name string) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(s.folder, pattern))
	if err != nil || len(files) != 1 {
		t.Fatalf("%s matches %q, want one file: %v", pattern, files, err)
	}
	copyFile(t, filepath.Join(s.set, "recordings", name), files[0])
}

// recordStreet is the recorder's side of TestClientRecording, TestRoomRecording and TestClientSave.
func recordStreet(t *testing.T, set string) {
	t.Helper()
	s := startSession(t, set)
	var recording bytes.Buffer
	first := s.addPlayer(t, replay.Record(&recording))
	second := s.addPlayer(t, snapshot.New(), storage.Use(storage.Folder(filepath.Join(set, "whole-saves"))))
	s.addPlayer(t)
	s.play(t, 150,
		timeline{2: tap("1"), 40: press(input.Right), 70: release(input.Right), 80: write("grüße")},
		timeline{15: tap("1"), 50: press(input.Left), 65: release(input.Left), 90: write("hello")},
		timeline{30: tap("1"), 60: write("bye"), 100: tap(input.Escape)})
	must(t, snapshot.From(second.Host).Save("street"))
	second.Frames(1) // on its slow line, it has yet to hear that the server has stopped
	first.Close()    // which ends the recording
	must(t, os.WriteFile(filepath.Join(set, "recordings", "street-client.replay"), recording.Bytes(), 0o666))
	s.keep(t, "street-*.replay", "street-room.replay")
}

func replayStreet(t *testing.T, set, name string) *pack.Host {
	t.Helper()
	offline := noNetwork{t}
	options := streetOptions(set, t.TempDir(), net.WithDialer(offline.dial), net.WithRoundTripper(offline))
	return jengine.Replay(t, filepath.Join(set, "recordings", name), options...).Host()
}

// checkStreet checks what the room and its clients agree on.
func checkStreet(t *testing.T, h *pack.Host) {
	t.Helper()
	wantNear(t, "the first walker", position(t, h, "Walker 1"), pack.V(160, 180), 0.01)
	wantNear(t, "the second walker", position(t, h, "Walker 2"), pack.V(170, 180), 0.01)
	wantEqual(t, "the walker of the player who left", h.Find("Walker 3"), 0)
	wantBag(t, h, find(t, h, "Game"), "Said", "", `{"seat_1": "grüße", "seat_2": "hello", "seat_3": "bye"}`)
	wantBag(t, h, find(t, h, "Walker 2"), "Walker", "hat", `"straw"`)
	friend, err := h.Custom(find(t, h, "Walker 2"), "Walker", "friend")
	must(t, err)
	wantEqual[any](t, "the second walker's friend", friend, float64(find(t, h, "Kiosk")))
}

func TestClientRecording(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		h := replayStreet(t, set, "street-client.replay")
		checkStreet(t, h)
		wantEqual(t, "the seat", online.From(h).Seat(), 1)
	})
}

func TestRoomRecording(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		h := replayStreet(t, set, "street-room.replay")
		checkStreet(t, h)
		wantEqual(t, "the list of seats", server.From(h).Seats(), []int{1, 2})
	})
}

// A client's save holds the room's entities, but not its seat, so they go in the first frame after it is loaded.
func TestClientSave(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		folder := t.TempDir()
		copyFile(t, filepath.Join(folder, "street.json"), wholeSaveFile(set, "street"))
		saves := jengine.WithPackages(snapshot.New(), storage.Use(storage.Folder(folder)))
		g := enginetest.Start(t, append(streetOptions(set, folder, net.WithDialer(noNetwork{t}.dial)), saves)...)
		loadWhole(t, g, "street")
		wantHeld(t, "the save", readSave[any](t, wholeSaveFile(set, "street")), savedAgain(t, g))
		checkStreet(t, g.Host)

		g.Frames(1)
		wantEqual(t, "the status", online.From(g.Host).Status(), online.Left)
		wantEqual(t, "the count of entities", g.World().Len(), 1)
	})
}

// afterTicks returns a package that calls fn after the update of each tick of a match.
func afterTicks(fn func(h *pack.Host)) pack.Package {
	return pack.Func(func(h *pack.Host) error {
		pack.AfterUpdate.On(h, func(float64) {
			if rollback.From(h).InMatch() {
				fn(h)
			}
		})
		return nil
	})
}

// recordMatch is the recorder's side of TestMatchRecording.
func recordMatch(t *testing.T, set string) {
	t.Helper()
	s := startSession(t, set)
	s.addPlayer(t, afterTicks(func(h *pack.Host) {
		if h.Frame() == nudgeTick {
			transform.From(h).Move(h.Find("Knot"), pack.V(0, 1))
		}
	}))
	s.addPlayer(t)
	s.play(t, 180,
		timeline{2: tap("2"), 40: tap(input.Space)},
		timeline{10: tap("2"), 45: tap(input.Space), 55: tap(input.Space), 65: tap(input.Space)})
	for _, player := range s.players {
		player.WantError("desync")
	}
	s.keep(t, "desync-seat1-*.match", "tug.match")
}

func TestMatchRecording(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		var knot pack.Vec
		rewinds := 0
		watcher := afterTicks(func(h *pack.Host) { knot = position(t, h, "Knot") })
		counter := pack.Func(func(h *pack.Host) error {
			pack.Restored.On(h, func(struct{}) { rewinds++ })
			return nil
		})
		game := jengine.Factory(append(streetOptions(set, t.TempDir()), jengine.WithPackages(watcher, counter))...)
		file := filepath.Join(set, "recordings", "tug.match")
		must(t, rollback.ReplayInput(game, file))
		wantNear(t, "the knot", knot, pack.V(360, 207), 0)
		wantEqual(t, "the count of rewinds", rewinds, 5)

		err := rollback.Replay(game, file)
		if filepath.Base(set) != "v"+pack.Version { // only the peer's hashes show the nudge, and another release passes over them
			must(t, err)
			return
		}
		desync, ok := errors.AsType[*rollback.Desync](err)
		if !ok {
			t.Fatalf("the replay gives %v, want the desync", err)
		}
		wantEqual(t, "the tick of the desync", desync.Tick, nudgeTick)
		wantEqual(t, "the component that differs", desync.Component, "transform")
	})
}
