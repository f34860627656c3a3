package main

import (
	"context"
	_ "embed" // for the program's text
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"

	"github.com/jengine-go/jengine/cmd/jengine/internal/gotool"
	"github.com/jengine-go/jengine/cmd/jengine/repl"
	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/internal/gosource"
	"github.com/jengine-go/jengine/internal/projectfile"
)

// replTemplate is the source of a REPL that links the packages of some folders.
//
//go:embed repl.tmpl
var replTemplate string

// replCommand is "jengine repl". It reads standard input until that ends.
func replCommand(flags *flag.FlagSet) action {
	var options repl.Options
	flags.Func("lang", "the `language`: lua, js or ts (default that of the project's scripts, or else lua)",
		setToOneOf(&options.Language, "lua", "js", "ts"))
	flags.BoolVar(&options.Bare, "bare", false, "start no game, even in a project")
	return func(ctx context.Context, dir string, out io.Writer) error {
		options.Dir = dir
		if names := goPackagesOf(dir); len(names) > 0 && !options.Bare {
			return runLinkedREPL(ctx, options, names, out)
		}
		// An interrupt ends ctx, and here it must stop only one line.
		return repl.Run(context.WithoutCancel(ctx), options, os.Stdin, out, os.Stderr)
	}
}

// goPackagesOf returns the packages that a project lists which are neither jengine's nor in its assets. If there is no project
// or it cannot be read, there are none: the REPL says what is wrong.
func goPackagesOf(path string) (names []string) {
	dir, err := projectfile.Find(path)
	if err != nil {
		return nil
	}
	project, err := projectfile.Read(os.DirFS(dir))
	if err != nil {
		return nil
	}
	for _, listed := range project.Packages {
		if !catalog.IsOurs(listed.Name) && !exists(filepath.Join(dir, "assets", "packages", listed.Name)) {
			names = append(names, listed.Name)
		}
	}
	return names
}

// runLinkedREPL builds a REPL that has the named packages, in the Go module that the project is in, and runs it.
func runLinkedREPL(ctx context.Context, options repl.Options, names []string, out io.Writer) error {
	tool, folders, err := findPackages(ctx, options.Dir, names)
	if err != nil {
		return fmt.Errorf("looking for the Go packages %q: %w", names, err)
	}
	scratch, err := os.MkdirTemp("", "jengine-linked-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	program, err := buildLinked(ctx, tool, scratch, replTemplate, linkedProgram{Folders: folders})
	if err != nil {
		return err
	}
	// Ctrl+C reaches both programs, and must not end this one.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	cmd := exec.Command(program, options.Dir, options.Language)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, out, os.Stderr
	return cmd.Run()
}

// findPackages returns the go command at the root of a project's module, and the libraries that make the named packages:
// the module's own, and those that it imports.
func findPackages(ctx context.Context, project string, names []string) (tool gotool.Tool, folders []gosource.Folder, err error) {
	tool.Dir, err = projectfile.Find(project)
	if err != nil {
		return tool, nil, err
	}
	modFile, err := tool.Run(ctx, "env", "GOMOD")
	if err != nil {
		return tool, nil, err
	}
	if filepath.Base(modFile) != "go.mod" {
		return tool, nil, errors.New("the project is in no Go module; for a script or asset package, run jengine package resolve")
	}
	tool.Dir = filepath.Dir(modFile)
	own, err := gosource.Module(os.DirFS(tool.Dir))
	if err != nil {
		return tool, nil, err
	}
	imported, err := importedFolders(ctx, tool)
	if err != nil {
		return tool, nil, err
	}
	isNamed := func(name string) bool { return slices.Contains(names, name) }
	return tool, slices.DeleteFunc(append(own, imported...), func(f gosource.Folder) bool {
		return f.GoName == "main" || f.Constructor == "" || !slices.ContainsFunc(f.Packages, isNamed)
	}), nil
}
