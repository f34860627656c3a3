package online_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
)

// A player's runner answers in the very frame of a key press, though the room is a tenth of a second away.
func Example() {
	run := func(h *pack.Host, e ecs.Entity, in net.Input) { // the rule that both sides share
		transform.From(h).Move(e, pack.V(2*in.Axis("left", "right"), 0))
	}
	track := func(h *pack.Host) error { // the room's scene
		runner := h.Spawn(pack.Name("Runner"), transform.At(0, 0), server.Replicated{Owner: 1})
		pack.FixedUpdate.On(h, func(float64) { run(h, runner, server.From(h).Input(1)) })
		return nil
	}
	race := func(h *pack.Host) error { // the client's
		online.StatusChanged.On(h, func(status online.Status) { fmt.Println(status) })
		online.Appeared.On(h, func(e ecs.Entity) {
			h.Report(online.Predict(h, e, func(e ecs.Entity, in net.Input, _ float64) { run(h, e, in) }))
		})
		return online.From(h).Join("local:", "race", online.Options{})
	}

	rooms, err := server.Start(jengine.Factory(jengine.WithScene("track", track)),
		server.WithRoom("race", server.Kind{Scene: "track", Actions: []string{"left", "right"}}), server.WithManualClock())
	if err != nil {
		log.Fatal(err)
	}
	network := net.New(net.WithDialer(rooms.Dial), net.WithBadLine(net.BadLine{Delay: 100 * time.Millisecond}))
	client, err := jengine.New(jengine.WithScene("race", race), jengine.WithPackages(network, online.New()))
	if err != nil {
		log.Fatal(err)
	}
	for range 60 {
		rooms.Step()
		client.Step(pack.FixedStep)
	}

	h := client.Host()
	input.From(h).Press(input.Right)
	client.Step(pack.FixedStep)
	fmt.Println("the runner is at", transform.From(h).Of(h.Find("Runner")).Position.X)

	client.Close()
	if err := rooms.Shutdown(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// joining
	// joined
	// the runner is at 2
}

// A lobby lists the public rooms, and can then join one by its code.
func ExampleList() {
	rooms, err := server.Start(jengine.Factory(jengine.WithScene("track", func(*pack.Host) error { return nil })),
		server.WithRoom("race", server.Kind{Scene: "track", Seats: 4}), server.WithManualClock())
	if err != nil {
		log.Fatal(err)
	}
	eng, err := jengine.New(jengine.WithPackages(net.New(net.WithDialer(rooms.Dial)), online.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	h.Report(online.From(h).Join("local:", "race", online.Options{Match: map[string]any{"map": "forest"}}))
	online.List(h, "local:", func(list []net.RoomInfo, err error) {
		h.Report(err)
		for _, room := range list {
			fmt.Printf("a %s in the %s has %d of %d\n", room.Kind, room.Match["map"], room.Players, room.Seats)
		}
	})
	for range 5 {
		rooms.Step()
		eng.Step(pack.FixedStep)
	}
	// Output: a race in the forest has 1 of 4
}
