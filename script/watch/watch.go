// Package watch tells a program which files have been saved, so that it can reload its scripts.
// It is apart from script so that a program with no engine links fsnotify only if it wants to.
package watch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/fsnotify/fsnotify"
)

// Watcher watches a folder until it is closed.
type Watcher struct {
	notifier *fsnotify.Watcher
	root     string // the folder's absolute path
	saved    func(name string, err error)
	done     chan struct{} // closed when the goroutine has ended
}

// Folder watches a folder and all below it, now and later, but for hidden folders, node_modules and what
// lies behind a symbolic link. A file counts as saved once it has been written, or moved into place, and then
// left alone for 50 ms. Removals are not reported. If the folder itself is replaced by another, all the files of
// that one count as saved, and it is watched from then on.
//
// saved is called on the watcher's own goroutine, one call at a time, with a file's slash-separated path
// under the folder, or else with an error that means changes may have been missed.
func Folder(dir string, saved func(name string, err error)) (*Watcher, error) {
	root, err := realPath(dir)
	if err != nil {
		return nil, fmt.Errorf("watching %s: %w", dir, err)
	}
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watching %s: %w", dir, err)
	}
	w := &Watcher{notifier: notifier, root: root, saved: saved, done: make(chan struct{})}
	existing := changedFiles{} // dropped, since the files that are there already have not been saved
	if err := w.watchTree(root, existing); err != nil {
		return nil, errors.Join(fmt.Errorf("watching %s: %w", dir, err), notifier.Close())
	}
	go w.run()
	return w, nil
}

// realPath returns a folder's absolute path with no symbolic links, which holds if the program changes its working folder.
func realPath(dir string) (string, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return "", err
	}
	if !info.IsDir() {
		return "", errors.New("it is a file: watch the folder that holds it")
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Close stops the watcher, and returns once saved will not be called again. It waits for a call in progress,
// so do not call it from saved, or while saved is blocked on the calling goroutine.
func (w *Watcher) Close() error {
	err := w.notifier.Close()
	<-w.done
	return err
}
