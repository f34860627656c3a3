package main

import (
	"os"
	"path/filepath"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// projectFile is the name of the file that describes a project. A path to it means the folder that it is in.
const projectFile = "project.jengine"

// open returns the options that run the project or the single script at path.
func open(path string) ([]jengine.Option, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return []jengine.Option{jengine.WithProject(os.DirFS(path))}, nil
	case info.Name() == projectFile:
		return open(filepath.Dir(path))
	}
	// A single script runs on one entity, and its folder serves as the assets folder.
	return []jengine.Option{
		jengine.WithAssets(os.DirFS(filepath.Dir(path))),
		jengine.WithScene("main", func(h *pack.Host) error {
			h.Spawn(pack.Name("Main"), transform.At(0, 0), pack.Script{Path: pack.Asset(info.Name())})
			return nil
		}),
	}, nil
}

// assetsFolder returns the folder that serves as the assets of the project or the single script at path.
func assetsFolder(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, "assets")
	}
	if filepath.Base(path) == projectFile {
		return assetsFolder(filepath.Dir(path))
	}
	return filepath.Dir(path)
}
