package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/jengine-go/jengine/cmd/jengine/internal/scaffold"
)

// newGameCommand is "jengine new".
func newGameCommand(flags *flag.FlagSet) action {
	lang := choiceFlag(flags, "lang", "the game's `language`", "go", "lua", "js", "ts")
	path := moduleFlag(flags)
	return func(_ context.Context, dir string, out io.Writer) error {
		module := newModule(*path)
		steps := stepsBeforeBuilding(dir, module)
		if err := scaffold.Game(dir, *lang, module); err != nil {
			return err
		}
		printLine(out, "Made a game in %s. %s\n  go run .", dir, steps)
		return nil
	}
}

// newPackageCommand is "jengine package new".
func newPackageCommand(flags *flag.FlagSet) action {
	kind := choiceFlag(flags, "type", "the `kind` of package", "go", "script", "asset")
	path := moduleFlag(flags)
	return func(_ context.Context, dir string, out io.Writer) error {
		if *kind != "go" && *path != "" {
			return usageError("-module is only for a Go package")
		}
		module := newModule(*path)
		steps := stepsBeforeBuilding(dir, module)
		if err := scaffold.Package(dir, *kind, module); err != nil {
			return err
		}
		if *kind == "go" {
			printLine(out, "Made a package in %s. %s\n  go test .", dir, steps)
		} else {
			printLine(out, "Made a package in %s. Its README.md says how a game uses it.", dir)
		}
		return nil
	}
}

func moduleFlag(flags *flag.FlagSet) *string {
	return flags.String("module", "", "the Go module's `path` (default example.com/ and the folder's name)")
}

// newModule says where a new module takes jengine from. A tool that was fetched as a module has a version that go can fetch
// again. Any other uses the checkout that it was built from, or, if that has moved or -trimpath hid it, the one that it runs in.
func newModule(path string) scaffold.Module {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Sum != "" {
		return scaffold.Module{Path: path, Require: build.Main.Version}
	}
	_, thisFile, _, _ := runtime.Caller(0)
	workingDir, _ := os.Getwd() // empty if it is gone, and then it lies in no checkout
	return scaffold.Module{Path: path, Checkout: scaffold.FindCheckout(filepath.Dir(thisFile), workingDir)}
}

// stepsBeforeBuilding tells the user where a module takes jengine from, and leads up to the command that builds it.
// Call it before the module is written, while a go.work in its folder can only be the user's.
func stepsBeforeBuilding(dir string, module scaffold.Module) string {
	switch chosen := os.Getenv("GOWORK"); {
	case module.Require != "":
		return fmt.Sprintf("It requires jengine %s. Run there:\n  go mod tidy", module.Require)
	case exists(filepath.Join(dir, "go.work")):
		return "The go.work there was left as it is. Run there, with the path of a checkout of jengine:\n  go work use . PATH"
	case module.Checkout == "":
		return "It has no jengine yet: this tool was built with -trimpath, or its checkout has moved, and it is not being run in one.\n" +
			"Run there, with the path of a checkout of jengine (inside another workspace, type \"use\" in place of \"init\"):\n  go work init . PATH"
	case chosen != "" && chosen != "auto":
		return fmt.Sprintf("Its go.work takes jengine from %s, but GOWORK=%s overrides that. Unset GOWORK, and run there:",
			module.Checkout, chosen)
	}
	return fmt.Sprintf("Its go.work takes jengine from %s. Run there:", module.Checkout)
}
