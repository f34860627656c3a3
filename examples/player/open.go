package main

import (
	"os"
	"path/filepath"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// open returns the options that run what is at path. A lone script's folder serves as its assets folder.
func open(path string) ([]jengine.Option, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return []jengine.Option{jengine.WithProject(os.DirFS(path))}, nil
	case info.Name() == "project.jengine":
		return open(filepath.Dir(path))
	}
	return []jengine.Option{
		jengine.WithAssets(os.DirFS(filepath.Dir(path))),
		jengine.WithScene("main", func(h *pack.Host) error {
			h.Spawn(pack.Name("Main"), transform.At(0, 0), pack.Script{Path: pack.Asset(info.Name())})
			return nil
		}),
	}, nil
}
