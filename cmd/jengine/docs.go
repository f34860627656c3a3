package main

import (
	"context"
	"flag"
	"io"
	"path/filepath"
	"strconv"
)

func writeDocs(flags *flag.FlagSet) action {
	pages := flags.String("o", "", "the `folder` of the pages (default docs/packages in MODULE)")
	check := flags.Bool("check", false, "write nothing, and fail if a page is stale")
	return func(ctx context.Context, module string, out io.Writer) error {
		if *pages == "" {
			*pages = filepath.Join(module, "docs", "packages")
		}
		dir, err := filepath.Abs(*pages)
		if err != nil {
			return err
		}
		if err := runWithPackages(ctx, module, "docs", dir, strconv.FormatBool(*check)); err != nil {
			return err
		}
		say(out, "The pages in %s are up to date.", *pages)
		return nil
	}
}
