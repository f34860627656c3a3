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
		{
			name: "new", operand: "DIR", declare: newGameCommand,
			summary: "make a game",
		},
		{
			name: "package new", operand: "NAME", declare: newPackageCommand,
			summary: "make a package",
		},
		{
			name: "package resolve", operand: "[PROJECT]", declare: resolveCommand,
			summary: "copy a project's script and asset packages into its assets",
		},
		{
			name: "bundle", operand: "[PROJECT]", declare: bundleCommand,
			summary: "copy the files of npm packages that a project's scripts use into its assets",
		},
		{
			name: "check", operand: "[PROJECT]", declare: checkCommand,
			summary: "look for faults in scenes, scripts, tables, stages and quests",
		},
		{
			name: "repl", operand: "[PROJECT]", declare: replCommand,
			summary: "type Lua, JavaScript or TypeScript at a game, or at the bare language",
		},
		{
			name: "web", operand: "[MAIN]", declare: webCommand,
			summary: "build a game for the browser",
		},
		{
			name: "docs", operand: "[DIR]", declare: docsCommand,
			summary: "write a reference page for each package of a Go module, a project or a script package",
		},
		{
			name: "typings", operand: "[DIR]", declare: typingsCommand,
			summary: "write the script API's typings, for TypeScript and for Lua editors",
		},
		{
			name: "version", declare: versionCommand,
			summary: "print the version of jengine",
		},
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // the first interrupt lets a command clean up, and a second ends it at once
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}
