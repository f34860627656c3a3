package server_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// goRoom is a game whose one scene is a function.
func goRoom(enter func(h *pack.Host, room *server.System)) []jengine.Option {
	return []jengine.Option{jengine.WithScene("room", func(h *pack.Host) error {
		enter(h, server.From(h))
		return nil
	})}
}

func emptyRoom() []jengine.Option { return goRoom(func(*pack.Host, *server.System) {}) }

func withKind(kind server.Kind) server.Option {
	kind.Scene = "room"
	return server.WithRoom("duel", kind)
}

// project is a game of files, with a room "duel" of two seats whose scene runs one script.
func project(script, source string) []jengine.Option {
	return []jengine.Option{jengine.WithScripts(lua.New(), js.New()), jengine.WithProject(fstest.MapFS{
		"project.jengine": {Data: []byte(`{"name": "Duel", "settings": {"actions": {"east": ["right"]},
			"rooms": {"duel": {"scene": "scenes/duel.scene", "seats": 2}}}}`)},
		"assets/scenes/duel.scene": {Data: []byte(`{"entities": [{"components": {"script": {"path": "` + script + `"}}}]}`)},
		"assets/" + script:         {Data: []byte(source)},
	})}
}

func codeOf(c *roomtest.Client) string {
	info, _ := c.Online.Room()
	return info.Code
}

func wantEnding(t *testing.T, c *roomtest.Client, status online.Status, cause online.Cause, reason string) {
	t.Helper()
	if got := c.Online; got.Status() != status || got.Cause() != cause || !strings.Contains(got.Reason(), reason) {
		t.Errorf("the client is %s, for %s: %q; want %s, for %s: %q", got.Status(), got.Cause(), got.Reason(), status, cause, reason)
	}
}

func refused(table *roomtest.Table, kind string, options online.Options, more ...jengine.Option) *roomtest.Client {
	return table.Ask(table.Client(net.BadLine{}, more...), kind, options)
}

func TestAScriptReadsAnAxisAndATestSeesTheRoomsEngine(t *testing.T) {
	table := roomtest.Start(t, project("rules.lua", `
		function init(e) Entity.set_name(e, "Rules") end
		function fixed_update(e)
		  Entity.set_custom(e, "Seen", "axis", Room.axis(1, "west", "east"))
		  Entity.set_custom(e, "Seen", "slip", select(2, pcall(Room.axis, 1, "wset", "east")))
		end`), server.WithRoom("duel", server.Kind{Scene: "scenes/duel.scene", Actions: []string{"west", "east"}}))
	c := table.Client(net.BadLine{})
	c.Call("Input.bind", "west", []string{"left"})
	table.Ask(c, "duel", online.Options{})
	input.From(c.Host).Press(input.Left)
	table.Steps(10)
	room := table.Engine(codeOf(c))
	seen, err := room.Custom(room.Find("Rules"), "Seen", "")
	if text := fmt.Sprint(seen); err != nil || !strings.Contains(text, "axis:-1") || !strings.Contains(text, `no action "wset"`) {
		t.Errorf("the room has seen %s: %v", text, err)
	}
	if table.Engine("NOSUCH") != nil {
		t.Error("a room that does not exist has an engine")
	}
}

func TestAnAxisIsAtRestOutsideARoom(t *testing.T) {
	g := enginetest.Start(t, jengine.WithPackages(server.New()))
	if axis := g.Call("Room.axis", 1, "west", "east"); axis != 0.0 {
		t.Errorf("it is %v", axis)
	}
}

// hear collects a client's messages of a name.
func hear[T any](c *roomtest.Client, name string) *[]T {
	var heard []T
	online.On(c.Host, name, func(data T) { heard = append(heard, data) })
	return &heard
}

func TestClientsFillARoomBeforeAnotherOpens(t *testing.T) {
	table := roomtest.Start(t, emptyRoom(), withKind(server.Kind{Seats: 2}))
	a, b, c := table.Join("duel", online.Options{}), table.Join("duel", online.Options{}), table.Join("duel", online.Options{})
	forest := table.Join("duel", online.Options{Match: map[string]any{"map": "forest"}})
	forestToo := table.Join("duel", online.Options{Match: map[string]any{"map": "forest"}})
	if codeOf(a) != codeOf(b) || codeOf(c) == codeOf(a) || codeOf(forest) == codeOf(c) || codeOf(forest) != codeOf(forestToo) {
		t.Errorf("the rooms are %v", table.Rooms())
	}
	a.Online.Leave()
	table.Steps(2)
	if again := table.Join("duel", online.Options{Code: codeOf(b)}); again.Online.Seat() != 1 || b.Online.Seat() != 2 {
		t.Errorf("the free seat was not given out again: got %d", again.Online.Seat())
	}
	wantEnding(t, refused(table, "duel", online.Options{Code: codeOf(b)}), online.Failed, "full", "the room is full")
	wantEnding(t, refused(table, "dual", online.Options{}), online.Failed, "no_room", `did you mean "duel"?`)
}

