package main

import (
	"os"
	"path/filepath"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/watch"
)

// reloadOnSave returns a package that reloads the scripts of what is at path whenever one is saved.
func reloadOnSave(path string) pack.Package {
	return pack.New(pack.Meta{Name: "watch"}, func(h *pack.Host) error {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		folder, isProject := path, info.IsDir() || info.Name() == "project.jengine"
		if !info.IsDir() {
			folder = filepath.Dir(path)
		}
		watcher, err := watch.Folder(folder, func(name string, err error) {
			if isProject {
				_, name, _ = strings.Cut("/"+name, "/assets/")
			}
			h.Post(func() {
				h.Report(err)
				h.Report(h.Reload(name))
			})
		})
		if err == nil {
			h.Cleanup(func() { h.Report(watcher.Close()) })
		}
		return err
	})
}
