package server_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	"github.com/jengine-go/jengine/package/snapshot"
)

const eventfulRules = `
local past, ball
function init(e)
  print("scene", #Room.seats())
  ball = Entity.spawn({ name = "Ball", components = { transform = {}, replicated = {} } })
  Room.on_join(function(seat) print("join", seat) end)
  Room.on_leave(function(seat) print("leave", seat) end)
  Room.on_return(function(seat) print("return", seat) end)
  Room.on("take", function() past = Snapshot.take() end)
  Room.on("restore", function() Snapshot.restore(past) end)
  Room.on("pause", function(_, on) Game.pause(on) end)
  Room.on("again", function() Scene.go("scenes/duel.scene") end)
  Room.on("count", function() print("seats", #Room.seats()) end)
end
function fixed_update(e, dt) Transform.move(ball, math.random(3), 0) end`

func TestARoomThatPausesRewindsAndChangesSceneKeepsItsSeatsAndReplays(t *testing.T) {
	folder := t.TempDir()
	game := append(project("room.lua", eventfulRules), jengine.WithPackages(snapshot.New()))
	table := roomtest.Start(t, game, server.WithRecordings(folder))
	a := table.Join("duel", online.Options{})
	code := codeOf(a)
	say := func(name string, data any) {
		a.Call("Online.send", name, data)
		table.Steps(20)
	}
	say("take", nil)
	say("pause", true)
	b := dialRaw(table, wire.Hello{Game: "Duel", Kind: "duel"})
	say("pause", false)
	say("restore", nil)
	say("count", nil)
	say("again", nil)
	b = dialRaw(table, wire.Hello{Game: "Duel", Token: b.welcome.Token})
	b.send([]byte{byte(wire.TagLeave)})
	say("count", nil)
	want := "scene\t0\njoin\t1\njoin\t2\nseats\t2\nscene\t2\nreturn\t2\nleave\t2\nseats\t1\n"
	if got := table.Printed.String(); got != want || a.Find("Ball") == 0 || a.World().Len() != 1 {
		t.Errorf("the client has %d entities, and the room has printed:\n%s", a.World().Len(), got)
	}
	if err := table.Shutdown(t.Context()); err != nil {
		t.Fatal(err)
	}

	var printed roomtest.Log
	file := filepath.Join(folder, fmt.Sprintf("duel-%s.replay", code))
	game = append(game, jengine.WithPackages(server.New()), jengine.WithOutput(&printed))
	err := jengine.Flags{Headless: true, SyncTest: true, Replay: file}.Run(t.Context(), game...)
	if err != nil || printed.String() != want {
		t.Errorf("the replay gives %v, and has printed:\n%s", err, printed.String())
	}
}