func TestAPrivateRoomIsFoundOnlyByItsCode(t *testing.T) {
	table := roomtest.Start(t, emptyRoom(), withKind(server.Kind{}))
	host, stranger := table.Join("duel", online.Options{Private: true}), table.Join("duel", online.Options{})
	friend := table.Join("duel", online.Options{Code: " " + strings.ToLower(codeOf(host))})
	var listed []net.RoomInfo
	online.List(friend.Host, "local:", func(rooms []net.RoomInfo, _ error) { listed = rooms })
	table.Until("the list", func() bool { return listed != nil })
	if codeOf(friend) != codeOf(host) || len(listed) != 1 || listed[0].Code != codeOf(stranger) || listed[0].Players != 1 || listed[0].Seats != 8 {
		t.Errorf("the friend is in %s, the host in %s, and the list is %+v", codeOf(friend), codeOf(host), listed)
	}
	wantEnding(t, refused(table, "duel", online.Options{Code: "NOSUCH"}), online.Failed, "no_room", `with the code "NOSUCH"`)
}

func TestSpectatorsWatchAndKeepNoRoomOpen(t *testing.T) {
	var joins []int
	var room *server.System
	table := roomtest.Start(t, goRoom(func(h *pack.Host, r *server.System) {
		room = r
		server.Joined.On(h, func(seat int) { joins = append(joins, seat) })
		h.Spawn(pack.Name("Ball"), transform.At(1, 2), server.Replicated{})
	}), withKind(server.Kind{Seats: 1, Spectators: 1}))
	wantEnding(t, refused(table, "duel", online.Options{Spectate: true}), online.Failed, "no_room", "place for a spectator")
	player, watcher := table.Join("duel", online.Options{}), table.Join("duel", online.Options{Spectate: true})
	wantEnding(t, refused(table, "duel", online.Options{Spectate: true, Code: codeOf(player)}), online.Failed, "full", "another spectator")
	heard := hear[string](watcher, "goal")
	if err := room.Broadcast("goal", "1-0"); err != nil {
		t.Fatal(err)
	}
	table.Steps(20)
	if watcher.Find("Ball") == 0 || len(*heard) != 1 || !slices.Equal(joins, []int{1}) || room.Info().Spectators != 1 || watcher.Online.Send("x", nil) == nil {
		t.Errorf("it heard %v, the joins were %v, and the room is %+v", *heard, joins, room.Info())
	}
	player.Online.Leave()
	table.Steps(5)
	wantEnding(t, watcher, online.Left, "ended", "players have all left")
	if len(table.Rooms()) != 0 || watcher.Find("Ball") != 0 {
		t.Errorf("there are still %v", table.Rooms())
	}
}

func TestAnEmptyRoomLingersAndIsThenClosed(t *testing.T) {
	closed := false
	table := roomtest.Start(t, goRoom(func(h *pack.Host, _ *server.System) { h.Cleanup(func() { closed = true }) }), withKind(server.Kind{Linger: 1}))
	table.Join("duel", online.Options{}).Online.Leave()
	table.Steps(55)
	if closed || len(table.Rooms()) != 1 {
		t.Error("it has not lingered")
	}
	table.Steps(10)
	if !closed || len(table.Rooms()) != 0 {
		t.Error("it has not closed")
	}
}

