package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/reference"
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
			err = describePlayer(gameDir, func(h *pack.Host) error { return writeTypings(h, typeScriptPath, luaPath) })
		}
		if err != nil {
			return err
		}
		printLine(out, "Wrote %s and %s in %s.", typeScriptFile, luaFile, *folder)
		return nil
	}
}

func writeTypings(h *pack.Host, typeScriptPath, luaPath string) error {
	typeScript, lua := reference.Typings(h)
	typeScriptErr := os.WriteFile(typeScriptPath, typeScript, 0o666)
	luaErr := os.WriteFile(luaPath, lua, 0o666)
	return errors.Join(typeScriptErr, luaErr)
}
