package projectfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Root returns the folder that has a project file or an assets folder. It steps down through folders that
// hold nothing but one other folder, as an embed.FS often has them.
func Root(files fs.FS) (fs.FS, error) {
	for {
		entries, err := fs.ReadDir(files, ".")
		if err != nil {
			return nil, fmt.Errorf("the project cannot be read: %w", err)
		}
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == Name || e.Name() == "assets" }) {
			return files, nil
		}
		if len(entries) != 1 || !entries[0].IsDir() {
			return nil, fmt.Errorf("the project has neither a %s nor an assets folder", Name)
		}
		files, err = fs.Sub(files, entries[0].Name())
		if err != nil {
			return nil, err
		}
	}
}

// Find returns the folder on disk that has the project file which path names. path is that file, its folder, or
// the folder just above, which is where a game that embeds its files often has its main package.
// With no project file the error is fs.ErrNotExist.
func Find(path string) (dir string, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.IsDir() && info.Name() == Name:
		return filepath.Dir(path), nil
	case !info.IsDir():
		return "", fmt.Errorf("%s is neither a folder nor a %s", path, Name)
	}
	files := os.DirFS(path)
	if _, err := fs.Stat(files, Name); !errors.Is(err, fs.ErrNotExist) {
		return path, nil
	}
	below, _ := fs.Glob(files, "*/"+Name) // the pattern is sound
	switch len(below) {
	case 0:
		return "", fmt.Errorf("%s: %w", filepath.Join(path, Name), fs.ErrNotExist)
	case 1:
		return filepath.Join(path, filepath.Dir(below[0])), nil
	}
	return "", fmt.Errorf("%s holds several projects, %q: name one", path, below)
}
