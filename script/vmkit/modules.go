package vmkit

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Modules finds the files that scripts require, keeps their values, and knows who requires what.
type Modules[T any] struct {
	// Loaded holds each module's value, by its file.
	Loaded map[string]T

	files      fs.FS
	candidates func(name string) []string
	resolved   map[request]string
}

type request struct{ from, name string }

// NewModules returns an empty set. candidates lists the files that a cleaned name may mean, best first.
func NewModules[T any](files fs.FS, candidates func(name string) []string) *Modules[T] {
	return &Modules[T]{map[string]T{}, files, candidates, map[request]string{}}
}

// Resolve returns the file that name means in the file from, and records that from uses it.
func (m *Modules[T]) Resolve(from, name string) (string, error) {
	if file, ok := m.resolved[request{from, name}]; ok {
		return file, nil
	}
	if m.files == nil {
		return "", fmt.Errorf("require %q: scripts have been given no files", name)
	}
	full := strings.ReplaceAll(name, `\`, "/")
	if strings.HasPrefix(full, "./") || strings.HasPrefix(full, "../") {
		full = path.Join(path.Dir(plaindata.CleanPath(from)), full)
	}
	if full = plaindata.CleanPath(full); !fs.ValidPath(full) {
		return "", fmt.Errorf("require %q: the path leads out of the project", name)
	}
	files := m.candidates(full)
	for _, file := range files {
		if info, err := fs.Stat(m.files, file); err == nil && !info.IsDir() {
			m.resolved[request{from, name}] = file
			return file, nil
		} else if errors.Is(err, fs.ErrPermission) {
			return "", fmt.Errorf("require %q: %w", name, err)
		}
	}
	return "", fmt.Errorf("require %q: %w: tried %s", name, fs.ErrNotExist, strings.Join(files, ", "))
}

// Read returns a module's source.
func (m *Modules[T]) Read(file string) ([]byte, error) { return plaindata.ReadFile(m.files, file) }

// Reload forgets a module and those that use it, and has load run each that had been loaded. If one fails,
// all the old ones are put back. It returns the files that use the module, sorted.
func (m *Modules[T]) Reload(file string, load func(file string) error) ([]string, error) {
	stale := []string{plaindata.CleanPath(file)}
	for i := 0; i < len(stale); i++ {
		for r, target := range m.resolved {
			if target == stale[i] && !slices.Contains(stale, r.from) {
				stale = append(stale, r.from)
			}
		}
	}
	slices.Sort(stale[1:])
	old := maps.Clone(m.Loaded)
	for _, name := range stale {
		delete(m.Loaded, name)
	}
	for _, name := range stale {
		if _, was := old[name]; !was {
			continue
		}
		if err := load(name); err != nil {
			m.Loaded = old
			return nil, err
		}
	}
	return stale[1:], nil
}
