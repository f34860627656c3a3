package main

import (
	"context"
	"flag"
	"io"

	pack "github.com/jengine-go/jengine/package"
)

func printVersion(*flag.FlagSet) action {
	return func(_ context.Context, _ string, out io.Writer) error {
		say(out, "jengine %s", pack.Version)
		return nil
	}
}