func TestTheHookDecidesEachJoin(t *testing.T) {
	var room *server.System
	table := roomtest.Start(t, goRoom(func(_ *pack.Host, r *server.System) { room = r }), withKind(server.Kind{}),
		server.WithAuth(func(_ context.Context, join server.Join) (string, error) {
			if join.Auth == "panic" {
				panic("a secret")
			}
			if join.Auth != "sesame" {
				return "", errors.New("wrong password")
			}
			return "user-7", nil
		}))
	wantEnding(t, refused(table, "duel", online.Options{}), online.Failed, "denied", "wrong password")
	wantEnding(t, refused(table, "duel", online.Options{Auth: "panic"}), online.Failed, "denied", "could not check")
	if log := table.Logged.Take(); len(table.Rooms()) != 0 || !strings.Contains(log, "a secret") {
		t.Errorf("there are %v, and the log is %s", table.Rooms(), log)
	}
	table.Join("duel", online.Options{Auth: "sesame", Player: map[string]string{"name": "Cyan"}})
	if player, _ := room.Player(1); fmt.Sprint(player) != "{user-7 map[name:Cyan] true}" {
		t.Errorf("the player is %v", player)
	}
}

func TestAnotherGameOrVersionIsRefused(t *testing.T) {
	table := roomtest.Start(t, append(emptyRoom(), jengine.WithName("Duel"), jengine.WithGameVersion("2")), withKind(server.Kind{Actions: []string{"fire"}}))
	wantEnding(t, refused(table, "duel", online.Options{}, jengine.WithName("Golf")), online.Failed, "game", `hosts the game "Duel", and the client is of "Golf"`)
	wantEnding(t, refused(table, "duel", online.Options{}, jengine.WithGameVersion("1")), online.Failed, "version", `version "2" of the game, and the client has "1"`)
	wantEnding(t, refused(table, "duel", online.Options{}), online.Failed, "version", `the action "fire"`)
	table.Steps(2)
	if len(table.Rooms()) != 0 {
		t.Errorf("a seat is still held: %v", table.Rooms())
	}
}

func TestADroppedClientReturnsToItsSeatOrLosesIt(t *testing.T) {
	var events []string
	table := roomtest.Start(t, goRoom(func(h *pack.Host, _ *server.System) {
		for name, hook := range map[string]pack.Hook[int]{"join": server.Joined, "drop": server.Dropped, "return": server.Returned, "leave": server.Left} {
			hook.On(h, func(seat int) { events = append(events, fmt.Sprint(name, seat)) })
		}
	}), withKind(server.Kind{}), server.WithLimits(server.Limits{Idle: 2 * time.Second, Hold: 3 * time.Second}))
	table.Join("duel", online.Options{})
	c := table.Join("duel", online.Options{})
	var statuses []online.Status
	online.StatusChanged.On(c.Host, func(s online.Status) { statuses = append(statuses, s) })
	for _, seconds := range []int{4, 6} {
		c.IsFrozen = true
		table.Steps(60 * seconds)
		c.IsFrozen = false
		table.Steps(30)
	}
	if got := fmt.Sprint(events, statuses); got != "[join1 join2 drop2 return2 drop2 leave2] [reconnecting joined reconnecting failed]" {
		t.Error(got)
	}
	wantEnding(t, c, online.Failed, "no_room", "the seat is gone")
}

func TestKickLockAndFinish(t *testing.T) {
	table := roomtest.Start(t, project("room.lua", `
		Room.on_join(function(seat)
		  if Room.player(seat).data == "banned" then Room.kick(seat, "not you") end
		end)
		Room.on("lock", function() Room.set_locked(true) end)
		Room.on("win", function(seat)
		  Room.broadcast("won", seat)
		  Room.finish("good game")
		end)`))
	a := table.Join("duel", online.Options{})
	wantEnding(t, refused(table, "duel", online.Options{Player: "banned"}), online.Failed, "kicked", "not you")
	a.Call("Online.send", "lock")
	table.Steps(3)
	wantEnding(t, refused(table, "duel", online.Options{Code: codeOf(a)}), online.Failed, "full", "locked")
	won := hear[int](a, "won")
	a.Call("Online.send", "win")
	table.Steps(5)
	wantEnding(t, a, online.Left, "ended", "good game")
	if !slices.Equal(*won, []int{1}) {
		t.Errorf("the last message is lost: %v", *won)
	}
}

const luaRules = `
local ships = {}
function init(e)
  Room.on_join(function(seat)
    ships[seat] = Entity.spawn({ name = "Ship" .. seat, tags = { "ship" }, components = { transform = {}, replicated = { owner = seat } } })
    Room.send(seat, "hello", { ship = ships[seat], kind = Room.info().kind })
  end)
  Room.on_leave(function(seat) Entity.destroy(ships[seat]) end)
  Room.on("say", function(seat, data) Room.broadcast("said", seat .. ": " .. data.text) end, { text = "" })
  Room.on("loose", function(seat, data) print(data.a.b) end)
end
function fixed_update(e, dt)
  for _, seat in ipairs(Room.seats()) do Transform.move(ships[seat], Room.input(seat).held.east * (1 + math.random(2)), 0) end
end`

