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
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script/typings"
)

const (
	typeScriptFile = "jengine.d.ts"
	luaFile        = "jengine.d.lua"
)

func writeTypings(flags *flag.FlagSet) action {
	folder := flags.String("o", "", "the `folder` to write (default typings in DIR)")
	return func(ctx context.Context, game string, out io.Writer) error {
		if _, err := os.Stat(game); err != nil {
			return err
		}
		if *folder == "" {
			*folder = filepath.Join(game, "typings")
		}
		dir, err := filepath.Abs(*folder)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		typeScript, lua := filepath.Join(dir, typeScriptFile), filepath.Join(dir, luaFile)
		if _, notModule := os.Stat(filepath.Join(game, "go.mod")); notModule == nil {
			err = runWithPackages(ctx, game, "typings", typeScript, lua)
		} else {
			err = writeStockTypings(typeScript, lua)
		}
		if err == nil {
			say(out, "Wrote %s and %s in %s.", typeScriptFile, luaFile, *folder)
		}
		return err
	}
}

// writeStockTypings describes what the player links, for a project that has no Go of its own.
func writeStockTypings(typeScript, lua string) error {
	eng, err := jengine.New(jengine.WithLogger(slog.New(slog.DiscardHandler)), jengine.WithPackages(net.New(), realm.New(), scaler.New(), window.New()))
	if err != nil {
		return err
	}
	defer eng.Close()
	registry := eng.Host().Registry()
	return errors.Join(os.WriteFile(typeScript, typings.TypeScript(registry), 0o666), os.WriteFile(lua, typings.Lua(registry), 0o666))
}
