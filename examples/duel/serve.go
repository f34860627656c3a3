package main

import (
	"context"
	"errors"
	"log"
	"net"
	"net/http"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net/server"
)

// playPath is where a server takes its players.
const playPath = "/play"

// serve hosts matches until ctx ends.
func serve(ctx context.Context, s settings) error {
	listener, err := server.Listen(s.serve)
	if err != nil {
		return err
	}
	log.Printf("players can join with -join %s", playURL(listener))
	return host(ctx, listener, s.web)
}

func playURL(listener net.Listener) string { return "ws://" + listener.Addr().String() + playPath }

// host answers a listener until ctx ends, and closes it. It also serves the files of webFolder, unless that is empty.
func host(ctx context.Context, listener net.Listener, webFolder string, opts ...server.Option) error {
	rooms, err := server.Start(jengine.Factory(options()...), opts...)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	mux := http.NewServeMux()
	mux.Handle("GET "+playPath, rooms)
	if webFolder != "" {
		mux.Handle("GET /", http.FileServer(http.Dir(webFolder)))
	}
	return rooms.Serve(ctx, listener, mux)
}
