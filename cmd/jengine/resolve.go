package main

import (
	"context"
	"flag"
	"io"

	"github.com/jengine-go/jengine/cmd/jengine/internal/resolve"
)

// resolveCommand is "jengine package resolve".
func resolveCommand(flags *flag.FlagSet) action {
	force := flags.Bool("force", false, "replace a package's folder even if it has changes of its own")
	return func(ctx context.Context, dir string, out io.Writer) error {
		return resolve.Project(ctx, dir, resolve.Options{Force: *force, Log: out})
	}
}
