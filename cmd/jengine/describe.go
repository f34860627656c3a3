package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/cmd/jengine/internal/player"
	"github.com/jengine-go/jengine/cmd/jengine/internal/plugins"
	"github.com/jengine-go/jengine/cmd/jengine/internal/resolve"
	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

// This file makes the engine that docs and typings describe, for a folder that is no Go module.

// scriptProject is a project that has packages in scripts, so that an engine must be given it to know them.
// linked.tmpl reads its fields.
type scriptProject struct {
	Dir       string   // absolute
	GoNames   []string // the Go packages that it lists, each of which needs a stand-in unless it is linked
	NamedInGo []string // the scripts that its Go gives to pack.ScriptPackage
}

// findScriptProject returns the project in a folder, or just below it. It is nil if there is none with a package in a script.
func findScriptProject(folder string) (*scriptProject, error) {
	dir, notOne := projectfile.Find(folder)
	if notOne != nil {
		return nil, nil //nolint:nilerr // a module need not have exactly one project
	}
	content, err := projectfile.Read(os.DirFS(dir))
	if err != nil {
		return nil, err
	}
	goFiles, _ := fs.Glob(os.DirFS(folder), "*.go") // the pattern is sound
	for i, name := range goFiles {
		goFiles[i] = filepath.Join(folder, name)
	}
	project := &scriptProject{NamedInGo: plugins.NamedInGo(goFiles)}
	hasPlugins := plugins.InSettings(content) || len(project.NamedInGo) > 0
	for _, listed := range content.Packages {
		copied := filepath.Join(dir, "assets", "packages", listed.Name)
		if !exists(copied) {
			project.GoNames = append(project.GoNames, listed.Name)
			continue
		}
		contents, err := resolve.ReadContents(os.DirFS(copied))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: %w", copied, err)
		}
		hasPlugins = hasPlugins || len(contents.Plugins) > 0
	}
	if !hasPlugins {
		return nil, nil
	}
	project.Dir, err = filepath.Abs(dir)
	return project, err
}

// describePlayer calls describe with an engine that has the packages of examples/player, and those in scripts of a project's
// or a script package's folder. Those are installed, and run no further.
func describePlayer(folder string, describe func(*pack.Host) error) error {
	packages := append(player.Packages(), storage.Use(storage.Memory()))
	own, needed, err := scriptOptions(folder)
	if err != nil {
		return err
	}
	absent := namesNotAmong(slices.Concat(jengine.Core(), packages), needed)
	for _, name := range absent {
		packages = append(packages, pack.New(pack.Meta{Name: name}, func(*pack.Host) error { return nil }))
	}
	eng, err := jengine.New(append(own,
		jengine.WithPackages(packages...),
		jengine.WithScripts(lua.New(), ts.New()),
		jengine.WithScene("(empty)", func(*pack.Host) error { return nil }),
		jengine.WithStartScene("(empty)"),
		jengine.WithLogger(slog.New(slog.DiscardHandler)),
		jengine.WithOutput(io.Discard),
	)...)
	if name := plugins.MissedBy(err, absent); name != "" {
		return fmt.Errorf("%w\nThe package %s is not here, so its API cannot be called. Run this in a game that has both", err, name)
	}
	if err != nil {
		return err
	}
	defer eng.Close()
	eng.Host().StopScriptPackages()
	return describe(eng.Host())
}

// namesNotAmong returns the names that none of some packages has, each once.
func namesNotAmong(packages []pack.Package, names []string) (absent []string) {
	for _, name := range names {
		isNamed := func(p pack.Package) bool { return p.Meta().Name == name }
		if !slices.ContainsFunc(packages, isNamed) && !slices.Contains(absent, name) {
			absent = append(absent, name)
		}
	}
	return absent
}

// scriptOptions returns what gives an engine a folder's packages in scripts, if it has any, and the names of the other packages
// that those may depend on.
func scriptOptions(folder string) (options []jengine.Option, needed []string, err error) {
	if exists(filepath.Join(folder, "package.toml")) {
		return packageFolderOptions(folder)
	}
	project, err := findScriptProject(folder)
	if project == nil || err != nil {
		return nil, nil, err
	}
	options = append(options, jengine.WithProject(os.DirFS(project.Dir)))
	for _, file := range project.NamedInGo {
		options = append(options, jengine.WithPackages(pack.ScriptPackage(file)))
	}
	return options, project.GoNames, nil
}

// packageFolderOptions is scriptOptions for a folder that has a package.toml. Its files are seen where a game would have them.
func packageFolderOptions(folder string) (options []jengine.Option, needed []string, err error) {
	contents, err := resolve.ReadContents(os.DirFS(folder))
	if err != nil {
		return nil, nil, err
	}
	assets := mountedFS{at: "packages/" + contents.Name, files: os.DirFS(folder)}
	options = append(options, jengine.WithAssets(assets))
	for _, file := range contents.Plugins {
		options = append(options, jengine.WithPackages(pack.ScriptPackage(path.Join(assets.at, file))))
	}
	return options, contents.Dependencies, nil
}

// mountedFS has some files in one folder, and nothing else.
type mountedFS struct {
	at    string
	files fs.FS
}

func (m mountedFS) Open(name string) (fs.File, error) {
	below, isBelow := strings.CutPrefix(name+"/", m.at+"/")
	if !isBelow {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return m.files.Open(path.Clean(below))
}
