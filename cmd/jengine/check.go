package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jengine-go/jengine/cmd/jengine/internal/check"
	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/window"
)

// checkCommand is "jengine check". It prints every finding, and fails if any is an error.
func checkCommand(flags *flag.FlagSet) action {
	options := check.Options{Available: []pack.Package{window.New()}}
	flags.BoolVar(&options.Walkthrough, "walkthrough", false, "print the way through each realm")
	flags.IntVar(&options.Budget, "budget", 5000, "the most `errands` to try in each realm")
	return func(ctx context.Context, path string, out io.Writer) error {
		if options.Budget < 1 {
			return usageError("-budget must be at least 1")
		}
		dir, err := folderToCheck(path)
		if err != nil {
			return err
		}
		options.Dir = dir
		findings, err := checkUntilInterrupted(ctx, dir, options)
		if err != nil {
			return err
		}
		errorCount := 0
		for _, finding := range findings {
			printLine(out, "%s", finding)
			if finding.Level == check.Fault {
				errorCount++
			}
		}
		if errorCount > 0 {
			return fmt.Errorf("%s: faults found: %d", dir, errorCount)
		}
		printLine(out, "%s: no faults found", dir)
		return nil
	}
}

// folderToCheck returns the folder of the project that path names. A path that exists and has no project file is
// checked as it is, since it may hold only assets.
func folderToCheck(path string) (string, error) {
	dir, err := projectfile.Find(path)
	if errors.Is(err, fs.ErrNotExist) && exists(filepath.Join(path, "package.toml")) {
		return "", fmt.Errorf("%s is a package: list it in a game's %s, run jengine package resolve there, and check the game",
			path, projectfile.Name)
	}
	if errors.Is(err, fs.ErrNotExist) && exists(path) {
		return path, nil
	}
	return dir, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// checkUntilInterrupted checks a project, and returns early if ctx ends. A realm's search cannot be stopped, but it
// writes nothing, so it is safe to leave it running while the program exits.
func checkUntilInterrupted(ctx context.Context, dir string, options check.Options) ([]check.Finding, error) {
	done := make(chan []check.Finding, 1)
	go func() { done <- check.Project(os.DirFS(dir), options) }()
	select {
	case findings := <-done:
		return findings, ctx.Err()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
