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

// Modules finds the files that scripts require, keeps their values, and knows which file requires which.
// T is a module's value in the VM.
type Modules[T any] struct {
	// Loaded holds each module's value, by its file. The backend adds a module when it runs it, and must not leave one
	// there that failed. Reload may replace the map, so keep no copy of it.
	Loaded map[string]T
	// Find returns the file that require(name) means in the file from. It starts as [FindModule], and a language with more
	// places to look may replace it.
	Find func(from, name string) (string, error)

	files    fs.FS
	resolved map[request]string // the file that each request led to
}

// request is a call of require(name) in the file from.
type request struct{ from, name string }

// NewModules returns an empty set of modules. files is the Files of the [script.Config], and may be nil.
// candidates lists the files that a path from the root may mean, best first: for "lib/a", perhaps "lib/a.js" and
// "lib/a/index.js".
func NewModules[T any](files fs.FS, candidates func(name string) []string) *Modules[T] {
	find := func(from, name string) (string, error) { return FindModule(files, candidates, from, name) }
	return &Modules[T]{Loaded: map[string]T{}, Find: find, files: files, resolved: map[request]string{}}
}

// Resolve returns the file that require(name) means in the file from, and records that from uses it. A name that starts
// with "./" or "../" is relative to from, and any other to the root, out of which no name may lead.
// If there is no such file, the error wraps [fs.ErrNotExist]. Any error is ready to be thrown as it is.
func (m *Modules[T]) Resolve(from, name string) (string, error) {
	r := request{from: from, name: name}
	if file, ok := m.resolved[r]; ok {
		return file, nil
	}
	file, err := m.Find(from, name)
	if err != nil {
		return "", fmt.Errorf("require %q: %w", name, err)
	}
	m.resolved[r] = file
	return file, nil
}

// FindModule returns the first file among the candidates for a name that is a path. See [NewModules] and [Modules.Resolve].
func FindModule(files fs.FS, candidates func(name string) []string, from, name string) (string, error) {
	if files == nil {
		return "", errors.New("scripts have been given no files")
	}
	name = request{from: from, name: name}.pathFromRoot()
	if !fs.ValidPath(name) {
		return "", errors.New("the path leads out of the project")
	}
	tried := candidates(name)
	for _, file := range tried {
		info, err := fs.Stat(files, file)
		if err == nil && !info.IsDir() {
			return file, nil
		}
		if errors.Is(err, fs.ErrPermission) {
			return "", err
		}
	}
	return "", fmt.Errorf("%w: tried %s", fs.ErrNotExist, strings.Join(tried, ", "))
}

func (r request) pathFromRoot() string {
	name := strings.ReplaceAll(r.name, `\`, "/")
	if strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		name = path.Join(path.Dir(plaindata.CleanPath(r.from)), name)
	}
	return plaindata.CleanPath(name)
}

// Read returns the source of a file that Resolve has found.
func (m *Modules[T]) Read(file string) ([]byte, error) { return plaindata.ReadFile(m.files, file) }

// Reload does the work of a [script.VM]'s Reload. It takes a module, and those that require it, out of Loaded, and calls
// load for each that was there. load must do as require does: run the file unless it is back in Loaded already.
//
// It returns the files that require the module, directly or not, sorted. If load fails, all the old modules are put back.
func (m *Modules[T]) Reload(file string, load func(file string) error) ([]string, error) {
	stale := m.withUsers(plaindata.CleanPath(file))
	old := maps.Clone(m.Loaded)
	for _, name := range stale {
		delete(m.Loaded, name)
	}
	for _, name := range stale {
		if _, wasLoaded := old[name]; !wasLoaded {
			continue
		}
		if err := load(name); err != nil {
			m.Loaded = old
			return nil, err
		}
	}
	return stale[1:], nil
}

// withUsers returns a file, followed in sorted order by every file that requires it, directly or not.
func (m *Modules[T]) withUsers(file string) []string {
	files := []string{file}
	for i := 0; i < len(files); i++ { // the list grows as users are found
		for r, required := range m.resolved {
			if required == files[i] && !slices.Contains(files, r.from) {
				files = append(files, r.from)
			}
		}
	}
	slices.Sort(files[1:])
	return files
}

// Files returns the files in Loaded, sorted.
func (m *Modules[T]) Files() []string { return slices.Sorted(maps.Keys(m.Loaded)) }

// ModulesSnapshot says which modules were loaded at one moment. The backend captures what their values hold.
type ModulesSnapshot[T any] struct{ loaded map[string]T }

// Snapshot captures Loaded.
func (m *Modules[T]) Snapshot() ModulesSnapshot[T] {
	return ModulesSnapshot[T]{loaded: maps.Clone(m.Loaded)}
}

// Restore puts Loaded back, so that a module first required since the snapshot runs again when it is next required.
func (m *Modules[T]) Restore(snapshot ModulesSnapshot[T]) {
	clear(m.Loaded)
	maps.Copy(m.Loaded, snapshot.loaded)
}
