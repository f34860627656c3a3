// Package reference writes a Markdown page for each package of a Go module. The prose is the package's doc
// comment. The facts come from an engine that has the package installed, so they cannot drift from the code:
// its dependencies, components, bags and script calls, and the programs that use it.
//
// The command "jengine docs" does this for the module in a folder. Call [Generate] yourself when a package
// needs arguments or project files to install, or to keep the pages fresh from an ordinary test:
//
//	pages, err := reference.Generate(eng.Host(), os.DirFS("."))
//	if err != nil { ... }
//	err = pages.Check("docs/packages") // or Write
//
// # What gets a page
//
// Every library of the module outside the folders internal, cmd and examples gets one. So does any other
// folder that declares a package which the engine has installed. A folder declares a package by writing a
// pack.Meta whose Name is a string or one of the folder's constants.
//
// It is an error if such a folder has no doc comment, if a line of that still starts with the scaffold's
// reminder (TODO and a colon), or if a library declares packages and none of them is installed.
//
// A program uses a package if it imports it, or if a scene, prefab or script in its folder names one of the
// package's components or namespaces.
package reference

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/gosource"
	pack "github.com/jengine-go/jengine/package"
)

const (
	// header marks the files that Write may replace or remove.
	header    = "<!-- Written by jengine docs from the package's code. Edit that, not this. -->\n\n"
	indexFile = "README.md"
	// hostName is the package name of what the host registers itself.
	hostName = "jengine"
)

var reminder = regexp.MustCompile(`(?m)^TODO:`)

// Pages holds the text of each page by its file name. README.md lists the others.
type Pages map[string]string

// subject is what one page is about.
type subject struct {
	gosource.Folder
	file     string
	packages []pack.Meta
}

// Generate makes the pages of the module at the root of source.
func Generate(h *pack.Host, source fs.FS) (Pages, error) {
	folders, err := gosource.Module(source)
	if err != nil {
		return nil, err
	}
	subjects, err := choose(h, folders)
	if err != nil {
		return nil, err
	}
	programs, err := readPrograms(source, folders)
	if err != nil {
		return nil, err
	}
	pages := Pages{indexFile: index(subjects)}
	for _, s := range subjects {
		p := page{host: h, subject: s, all: subjects, programs: programs}
		pages[s.file] = p.render()
	}
	return pages, nil
}

func choose(h *pack.Host, folders []gosource.Folder) (subjects []subject, err error) {
	installed, taken := h.Packages(), map[string]bool{strings.ToLower(indexFile): true}
	for _, folder := range folders {
		s := subject{Folder: folder, file: strings.ToLower(folder.GoName) + ".md"}
		if folder.ImportPath == gosource.Contract {
			s.packages = []pack.Meta{{Name: hostName}}
		}
		for _, name := range folder.Packages {
			if i := slices.IndexFunc(installed, func(m pack.Meta) bool { return m.Name == name }); i >= 0 {
				s.packages = append(s.packages, installed[i])
			}
		}
		if len(s.packages) == 0 && !folder.Public() {
			continue
		}
		if len(s.packages) == 0 && len(folder.Packages) > 0 {
			err = errors.Join(err, fmt.Errorf("%s declares the package %s, which the engine has not installed", folder.ImportPath, folder.Packages[0]))
		}
		if folder.Doc == "" {
			err = errors.Join(err, fmt.Errorf("%s has no doc comment", folder.ImportPath))
		} else if reminder.MatchString(folder.Doc) {
			err = errors.Join(err, fmt.Errorf("%s: its doc comment still has a TODO", folder.ImportPath))
		}
		for n := 2; taken[s.file]; n++ {
			s.file = fmt.Sprintf("%s-%d.md", strings.ToLower(folder.GoName), n)
		}
		subjects, taken[s.file] = append(subjects, s), true
	}
	return subjects, err
}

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
	stale := maps.Clone(p)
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
		case isPage:
			return nil, fmt.Errorf("%s was not generated, and a page would replace it", filepath.Join(dir, name))
		}
	}
	return slices.Sorted(maps.Keys(stale)), nil
}
