package check

import (
	"fmt"
	"go/build"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/jengine-go/jengine/internal/gosource"
)

// assetsDir is the folder of a project that holds its assets.
const assetsDir = "assets"

// program is what the Go around a project shows of the game that is built from it. Nothing is compiled.
type program struct {
	patterns []embedPattern // those that reach into the project; none, unless one of them takes some of its assets
	goFiles  []string       // on disk: the files of the packages that have those patterns
	// module returns the packages of the Go module that the project is in. With none, or one that cannot be read, it is empty.
	module func() []gosource.Folder
}

// readProgram reads the Go in a project's folder and in those above it, up to the root of its module.
// With no folder, it returns a program that embeds nothing.
func readProgram(projectDir string) *program {
	p := &program{module: func() []gosource.Folder { return nil }}
	dir, err := filepath.Abs(projectDir)
	if projectDir == "" || err != nil {
		return p
	}
	var toProject []string // the folders on the way from dir down to the project
	for {
		p.addPackage(dir, toProject)
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			p.module = sync.OnceValue(func() []gosource.Folder { return readModule(dir) })
			break
		}
		if filepath.Dir(dir) == dir {
			break
		}
		toProject = slices.Insert(toProject, 0, filepath.Base(dir))
		dir = filepath.Dir(dir)
	}
	if !p.takes(assetsDir, true) {
		p.patterns = nil
	}
	return p
}

func readModule(dir string) []gosource.Folder {
	folders, err := gosource.Module(os.DirFS(dir))
	if err != nil { // the compiler will explain it better
		return nil
	}
	return folders
}

// addPackage adds those go:embed patterns of a folder's Go files that reach into the project.
func (p *program) addPackage(dir string, toProject []string) {
	anyTags := build.Default
	anyTags.UseAllFiles = true          // a game may embed its files only in a release build
	pkg, _ := anyTags.ImportDir(dir, 0) // with an error, it still holds all that could be read
	before := len(p.patterns)
	for _, text := range pkg.EmbedPatterns {
		glob, all := strings.CutPrefix(text, "all:")
		globs := strings.Split(glob, "/")
		if !matchesStart(globs, toProject) {
			continue
		}
		position := pkg.EmbedPatternPos[text][0]
		p.patterns = append(p.patterns, embedPattern{
			text: text, all: all, globs: globs[min(len(globs), len(toProject)):],
			place: fmt.Sprintf("%s:%d", filepath.Base(position.Filename), position.Line),
		})
	}
	if len(p.patterns) > before {
		for _, name := range pkg.GoFiles {
			p.goFiles = append(p.goFiles, filepath.Join(dir, name))
		}
	}
}

// embeds reports whether the program is known to embed the project's assets, or some of them.
func (p *program) embeds() bool { return len(p.patterns) > 0 }

// takes reports whether a pattern takes a file of the project, or may take some of what is in a folder.
// It looks only at the patterns, and not at what go:embed refuses whatever they say.
func (p *program) takes(name string, isDir bool) bool {
	parts := strings.Split(name, "/")
	return slices.ContainsFunc(p.patterns, func(pattern embedPattern) bool {
		return pattern.reaches(parts, isDir) && pattern.hiddenPart(parts) == ""
	})
}

// hiddenError says why a file or folder is left out, if that is for the first character of a name. Otherwise it is nil.
func (p *program) hiddenError(name string, isDir bool) error {
	if p.takes(name, isDir) {
		return nil
	}
	parts := strings.Split(name, "/")
	for _, pattern := range p.patterns {
		if pattern.reaches(parts, isDir) {
			hidden := pattern.hiddenPart(parts)
			return fmt.Errorf("//go:embed leaves out %q, since its name starts with %q: rename it, or write all:%s in %s",
				hidden, hidden[:1], pattern.text, pattern.place)
		}
	}
	return nil
}

// lacks reports whether the program embeds the project, and nothing in its module imports a Go package.
func (p *program) lacks(importPath string) bool {
	if !p.embeds() {
		return false
	}
	folders := p.module()
	importsIt := func(folder gosource.Folder) bool { return slices.Contains(folder.Imports, importPath) }
	return len(folders) > 0 && !slices.ContainsFunc(folders, importsIt)
}

// packagesWith returns the names of the packages in the module's folders that register a component.
func (p *program) packagesWith(component string) (names []string) {
	for _, folder := range p.module() {
		if slices.Contains(folder.Components, component) {
			names = append(names, folder.Packages...)
		}
	}
	return names
}

// embedPattern is one pattern of a //go:embed line.
type embedPattern struct {
	text, place string
	all         bool     // it starts with "all:", and so takes hidden names too
	globs       []string // one for each part of a path from the project's folder; none, if it takes the whole project
}

// reaches reports whether the pattern names a path or a folder above it, or else something below it, if it is a folder.
func (e embedPattern) reaches(parts []string, isDir bool) bool {
	return matchesStart(e.globs, parts) && (isDir || len(parts) >= len(e.globs))
}

// hiddenPart returns the first part of a path that the pattern skips for starting with a dot or an underscore, or "".
// The parts that the pattern spells out, or matches with a wildcard, are never skipped.
func (e embedPattern) hiddenPart(parts []string) string {
	if e.all {
		return ""
	}
	for _, part := range parts[min(len(parts), len(e.globs)):] {
		if strings.HasPrefix(part, ".") || strings.HasPrefix(part, "_") {
			return part
		}
	}
	return ""
}

// matchesStart reports whether each glob matches the part of a path at its position, as far as both lists go.
func matchesStart(globs, parts []string) bool {
	for i := range min(len(globs), len(parts)) {
		if matches, _ := path.Match(globs[i], parts[i]); !matches { // a malformed pattern is the compiler's to report
			return false
		}
	}
	return true
}
