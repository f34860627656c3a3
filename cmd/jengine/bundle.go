package main

import (
	"context"
	"flag"
	"io"

	"github.com/jengine-go/jengine/cmd/jengine/internal/bundle"
	"github.com/jengine-go/jengine/internal/projectfile"
)

// bundleCommand is "jengine bundle".
func bundleCommand(*flag.FlagSet) action {
	return func(ctx context.Context, path string, out io.Writer) error {
		dir, err := projectfile.Find(path)
		if err != nil {
			return err
		}
		report, err := bundle.Project(ctx, dir)
		if err != nil {
			return err
		}
		for _, note := range report.Notes {
			printLine(out, "%s", note)
		}
		printLine(out, "%s: bundled %d files, %d KB", dir, report.Files, (report.Bytes+1023)/1024)
		return nil
	}
}
