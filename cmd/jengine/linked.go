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

// linkedTemplate is the source of the program that runWithPackages builds. It takes a linkedProgram.
//
//go:embed linked.tmpl
var linkedTemplate string

// constructTemplate ends the source of every linked program.
//
//go:embed construct.tmpl
var constructTemplate string

// linkedFolder is where in the user's module go sees that program. Nothing is written there.
const linkedFolder = "jengine-linked"

// linkedProgram is what a template makes a program of.
type linkedProgram struct {
	Folders []gosource.Folder // the libraries whose packages it installs
	Project *scriptProject    // nil if it needs none, and then it links no script language
}

// runWithPackages builds and runs a program that installs a module's packages, which this tool cannot link itself.
// Its arguments are "docs", a folder and whether only to check it; or "typings" and two files.
func runWithPackages(ctx context.Context, module string, args ...string) error {
	module, err := filepath.Abs(module)
	if err != nil {
		return err
	}
	tool := gotool.Tool{Dir: module}
	folders, err := installableFolders(ctx, tool)
	if err != nil {
		return err
	}
	project, err := findScriptProject(module)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "jengine-linked-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	program, err := buildLinked(ctx, tool, scratch, linkedTemplate, linkedProgram{Folders: folders, Project: project})
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = module
	output, err := cmd.CombinedOutput()
	if err != nil {
		return errors.New(cmp.Or(strings.TrimSpace(string(output)), err.Error()))
	}
	return nil
}

// buildLinked builds, in the scratch folder, the program that a template makes, and returns its path.
func buildLinked(ctx context.Context, tool gotool.Tool, scratch, text string, linked linkedProgram) (string, error) {
	overlay, err := writeOverlay(tool.Dir, scratch, text, linked)
	if err != nil {
		return "", err
	}
	modFlags, err := scratchModFile(ctx, tool, scratch)
	if err != nil {
		return "", err
	}
	program := filepath.Join(scratch, "linked.exe")
	args := []string{"build", "-overlay", overlay, "-buildvcs=false", "-ldflags=-s -w", "-o", program}
	args = append(args, modFlags...)
	args = append(args, "./"+linkedFolder)
	_, err = tool.Run(ctx, args...)
	return program, err
}

// writeOverlay writes the program's source in the scratch folder. It returns the path of a file for go build -overlay,
// which makes that source seem to lie inside the module, where it can import the module's internal packages.
func writeOverlay(module, scratch, text string, linked linkedProgram) (string, error) {
	var source bytes.Buffer
	if err := template.Must(template.New("").Parse(text+constructTemplate)).Execute(&source, linked); err != nil {
		return "", err
	}
	sourcePath := filepath.Join(scratch, "main.go")
	if err := os.WriteFile(sourcePath, source.Bytes(), 0o600); err != nil {
		return "", err
	}
	pathInModule := filepath.Join(module, linkedFolder, "main.go")
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {pathInModule: sourcePath}})
	if err != nil {
		return "", err
	}
	overlayPath := filepath.Join(scratch, "overlay.json")
	return overlayPath, os.WriteFile(overlayPath, overlay, 0o600)
}

// scratchModFile copies go.mod and go.sum to the scratch folder, and returns the flags that let go add to the copies.
// The program links parts of jengine that the module may not. A workspace allows no such copy, and gets no flags.
func scratchModFile(ctx context.Context, tool gotool.Tool, scratch string) (flags []string, err error) {
	workspace, err := tool.Run(ctx, "env", "GOWORK")
	if err != nil {
		return nil, err
	}
	if workspace != "" && workspace != "off" {
		return nil, nil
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

// installableFolders finds the libraries that make a package: the module's own, and those that it imports.
func installableFolders(ctx context.Context, tool gotool.Tool) ([]gosource.Folder, error) {
	own, err := gosource.Module(os.DirFS(tool.Dir))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", tool.Dir, err)
	}
	own = slices.DeleteFunc(own, func(f gosource.Folder) bool {
		isInternalLibrary := f.GoName != "main" && strings.HasPrefix(f.Dir, "internal/")
		return !f.Public() && !isInternalLibrary
	})
	imported, err := importedFolders(ctx, tool)
	if err != nil {
		return nil, err
	}
	makesNoPackage := func(f gosource.Folder) bool { return f.Constructor == "" || len(f.Packages) == 0 }
	return slices.DeleteFunc(append(own, imported...), makesNoPackage), nil
}

// contractUsersFormat makes go list print the import path and the folder of each Go package that is in another module
// and imports the package contract. Module.Main cannot tell which those are: it is true of every module in a workspace.
const contractUsersFormat = `{{if and .Module .DepOnly}}` +
	`{{range .Imports}}{{if eq . "` + gosource.Contract + `"}}{{$.ImportPath}} {{$.Dir}}{{end}}{{end}}` +
	`{{end}}`

// importedFolders reads the libraries of other modules that this one depends on and that import the package contract.
// It leaves out the internal ones, which the program could not import.
func importedFolders(ctx context.Context, tool gotool.Tool) ([]gosource.Folder, error) {
	list, err := tool.Run(ctx, "list", "-deps", "-f", contractUsersFormat, "./...")
	if err != nil {
		return nil, err
	}
	var folders []gosource.Folder
	for line := range strings.Lines(list) {
		importPath, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		folder, err := gosource.Read(os.DirFS(dir), ".")
		if err != nil {
			return nil, err
		}
		folder.ImportPath = importPath
		if !strings.Contains(importPath+"/", "/internal/") {
			folders = append(folders, folder)
		}
	}
	return folders, nil
}
