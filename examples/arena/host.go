package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"net"
	"net/http"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/arena/match"
)

// serveInBackground runs a match and lets players join it at url, until stop is called.
func serveInBackground(game *match.Match, address string) (url string, stop func() error, err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", nil, fmt.Errorf("%w\nTo play in a match that is already there, pass -join ws://%s%s", err, address, match.Path)
	}
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- game.Serve(ctx, listener, http.NewServeMux()) }()
	url = "ws://" + listener.Addr().String() + match.Path
	log.Printf("others can play with -join %s", url)
	stop = func() error {
		cancel()
		return <-served
	}
	return url, stop, nil
}

// matchSeed picks the match's seed as the engine picks the client's: from -seed if that is given, 0 for a run that
// should be repeatable, and otherwise at random.
func matchSeed(flags jengine.Flags) uint64 {
	switch {
	case flags.Seed != nil:
		return *flags.Seed
	case flags.Headless || flags.Frames > 0:
		return 0
	}
	return rand.Uint64()
}
