package reference

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// header marks the files that Write may replace or remove. Users' folders hold it, so it must stay recognised.
const header = "<!-- Written by jengine docs from the package's code. Edit that, not this. -->\n\n"

// Write makes a folder hold the pages, and removes those of packages that have gone. It leaves other files
// alone, and writes nothing if a page would replace one of them.
func (p Pages) Write(dir string) error {
	stale, err := p.stale(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, name := range stale {
		if text, wanted := p[name]; wanted {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
		} else {
			err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
		}
	}
	return err
}

// Check returns an error that names each file which Write would change.
func (p Pages) Check(dir string) error {
	stale, err := p.stale(dir)
	if err == nil && len(stale) > 0 {
		err = fmt.Errorf("these pages in %s are stale: %s; run jengine docs", dir, strings.Join(stale, ", "))
	}
	return err
}

func (p Pages) stale(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	stale, names := Pages{}, slices.Collect(maps.Keys(p))
	maps.Copy(stale, p)
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || filepath.Ext(name) != ".md" {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		text := strings.ReplaceAll(string(data), "\r\n", "\n") // as git may check it out
		switch wanted, isPage := p[name]; {
		case isPage && text == wanted:
			delete(stale, name)
		case strings.HasPrefix(text, header):
			stale[name] = wanted
		case slices.ContainsFunc(names, func(page string) bool { return strings.EqualFold(page, name) }): // as some systems compare them
			return nil, fmt.Errorf("%s was not generated, and a page would replace it", filepath.Join(dir, name))
		}
	}
	return slices.Sorted(maps.Keys(stale)), nil
}
