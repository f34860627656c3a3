package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	gonet "net"
	"net/http"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/arena/match"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
)

// hostAndPlay runs a server for as long as the player plays on it. Their own client needs no socket.
func hostAndPlay(ctx context.Context, flags jengine.Flags, s settings) error {
	var opts []server.Option
	if flags.Seed != nil {
		opts = append(opts, server.WithSeed(*flags.Seed))
	}
	if flags.Frames > 0 {
		opts = append(opts, server.WithManualClock())
	}
	rooms, err := match.Start(s.fill, opts...)
	if err != nil {
		return err
	}
	client := options(s, net.WithDialer(rooms.Dial))
	if flags.Frames > 0 {
		playErr := flags.Run(ctx, append(client, stepping(rooms))...)
		return errors.Join(playErr, rooms.Shutdown(ctx))
	}

	listener, err := gonet.Listen("tcp", s.listen) // server.Listen would take ":7777" for this machine alone
	if err != nil {
		return fmt.Errorf("%w\nTo play in a match that is already there, pass -join ws://%s%s", err, s.listen, match.Path)
	}
	log.Printf("others can play with -join ws://%s%s", listener.Addr(), match.Path)
	mux := http.NewServeMux()
	mux.Handle(match.Path, rooms)
	serving, stop := context.WithCancel(ctx)
	served := make(chan error)
	go func() { served <- rooms.Serve(serving, listener, mux) }()
	playErr := flags.Run(ctx, client...)
	stop()
	return errors.Join(playErr, <-served)
}

// stepping has a client run one tick of a server's rooms after each of its frames.
func stepping(rooms *server.Server) jengine.Option {
	return jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		pack.BetweenFrames.On(h, func(struct{}) { rooms.Step() })
		return nil
	}))
}
