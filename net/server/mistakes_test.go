package server_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
)

func TestARoomThatReadsInputAndTakesNoneWarnsOnce(t *testing.T) {
	readsInput := goRoom(func(h *pack.Host, room *server.System) {
		pack.FixedUpdate.On(h, func(float64) { room.Input(1) })
	})
	for name, c := range map[string]struct {
		game     []jengine.Option
		actions  []string
		warnings int
	}{
		"no list":       {game: readsInput, warnings: 1},
		"a list":        {game: readsInput, actions: []string{"left"}},
		"an empty list": {game: readsInput, actions: []string{}},
		"only messages": {game: emptyRoom()},
	} {
		t.Run(name, func(t *testing.T) {
			table := roomtest.Start(t, c.game, withKind(server.Kind{Actions: c.actions}))
			table.Join("duel", online.Options{})
			table.Steps(5)
			if log := table.Logged.String(); strings.Count(log, "takes no action") != c.warnings {
				t.Errorf("want %d warnings, got:\n%s", c.warnings, log)
			}
		})
	}
}

func TestSteppingAServerThatKeepsRealTimeWarnsOnce(t *testing.T) {
	var logged roomtest.Log
	game := append(emptyRoom(), jengine.WithLogger(slog.New(slog.NewTextHandler(&logged, nil))))
	rooms, err := server.Start(jengine.Factory(game...), withKind(server.Kind{}))
	if err != nil {
		t.Fatal(err)
	}
	rooms.Step()
	rooms.Step()
	if err := rooms.Shutdown(t.Context()); err != nil {
		t.Error(err)
	}
	if strings.Count(logged.String(), "without server.WithManualClock") != 1 {
		t.Errorf("the log has:\n%s", logged.String())
	}
}
