package reference

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/gosource"
	pack "github.com/jengine-go/jengine/package"
)

const (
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

// Generate makes the pages of the module at the root of source. The same code gives the same pages on every system.
// Call it on the engine's goroutine. It runs no frame and changes nothing.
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
