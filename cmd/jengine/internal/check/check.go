// Package check looks for faults in a project without playing it. It runs no script and opens no connection.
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

type checker struct {
	Options
	project   *projectfile.Project
	host      *pack.Host
	languages []*parser
	findings  []Finding
	foreign   []string // Go packages that the project lists, and this program lacks
	realms    map[realm.Tables]bool
}

// Project checks every scene, prefab, script and data table of a project.
func Project(files fs.FS, o Options) []Finding {
	c := &checker{Options: o, languages: []*parser{{Backend: lua.New()}, {Backend: ts.New()}}, realms: map[realm.Tables]bool{}}
	c.fault(c.run(files))
	return c.findings
}

// run returns a fault that ends the check.
func (c *checker) run(files fs.FS) error {
	const emptyScene = "(empty)"
	files, err := projectfile.Root(files)
	if err != nil {
		return err
	}
	if c.project, err = projectfile.Read(files); err != nil {
		return err
	}
	eng, err := jengine.New(
		jengine.WithProject(files), jengine.WithScripts(c.languages[0], c.languages[1]), jengine.WithLogger(slog.New(warnings{c})),
		jengine.WithPackages(c.packages(files)...),
		jengine.WithScene(emptyScene, func(*pack.Host) error { return nil }), jengine.WithStartScene(emptyScene),
	)
	if err != nil {
		return err
	}
	defer eng.Close()
	c.host = eng.Host()
	pack.Failed.On(c.host, c.fault)
	c.host.SetPaused(true)
	c.startScene()
	return fs.WalkDir(c.host.Assets(), ".", c.visit)
}

// startScene checks the scene that the project names. A name with no extension may be that of a scene in Go.
func (c *checker) startScene() {
	name := c.project.Engine.StartScene
	if name == "" {
		return
	}
	file, level, doubt := projectfile.SceneFile(name), Fault, ""
	if path.Ext(plaindata.CleanPath(name)) == "" {
		level, doubt = Warning, fmt.Sprintf("unless %q is a scene in Go, it needs a file: ", name)
	}
	if _, err := c.host.ReadFile(file); err != nil {
		c.add(level, c.project.Locate(fmt.Errorf("start_scene: %s%w", doubt, err), "settings", "start_scene"))
	}
}

func (c *checker) visit(name string, entry fs.DirEntry, err error) error {
	switch {
	case err != nil:
		if !errors.Is(err, fs.ErrNotExist) { // a project needs no assets
			c.fault(err)
		}
	case name != "." && projectfile.Foreign(entry.Name()):
		if entry.IsDir() {
			return fs.SkipDir
		}
	case !entry.IsDir():
		c.file(name)
	}
	return nil
}

// isForThePage reports whether a file is one of the web scripts, which a browser runs and the engine does not.
func (c *checker) isForThePage(name string) bool {
	return slices.ContainsFunc(c.project.Engine.WebScripts, func(entry string) bool { return plaindata.CleanPath(entry) == name })
}

func (c *checker) file(name string) {
	switch ext := strings.ToLower(path.Ext(name)); {
	case ext == ".scene":
		c.fault(c.host.Go(name))
		c.settle()
	case ext == ".prefab":
		_, err := c.host.SpawnPrefab(name)
		c.fault(err)
		c.settle()
	case ext == ".json" && strings.HasPrefix(name, "data/"):
		// A file that is JSON but no table may be read in some other way.
		if _, err := plaindata.ReadJSON(c.host.Assets(), name); err != nil {
			c.fault(err)
		} else if _, err := datatable.Read(c.host.Assets(), name); err != nil {
			c.add(Warning, err)
		}
	case !strings.HasSuffix(name, ".d.ts") && !c.isForThePage(name):
		for _, language := range c.languages {
			if slices.Contains(language.Extensions(), ext) {
				c.fault(language.parse(c.host, name))
			}
		}
	}
}

// settle lets what has been loaded draw once, checks its realms, and clears it away.
func (c *checker) settle() {
	h := c.host
	h.Step(0)
	for _, row := range ecs.NewQuery1[realm.Setup](h.World()).All() {
		c.quest(*row.A)
	}
	for _, e := range h.World().Entities() {
		h.Destroy(e)
	}
}

func (c *checker) quest(setup realm.Setup) {
	if c.realms[setup.Tables] {
		return
	}
	c.realms[setup.Tables] = true
	world, err := realm.Load(c.host.Assets(), setup.Tables)
	if err != nil {
		c.fault(err)
		return
	}
	report := realm.Check(world, realm.Search{Seed: setup.Seed, Budget: c.Budget})
	c.fault(report.Err())
	c.add(Warning, errors.Join(report.Warnings...))
	switch report.Verdict {
	case realm.Finishable:
		text := fmt.Sprintf("%s: the realm is finishable, in %d errands", setup.Tables.Maps, len(report.Walkthrough))
		for i := 0; c.Walkthrough && i < len(report.Walkthrough); i++ {
			text += fmt.Sprintf("\n%4d. %s", i+1, report.Walkthrough[i].Text)
		}
		c.findings = append(c.findings, Finding{Note, text})
	case realm.Unknown:
		c.add(Warning, fmt.Errorf("%s: whether the realm can be finished is unknown: %s", setup.Tables.Maps, report.Reason))
	default:
	}
}
