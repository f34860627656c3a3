package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/jengine-go/jengine/internal/projectfile"
)

// debounceDelay is how long a file must be left alone to count as saved. Editors save in several steps.
const debounceDelay = 50 * time.Millisecond

// rootSearchDelay is how often the watcher looks for its folder, once that has been moved away or removed.
const rootSearchDelay = 200 * time.Millisecond

// changedFiles holds when each file that has not been reported yet was last changed, by its absolute path.
type changedFiles map[string]time.Time

// run is the watcher's goroutine. It ends when fsnotify's watcher is closed.
func (w *Watcher) run() {
	defer close(w.done)
	changed := changedFiles{}
	var reportDue <-chan time.Time // nil while no report is planned
	var searchDue <-chan time.Time // nil while the root is watched
	for {
		var err error
		select {
		case event, ok := <-w.notifier.Events:
			if !ok {
				return
			}
			err = w.handleEvent(event, changed)
			if event.Name == w.root && event.Has(fsnotify.Rename|fsnotify.Remove) {
				searchDue = time.After(rootSearchDelay)
			}
		case notifierErr, ok := <-w.notifier.Errors:
			if !ok {
				return
			}
			err = notifierErr
		case <-reportDue:
			reportDue = nil
			w.reportSaved(changed)
		case <-searchDue:
			searchDue, err = w.searchForRoot(changed)
		}
		if errors.Is(err, fsnotify.ErrClosed) {
			return
		}
		if err != nil {
			w.saved("", fmt.Errorf("watching %s: %w", w.root, err))
		}
		if reportDue == nil && len(changed) > 0 {
			reportDue = time.After(debounceDelay)
		}
	}
}

// handleEvent notes a changed file, and keeps the list of watched folders up to date.
func (w *Watcher) handleEvent(event fsnotify.Event, changed changedFiles) error {
	if event.Has(fsnotify.Rename) { // the folders inside would go on reporting under their old names
		w.unwatchTree(event.Name)
	}
	if event.Has(fsnotify.Create) {
		return w.watchTree(event.Name, changed)
	}
	if event.Has(fsnotify.Write) {
		changed[event.Name] = time.Now()
	}
	return nil
}

// searchForRoot watches the folder that has taken the root's place, as in a deployment, and notes its files as changed.
// If there is none yet, it returns when to look again.
func (w *Watcher) searchForRoot(changed changedFiles) (again <-chan time.Time, err error) {
	if info, statErr := os.Lstat(w.root); statErr == nil && info.IsDir() {
		err = w.watchTree(w.root, changed)
	}
	if err != nil || slices.Contains(w.notifier.WatchList(), w.root) {
		return nil, err
	}
	return time.After(rootSearchDelay), nil
}

// watchTree watches each folder in a tree, since fsnotify sees only one level, and notes the tree's files as changed.
// top may also be a single file. What has vanished or may not be read is skipped, unless it is the unreadable root.
func (w *Watcher) watchTree(top string, changed changedFiles) error {
	return filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		isRoot := name == w.root
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case errors.Is(err, fs.ErrPermission) && !isRoot:
			return nil
		case err != nil:
			return err
		case !entry.IsDir():
			changed[name] = time.Now()
			return nil
		case !isRoot && projectfile.Foreign(entry.Name()):
			return fs.SkipDir
		}
		err = w.notifier.Add(name)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return nil
		}
		return err
	})
}

func (w *Watcher) unwatchTree(top string) {
	for _, folder := range w.notifier.WatchList() {
		if folder == top || strings.HasPrefix(folder, top+string(filepath.Separator)) {
			_ = w.notifier.Remove(folder) // it may have gone already
		}
	}
}

// reportSaved reports, and then forgets, the changed files that have been left alone for long enough.
func (w *Watcher) reportSaved(changed changedFiles) {
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		if time.Since(changed[name]) < debounceDelay {
			continue
		}
		delete(changed, name)
		info, err := os.Stat(name)
		if err != nil || info.IsDir() { // some systems report a write to a folder when a file in it changes
			continue
		}
		if relative, err := filepath.Rel(w.root, name); err == nil {
			w.saved(filepath.ToSlash(relative), nil)
		}
	}
}
