package resolve

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
	"golang.org/x/mod/module"
)

const (
	// The limits of one package, which is held in memory.
	maxFiles = 20000
	maxBytes = 512 << 20

	// lfsPointerPrefix starts the small file that Git LFS leaves in a repository in place of a large one.
	lfsPointerPrefix = "version https://git-lfs.github.com/spec/"
)

// bundle is a package, read whole from its source.
type bundle struct {
	*manifest                   // nil for a Go package that has none
	isGo      bool              // a Go package, of which nothing is copied
	commit    string            // if it came from git
	files     map[string][]byte // by their paths with slashes
	warnings  []string
}

// collect reads a package's manifest and the files that it names.
func collect(source fs.FS) (*bundle, error) {
	manifestText, err := readRegularFile(source, manifestFile)
	if errors.Is(err, fs.ErrNotExist) {
		if hasGo(source) {
			return &bundle{isGo: true}, nil
		}
		return nil, fmt.Errorf("its source has neither a %s nor Go files", manifestFile)
	}
	if err != nil {
		return nil, err
	}
	m, err := parseManifest(manifestText)
	if err != nil {
		return nil, err
	}
	copiesNothing := m.Package.Type == "" && len(m.globs) == 0 && len(m.Scripts.Plugins) == 0 && m.Assets.IncludePrefabs == nil
	isGo := m.Package.Type == goPackageType || (copiesNothing && hasGo(source))
	b := &bundle{manifest: m, isGo: isGo, files: map[string][]byte{}}
	if b.isGo {
		return b, nil
	}
	names, leftOut, err := b.listFiles(source)
	if err != nil {
		return nil, err
	}
	if err := b.readFiles(source, names); err != nil {
		return nil, err
	}
	b.files[manifestFile] = manifestText
	b.warnOfLeftOut(leftOut)
	return b, nil
}

// hasGo reports whether a folder is a Go module, or a package within one.
func hasGo(source fs.FS) bool {
	goFiles, _ := fs.Glob(source, "*.go") // the pattern is sound
	return len(goFiles) > 0 || exists(source, "go.mod")
}

func (b *bundle) readFiles(source fs.FS, names []string) error {
	totalBytes := 0
	for _, name := range names {
		data, err := readRegularFile(source, name)
		if err != nil {
			return err
		}
		if bytes.HasPrefix(data, []byte(lfsPointerPrefix)) {
			return fmt.Errorf("%s is only a Git LFS pointer: check the package out with Git LFS, and give that folder as its source", name)
		}
		totalBytes += len(data)
		if totalBytes > maxBytes {
			return fmt.Errorf("its files are over the limit of %d MiB", maxBytes>>20)
		}
		b.files[name] = data
	}
	return nil
}

// listFiles returns the files that the manifest's patterns name, and the licences, which must be copied with them, and the rest.
// It adds a warning for each link that it passes, and for each pattern that matches nothing.
func (b *bundle) listFiles(source fs.FS) (copied, leftOut []string, err error) {
	matched := fileList{byLowerCase: map[string]string{}}
	var licences []string
	usedGlobs := map[string]bool{}
	err = fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && isSkippedFolder(source, name):
			return fs.SkipDir
		case entry.IsDir() || isHidden(name) || isFileManagerFile(name):
			return nil
		}
		included := b.includes(name, usedGlobs)
		switch {
		case included:
			return matched.add(name)
		case !entry.Type().IsRegular():
			b.warnings = append(b.warnings, name+" is a link, which is not followed")
		case licenceName.MatchString(name):
			licences = append(licences, name)
		default:
			leftOut = append(leftOut, name)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	if err := b.checkPluginsExist(source, matched.names); err != nil {
		return nil, nil, err
	}
	if len(matched.names) == 0 {
		return nil, nil, fmt.Errorf("%s: no file matches the patterns %q of scripts.files and assets.files", manifestFile, b.globs)
	}
	for _, glob := range b.globs {
		if !usedGlobs[glob] {
			b.warnings = append(b.warnings, fmt.Sprintf("the pattern %q matches no file", glob))
		}
	}
	return append(matched.names, licences...), leftOut, nil
}

// fileList is a list of files that a game can hold and embed on every system.
type fileList struct {
	names       []string
	byLowerCase map[string]string
}

// add adds a file, or says why a game could not use it.
func (l *fileList) add(name string) error {
	if path.Base(name) == "go.mod" {
		return fmt.Errorf("a pattern matches %s, which would keep its folder out of a game's embedded files", name)
	}
	lowerCase := strings.ToLower(name)
	if other, taken := l.byLowerCase[lowerCase]; taken {
		return fmt.Errorf("%s and %s differ only in case, which some systems ignore", other, name)
	}
	l.byLowerCase[lowerCase] = name
	l.names = append(l.names, name)
	if len(l.names) > maxFiles {
		return fmt.Errorf("it has more than %d files", maxFiles)
	}
	return module.CheckFilePath(name) // refuses the names that go:embed would
}

// isSkippedFolder reports whether a folder is hidden, or is a game kept inside the package, which may hold a copy of it.
func isSkippedFolder(source fs.FS, dir string) bool {
	return isHidden(dir) || exists(source, path.Join(dir, projectfile.Name))
}

func exists(source fs.FS, name string) bool {
	_, err := fs.Stat(source, name)
	return err == nil
}

func isHidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }

// isFileManagerFile reports whether a file is one that the Finder or Explorer leaves in a folder.
func isFileManagerFile(name string) bool {
	base := strings.ToLower(path.Base(name))
	return base == ".ds_store" || base == "thumbs.db" || base == "desktop.ini" || strings.HasPrefix(base, "._")
}

// licenceName matches a file at the package's root, such as LICENSE, COPYING.txt or LICENSE-APACHE-2.0.
var licenceName = regexp.MustCompile(`(?i)^(licen[sc]e|copying|notice)([-_.][\w.-]*\w)?$`)

// readRegularFile reads a file that is not a link, a device or a pipe.
func readRegularFile(source fs.FS, name string) ([]byte, error) {
	if info, err := fs.Lstat(source, name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a link or a special file: a package holds only plain files", name)
	}
	return plaindata.ReadFile(source, name)
}