const jsRules = `
const ships = {};
function init(e) {
  Room.on_join((seat) => {
    ships[seat] = Entity.spawn({ name: "Ship" + seat, tags: ["ship"], components: { transform: {}, replicated: { owner: seat } } });
    Room.send(seat, "hello", { ship: ships[seat], kind: Room.info().kind });
  });
  Room.on_leave((seat) => Entity.destroy(ships[seat]));
  Room.on("say", (seat, data) => Room.broadcast("said", seat + ": " + data.text), { text: "" });
  Room.on("loose", (seat, data) => console.log(data.a.b));
}
function fixed_update(e, dt) {
  for (const seat of Room.seats()) Transform.move(ships[seat], Room.input(seat).held.east * (2 + Math.random()), 0);
}`

func TestScriptedRulesPlayAndReplay(t *testing.T) {
	for script, source := range map[string]string{"room.lua": luaRules, "room.js": jsRules} {
		t.Run(script, func(t *testing.T) {
			folder := t.TempDir()
			table := roomtest.Start(t, project(script, source), server.WithRecordings(folder), server.WithSeed(7))
			a := table.Client(net.BadLine{})
			var greeted string
			online.On(a.Host, "hello", func(data map[string]any) {
				greeted = fmt.Sprint(data["kind"], a.Name(a.Online.Entity(entityIn(data["ship"]))))
			})
			table.Ask(a, "duel", online.Options{})
			b := table.Join("duel", online.Options{})
			code := codeOf(a)
			said := hear[string](b, "said")
			input.From(a.Host).Press(input.Right)
			a.Call("Online.send", "loose", 5)
			a.Call("Online.send", "say", map[string]any{"text": "hi"})
			table.Steps(30)
			input.From(a.Host).Release(input.Right)
			table.Steps(30)
			x := transform.From(b.Host).Of(b.Find("Ship1")).Position.X
			if greeted != "duelShip1" || !slices.Equal(*said, []string{"1: hi"}) || x < 60 || x > 90 || len(b.Tagged("ship")) != 2 {
				t.Errorf("greeted %q, heard %v, and the ship is at %v", greeted, *said, x)
			}
			if log := table.Logged.Take(); !strings.Contains(log, `Room.on(\"loose\", fn)`) {
				t.Errorf("the handler's error is not logged: %s", log)
			}

			b.Call("Online.send", "say", map[string]any{"text": 3})
			table.Steps(20)
			wantEnding(t, b, online.Failed, "malformed", "text: want")
			if len(a.Tagged("ship")) != 1 {
				t.Error("its ship is still there")
			}
			if err := table.Shutdown(t.Context()); err != nil {
				t.Fatal(err)
			}

			game := append(project(script, source), jengine.WithPackages(server.New()), jengine.WithLogger(quiet()))
			err := jengine.Flags{Headless: true, SyncTest: true, Replay: filepath.Join(folder, "duel-"+code+".replay")}.Run(t.Context(), game...)
			if err == nil || strings.Count(err.Error(), "\n") > 1 || !strings.Contains(err.Error(), `Room.on("loose", fn)`) {
				t.Errorf("the replay should have the room's one error, and has: %v", err)
			}
		})
	}
}

func TestAGoHandlerIsGivenOnlyWhatFitsItsType(t *testing.T) {
	type shot struct{ Power uint8 }
	var shots []shot
	table := roomtest.Start(t, goRoom(func(h *pack.Host, _ *server.System) {
		server.On(h, "shoot", func(_ int, s shot) { shots = append(shots, s) })
	}), withKind(server.Kind{}))
	good := table.Join("duel", online.Options{})
	for reason, data := range map[string]any{"power: ": map[string]int{"power": 300}, `unknown field "x"`: map[string]int{"x": 1}, "want": "text"} {
		bad := table.Join("duel", online.Options{})
		bad.Call("Online.send", "shoot", data)
		bad.Call("Online.send", "shoot", shot{1})
		table.Steps(5)
		wantEnding(t, bad, online.Failed, "malformed", reason)
	}
	good.Call("Online.send", "shoot", shot{9})
	good.Call("Online.send", "shout")
	table.Steps(5)
	if !slices.Equal(shots, []shot{{9}}) || good.Online.Status() != online.Joined || !strings.Contains(table.Logged.String(), `\"shout\", and nothing listens`) {
		t.Errorf("the shots are %v, and the log is %s", shots, table.Logged.String())
	}
}

