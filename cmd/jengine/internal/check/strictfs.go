package check

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// strictFS is a project's files as the engine gets them in a check. It refuses, and says why, a path that may open on a
// developer's disk and will not in the built game: one in the wrong case, or a hidden file that the program leaves out.
// So the engine's own errors give the place that uses the path, and they are the same on every system.
type strictFS struct {
	files   fs.FS
	program *program

	mutex    sync.Mutex         // the engine reads some files in the background
	listings map[string]listing // by folder
	refused  map[string]bool    // the paths that Open has refused
}

// listing is the names in one folder.
type listing struct {
	exact    map[string]bool
	byFolded map[string]string
}

func newStrictFS(files fs.FS, p *program) *strictFS {
	return &strictFS{files: files, program: p, listings: map[string]listing{}, refused: map[string]bool{}}
}

func (s *strictFS) Open(name string) (fs.File, error) {
	err := s.refusal(name)
	if err == nil {
		return s.files.Open(name)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.refused[name] = true
	return nil, &fs.PathError{Op: "open", Path: name, Err: err}
}

// hasRefused reports whether the engine has tried a path, and been refused.
func (s *strictFS) hasRefused(name string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.refused[name]
}

// refusal says why a path will not open in the built game. It is nil for one that will, and for one that is simply missing.
func (s *strictFS) refusal(name string) error {
	actual, found := s.spelling(name)
	shown := strings.TrimPrefix(actual, assetsDir+"/")
	switch {
	case !found:
		return nil
	case actual == name:
		return s.program.hiddenError(name, s.isDir(name))
	case norm.NFC.String(actual) == norm.NFC.String(name):
		return fmt.Errorf("the name on disk, %+q, encodes its accents differently, which matters once the files are embedded", shown)
	}
	return fmt.Errorf("case and spelling must be exact once the files are embedded; did you mean %q?", shown)
}

func (s *strictFS) isDir(name string) bool {
	info, err := fs.Stat(s.files, name)
	return err == nil && info.IsDir()
}

// spelling returns the path, as it is on disk, that Windows or macOS would open for name.
func (s *strictFS) spelling(name string) (actual string, found bool) {
	actual = "."
	for part := range strings.SplitSeq(name, "/") {
		names := s.list(actual)
		if !names.exact[part] {
			part = names.byFolded[foldName(part)]
		}
		if part == "" {
			return "", false
		}
		actual = path.Join(actual, part)
	}
	return actual, true
}

// list returns the names in a folder, which it reads once.
func (s *strictFS) list(dir string) listing {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if names, ok := s.listings[dir]; ok {
		return names
	}
	names := listing{exact: map[string]bool{}, byFolded: map[string]string{}}
	entries, _ := fs.ReadDir(s.files, dir) // the walk reports a folder that cannot be read
	for _, entry := range entries {
		names.exact[entry.Name()] = true
		names.byFolded[foldName(entry.Name())] = entry.Name()
	}
	s.listings[dir] = names
	return names
}

// foldName drops what some file systems ignore in a name: its case, how its accents are encoded (macOS), and dots and
// spaces at its end (Windows).
func foldName(name string) string {
	return strings.TrimRight(strings.ToLower(norm.NFC.String(name)), ". ")
}
