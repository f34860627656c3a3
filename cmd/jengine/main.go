// Jengine is a helper for people who make games and packages. No game needs it.
//
//	go install ./cmd/jengine
//	jengine help
//
// It exits with 1 if a command fails, and with 2 if the command line is wrong.
package main

import (
	"context"
	"os"
	"os/signal"
)

// commands is the table of subcommands, in the order that help lists them. Each has a file of its own.
func commands() []command {
	return []command{
		{"new", "DIR", "make a game", newGame},
		{"package new", "NAME", "make a package", newPackage},
		{"package resolve", "[PROJECT]", "copy a project's script and asset packages into its assets", resolvePackages},
		{"check", "[PROJECT]", "look for faults in scenes, scripts, tables, stages and quests", checkProject},
		{"web", "[MAIN]", "build a game for the browser", buildWeb},
		{"docs", "[MODULE]", "write a reference page for each package of a Go module", writeDocs},
		{"typings", "[DIR]", "write the script API's typings, for TypeScript and for Lua editors", writeTypings},
		{"version", "", "print the version of jengine", printVersion},
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // the first interrupt lets a command clean up, and a second ends it at once
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}
