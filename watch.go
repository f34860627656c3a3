package jengine

import (
	"cmp"
	"path/filepath"

	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/watch"
)

// WithWatch reads the game's assets from a folder on disk, in place of any that are embedded, and reloads each file that is saved
// there: see [pack.Host.Reload]. It is for while you work. The flag -watch does this for the project in the working folder.
func WithWatch(assetsFolder string) Option { return func(o *options) { o.watched = assetsFolder } }

// watchWorkingFolder is the option behind -watch. The project is in the working folder, or in the one folder below that has one.
func watchWorkingFolder(o *options) {
	project, _ := projectfile.Find(".") // with none, or several, the assets must be here, and New says so if they are not
	o.watched = cmp.Or(o.watched, filepath.Join(project, "assets"))
}

// reloadOnSave has the engine reload each file that is saved in a folder, until it is closed.
func reloadOnSave(h *pack.Host, folder string) error {
	failures := 0
	pack.Failed.On(h, func(error) { failures++ })
	isBroken := map[string]bool{}
	reload := func(name string) {
		before := failures
		h.Report(h.Reload(name))
		failed := failures > before
		if isBroken[name] && !failed { // or the log would still end with its error
			h.Logger().Info(name + " has no mistake now")
		}
		isBroken[name] = failed
	}
	watcher, err := watch.Folder(folder, func(name string, err error) {
		// The watcher calls from its own goroutine, so the work is posted to the engine's.
		h.Post(func() {
			h.Report(err)
			if err == nil {
				reload(name)
			}
		})
	})
	if err != nil {
		return err
	}
	h.Cleanup(func() { h.Report(watcher.Close()) })
	return nil
}
