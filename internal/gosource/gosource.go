// Package gosource reads what the reference pages and the tools need from a module's Go files, without building them.
package gosource

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/catalog"
	"golang.org/x/mod/modfile"
)

// Contract is the import path of the package contract.
const Contract = catalog.Module + "/package"

// Folder is one Go package.
type Folder struct {
	Dir, ImportPath, GoName string
	Doc                     string
	Imports                 []string
	// Packages are the names that its pack.Meta literals give, as a string or as a constant of the folder.
	Packages []string
	// Components are the keys that its pack.Component literals give, in the same ways.
	Components []string
	// Constructor is New if that returns a pack.Package, or else the first exported function that does.
	Constructor string
}

// Public reports whether the folder is a library for other modules.
func (f Folder) Public() bool {
	if f.GoName == "main" {
		return false
	}
	return !slices.ContainsFunc(strings.Split(f.Dir, "/"), func(part string) bool {
		return part == "internal" || part == "examples" || part == "cmd"
	})
}

// Module reads every package of the module at the root of files, in the order of their paths.
func Module(files fs.FS) ([]Folder, error) {
	goMod, err := fs.ReadFile(files, "go.mod")
	if err != nil {
		return nil, fmt.Errorf("this is not the root of a Go module: %w", err)
	}
	var folders []Folder
	err = fs.WalkDir(files, ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir != "." && (hasGoMod(files, dir) || isIgnored(entry.Name())) {
			return fs.SkipDir
		}
		folder, err := Read(files, dir)
		if folder.GoName != "" {
			folder.ImportPath = path.Join(modfile.ModulePath(goMod), dir)
			folders = append(folders, folder)
		}
		return err
	})
	return folders, err
}

// hasGoMod reports whether a folder is the root of a module.
func hasGoMod(files fs.FS, dir string) bool {
	_, err := fs.Stat(files, dir+"/go.mod")
	return err == nil
}

// isIgnored reports whether a file or folder of a name holds none of the module's own code.
func isIgnored(name string) bool {
	return name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules"
}

// Read reads one folder, without its tests. GoName is empty if it holds no Go. ImportPath is left to the caller.
func Read(files fs.FS, dir string) (Folder, error) {
	folder := Folder{Dir: dir}
	parsed, err := parseFolder(token.NewFileSet(), files, dir)
	if err != nil {
		return folder, err
	}
	constants := constantValues(parsed)
	for _, file := range parsed {
		folder.addFile(file.File, constants)
	}
	return folder, nil
}

// sourceFile is a parsed file, and the systems that build it.
type sourceFile struct {
	*ast.File
	systems systemSet
}

// parseFolder parses the Go files that a build of the folder takes on any system.
func parseFolder(positions *token.FileSet, files fs.FS, dir string) ([]sourceFile, error) {
	entries, err := fs.ReadDir(files, dir)
	if err != nil {
		return nil, err
	}
	var parsed []sourceFile
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		isSource := path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go")
		if entry.IsDir() || isIgnored(entry.Name()) || !isSource {
			continue
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		builtOn := systemsThatBuild(entry.Name(), text)
		if builtOn == 0 {
			continue
		}
		file, err := parser.ParseFile(positions, name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, sourceFile{file, builtOn})
	}
	return parsed, nil
}
