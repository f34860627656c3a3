// Package bundle copies the files of npm packages that a project's scripts use into its assets, so that a game need not
// embed node_modules. The files are copied as they are, so they behave, and report errors, as they did before.
package bundle

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/ts"
)

const (
	assetsDir = "assets"
	// markerName is the file that shows a folder to be ours to replace.
	markerName = "BUNDLED.txt"
	markerText = "jengine bundle made this folder from node_modules, and replaces all of it each time.\n"
)

// Report says what was bundled.
type Report struct {
	Files, Bytes int
	// Notes lists what could not be found, and is asked for only by packages or in a try. Most often the code does without it.
	Notes []string
}

// Project replaces the bundle of the project in dir. If a script's module cannot be found, it changes nothing.
func Project(ctx context.Context, dir string) (Report, error) {
	project, err := projectfile.Read(os.DirFS(dir))
	if err != nil {
		return Report{}, err
	}
	assets := filepath.Join(dir, assetsDir)
	g := &graph{
		files:   &sources{assets: os.DirFS(assets), project: os.DirFS(dir)},
		backend: ts.New(),
		seen:    map[string]bool{},
	}
	scripts, oldBundles, err := survey(g.files.assets, g.backend.Extensions())
	if err != nil {
		return Report{}, err
	}
	for _, name := range scripts {
		isWebScript := slices.ContainsFunc(project.Engine.WebScripts, func(entry string) bool { return plaindata.CleanPath(entry) == name })
		if !isWebScript {
			g.add(name)
		}
	}
	if err := g.follow(ctx); err != nil {
		return Report{}, err
	}
	copies, err := g.readUsed()
	if err != nil {
		return Report{}, err
	}
	report := Report{Files: len(copies), Notes: g.notes}
	for _, data := range copies {
		report.Bytes += len(data)
	}
	return report, replace(assets, oldBundles, copies)
}

// survey lists a project's own scripts, and the folders that earlier runs have made.
func survey(assets fs.FS, extensions []string) (scripts, bundles []string, err error) {
	err = fs.WalkDir(assets, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", assetsDir, err)
		case name != "." && projectfile.Foreign(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Name() == js.BundledFolder:
			if _, err := fs.Stat(assets, path.Join(name, markerName)); err != nil {
				return fmt.Errorf("%s/%s has no %s, so it was not made by jengine bundle: move it away", assetsDir, name, markerName)
			}
			bundles = append(bundles, name)
			return fs.SkipDir
		case !entry.IsDir() && slices.Contains(extensions, strings.ToLower(path.Ext(name))) && !strings.HasSuffix(name, ".d.ts"):
			scripts = append(scripts, name)
		}
		return nil
	})
	return scripts, bundles, err
}

// replace removes the old bundles, and writes each copy to the bundle that stands for its node_modules.
func replace(assets string, oldBundles []string, copies map[string][]byte) error {
	for _, name := range oldBundles {
		if err := os.RemoveAll(filepath.Join(assets, name)); err != nil {
			return err
		}
	}
	marked := map[string]bool{}
	for name, data := range copies {
		parts := strings.Split(name, "/")
		root := path.Join(path.Join(parts[:slices.Index(parts, js.InstalledFolder)]...), js.BundledFolder)
		if !marked[root] { // first, so that a run which fails halfway can be repeated
			marked[root] = true
			if err := writeFile(filepath.Join(assets, root, markerName), []byte(markerText)); err != nil {
				return err
			}
		}
		if err := writeFile(filepath.Join(assets, js.BundledPath(name)), data); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}

// sources is a project's assets without their bundles, and with the node_modules beside project.jengine at their root.
type sources struct {
	assets, project fs.FS
}

func (s *sources) Open(name string) (fs.File, error) {
	parts := strings.Split(name, "/")
	if slices.Contains(parts, js.BundledFolder) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if parts[0] == js.InstalledFolder {
		if _, err := fs.Stat(s.assets, js.InstalledFolder); errors.Is(err, fs.ErrNotExist) {
			return s.project.Open(name)
		}
	}
	return s.assets.Open(name)
}
