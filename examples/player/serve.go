package main

import (
	"context"
	"flag"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net/server"
	"github.com/jengine-go/jengine/package/storage"
)

// hosting is the flags that host a project's rooms.
type hosting struct {
	address, origins string
}

func (h *hosting) declareFlags() {
	flag.StringVar(&h.address, "serve", "", "host the project's rooms at this `address`; with no host, as in :2567, only for this machine")
	flag.StringVar(&h.origins, "origins", "", "for -serve, the other `sites` whose pages may connect, with commas between")
}

// serve hosts a game's rooms until it is interrupted. It then lets them drain, unless it is interrupted again.
// Of a game's own flags, -seed and -saves apply to the rooms, and -record names a folder for their recordings.
func (h *hosting) serve(flags jengine.Flags, game []jengine.Option) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	listener, err := server.Listen(h.address)
	if err != nil {
		return err
	}
	url := "ws://" + listener.Addr().String()
	opts := []server.Option{server.WithRecordings(flags.Record)}
	if h.origins != "" {
		opts = append(opts, server.WithOrigins(strings.Split(h.origins, ",")...))
	}
	if flags.Seed != nil {
		opts = append(opts, server.WithSeed(*flags.Seed))
	}
	if flags.Saves == "memory" {
		game = append(game, jengine.WithPackages(storage.Use(storage.Memory())))
	} else if flags.Saves != "" {
		game = append(game, jengine.WithPackages(storage.Use(storage.Folder(flags.Saves))))
	}
	rooms, err := server.Start(jengine.Factory(game...), opts...)
	if err != nil {
		return err
	}
	slog.Info("players can join at " + url)
	return rooms.Serve(ctx, listener, nil)
}
