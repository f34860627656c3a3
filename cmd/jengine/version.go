package main

import (
	"context"
	"flag"
	"io"

	pack "github.com/jengine-go/jengine/package"
)

// versionCommand is "jengine version".
func versionCommand(*flag.FlagSet) action {
	return func(_ context.Context, _ string, out io.Writer) error {
		printLine(out, "jengine %s", pack.Version)
		return nil
	}
}
