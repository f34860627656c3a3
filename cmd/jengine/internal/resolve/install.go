package resolve

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"
)

// maxEditsNamed is how many of the user's changed files an error names.
const maxEditsNamed = 10

// target is a package's folder in the project. It is replaced by renaming, so that it is never left half written.
type target struct {
	packages   *os.Root // the folder that the three below are in
	dir        string
	stagingDir string // where the new copy is written first
	backupDir  string // where the old copy waits until the new one is in place
}

func targetOf(packages *os.Root, name string) target {
	return target{packages: packages, dir: name, stagingDir: "." + name + ".new", backupDir: backupName(name)}
}

func backupName(name string) string { return "." + name + ".old" }

// String returns the folder's path from the project's.
func (t target) String() string { return path.Join(packagesDir, t.dir) }

// repair undoes a run that was killed: it puts back the old copy if that is missing, and removes what else was left.
func (t target) repair() error {
	if err := t.restoreBackup(); err != nil {
		return err
	}
	return errors.Join(t.packages.RemoveAll(t.stagingDir), t.packages.RemoveAll(t.backupDir))
}

// restoreBackup puts back the old copy if a swap failed, or was killed, between its two renames.
func (t target) restoreBackup() error {
	_, dirErr := t.packages.Lstat(t.dir)
	_, backupErr := t.packages.Lstat(t.backupDir)
	if errors.Is(dirErr, fs.ErrNotExist) && backupErr == nil {
		return t.packages.Rename(t.backupDir, t.dir)
	}
	return nil
}

// isUpToDate reports whether the folder already holds the files of a record.
// It fails if replacing the folder would lose the user's work.
func (t target) isUpToDate(next record) (bool, error) {
	info, err := t.packages.Lstat(t.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if !info.IsDir() {
		return false, errors.New("it is a link or a file, not a folder")
	}
	folder, err := fs.Sub(t.packages.FS(), t.dir)
	if err != nil {
		return false, err
	}
	last, err := readRecord(folder)
	if err != nil {
		return false, err
	}
	found, err := digestFiles(folder)
	if err != nil {
		return false, err
	}
	if edited := editedFiles(found, last, next); len(edited) > 0 {
		named := edited[:min(len(edited), maxEditsNamed)]
		return false, fmt.Errorf("it has changes of its own, in %s", strings.Join(named, ", "))
	}
	return last.equal(next) && maps.Equal(found, next.Files), nil
}

// stage writes the package and its record to the staging folder.
func (t target) stage(b *bundle) error {
	for name, data := range b.files {
		name = path.Join(t.stagingDir, name)
		if err := t.packages.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
		if err := t.packages.WriteFile(name, data, 0o666); err != nil {
			return err
		}
	}
	return t.packages.WriteFile(path.Join(t.stagingDir, recordFile), b.record().toJSON(), 0o666)
}

// swap puts what was staged in place, or else leaves the old copy there.
func (t target) swap() error {
	if err := t.packages.Rename(t.dir, t.backupDir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := t.packages.Rename(t.stagingDir, t.dir); err != nil {
		restoreErr := t.restoreBackup()
		return errors.Join(err, restoreErr)
	}
	return t.packages.RemoveAll(t.backupDir)
}
