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
	"github.com/jengine-go/jengine/internal/jsonfile"
	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

// Level says how much a finding matters.
type Level string

// The levels.
const (
	Fault   Level = "fault"
	Warning Level = "warning"
	Note    Level = "note"
)

// Finding is one thing found. Its text starts with its place.
type Finding struct {
	Level Level
	Text  string
}

func (f Finding) String() string { return string(f.Level) + ": " + f.Text }

// Options sets up the search of each realm.
type Options struct {
	Budget      int
	Walkthrough bool
}

// Root returns the folder that holds the project: dir, or the one just below it.
func Root(dir string) string {
	if project, err := projectfile.Find(dir); err == nil {
		return project.Dir
	}
	return dir
}

type checker struct {
	Options
	host     *pack.Host
	findings []Finding
	foreign  []string // Go packages that the project lists, and this program lacks
	realms   map[realm.Tables]bool
}

// Project checks every scene, prefab, script and data table of a project.
func Project(files fs.FS, o Options) []Finding {
	c := &checker{Options: o, realms: map[realm.Tables]bool{}}
	languages := []*parser{{Backend: lua.New()}, {Backend: ts.New()}}
	packages := []pack.Package{offlineNet(), realm.New(), scaler.New()}
	eng, err := jengine.New(
		jengine.WithProject(files), jengine.WithScripts(languages[0], languages[1]), jengine.WithLogger(slog.New(slog.DiscardHandler)),
		jengine.WithPackages(append(packages, c.standIns(files, packages)...)...),
		jengine.WithScene(emptyScene, func(*pack.Host) error { return nil }), jengine.WithStartScene(emptyScene),
	)
	if err != nil {
		c.fault(err)
		return c.findings
	}
	defer eng.Close()
	c.host = eng.Host()
	pack.Failed.On(c.host, c.fault)
	c.host.SetPaused(true)
	c.startScene(files)
	if c.host.Assets() == nil {
		return c.findings
	}
	err = fs.WalkDir(c.host.Assets(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return fs.SkipDir
		} else if err == nil && !entry.IsDir() {
			c.file(name, languages)
		}
		return err
	})
	if !errors.Is(err, fs.ErrNotExist) {
		c.fault(err)
	}
	return c.findings
}

const emptyScene = "(empty)"

// standIns returns an empty package for each listed one that is the game's own.
func (c *checker) standIns(files fs.FS, linked []pack.Package) (standIns []pack.Package) {
	file, err := jsonfile.Read(files, projectfile.Name)
	if err != nil {
		return nil // New says why, if it matters
	}
	fields, _ := file.Data.(map[string]any)
	listed, _ := fields["packages"].([]any)
	for _, entry := range listed {
		fields, _ := entry.(map[string]any)
		name, _ := fields["name"].(string)
		named := func(p pack.Package) bool { return p.Meta().Name == name }
		if name == "" || fields["source"] != nil && !strings.HasPrefix(name, "jengine-") || slices.ContainsFunc(slices.Concat(jengine.Core(), linked, standIns), named) {
			continue
		}
		standIns = append(standIns, pack.New(pack.Meta{Name: name}, func(*pack.Host) error { return nil }))
		if !strings.HasPrefix(name, "jengine-") {
			c.foreign = append(c.foreign, name)
		}
	}
	return standIns
}

// startScene checks that a start scene which names a file has one. Any other name may be a scene in Go.
func (c *checker) startScene(files fs.FS) {
	var name string
	if pack.Setting(c.host, "start_scene", &name) != nil || path.Ext(name) == "" {
		return
	}
	if _, err := c.host.ReadFile(name); err != nil {
		if file, fileErr := jsonfile.Read(files, projectfile.Name); fileErr == nil {
			err = file.Locate(fmt.Errorf("start_scene: %w", err), "settings", "start_scene")
		}
		c.fault(err)
	}
}

func (c *checker) file(name string, languages []*parser) {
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
		if _, err := jsonfile.Read(c.host.Assets(), name); err != nil {
			c.fault(err)
		} else if _, err := datatable.Read(c.host.Assets(), name); err != nil {
			c.add(Warning, err)
		}
	case !strings.HasSuffix(name, ".d.ts"):
		for _, language := range languages {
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

func (c *checker) fault(err error) { c.add(Fault, err) }

// add makes a finding of each line of an error, unless an earlier one said the same.
func (c *checker) add(level Level, err error) {
	if err == nil {
		return
	}
	for line := range strings.Lines(err.Error()) {
		f := Finding{level, strings.TrimSpace(line)}
		if len(c.foreign) > 0 && strings.Contains(line, "unknown component") {
			f = Finding{Warning, f.Text + " (the file is not checked further: the component may be from " + strings.Join(c.foreign, " or ") + ")"}
		}
		same := func(old Finding) bool {
			return strings.HasSuffix(old.Text, f.Text) || strings.HasSuffix(f.Text, old.Text)
		}
		if !slices.ContainsFunc(c.findings, same) {
			c.findings = append(c.findings, f)
		}
	}
}
