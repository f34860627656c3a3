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

const packagesDir = "assets/packages"

// target is a package's folder in the project, with the two beside it that a swap goes through.
type target struct {
	project          *os.Root
	dir, fresh, aged string
}

func targetOf(project *os.Root, name string) target {
	return target{project, path.Join(packagesDir, name), path.Join(packagesDir, "."+name+".new"), path.Join(packagesDir, "."+name+".old")}
}

// repair puts back the old copy if an earlier run was killed in the middle of a swap.
func (t target) repair() error {
	_, missing := t.project.Lstat(t.dir)
	if _, err := t.project.Lstat(t.aged); err == nil && errors.Is(missing, fs.ErrNotExist) {
		return t.project.Rename(t.aged, t.dir)
	}
	return nil
}

// current reports whether the folder already holds the package. It fails if replacing it would lose the user's work.
func (t target) current(next record) (bool, error) {
	info, err := t.project.Lstat(t.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	} else if !info.IsDir() {
		return false, errors.New("it is a link or a file, not a folder")
	}
	folder, err := fs.Sub(t.project.FS(), t.dir)
	if err != nil {
		return false, err
	}
	last, err := readRecord(folder)
	if err != nil {
		return false, err
	}
	found, err := survey(folder)
	if err != nil {
		return false, err
	}
	if own := ownWork(found, last, next); len(own) > 0 {
		return false, fmt.Errorf("it has changes of its own, in %s", strings.Join(own[:min(len(own), 10)], ", "))
	}
	return last.equal(next) && maps.Equal(found, next.Files), nil
}

// stage writes the package beside its folder.
func (t target) stage(b *bundle) error {
	if err := t.project.RemoveAll(t.fresh); err != nil {
		return err
	}
	for name, data := range b.files {
		name = path.Join(t.fresh, name)
		if err := t.project.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
		if err := t.project.WriteFile(name, data, 0o666); err != nil {
			return err
		}
	}
	return t.project.WriteFile(path.Join(t.fresh, recordFile), b.record().text(), 0o666)
}

// swap puts what was staged in place, or else leaves the old copy there.
func (t target) swap() error {
	if err := t.project.RemoveAll(t.aged); err != nil {
		return err
	}
	if err := t.project.Rename(t.dir, t.aged); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := t.project.Rename(t.fresh, t.dir); err != nil {
		return errors.Join(err, t.repair())
	}
	return t.project.RemoveAll(t.aged)
}
