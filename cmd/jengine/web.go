package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"path/filepath"

	"github.com/jengine-go/jengine/cmd/jengine/internal/webbuild"
	"github.com/jengine-go/jengine/internal/loopback"
)

const (
	defaultAddress   = "127.0.0.1:8080"
	bytesPerMegabyte = 1e6
)

// webCommand is "jengine web". It builds a site, and with -serve goes on to serve it.
func webCommand(flags *flag.FlagSet) action {
	dir := flags.String("o", "", "the `folder` to write (default dist in MAIN)")
	serve := flags.Bool("serve", false, "then serve the folder to this machine, until interrupted")
	address := flags.String("addr", defaultAddress, "the loopback `address` for -serve; port 0 picks a free one")
	return func(ctx context.Context, mainDir string, out io.Writer) (err error) {
		if !*serve && *address != defaultAddress {
			return usageError("-addr needs -serve")
		}
		if *dir == "" {
			*dir = filepath.Join(mainDir, "dist")
		}
		var listener net.Listener
		if *serve { // first, so that a taken port is not found only after a long build
			listener, err = loopback.Listen(*address)
			if err != nil {
				return fmt.Errorf("-addr: %w", err)
			}
			defer func() { _ = listener.Close() }()
		}
		built, err := webbuild.Build(ctx, mainDir, *dir)
		if err != nil {
			return err
		}
		printLine(out, "Wrote %s; game.wasm is %.1f MB.", *dir, float64(built.Size)/bytesPerMegabyte)
		if built.GivenName != "" {
			printLine(out, "No project.jengine names the game, so its saves go under %q, unless it uses jengine.WithName.", built.GivenName)
		}
		if !*serve {
			return nil
		}
		printLine(out, "Serving http://%s/", listener.Addr())
		return webbuild.Serve(ctx, listener, *dir)
	}
}
