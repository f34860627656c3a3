package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script/typings"
)

const (
	typeScriptFile = "jengine.d.ts"
	luaFile        = "jengine.d.lua"
)

// typingsCommand is "jengine typings". For a Go module it describes the packages that the module has or imports.
func typingsCommand(flags *flag.FlagSet) action {
	folder := flags.String("o", "", "the `folder` to write (default typings in DIR)")
	return func(ctx context.Context, gameDir string, out io.Writer) error {
		if _, err := os.Stat(gameDir); err != nil {
			return err
		}
		if *folder == "" {
			*folder = filepath.Join(gameDir, "typings")
		}
		dir, err := filepath.Abs(*folder)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		typeScriptPath := filepath.Join(dir, typeScriptFile)
		luaPath := filepath.Join(dir, luaFile)
		if exists(filepath.Join(gameDir, "go.mod")) {
			err = runWithPackages(ctx, gameDir, "typings", typeScriptPath, luaPath)
		} else {
			err = writePlayerTypings(typeScriptPath, luaPath)
		}
		if err != nil {
			return err
		}
		printLine(out, "Wrote %s and %s in %s.", typeScriptFile, luaFile, *folder)
		return nil
	}
}

// writePlayerTypings describes the packages that examples/player links, for a project that has no Go of its own.
func writePlayerTypings(typeScriptPath, luaPath string) error {
	eng, err := jengine.New(
		jengine.WithLogger(slog.New(slog.DiscardHandler)),
		jengine.WithPackages(net.New(), realm.New(), scaler.New(), snapshot.New(), window.New()),
	)
	if err != nil {
		return err
	}
	defer eng.Close()
	registry := eng.Host().Registry()
	typeScriptErr := os.WriteFile(typeScriptPath, typings.TypeScript(registry), 0o666)
	luaErr := os.WriteFile(luaPath, typings.Lua(registry), 0o666)
	return errors.Join(typeScriptErr, luaErr)
}
