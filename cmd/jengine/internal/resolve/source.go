package resolve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

// errNoFolder is the error for a path source that leads nowhere.
var errNoFolder = errors.New("there is no folder")

// IsGoPackage reports whether a source is a folder that holds a Go package, and so needs no resolving.
// It is false for a git source, which it does not fetch.
func IsGoPackage(projectDir string, source projectfile.Source) bool {
	b, err := readFromPath(projectDir, source)
	return err == nil && b.isGo
}

// IsStale reports whether a package's source is a folder that has changed since it was copied into the project.
// It is false for a git source, which it does not fetch, and for a folder that is absent, as it may be on another machine.
func IsStale(projectDir string, listed projectfile.Listed) bool {
	copyDir := filepath.Join(projectDir, packagesDir, listed.Name)
	copied, err := readRecord(os.DirFS(copyDir))
	if err != nil || len(copied.Files) == 0 || isSameFolder(copyDir, sourceDir(projectDir, listed.Source)) {
		return false
	}
	b, err := readFromPath(projectDir, listed.Source)
	return err == nil && !maps.Equal(copied.Files, b.record().Files)
}

func isSameFolder(a, b string) bool {
	aInfo, aErr := os.Stat(a)
	bInfo, bErr := os.Stat(b)
	return aErr == nil && bErr == nil && os.SameFile(aInfo, bInfo)
}

// fetch reads a package from its source. A source with no type is a git source if it has a URL, and otherwise a path.
func fetch(ctx context.Context, projectDir string, source projectfile.Source) (*bundle, error) {
	isGit := source.Type == "git" || (source.Type == "" && source.URL != "")
	if isGit {
		return readFromGit(ctx, projectDir, source)
	}
	if source.Type != "path" && source.Type != "" {
		return nil, fmt.Errorf("unknown source type %q%s", source.Type, plaindata.Hint(source.Type, []string{"path", "git"}))
	}
	return readFromPath(projectDir, source)
}

// readFromPath reads a package from a folder.
func readFromPath(projectDir string, source projectfile.Source) (*bundle, error) {
	hasGitFields := source.URL != "" || source.Tag != "" || source.Rev != ""
	if source.Path == "" || hasGitFields {
		return nil, errors.New("a path source needs a path, and takes no url, tag or rev")
	}
	folder, err := os.OpenRoot(sourceDir(projectDir, source))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w %q (a Go package needs no source)", errNoFolder, source.Path)
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	return collect(folder.FS())
}

// sourceDir returns the folder of a path source. A relative one counts from the project's folder.
func sourceDir(projectDir string, source projectfile.Source) string {
	dir := filepath.FromSlash(strings.ReplaceAll(source.Path, `\`, "/"))
	if filepath.IsAbs(dir) {
		return dir
	}
	return inFolder(projectDir, dir)
}
