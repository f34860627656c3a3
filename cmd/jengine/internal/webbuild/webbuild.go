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

const (
	indexFile = "index.html"
	marker    = `<meta name="generator" content="jengine web">`
)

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
	Scripts []string `json:"scripts"`
	Size    int      `json:"size"`
	Stamp   string   `json:"stamp"` // changes with the files, so that no cache mixes two builds
}

// Build compiles the main package in a folder and writes its site to out. It returns the program's size.
// If it fails before writing, out is as it was.
func Build(ctx context.Context, mainDir, out string) (size int, err error) {
	if err := checkOutput(out); err != nil {
		return 0, err
	}
	if mainDir, err = filepath.Abs(mainDir); err != nil {
		return 0, err
	}
	files, p := site{"loader.js": loader}, page{Title: filepath.Base(mainDir), Scripts: []string{}}
	if err := files.addProject(mainDir, &p); err != nil {
		return 0, err
	}
	if err := files.addProgram(ctx, mainDir); err != nil {
		return 0, err
	}
	if err := files.addIndex(p); err != nil {
		return 0, err
	}
	return len(files["game.wasm"]), files.write(out)
}

// checkOutput refuses a folder in which a build would replace someone's own files.
func checkOutput(out string) error {
	if index, err := os.ReadFile(filepath.Join(out, indexFile)); err == nil && bytes.Contains(index, []byte(marker)) {
		return nil
	}
	for _, name := range []string{indexFile, "loader.js", "wasm_exec.js", "game.wasm", scriptsDir} {
		if _, err := os.Lstat(filepath.Join(out, name)); err == nil {
			return fmt.Errorf("%s was not made by jengine web, and would be replaced: choose another folder", filepath.Join(out, name))
		}
	}
	return nil
}

func (s site) addProgram(ctx context.Context, dir string) error {
	if sources, _ := fs.Glob(os.DirFS(dir), "*.go"); len(sources) == 0 {
		return fmt.Errorf("%s is not a folder of Go files: name the game's main package; jengine new shows how one embeds a project", dir)
	}
	tool := gotool.Tool{Dir: dir, Env: []string{"GOOS=js", "GOARCH=wasm"}}
	if name, err := tool.Run(ctx, "list", "-f", "{{.Name}}", "."); err != nil || name != "main" {
		return cmp.Or(err, fmt.Errorf("%s holds package %s, not a main package", dir, name))
	}
	settings, err := tool.Run(ctx, "env", "GOROOT", "GOFLAGS")
	if err != nil {
		return err
	}
	goRoot, flags, _ := strings.Cut(settings, "\n")
	scratch, err := os.MkdirTemp("", "jengine-web-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	program := filepath.Join(scratch, "game.wasm")
	args := []string{"build", "-o", program}
	for _, flag := range []string{"-trimpath", "-ldflags=-s -w"} {
		if name, _, _ := strings.Cut(flag, "="); !strings.Contains(flags, name) { // the user's GOFLAGS win
			args = append(args, flag)
		}
	}
	if _, err := tool.Run(ctx, append(args, ".")...); err != nil {
		return err
	}
	if s["game.wasm"], err = os.ReadFile(program); err != nil {
		return err
	}
	s["wasm_exec.js"], err = os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	return err
}

func (s site) addIndex(p page) error {
	p.Size, p.Stamp = len(s["game.wasm"]), stamp(s["game.wasm"], s["loader.js"])
	var index bytes.Buffer
	err := template.Must(template.New(indexFile).Parse(indexTemplate)).Execute(&index, p)
	s[indexFile] = index.Bytes()
	return err
}

func stamp(files ...[]byte) string {
	sum := sha256.New()
	for _, data := range files {
		sum.Write(data)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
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
