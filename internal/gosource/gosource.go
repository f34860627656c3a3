// Package gosource reads what the reference pages need from a module's Go files, without building them.
package gosource

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
)

// Contract is the import path of the package contract.
const Contract = "github.com/jengine-go/jengine/package"

// Folder is one Go package.
type Folder struct {
	Dir, ImportPath, GoName string
	Doc                     string
	Imports                 []string
	// Packages are the names that its pack.Meta literals give, as a string or as a constant of the folder.
	Packages []string
	// Constructor is New if that returns a pack.Package, or else the first exported function that does.
	Constructor string
}

// Public reports whether the folder is a library for other modules.
func (f Folder) Public() bool {
	return f.GoName != "main" && !slices.ContainsFunc(strings.Split(f.Dir, "/"), func(part string) bool {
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
		if _, notModule := fs.Stat(files, dir+"/go.mod"); dir != "." && (notModule == nil || ignored(entry.Name())) {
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

func ignored(name string) bool {
	return name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules"
}

// Read reads one folder, without its tests. GoName is empty if it holds no Go. ImportPath is left to the caller.
func Read(files fs.FS, dir string) (Folder, error) {
	f := Folder{Dir: dir}
	entries, err := fs.ReadDir(files, dir)
	if err != nil {
		return f, err
	}
	var parsed []*ast.File
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() || ignored(entry.Name()) || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return f, err
		}
		if !isBuilt(entry.Name(), text) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return f, err
		}
		parsed = append(parsed, file)
	}
	constants := stringConstants(parsed)
	for _, file := range parsed {
		f.add(file, constants)
	}
	return f, nil
}

// isBuilt reports whether a plain go build takes a file on any of the engine's systems. It does not depend on this one.
func isBuilt(name string, text []byte) bool {
	target := build.Context{
		Compiler: "gc", ReleaseTags: build.Default.ReleaseTags,
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil },
	}
	return slices.ContainsFunc([]string{"linux/amd64", "windows/amd64", "darwin/arm64", "js/wasm"}, func(system string) bool {
		target.GOOS, target.GOARCH, _ = strings.Cut(system, "/")
		matches, err := target.MatchFile("", name)
		return matches || err != nil // the parser says what is wrong
	})
}

func (f *Folder) add(file *ast.File, constants map[string]ast.Expr) {
	f.GoName = file.Name.Name
	f.Doc = strings.TrimSpace(f.Doc + "\n\n" + file.Doc.Text())
	contract := ""
	for _, spec := range file.Imports {
		imported := stringOf(spec.Path)
		if f.Imports = append(f.Imports, imported); imported == Contract {
			if contract = "pack"; spec.Name != nil {
				contract = spec.Name.Name
			}
		}
	}
	is := func(t ast.Expr, name string) bool {
		selector, ok := t.(*ast.SelectorExpr)
		return ok && selector.Sel.Name == name && identOf(selector.X) == contract
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.CompositeLit:
			if name := nameIn(node, constants); is(node.Type, "Meta") && name != "" && !slices.Contains(f.Packages, name) {
				f.Packages = append(f.Packages, name)
			}
		case *ast.FuncDecl:
			if results := node.Type.Results; node.Recv == nil && node.Type.TypeParams == nil && node.Name.IsExported() &&
				results.NumFields() == 1 && is(results.List[0].Type, "Package") && (f.Constructor == "" || node.Name.Name == "New") {
				f.Constructor = node.Name.Name
			}
		}
	}
}

// nameIn returns the string that a literal gives to its field Name, or "".
func nameIn(literal *ast.CompositeLit, constants map[string]ast.Expr) string {
	for _, element := range literal.Elts {
		if field, ok := element.(*ast.KeyValueExpr); ok && identOf(field.Key) == "Name" {
			return stringOf(field.Value) + stringOf(constants[identOf(field.Value)])
		}
	}
	return ""
}

func stringConstants(files []*ast.File) map[string]ast.Expr {
	constants := map[string]ast.Expr{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.CONST {
				for _, spec := range group.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && len(spec.Values) == len(spec.Names) {
						for i, name := range spec.Names {
							constants[name.Name] = spec.Values[i]
						}
					}
				}
			}
		}
	}
	return constants
}

func identOf(e ast.Expr) string {
	if ident, ok := e.(*ast.Ident); ok {
		return ident.Name
	}
	return "?"
}

func stringOf(e ast.Expr) string {
	if literal, ok := e.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		text, _ := strconv.Unquote(literal.Value) // the parser has checked it
		return text
	}
	return ""
}
