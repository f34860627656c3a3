package resolve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	packagesDir = "assets/packages"
	// lockFile is in packagesDir, and not beside the project file, since several projects may share their assets.
	lockFile = ".lock"
	// lockRetryDelay is how often a run that is waiting for the lock tries again.
	lockRetryDelay = 50 * time.Millisecond
)

// packagesFolder is a project's assets/packages, which one run at a time may hold.
// The lock is the operating system's, so a run that is killed does not keep it.
type packagesFolder struct {
	root *os.Root
	lock *flock.Flock
}

// holdPackagesFolder makes a project's packages folder if there is none, and waits until no other run holds it.
func holdPackagesFolder(ctx context.Context, projectDir string, log io.Writer) (*packagesFolder, error) {
	root, err := openPackagesRoot(projectDir)
	if err != nil {
		return nil, err
	}
	folder := &packagesFolder{root: root, lock: flock.New(filepath.Join(root.Name(), lockFile), flock.SetPermissions(0o666))}
	held, err := folder.tryLock()
	if err == nil && !held {
		_, err = fmt.Fprintf(log, "waiting for another run to finish with %s\n", packagesDir)
	}
	for err == nil && !held {
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-time.After(lockRetryDelay):
			held, err = folder.tryLock()
		}
	}
	if err != nil {
		_ = root.Close()
		return nil, fmt.Errorf("locking %s: %w", packagesDir, err)
	}
	return folder, nil
}

// openPackagesRoot makes and opens a project's packages folder. The assets folder may be a link to anywhere, but no
// link below it may lead outside.
func openPackagesRoot(projectDir string) (*os.Root, error) {
	boundary, below := projectDir, packagesDir
	assetsDir := inFolder(projectDir, "assets")
	if info, err := os.Lstat(assetsDir); err == nil && !info.IsDir() {
		boundary, below = assetsDir, "packages"
	}
	// The lock is opened by a path that is cleaned, which is only right if it has no links.
	realBoundary, err := filepath.EvalSymlinks(boundary)
	if err != nil {
		return nil, fmt.Errorf("%s leads to no folder: %w", boundary, err)
	}
	outer, err := os.OpenRoot(realBoundary)
	if err != nil {
		return nil, err
	}
	defer func() { _ = outer.Close() }()
	_, err = outer.Stat(below)
	if errors.Is(err, fs.ErrNotExist) {
		err = outer.MkdirAll(below, 0o777)
	}
	if err != nil {
		return nil, fmt.Errorf("%s must be a folder inside the project or its assets: %w", packagesDir, err)
	}
	return outer.OpenRoot(below)
}

// tryLock takes the lock if it is free.
func (f *packagesFolder) tryLock() (held bool, err error) {
	held, err = f.lock.TryLock()
	if !held {
		return false, err
	}
	// The last holder may have removed the file just after this run opened it. A lock on that file keeps nobody out.
	locked, lockedErr := f.lock.Stat()
	current, currentErr := os.Stat(f.lock.Path())
	if lockedErr == nil && currentErr == nil && os.SameFile(locked, current) {
		return true, nil
	}
	return false, errors.Join(lockedErr, f.lock.Unlock())
}

// release lets the next run in. It removes the lock's file, which would otherwise be committed and embedded.
func (f *packagesFolder) release() {
	err := f.root.Remove(lockFile)
	_ = f.lock.Unlock()
	if err != nil { // Windows removes a file only when nobody has it open
		_ = f.root.Remove(lockFile)
	}
	_ = f.root.Close()
}

// inFolder returns the path of a name in a folder. filepath.Join would cancel a ".." against the folder before it,
// which is wrong if that folder is a link.
func inFolder(dir, name string) string { return dir + string(filepath.Separator) + name }
