package main

import (
	"os"
	"path/filepath"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/watch"
)

// reloadOnSave returns a package that watches the project or the single script at path, and reloads each script that is saved.
func reloadOnSave(path string) pack.Package {
	return pack.New(pack.Meta{Name: "watch"}, func(h *pack.Host) error {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		isProject := info.IsDir() || info.Name() == projectFile
		folder := path
		if !info.IsDir() {
			folder = filepath.Dir(path)
		}
		watcher, err := watch.Folder(folder, func(name string, err error) {
			if isProject {
				// The engine knows a script by its path inside the assets folder.
				_, name, _ = strings.Cut("/"+name, "/assets/")
			}
			// The watcher calls from its own goroutine, so the work is posted to the engine's.
			h.Post(func() {
				h.Report(err)
				h.Report(h.Reload(name))
			})
		})
		if err != nil {
			return err
		}
		h.Cleanup(func() { h.Report(watcher.Close()) })
		return nil
	})
}
