// Package watch tells a program which files have been saved, so that it can reload its scripts.
// It is apart from script so that only those who want it link fsnotify.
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

// quiet is how long a file must be left alone to count as saved. Editors save in several steps.
const quiet = 50 * time.Millisecond

// Watcher watches a folder until it is closed.
type Watcher struct {
	events *fsnotify.Watcher
	root   string
	saved  func(name string, err error)
	done   chan struct{}
}

// Folder watches a folder and all below it, now and later, but for hidden folders, node_modules and what
// lies behind a symbolic link. A file counts as saved once it has been written, or moved into place, and then
// left alone for 50 ms. Removals are not reported.
//
// saved is called on the watcher's own goroutine, one call at a time, with a file's slash-separated path
// under the folder, or else with an error that means changes may have been missed.
func Folder(dir string, saved func(name string, err error)) (*Watcher, error) {
	root, err := resolve(dir)
	if err != nil {
		return nil, fmt.Errorf("watching %s: %w", dir, err)
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watching %s: %w", dir, err)
	}
	w := &Watcher{events, root, saved, make(chan struct{})}
	if err := w.add(root, map[string]time.Time{}); err != nil {
		return nil, errors.Join(fmt.Errorf("watching %s: %w", dir, err), events.Close())
	}
	go w.run()
	return w, nil
}

// resolve returns a folder's own absolute path, which holds if the program changes its working folder.
func resolve(dir string) (string, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return "", err
	}
	if !info.IsDir() {
		return "", errors.New("it is a file: watch the folder that holds it")
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// Close stops the watcher, and returns once saved will not be called again. It waits for a call in progress,
// so do not call it from saved, or while saved is blocked on the calling goroutine.
func (w *Watcher) Close() error {
	err := w.events.Close()
	<-w.done
	return err
}

// add watches the folders in a tree, and notes its files as touched.
func (w *Watcher) add(top string, touched map[string]time.Time) error {
	return filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission) && name != w.root:
			return nil
		case err != nil:
			return err
		case !entry.IsDir():
			touched[name] = time.Now()
			return nil
		case name != w.root && projectfile.Foreign(entry.Name()):
			return fs.SkipDir
		}
		if err := w.events.Add(name); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
		return nil
	})
}

func (w *Watcher) run() {
	defer close(w.done)
	touched := map[string]time.Time{}
	var due <-chan time.Time
	for {
		var err error
		open := true
		select {
		case event, ok := <-w.events.Events:
			open, err = ok, w.note(event, touched)
		case err, open = <-w.events.Errors:
		case <-due:
			due = nil
			w.flush(touched)
		}
		if !open || errors.Is(err, fsnotify.ErrClosed) {
			return
		}
		if err != nil {
			w.saved("", fmt.Errorf("watching %s: %w", w.root, err))
		}
		if due == nil && len(touched) > 0 {
			due = time.After(quiet)
		}
	}
}

func (w *Watcher) note(event fsnotify.Event, touched map[string]time.Time) error {
	if event.Has(fsnotify.Rename) { // the folders inside would go on reporting under their old names
		for _, folder := range w.events.WatchList() {
			if folder == event.Name || strings.HasPrefix(folder, event.Name+string(filepath.Separator)) {
				_ = w.events.Remove(folder) // it may have gone already
			}
		}
	}
	if event.Has(fsnotify.Create) {
		return w.add(event.Name, touched)
	}
	if event.Has(fsnotify.Write) {
		touched[event.Name] = time.Now()
	}
	return nil
}

func (w *Watcher) flush(touched map[string]time.Time) {
	for _, name := range slices.Sorted(maps.Keys(touched)) {
		if time.Since(touched[name]) < quiet {
			continue
		}
		delete(touched, name)
		relative, err := filepath.Rel(w.root, name)
		// Some systems report a write to a folder when a file in it changes.
		if info, gone := os.Stat(name); err == nil && gone == nil && !info.IsDir() {
			w.saved(filepath.ToSlash(relative), nil)
		}
	}
}
