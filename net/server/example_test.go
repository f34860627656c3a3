package server_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

type shout struct{ Text string }

// street is a room's scene.
func street(h *pack.Host) error {
	room := server.From(h)
	server.Joined.On(h, func(seat int) {
		h.Spawn(pack.Name(fmt.Sprint("Walker ", seat)), transform.At(0, 0), server.Replicated{Owner: seat},
			pack.OnFixedUpdate(func(e ecs.Entity, dt float64) {
				transform.From(h).Move(e, pack.V(120*dt*room.Input(seat).Axis("left", "right"), 0))
			}))
	})
	server.Left.On(h, func(seat int) { h.Destroy(h.Find(fmt.Sprint("Walker ", seat))) })
	server.On(h, "shout", func(_ int, data shout) { h.Report(room.Broadcast("shout", data)) })
	return nil
}

// visit is a client's scene.
func visit(h *pack.Host) error {
	online.Appeared.On(h, func(e ecs.Entity) { fmt.Println(h.Name(e), "is here") })
	online.On(h, "shout", func(data shout) { fmt.Println("someone shouts", data.Text) })
	client := online.From(h)
	return errors.Join(client.Join("ws://127.0.0.1:2567", "street", online.Options{}), client.Send("shout", shout{"hello"}))
}

func Example() {
	rooms, err := server.Start(jengine.Factory(jengine.WithScene("street", street)),
		server.WithRoom("street", server.Kind{Scene: "street", Actions: []string{"left", "right"}}), server.WithManualClock())
	if err != nil {
		log.Fatal(err)
	}
	client, err := jengine.New(jengine.WithScene("visit", visit), jengine.WithPackages(net.New(net.WithDialer(rooms.Dial)), online.New()))
	if err != nil {
		log.Fatal(err)
	}
	for range 30 {
		client.Step(pack.FixedStep)
		rooms.Step()
	}
	client.Close()
	fmt.Println(rooms.Shutdown(context.Background()))
	// Output:
	// Walker 1 is here
	// someone shouts hello
	// <nil>
}

// A hook turns away a client that has no ticket, and the client is told why.
func ExampleWithAuth() {
	checkTicket := func(_ context.Context, join server.Join) (user string, err error) {
		if join.Auth != "golden" {
			return "", errors.New("that is no ticket")
		}
		return "ada", nil
	}
	rooms, err := server.Start(jengine.Factory(jengine.WithScene("street", street)),
		server.WithRoom("street", server.Kind{Scene: "street"}), server.WithAuth(checkTicket), server.WithManualClock())
	if err != nil {
		log.Fatal(err)
	}
	eng, err := jengine.New(jengine.WithPackages(net.New(net.WithDialer(rooms.Dial)), online.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	client := online.From(eng.Host())
	for _, ticket := range []string{"forged", "golden"} {
		if err := client.Join("local:", "street", online.Options{Auth: ticket}); err != nil {
			log.Fatal(err)
		}
		for client.Status() == online.Joining {
			rooms.Step()
			eng.Step(pack.FixedStep)
		}
		fmt.Printf("%s %q %q\n", client.Status(), client.Cause(), client.Reason())
	}
	// Output:
	// failed "denied" "that is no ticket"
	// joined "" ""
}

func userOf(string) (user string, err error) { return "guest", nil }

func ExampleServer_Serve() {
	game := jengine.Factory(jengine.WithScene("street", street))
	rooms, err := server.Start(game,
		server.WithRoom("street", server.Kind{Scene: "street", Seats: 4, Actions: []string{"left", "right"}}),
		server.WithAuth(func(_ context.Context, join server.Join) (string, error) { return userOf(join.Auth) }))
	if err != nil {
		log.Fatal(err)
	}
	listener, err := server.Listen(":2567")
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/play", rooms)
	mux.Handle("/health", rooms)
	mux.Handle("/", http.FileServer(http.Dir("web")))

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := rooms.Serve(ctx, listener, mux); err != nil {
		log.Print(err)
	}
}
