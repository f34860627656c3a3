// Package webbuild turns a game's main package into a folder for a static web host.
package webbuild

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/cmd/jengine/internal/gotool"
)

// The files of every site.
const (
	indexFile    = "index.html"
	loaderFile   = "loader.js"
	programFile  = "game.wasm"
	wasmExecFile = "wasm_exec.js" // Go's own support for a WebAssembly program
)

// generatorTag is in every index.html that Build writes, and so marks a folder that it may write to again.
const generatorTag = `<meta name="generator" content="jengine web">`

var (
	//go:embed index.html
	indexTemplate string
	//go:embed loader.js
	loader []byte
)

// site is the files of a build, by their paths with slashes.
type site map[string][]byte

// page is what index.html and the loader know of the build.
type page struct {
	Title   string   `json:"-"`
	Program string   `json:"program"` // what the saves go under if the game has no name
	Scripts []string `json:"scripts"`
	Size    int      `json:"size"`  // of the program, in bytes
	Stamp   string   `json:"stamp"` // changes with the files, so that no cache mixes two builds
}

// Result tells of a finished build.
type Result struct {
	Size      int    // of the program, in bytes
	GivenName string // what the saves go under unless the game's code names it; empty if its project does
}

// Build compiles the main package in a folder and writes its site to out.
// If it fails before writing, out is as it was.
func Build(ctx context.Context, mainDir, out string) (Result, error) {
	if err := checkOutput(out); err != nil {
		return Result{}, err
	}
	mainDir, err := filepath.Abs(mainDir)
	if err != nil {
		return Result{}, err
	}
	files := site{loaderFile: loader}
	index := page{Scripts: []string{}}
	if err := files.addProject(mainDir, &index); err != nil {
		return Result{}, err
	}
	if err := files.addProgram(ctx, mainDir, &index); err != nil {
		return Result{}, err
	}
	result := Result{Size: len(files[programFile])}
	if index.Title == "" {
		result.GivenName = index.Program
	}
	index.Title = cmp.Or(index.Title, filepath.Base(mainDir))
	if err := files.addIndex(index); err != nil {
		return Result{}, err
	}
	return result, files.write(out)
}

// checkOutput refuses a folder in which a build would replace someone's own files.
func checkOutput(out string) error {
	if index, err := os.ReadFile(filepath.Join(out, indexFile)); err == nil && bytes.Contains(index, []byte(generatorTag)) {
		return nil
	}
	for _, name := range []string{indexFile, loaderFile, wasmExecFile, programFile, scriptsDir} {
		if _, err := os.Lstat(filepath.Join(out, name)); err == nil {
			return fmt.Errorf("%s was not made by jengine web, and would be replaced: choose another folder", filepath.Join(out, name))
		}
	}
	return nil
}

// addProgram compiles the main package in a folder to WebAssembly, and adds it with the script that Go needs to run it.
// It gives the page the program's name.
func (s site) addProgram(ctx context.Context, dir string, to *page) error {
	tool := gotool.Tool{Dir: dir, Env: []string{"GOOS=js", "GOARCH=wasm"}}
	importPath, err := findMainPackage(ctx, tool)
	if err != nil {
		return err
	}
	to.Program = programName(importPath, dir)
	settings, err := tool.Run(ctx, "env", "GOROOT", "GOFLAGS")
	if err != nil {
		return err
	}
	goRoot, goFlags, _ := strings.Cut(settings, "\n")
	s[programFile], err = compile(ctx, tool, goFlags)
	if err != nil {
		return err
	}
	s[wasmExecFile], err = os.ReadFile(filepath.Join(goRoot, "lib", "wasm", wasmExecFile))
	return err
}

// findMainPackage returns the import path of the tool's folder, or an error unless that holds a main package.
func findMainPackage(ctx context.Context, tool gotool.Tool) (importPath string, err error) {
	if sources, _ := fs.Glob(os.DirFS(tool.Dir), "*.go"); len(sources) == 0 {
		return "", fmt.Errorf("%s is not a folder of Go files: name the game's main package; jengine new shows how one embeds a project",
			tool.Dir)
	}
	listed, err := tool.Run(ctx, "list", "-f", "{{.Name}} {{.ImportPath}}", ".")
	if err != nil {
		return "", err
	}
	name, importPath, _ := strings.Cut(listed, " ")
	if name != "main" {
		return "", fmt.Errorf("%s holds package %s, not a main package", tool.Dir, name)
	}
	return importPath, nil
}

// compile builds the tool's folder and returns the program, without this machine's paths or debugging tables.
// A flag that the user has set in GOFLAGS is left as it is.
func compile(ctx context.Context, tool gotool.Tool, goFlags string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "jengine-web-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	program := filepath.Join(scratch, programFile)
	args := []string{"build", "-o", program}
	for _, flag := range []string{"-trimpath", "-ldflags=-s -w"} {
		if name, _, _ := strings.Cut(flag, "="); !strings.Contains(goFlags, name) {
			args = append(args, flag)
		}
	}
	args = append(args, ".")
	if _, err := tool.Run(ctx, args...); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// addIndex adds index.html. The program must have been added, since the page holds its size and its hash.
func (s site) addIndex(p page) error {
	p.Size = len(s[programFile])
	p.Stamp = shortHash(s[programFile], s[loaderFile])
	var index bytes.Buffer
	err := template.Must(template.New(indexFile).Parse(indexTemplate)).Execute(&index, p)
	s[indexFile] = index.Bytes()
	return err
}

// shortHash returns a few hex digits that change with the files' content, to put in their URLs.
func shortHash(files ...[]byte) string {
	const keptBytes = 6
	sum := sha256.New()
	for _, data := range files {
		sum.Write(data)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:keptBytes])
}

func (s site) write(out string) error {
	// The index goes first: it marks the folder as a build, so that the next one can finish an interrupted one.
	for _, name := range append([]string{indexFile}, slices.Sorted(maps.Keys(s))...) {
		path := filepath.Join(out, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, s[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}
