package main

import (
	"context"
	"flag"
	"io"
	"runtime/debug"

	"github.com/jengine-go/jengine/cmd/jengine/internal/scaffold"
)

const addJengine = `add jengine to its module (see "Add it to your module" in jengine's README), and run there`

func newGame(flags *flag.FlagSet) action {
	lang := choice(flags, "lang", "the game's `language`", "go", "lua", "js")
	module := moduleFlag(flags)
	return func(_ context.Context, dir string, out io.Writer) error {
		err := scaffold.Game(dir, *lang, *module)
		if err == nil {
			say(out, "Made a game in %s. To play it, %s:\n  go run .", dir, addJengine)
		}
		return err
	}
}

func newPackage(flags *flag.FlagSet) action {
	kind := choice(flags, "type", "the `kind` of package", "go", "script", "asset")
	module := moduleFlag(flags)
	return func(_ context.Context, dir string, out io.Writer) error {
		if *kind != "go" && module.Path != "" {
			return misuse("-module is only for a Go package")
		}
		if err := scaffold.Package(dir, *kind, *module); err != nil {
			return err
		}
		if *kind == "go" {
			say(out, "Made a package in %s. To test it, %s:\n  go test .", dir, addJengine)
		} else {
			say(out, "Made a package in %s. Its README.md says how a game uses it.", dir)
		}
		return nil
	}
}

// moduleFlag also pins jengine to this tool's version, if the tool was fetched as a module and so has one
// that go can fetch again.
func moduleFlag(flags *flag.FlagSet) *scaffold.Module {
	m := &scaffold.Module{}
	flags.StringVar(&m.Path, "module", "", "the Go module's `path` (default example.com/ and the folder's name)")
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Sum != "" {
		m.Require = build.Main.Version
	}
	return m
}
