package main

import (
	"context"
	"flag"
	"io"
	"path/filepath"
	"strconv"
)

// docsCommand is "jengine docs". The package reference does the work, in a program that links the module.
func docsCommand(flags *flag.FlagSet) action {
	folder := flags.String("o", "", "the `folder` of the pages (default docs/packages in MODULE)")
	checkOnly := flags.Bool("check", false, "write nothing, and fail if a page is stale")
	return func(ctx context.Context, module string, out io.Writer) error {
		if *folder == "" {
			*folder = filepath.Join(module, "docs", "packages")
		}
		dir, err := filepath.Abs(*folder)
		if err != nil {
			return err
		}
		if err := runWithPackages(ctx, module, "docs", dir, strconv.FormatBool(*checkOnly)); err != nil {
			return err
		}
		printLine(out, "The pages in %s are up to date.", *folder)
		return nil
	}
}
