package cluster_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/cluster"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
)

// Each process runs this, with a public URL of its own.
func ExampleConnect() {
	game := jengine.Factory(jengine.WithProject(os.DirFS("game")), jengine.WithPackages(server.New()))
	listener, err := server.Listen("0.0.0.0:2567")
	if err != nil {
		log.Fatal(err)
	}
	node, err := cluster.Connect("nats://10.0.0.9:4222", "wss://a.example.com", nats.Token(os.Getenv("NATS_TOKEN")))
	if err != nil {
		log.Fatal(err)
	}
	rooms, err := server.Start(game, server.WithCluster(node), server.WithOrigins("game.example.com"))
	if err != nil {
		log.Fatal(err)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := rooms.Serve(ctx, listener, nil); err != nil {
		log.Print(err)
	}
}

// Two nodes and their NATS run in one process. A client asks one node for a seat, and the other lists its room.
func Example() {
	broker, err := natsserver.NewServer(&natsserver.Options{DontListen: true, NoSigs: true})
	if err != nil {
		log.Fatal(err)
	}
	broker.Start()
	defer broker.Shutdown()

	game := jengine.Factory(jengine.WithScene("ring", func(*pack.Host) error { return nil }))
	nodes := map[string]*server.Server{}
	for _, url := range []string{"ws://a", "ws://b"} {
		node, err := cluster.Connect("", url, nats.InProcessServer(broker))
		if err != nil {
			log.Fatal(err)
		}
		nodes[url], err = server.Start(game, server.WithCluster(node), server.WithRoom("duel", server.Kind{Scene: "ring"}))
		if err != nil {
			log.Fatal(err)
		}
	}

	dial := func(url string) net.Transport { return nodes[url].Dial(url) }
	eng, err := jengine.New(jengine.WithPackages(net.New(net.WithDialer(dial)), online.New()))
	if err != nil {
		log.Fatal(err)
	}
	client := online.From(eng.Host())
	if err := client.Join("ws://a", "duel", online.Options{}); err != nil {
		log.Fatal(err)
	}
	for client.Status() == online.Joining || client.Status() == online.Joined && len(nodes["ws://b"].Rooms()) == 0 {
		eng.Step(pack.FixedStep)
		time.Sleep(time.Second / 60)
	}
	fmt.Println("the client has", client.Status(), "a room that the other node lists")

	eng.Close()
	for _, rooms := range nodes {
		if err := rooms.Shutdown(context.Background()); err != nil {
			log.Fatal(err)
		}
	}
	// Output: the client has joined a room that the other node lists
}
