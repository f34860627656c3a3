package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // for the program's text
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/jengine-go/jengine/cmd/jengine/internal/gotool"
	"github.com/jengine-go/jengine/internal/gosource"
)

//go:embed linked.tmpl
var linkedTemplate string

// runWithPackages builds and runs a program that installs a module's packages, which this tool cannot
// link itself. An overlay puts the program in the module without writing there.
// Its arguments are "docs", a folder and whether only to check it; or "typings" and two files.
func runWithPackages(ctx context.Context, module string, args ...string) error {
	module, err := filepath.Abs(module)
	if err != nil {
		return err
	}
	tool := gotool.Tool{Dir: module}
	folders, err := installable(ctx, tool)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "jengine-linked-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	main, overlay, program := filepath.Join(scratch, "main.go"), filepath.Join(scratch, "overlay.json"), filepath.Join(scratch, "linked.exe")
	var source bytes.Buffer
	replace, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(module, "jengine-linked", "main.go"): main}})
	if err = cmp.Or(err,
		template.Must(template.New("").Parse(linkedTemplate)).Execute(&source, folders),
		os.WriteFile(main, source.Bytes(), 0o600), os.WriteFile(overlay, replace, 0o600),
	); err != nil {
		return err
	}
	modFlags, err := scratchModFile(ctx, tool, scratch)
	if err != nil {
		return err
	}
	build := slices.Concat([]string{"build", "-overlay", overlay, "-buildvcs=false", "-ldflags=-s -w", "-o", program}, modFlags, []string{"./jengine-linked"})
	if _, err := tool.Run(ctx, build...); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = module
	if said, err := cmd.CombinedOutput(); err != nil {
		return errors.New(cmp.Or(strings.TrimSpace(string(said)), err.Error()))
	}
	return nil
}

// scratchModFile returns the flags that let go add to a copy of go.mod, since the program links parts of
// jengine that the module may not. A workspace allows no such copy.
func scratchModFile(ctx context.Context, tool gotool.Tool, scratch string) (flags []string, err error) {
	if workspace, err := tool.Run(ctx, "env", "GOWORK"); err != nil || workspace != "" && workspace != "off" {
		return nil, err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(tool.Dir, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(scratch, name), text, 0o600)
		}
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return nil, err
		}
	}
	return []string{"-mod=mod", "-modfile=" + filepath.Join(scratch, "go.mod")}, nil
}

// installable finds the libraries that make a package: the module's own, and those that it imports.
func installable(ctx context.Context, tool gotool.Tool) ([]gosource.Folder, error) {
	folders, err := gosource.Module(os.DirFS(tool.Dir))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", tool.Dir, err)
	}
	folders = slices.DeleteFunc(folders, func(f gosource.Folder) bool {
		return !f.Public() && (f.GoName == "main" || !strings.HasPrefix(f.Dir, "internal/"))
	})
	const outsiders = `{{if and .Module (not .Module.Main)}}{{range .Imports}}{{if eq . "` + gosource.Contract + `"}}{{$.ImportPath}} {{$.Dir}}{{end}}{{end}}{{end}}`
	list, err := tool.Run(ctx, "list", "-deps", "-f", outsiders, "./...")
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(list) {
		path, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		folder, err := gosource.Read(os.DirFS(dir), ".")
		if err != nil {
			return nil, err
		}
		if folder.ImportPath = path; !strings.Contains(path+"/", "/internal/") {
			folders = append(folders, folder)
		}
	}
	return slices.DeleteFunc(folders, func(f gosource.Folder) bool { return f.Constructor == "" || len(f.Packages) == 0 }), nil
}
