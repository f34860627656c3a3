package cluster_test

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/nats-io/nats.go"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net/cluster"
	"github.com/jengine-go/jengine/net/server"
)

// Each process runs this, with a public URL of its own.
func Example() {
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
