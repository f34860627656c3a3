package recipes_test

import (
	"context"
	"fmt"
	"image"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// street is the room's scene, which runs on the server.
func street(h *pack.Host) error {
	room := server.From(h)
	server.Joined.On(h, func(seat int) {
		h.Spawn(pack.Name(fmt.Sprint("Walker ", seat)), transform.At(100*float64(seat), 180), server.Replicated{Owner: seat},
			pack.OnFixedUpdate(func(e ecs.Entity, dt float64) {
				transform.From(h).Move(e, pack.V(120*dt*room.Input(seat).Axis("left", "right"), 0))
			}))
	})
	server.Left.On(h, func(seat int) { h.Destroy(h.Find(fmt.Sprint("Walker ", seat))) })
	return nil
}

// startRooms makes the server.
func startRooms(options ...server.Option) (*server.Server, error) {
	game := jengine.Factory(jengine.WithName("Walkers"), jengine.WithScene("street", street))
	kind := server.Kind{Scene: "street", Seats: 4, Actions: []string{"left", "right"}}
	return server.Start(game, append(options, server.WithRoom("street", kind))...)
}

// visit is each player's scene. It gives a look to what the room shows.
func visit(h *pack.Host) error {
	online.Appeared.On(h, func(e ecs.Entity) { h.Add(e, render.Circle{Radius: 12}) })
	return online.From(h).Join("ws://127.0.0.1:2567", "street", online.Options{})
}

func TestOnePlayerSeesAnotherWalkAndLeave(t *testing.T) {
	t.Parallel()
	rooms, err := startRooms(server.WithManualClock())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { // after the clients have closed
		if err := rooms.Shutdown(context.Background()); err != nil {
			t.Error(err)
		}
	})
	var players []*enginetest.Game
	play := func() {
		for range 60 {
			rooms.Step()
			for _, g := range players {
				g.Frames(1)
			}
		}
	}
	for range 2 {
		packages := jengine.WithPackages(net.New(net.WithDialer(rooms.Dial)), online.New())
		players = append(players, enginetest.Start(t, jengine.WithName("Walkers"), jengine.WithScene("visit", visit), packages))
		play()
	}
	watcher, walker := players[0], players[1]

	input.From(walker.Host).Press(input.Right)
	play()
	own, other := positionOf(watcher, "Walker 1"), positionOf(watcher, "Walker 2")
	if own.X != 100 || other.X < 280 || other.X > 320 {
		t.Errorf("the walkers are at %v and %v, want the first at rest and the second about a second's walk from 200", own, other)
	}
	if !shows(watcher, pack.RGB(0xffffff), image.Rect(280, 170, 320, 190)) {
		t.Error("the other walker is not drawn")
	}

	online.From(walker.Host).Leave()
	play()
	if watcher.Find("Walker 2") != 0 {
		t.Error("the walker of a player who has left is still there")
	}
}