func TestARoomThatFailsTakesNoOtherWithIt(t *testing.T) {
	table := roomtest.Start(t, goRoom(func(h *pack.Host, room *server.System) {
		if room.Info().Match["broken"] == true {
			panic("a secret path")
		}
		server.On(h, "break", func(int, struct{}) { panic("another secret") })
	}), withKind(server.Kind{Seats: 1}), server.WithRoom("strict", server.Kind{Scene: "room", EndOnError: true}))
	lenient, strict := table.Join("duel", online.Options{}), table.Join("strict", online.Options{})
	wantEnding(t, refused(table, "duel", online.Options{Match: map[string]any{"broken": true}}), online.Failed, "failed", "the server's log says why")
	lenient.Call("Online.send", "break")
	strict.Call("Online.send", "break")
	table.Steps(5)
	wantEnding(t, strict, online.Failed, "failed", "the server's log says why")
	if log := table.Logged.Take(); lenient.Online.Status() != online.Joined || len(table.Rooms()) != 1 || !strings.Contains(log, "a secret path") {
		t.Errorf("the other is %s, among %v, and the log is %s", lenient.Online.Status(), table.Rooms(), log)
	}
}

func TestLimitsOnRoomsAndConnections(t *testing.T) {
	table := roomtest.Start(t, emptyRoom(), withKind(server.Kind{Seats: 2}), server.WithLimits(server.Limits{Rooms: 1, Connections: 2}))
	table.Join("duel", online.Options{})
	wantEnding(t, refused(table, "duel", online.Options{Private: true}), online.Failed, "full", "all the rooms")
	table.Join("duel", online.Options{})
	wantEnding(t, refused(table, "duel", online.Options{}), online.Failed, "full", "all the connections")
}

func TestStartSaysWhatIsWrongWithAKind(t *testing.T) {
	for rooms, want := range map[string]string{
		`{}`:                                         "the game has no rooms",
		`{"duel": {"seats": 2}}`:                     "project.jengine:2:2: package jengine-server: settings.rooms.duel: it needs a scene",
		`{"duel": {"scene": "a", "seat": 2}}`:        `did you mean "seats"?`,
		`{"duel": {"scene": "b"}}`:                   `the room "duel": unknown scene "b"`,
		`{"a/b": {"scene": "a"}}`:                    `"a/b" cannot name a kind`,
		`{"duel": {"scene": "a", "seats": -1}}`:      "seats: want a number from 1 to 1000",
		`{"duel": {"scene": "a", "patch_rate": 25}}`: "divides 60",
		`{"duel": {"scene": "a", "precision": {"transform.z": -1}}}`:  "a precision is from",
		`{"duel": {"scene": "a", "precision": {"custom.Stats": 1}}}`:  `"custom.Stats" is in a bag`,
		`{"duel": {"scene": "a", "precision": {"transform.pos": 1}}}`: `"transform.pos" has no number`,
	} {
		_, err := server.Start(jengine.Factory(jengine.WithProject(fstest.MapFS{
			"project.jengine":       {Data: []byte("{\"settings\": {\"rooms\":\n" + rooms + "}}")},
			"assets/scenes/a.scene": {Data: []byte(`{"entities": []}`)},
		})))
		enginetest.Contains(t, err, want)
	}
}

func TestStartRefusesOptionsThatCannotWork(t *testing.T) {
	for want, option := range map[string]server.Option{
		`WithOrigins: "" is not`:                   server.WithOrigins("a.example", ""), // it would match a sandboxed frame of any site
		`WithOrigins: " b.example" is not`:         server.WithOrigins(" b.example"),
		`WithOrigins: "https://a.example/" is not`: server.WithOrigins("https://a.example/"),
		`WithOrigins: "[a" is not`:                 server.WithOrigins("[a"),
		"WithLimits: a limit is negative":          server.WithLimits(server.Limits{Hold: -1}),
		"MessagesPerSecond can be at most":         server.WithLimits(server.Limits{MessagesPerSecond: math.MaxInt}),
	} {
		_, err := server.Start(jengine.Factory(emptyRoom()...), withKind(server.Kind{}), server.WithManualClock(), option)
		enginetest.Contains(t, err, want)
	}
}
