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

// generatedHeader marks the files that Write may replace or remove. Users' pages start with it, so it must not change.
const generatedHeader = "<!-- Written by jengine docs from the package's code. Edit that, not this. -->\n\n"

// Write makes a folder hold the pages, and removes those of packages that have gone. It leaves other files
// alone, and writes nothing if a page would replace one of them.
func (p Pages) Write(dir string) error {
	stale, err := p.staleFiles(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, name := range stale {
		fileErr := p.updateFile(dir, name)
		err = errors.Join(err, fileErr)
	}
	return err
}

// updateFile writes the page of a name, or removes its file if there is no such page.
func (p Pages) updateFile(dir, name string) error {
	path := filepath.Join(dir, name)
	text, isPage := p[name]
	if !isPage {
		return os.Remove(path)
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

// Check returns an error that names each file which Write would change.
func (p Pages) Check(dir string) error {
	stale, err := p.staleFiles(dir)
	if err == nil && len(stale) > 0 {
		err = fmt.Errorf("these pages in %s are stale: %s; run jengine docs", dir, strings.Join(stale, ", "))
	}
	return err
}

// staleFiles returns the sorted names of the pages that a folder lacks or has out of date, and of the generated files
// in it that are no longer pages.
func (p Pages) staleFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	stale := map[string]bool{}
	for name := range p {
		stale[name] = true // until its file is found to match
	}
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
		case strings.HasPrefix(text, generatedHeader):
			stale[name] = true
		case p.hasNameInAnyCase(name):
			return nil, fmt.Errorf("%s was not generated, and a page would replace it", filepath.Join(dir, name))
		}
	}
	return slices.Sorted(maps.Keys(stale)), nil
}

// hasNameInAnyCase reports whether a page would be written to a file, on a system that ignores the case of names.
func (p Pages) hasNameInAnyCase(file string) bool {
	for name := range p {
		if strings.EqualFold(name, file) {
			return true
		}
	}
	return false
}
