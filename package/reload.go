package pack

import (
	"errors"

	"github.com/jengine-go/jengine/script/plaindata"
)

// FileSaved carries the cleaned path, under the assets folder, of each file that [Host.Reload] is told of. A package that
// has read the file reads it again. Prefabs and tables have been read again by then, and scripts follow.
var FileSaved = NewHook[string]("FileSaved")

// Reload reads a saved file again, by its path under the assets folder, and emits [FileSaved]. jengine.WithWatch calls it.
// If the new file is refused, the old one goes on and the error is returned.
//
//   - A script or a module is swapped in for every entity that runs or requires it. Each entity's top level runs again and only
//     its state table is kept, so its listeners and waits end. Then its on_reload(e) is called, and not init. A script that had
//     been stopped by an error starts again.
//   - A prefab's entities gain and lose the components that it has, and take each changed field, unless they have a value of
//     their own there. Names, tags and the list of children change only for those that are spawned later. Entities that
//     were loaded from a save do not follow.
//   - A data table gives its new rows from then on, and each script whose top level read it is reloaded.
//   - Whatever the file, a component of the current scene's file that could not start is tried again.
func (h *Host) Reload(file string) error {
	if h.closed {
		return nil
	}
	file = plaindata.CleanPath(file)
	h.reporter.forgetRepeats() // or a save that fails as an earlier one did would look like a success
	staleScripts, tableErr := h.tables.reload(file)
	prefabErr := h.prefabs.reload(file, h.builder.followPrefabs)
	FileSaved.Emit(h, file)
	errs := []error{tableErr, prefabErr, h.scenes.checkSaved(file)}
	for _, script := range append(staleScripts, file) {
		errs = append(errs, h.scripts.reload(script))
	}
	return errors.Join(append(errs, h.builder.retryLeftOff(file, h.prefabs.withIncluders(file)))...)
}
