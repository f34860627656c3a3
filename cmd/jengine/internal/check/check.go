// Package check looks for errors in a project without playing it. It runs no script and opens no connection.
package check

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/datatable"
	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/ts"
)

// Options sets up the search of each realm.
type Options struct {
	Budget      int
	Walkthrough bool
}

// checker loads each file of a project into a paused engine, and collects what goes wrong.
type checker struct {
	Options
	project       *projectfile.Project
	host          *pack.Host
	backends      []*compileOnlyBackend
	findings      []Finding
	unlinked      []string              // Go packages that the project lists, and this program lacks
	checkedRealms map[realm.Tables]bool // so that a realm in several scenes is searched once
}

// Project checks every scene, prefab, script and data table of a project.
func Project(files fs.FS, o Options) []Finding {
	c := &checker{
		Options:       o,
		backends:      []*compileOnlyBackend{{Backend: lua.New()}, {Backend: ts.New()}},
		checkedRealms: map[realm.Tables]bool{},
	}
	err := c.run(files)
	c.addError(err)
	return c.findings
}

// run does the check. It returns an error only if that keeps it from going on; the others become findings.
func (c *checker) run(files fs.FS) error {
	files, err := projectfile.Root(files)
	if err != nil {
		return err
	}
	c.project, err = projectfile.Read(files)
	if err != nil {
		return err
	}
	const emptyScene = "(empty)"
	eng, err := jengine.New(
		jengine.WithProject(files),
		jengine.WithScripts(c.backends[0], c.backends[1]),
		jengine.WithLogger(slog.New(warningHandler{checker: c})),
		jengine.WithPackages(c.packages(files)...),
		jengine.WithScene(emptyScene, func(*pack.Host) error { return nil }),
		jengine.WithStartScene(emptyScene),
	)
	if err != nil {
		return err
	}
	defer eng.Close()
	c.host = eng.Host()
	pack.Failed.On(c.host, c.addError)
	c.host.SetPaused(true)
	c.checkStartScene()
	return fs.WalkDir(c.host.Assets(), ".", c.visitAsset)
}

// checkStartScene checks that the project's start scene has a file. A name with no extension gets only a warning,
// since it may be that of a scene in Go.
func (c *checker) checkStartScene() {
	name := c.project.Engine.StartScene
	if name == "" {
		return
	}
	_, err := c.host.ReadFile(projectfile.SceneFile(name))
	if err == nil {
		return
	}
	level := Fault
	if path.Ext(plaindata.CleanPath(name)) == "" {
		level = Warning
		err = fmt.Errorf("unless %q is a scene in Go, it needs a file: %w", name, err)
	}
	c.add(level, c.project.Locate(fmt.Errorf("start_scene: %w", err), "settings", "start_scene"))
}

// visitAsset is the [fs.WalkDirFunc] that checks each file.
func (c *checker) visitAsset(name string, entry fs.DirEntry, err error) error {
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) { // a project needs no assets
			c.addError(err)
		}
		return nil
	}
	foreign := name != "." && projectfile.Foreign(entry.Name())
	if foreign && entry.IsDir() {
		return fs.SkipDir
	}
	if !foreign && !entry.IsDir() {
		c.checkFile(name)
	}
	return nil
}

func (c *checker) checkFile(name string) {
	switch ext := strings.ToLower(path.Ext(name)); {
	case ext == ".scene":
		err := c.host.Go(name)
		c.addError(err)
		c.checkEntities()
	case ext == ".prefab":
		_, err := c.host.SpawnPrefab(name)
		c.addError(err)
		c.checkEntities()
	case ext == ".json" && strings.HasPrefix(name, "data/"):
		c.checkTable(name)
	case !strings.HasSuffix(name, ".d.ts") && !c.isWebScript(name):
		for _, backend := range c.backends {
			if slices.Contains(backend.Extensions(), ext) {
				c.addError(backend.compileFile(c.host, name))
			}
		}
	}
}

// isWebScript reports whether a file is listed in settings.web_scripts, and so is run by a browser and not the engine.
func (c *checker) isWebScript(name string) bool {
	return slices.ContainsFunc(c.project.Engine.WebScripts, func(entry string) bool { return plaindata.CleanPath(entry) == name })
}

// checkTable checks a data table. Good JSON that is no table gets only a warning, since it may be read in another way.
func (c *checker) checkTable(name string) {
	if _, err := plaindata.ReadJSON(c.host.Assets(), name); err != nil {
		c.addError(err)
		return
	}
	_, err := datatable.Read(c.host.Assets(), name)
	c.add(Warning, err)
}

// checkEntities runs one paused frame, in which a pending scene loads and the entities draw and report what they lack.
// It then checks their realms, and destroys them all to make way for the next file.
func (c *checker) checkEntities() {
	h := c.host
	h.Step(0)
	for _, row := range ecs.NewQuery1[realm.Setup](h.World()).All() {
		c.checkRealm(*row.A)
	}
	for _, e := range h.World().Entities() {
		h.Destroy(e)
	}
}

// checkRealm loads a realm's tables, and searches for a way to finish it.
func (c *checker) checkRealm(setup realm.Setup) {
	if c.checkedRealms[setup.Tables] {
		return
	}
	c.checkedRealms[setup.Tables] = true
	world, err := realm.Load(c.host.Assets(), setup.Tables)
	if err != nil {
		c.addError(err)
		return
	}
	report := realm.Check(world, realm.Search{Seed: setup.Seed, Budget: c.Budget})
	c.addError(report.Err())
	c.add(Warning, errors.Join(report.Warnings...))
	switch report.Verdict {
	case realm.Finishable:
		text := fmt.Sprintf("%s: the realm is finishable, in %d errands", setup.Tables.Maps, len(report.Walkthrough))
		if c.Walkthrough {
			for i, errand := range report.Walkthrough {
				text += fmt.Sprintf("\n%4d. %s", i+1, errand.Text)
			}
		}
		c.findings = append(c.findings, Finding{Level: Note, Text: text})
	case realm.Unknown:
		c.add(Warning, fmt.Errorf("%s: whether the realm can be finished is unknown: %s", setup.Tables.Maps, report.Reason))
	default: // report.Err has said what is wrong
	}
}
