package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/reference"
)

// docsCommand is "jengine docs". The package reference does the work: for a Go module, in a program that links it.
func docsCommand(flags *flag.FlagSet) action {
	folder := flags.String("o", "", "the `folder` of the pages (default docs/packages in DIR)")
	checkOnly := flags.Bool("check", false, "write nothing, and fail if a page is stale")
	return func(ctx context.Context, module string, out io.Writer) error {
		if *folder == "" {
			*folder = filepath.Join(module, "docs", "packages")
		}
		dir, err := filepath.Abs(*folder)
		if err != nil {
			return err
		}
		if exists(filepath.Join(module, "go.mod")) {
			err = runWithPackages(ctx, module, "docs", dir, strconv.FormatBool(*checkOnly))
		} else {
			err = describePlayer(module, func(h *pack.Host) error { return writeScriptDocs(h, module, dir, *checkOnly) })
		}
		if err != nil {
			return err
		}
		printLine(out, "The pages in %s are up to date.", *folder)
		return nil
	}
}

// writeScriptDocs writes or checks, in dir, the pages of the packages in scripts that an engine has from a folder.
func writeScriptDocs(h *pack.Host, folder, dir string, checkOnly bool) error {
	if !slices.ContainsFunc(h.Packages(), func(m pack.Meta) bool { return h.ScriptPackageFile(m.Name) != "" }) {
		return fmt.Errorf("%s is not the root of a Go module, and has no package in a script", folder)
	}
	pages, err := reference.Generate(h, nil)
	if err != nil {
		return err
	}
	if checkOnly {
		return pages.Check(dir)
	}
	return pages.Write(dir)
}
