package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net/server"
)

// hosting is the flags that host a project's rooms.
type hosting struct {
	address, origins, nats, publicURL string
}

func (h *hosting) declareFlags() {
	flag.StringVar(&h.address, "serve", "", "host the project's rooms at this `address`; with no host, as in :2567, only for this machine")
	flag.StringVar(&h.origins, "origins", "", "for -serve, the other `sites` whose pages may connect, with commas between")
	flag.StringVar(&h.nats, "nats", "", "for -serve, share rooms with the game's other servers through NATS at this `URL`")
	flag.StringVar(&h.publicURL, "public-url", "", "for -nats, the `URL` at which clients reach this process, if not where it listens")
}

// check refuses a flag that would do nothing.
func (h *hosting) check() error {
	switch {
	case h.nats != "" && h.address == "":
		return errors.New("-nats needs -serve")
	case h.publicURL != "" && h.nats == "":
		return errors.New("-public-url needs -nats")
	case h.origins != "" && h.address == "":
		return errors.New("-origins needs -serve")
	}
	return nil
}

// checkOtherFlags refuses a flag that is for playing a game, since -serve would ignore it.
func checkOtherFlags(given *flag.FlagSet) (err error) {
	forServing := []string{"serve", "origins", "nats", "public-url", "seed", "saves", "record", "headless"}
	given.Visit(func(f *flag.Flag) {
		if !slices.Contains(forServing, f.Name) {
			err = errors.Join(err, fmt.Errorf("-%s does nothing with -serve", f.Name))
		}
	})
	return err
}

// serve hosts a game's rooms until it is interrupted. It then lets them drain, unless it is interrupted again.
func (h *hosting) serve(flags jengine.Flags, game []jengine.Option) error {
	if err := checkOtherFlags(flag.CommandLine); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	return h.serveUntil(ctx, flags, game)
}

// serveUntil hosts a game's rooms until ctx ends.
// Of a game's own flags, -seed and -saves apply to the rooms, and -record names a folder for their recordings.
func (h *hosting) serveUntil(ctx context.Context, flags jengine.Flags, game []jengine.Option) error {
	listener, err := server.Listen(h.address)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // for a start that fails: Serve closes it otherwise
	url := cmp.Or(h.publicURL, "ws://"+listener.Addr().String())
	origins := strings.Fields(strings.ReplaceAll(h.origins, ",", " "))
	opts := []server.Option{server.WithRecordings(flags.Record), server.WithOrigins(origins...)}
	if flags.Seed != nil {
		opts = append(opts, server.WithSeed(*flags.Seed))
	}
	if h.nats != "" {
		inCluster, err := joinCluster(h.nats, url)
		if err != nil {
			return fmt.Errorf("joining the cluster of -nats, with -public-url %s: %w", url, err)
		}
		opts = append(opts, inCluster)
	}
	rooms, err := server.Start(flags.Factory(game...), opts...)
	if err != nil {
		return err
	}
	slog.Info("players can join at " + url)
	return rooms.Serve(ctx, listener, nil)
}
