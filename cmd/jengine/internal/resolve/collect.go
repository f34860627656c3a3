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
	maxFiles = 20000
	maxBytes = 512 << 20

	largeFilePointer = "version https://git-lfs.github.com/spec/"
)

// bundle is a package, read whole from its source.
type bundle struct {
	*manifest
	isGo     bool
	commit   string
	files    map[string][]byte
	warnings []string
}

// collect reads a package's manifest and the files that it names.
func collect(source fs.FS) (*bundle, error) {
	text, err := readPlain(source, manifestFile)
	if _, notGo := fs.Stat(source, "go.mod"); errors.Is(err, fs.ErrNotExist) && notGo == nil {
		return &bundle{isGo: true}, nil
	} else if err != nil {
		return nil, err
	}
	m, err := parseManifest(text)
	if err != nil {
		return nil, err
	}
	b := &bundle{manifest: m, isGo: m.Package.Type == goPackage, files: map[string][]byte{}}
	if b.isGo {
		return b, nil
	}
	names, err := b.list(source)
	if err != nil {
		return nil, err
	}
	size := 0
	for _, name := range names {
		if b.files[name], err = readPlain(source, name); err != nil {
			return nil, err
		}
		if bytes.HasPrefix(b.files[name], []byte(largeFilePointer)) {
			return nil, fmt.Errorf("%s is only a Git LFS pointer: check the package out with Git LFS, and give that folder as its source", name)
		}
		if size += len(b.files[name]); size > maxBytes {
			return nil, fmt.Errorf("its files are over the limit of %d MiB", maxBytes>>20)
		}
	}
	b.files[manifestFile] = text
	return b, nil
}

// list returns the files that the patterns name, and the licence, which must travel with them.
func (b *bundle) list(source fs.FS) ([]string, error) {
	var names, licences []string
	used, folded := map[string]bool{}, map[string]string{}
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && isForeign(source, name):
			return fs.SkipDir
		case entry.IsDir() || isHidden(name) || isLitter(name):
		case b.wants(name, used):
			if entry.Name() == "go.mod" {
				return fmt.Errorf("a pattern matches %s, which would keep its folder out of a game's embedded files", name)
			}
			if other, taken := folded[strings.ToLower(name)]; taken {
				return fmt.Errorf("%s and %s differ only in case, which some systems ignore", other, name)
			}
			if folded[strings.ToLower(name)], names = name, append(names, name); len(names) > maxFiles {
				return fmt.Errorf("it has more than %d files", maxFiles)
			}
			return module.CheckFilePath(name) // what go:embed would refuse
		case !entry.Type().IsRegular():
			b.warnings = append(b.warnings, name+" is a link, which is not followed")
		case licenceForm.MatchString(name):
			licences = append(licences, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s: no file matches the patterns %q of scripts.files and assets.files", manifestFile, b.globs)
	}
	for _, glob := range b.globs {
		if !used[glob] {
			b.warnings = append(b.warnings, fmt.Sprintf("the pattern %q matches no file", glob))
		}
	}
	return append(names, licences...), nil
}

// isForeign reports whether a folder is hidden, or is a game kept inside the package, which may hold a copy of it.
func isForeign(source fs.FS, dir string) bool {
	_, err := fs.Stat(source, path.Join(dir, projectfile.Name))
	return err == nil || isHidden(dir)
}

func isHidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }

// isLitter reports whether a file is one that a file manager leaves behind.
func isLitter(name string) bool {
	base := strings.ToLower(path.Base(name))
	return base == ".ds_store" || base == "thumbs.db" || base == "desktop.ini" || strings.HasPrefix(base, "._")
}

// licenceForm matches a file at the package's root, such as LICENSE, COPYING.txt or LICENSE-APACHE-2.0.
var licenceForm = regexp.MustCompile(`(?i)^(licen[sc]e|copying|notice)([-_.][\w.-]*\w)?$`)

// readPlain reads a file that is not a link, a device or a pipe.
func readPlain(source fs.FS, name string) ([]byte, error) {
	if info, err := fs.Lstat(source, name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a link or a special file: a package holds only plain files", name)
	}
	return plaindata.ReadFile(source, name)
}
