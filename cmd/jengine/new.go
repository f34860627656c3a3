package main

import (
	"context"
	"flag"
	"io"
	"runtime/debug"

	"github.com/jengine-go/jengine/cmd/jengine/internal/scaffold"
)

// addJengine is the step that a new Go module needs before it builds.
const addJengine = `add jengine to its module (see "Add it to your module" in jengine's README), and run there`

// newGameCommand is "jengine new".
func newGameCommand(flags *flag.FlagSet) action {
	lang := choiceFlag(flags, "lang", "the game's `language`", "go", "lua", "js")
	module := moduleFlag(flags)
	return func(_ context.Context, dir string, out io.Writer) error {
		if err := scaffold.Game(dir, *lang, *module); err != nil {
			return err
		}
		printLine(out, "Made a game in %s. To play it, %s:\n  go run .", dir, addJengine)
		return nil
	}
}

// newPackageCommand is "jengine package new".
func newPackageCommand(flags *flag.FlagSet) action {
	kind := choiceFlag(flags, "type", "the `kind` of package", "go", "script", "asset")
	module := moduleFlag(flags)
	return func(_ context.Context, dir string, out io.Writer) error {
		if *kind != "go" && module.Path != "" {
			return usageError("-module is only for a Go package")
		}
		if err := scaffold.Package(dir, *kind, *module); err != nil {
			return err
		}
		if *kind == "go" {
			printLine(out, "Made a package in %s. To test it, %s:\n  go test .", dir, addJengine)
		} else {
			printLine(out, "Made a package in %s. Its README.md says how a game uses it.", dir)
		}
		return nil
	}
}

// moduleFlag declares -module. The module that it returns also requires this tool's version of jengine, if the tool
// was fetched as a module and so has a version that go can fetch again.
func moduleFlag(flags *flag.FlagSet) *scaffold.Module {
	module := &scaffold.Module{}
	flags.StringVar(&module.Path, "module", "", "the Go module's `path` (default example.com/ and the folder's name)")
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Sum != "" {
		module.Require = build.Main.Version
	}
	return module
}
