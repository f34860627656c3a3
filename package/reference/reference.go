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

// todoLine matches the line that the scaffold leaves in a new package's doc comment, for its author to replace.
var todoLine = regexp.MustCompile(`(?m)^TODO:`)

// Pages holds the text of each page by its file name. README.md lists the others.
type Pages map[string]string

// documentedFolder is a Go package that gets a page, or a package that is a script.
type documentedFolder struct {
	gosource.Folder
	pageFile  string
	anchor    string      // where on that page it starts, with the #; empty unless the outline puts it on another's page
	group     string      // its heading in the index
	installed []pack.Meta // the packages that it declares and the engine has installed

	scriptFile string                    // its path under the assets folder; empty for a Go package
	functions  map[string]scriptFunction // those that the script's text shows, by name
}

// Generate makes the pages of the module at the root of source. The same code gives the same pages on every system.
// With a nil source, only the packages that are scripts get pages.
// Call it on the engine's goroutine. It runs no frame and changes nothing.
func Generate(h *pack.Host, source fs.FS) (Pages, error) {
	folders, err := readModule(source)
	if err != nil {
		return nil, err
	}
	documented, err := chooseFolders(h, folders)
	if err != nil {
		return nil, err
	}
	documented, intro, err := arrange(source, documented)
	if err != nil {
		return nil, err
	}
	programs, err := readPrograms(source, folders)
	if err != nil {
		return nil, err
	}
	namespaces, _ := h.Registry().Namespaces() // the engine has logged those that were refused
	pages := Pages{indexFile: renderIndex(documented, intro)}
	for _, folder := range documented {
		p := page{host: h, folder: folder, allFolders: documented, programs: programs, namespaces: namespaces}
		if folder.isImportable() {
			p.api, err = gosource.ReadAPI(source, folder.Dir)
			if err != nil {
				return nil, err
			}
		}
		if folder.anchor == "" {
			pages[folder.pageFile] = generatedHeader + p.render()
		} else {
			pages[folder.pageFile] += "\n" + p.render()
		}
	}
	return pages, nil
}

func readModule(source fs.FS) ([]gosource.Folder, error) {
	if source == nil {
		return nil, nil
	}
	return gosource.Module(source)
}

// chooseFolders returns the folders that get a page, and all that is wrong with them.
func chooseFolders(h *pack.Host, folders []gosource.Folder) (documented []documentedFolder, err error) {
	installed := h.Packages()
	takenFiles := map[string]bool{strings.ToLower(indexFile): true}
	for _, folder := range folders {
		d := documentedFolder{Folder: folder, installed: declaredIn(folder, installed)}
		if len(d.installed) == 0 && !folder.Public() {
			continue
		}
		err = errors.Join(err, d.checkInstalled(), d.checkDoc())
		d.pageFile = freeFileName(folder.GoName, takenFiles)
		takenFiles[d.pageFile] = true
		documented = append(documented, d)
	}
	scripts, scriptsErr := scriptPackages(h, takenFiles)
	return append(documented, scripts...), errors.Join(err, scriptsErr)
}

// declaredIn returns those of the installed packages that a folder declares.
// What the host registers itself counts as a package of the contract's folder.
func declaredIn(folder gosource.Folder, installed []pack.Meta) []pack.Meta {
	var declared []pack.Meta
	if folder.ImportPath == gosource.Contract {
		// The element's type is left out on purpose: gosource would take a typed literal as a package declared here.
		declared = []pack.Meta{{Name: hostName}}
	}
	for _, name := range folder.Packages {
		if i := slices.IndexFunc(installed, func(m pack.Meta) bool { return m.Name == name }); i >= 0 {
			declared = append(declared, installed[i])
		}
	}
	return declared
}

// isImportable reports whether Go code can import the folder, which is neither a script nor a program.
func (d documentedFolder) isImportable() bool { return d.scriptFile == "" && d.GoName != "main" }

// checkInstalled returns an error if the folder declares packages and none is installed, as its page would lack their facts.
func (d documentedFolder) checkInstalled() error {
	if len(d.installed) == 0 && len(d.Packages) > 0 {
		return fmt.Errorf("%s declares the package %s, which the engine has not installed", d.ImportPath, d.Packages[0])
	}
	return nil
}

// checkDoc returns an error if the folder's doc comment is missing or unfinished.
func (d documentedFolder) checkDoc() error {
	if d.Doc == "" {
		return fmt.Errorf("%s has no doc comment", d.ImportPath)
	}
	if todoLine.MatchString(d.Doc) {
		return fmt.Errorf("%s: its doc comment still has a TODO", d.ImportPath)
	}
	return nil
}

// freeFileName names a page after its Go package, with a number if that name is taken.
func freeFileName(goName string, taken map[string]bool) string {
	base := strings.ToLower(goName)
	name := base + ".md"
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s-%d.md", base, n)
	}
	return name
}
