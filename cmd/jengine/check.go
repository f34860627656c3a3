package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/jengine-go/jengine/cmd/jengine/internal/check"
	"github.com/jengine-go/jengine/internal/projectfile"
)

func checkProject(flags *flag.FlagSet) action {
	var o check.Options
	flags.BoolVar(&o.Walkthrough, "walkthrough", false, "print the way through each realm")
	flags.IntVar(&o.Budget, "budget", 5000, "the most `errands` to try in each realm")
	return func(ctx context.Context, path string, out io.Writer) error {
		if o.Budget < 1 {
			return misuse("-budget must be at least 1")
		}
		dir, err := projectfile.Find(path)
		if _, notThere := os.Stat(path); errors.Is(err, fs.ErrNotExist) && notThere == nil {
			dir = path // it may have only assets
		} else if err != nil {
			return err
		}
		// A realm's search cannot be stopped, but it writes nothing, so an interrupt need not wait for it.
		done := make(chan []check.Finding, 1)
		go func() { done <- check.Project(os.DirFS(dir), o) }()
		var findings []check.Finding
		select {
		case findings = <-done:
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		faults := 0
		for _, finding := range findings {
			if say(out, "%s", finding); finding.Level == check.Fault {
				faults++
			}
		}
		if faults > 0 {
			return fmt.Errorf("%s: faults found: %d", dir, faults)
		}
		say(out, "%s: no faults found", dir)
		return nil
	}
}
