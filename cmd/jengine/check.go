package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/jengine-go/jengine/internal/check"
)

func checkProject(flags *flag.FlagSet) action {
	var o check.Options
	flags.BoolVar(&o.Walkthrough, "walkthrough", false, "print the way through each realm")
	flags.IntVar(&o.Budget, "budget", 0, "the most errands to try in each realm (default 5000)")
	return func(_ context.Context, dir string, out io.Writer) error {
		faults := 0
		for _, finding := range check.Project(os.DirFS(check.Root(dir)), o) {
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
