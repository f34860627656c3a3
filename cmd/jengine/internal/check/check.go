// Package check looks for errors in a project without playing it. It opens no connection, and runs no script except to install
// the packages that are scripts.
package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"path"
	"slices"
	"strings"
	"sync"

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

// Options sets up a check.
type Options struct {
	// Dir is the folder on disk that holds the files, if there is one. The Go in and around it shows what the game embeds and links.
	Dir string
	// Budget and Walkthrough set up the search of each realm.
	Budget      int
	Walkthrough bool
	// Available are packages that a game is taken to have, listed or not, such as the window. A package in a script may call them.
	Available []pack.Package
}

// emptyScene is the scene that an engine starts in, before it is given the project's own.
const emptyScene = "(empty)"

func enterNothing(*pack.Host) error { return nil }

// checker loads each file of a project into a paused engine, and collects what goes wrong.
type checker struct {
	Options
	disk          fs.FS     // the project's folder, as it is
	files         *strictFS // and as the engine gets it
	program       *program
	project       *projectfile.Project
	host          *pack.Host
	backends      []*compileOnlyBackend
	assets        []string // the files to check
	findings      []Finding
	said          messageSet           // the texts of the findings
	unlinked      []string             // Go packages that the project lists, and this program lacks
	shadowed      map[string]bool      // the keys of jengine's components that the game's Go has for its own
	unlisted      map[entityKey]string // the keys of jengine's packages that the project does not list
	unlistedCalls map[string]string    // and their script calls, by flat name and as Namespace.member
	builtInOwners func() map[string]string
	declaredIn    map[string]string // for each component that a script declares, its file; nil until it is needed
	textUse       textUse
	checkedRealms map[realm.Tables]bool // so that a realm in several scenes is searched once
}

// Project checks every scene, prefab, script, shader and data table of a project.
func Project(files fs.FS, o Options) []Finding {
	c := &checker{
		Options:       o,
		said:          newMessageSet(),
		backends:      []*compileOnlyBackend{{Backend: lua.New()}, {Backend: ts.New()}},
		program:       readProgram(o.Dir),
		builtInOwners: sync.OnceValue(findBuiltInOwners),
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
	c.disk = files
	c.files = newStrictFS(files, c.program)
	c.project, err = projectfile.Read(c.files)
	if err != nil {
		return err
	}
	game := []jengine.Option{
		jengine.WithProject(c.files),
		jengine.WithScripts(c.backends[0], c.backends[1]),
		jengine.WithLogger(slog.New(warningHandler{checker: c})),
		jengine.WithOutput(io.Discard),
		jengine.WithPackages(c.packages(c.files)...),
		jengine.WithPackages(c.scriptPackages()...),
		jengine.WithScene(emptyScene, enterNothing),
		jengine.WithStartScene(emptyScene),
	}
	eng, err := jengine.New(game...)
	if err != nil {
		c.addStartError(err)
		return nil
	}
	defer eng.Close()
	c.host = eng.Host()
	c.addError(c.host.Err())
	pack.Failed.On(c.host, c.addError)
	if err := c.host.WaitForLoads(context.Background()); err != nil {
		return err
	}
	// A package's callbacks may count on a whole game, and here a prefab stands alone and no entity's script runs.
	c.host.StopScriptPackages()
	pack.FrameStart.On(c.host, func(float64) { c.host.SetPaused(true) })
	c.checkStartScene()
	c.shadowed = c.findShadowedKeys()
	c.unlisted = c.unlistedKeys()
	c.unlistedCalls = c.findUnlistedCalls()
	c.assets = c.listAssets()
	for _, name := range c.assets {
		c.checkFile(name)
	}
	c.checkMentions(c.assets)
	c.checkText()
	c.checkRooms(game)
	return nil
}

func (c *checker) checkFile(name string) {
	switch backend := c.backendOf(name); {
	case isEntityFile(name):
		err := c.load(name)
		c.addError(err)
		c.checkEntities(name)
		c.checkListed(name)
	case extension(name) == ".kage":
		c.checkShader(name)
	case isTable(name):
		c.checkTable(name)
	case backend != nil:
		err := backend.compileFile(c.host, name)
		c.addError(err)
		c.checkCalls(name)
	}
}

// load spawns a prefab, or makes a scene the next one.
func (c *checker) load(name string) error {
	if extension(name) == ".scene" {
		return c.host.Go(name)
	}
	_, err := c.host.SpawnPrefab(name)
	return err
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func isEntityFile(name string) bool {
	return extension(name) == ".scene" || extension(name) == ".prefab"
}

func isTable(name string) bool { return extension(name) == ".json" && strings.HasPrefix(name, "data/") }

// backendOf returns the backend that would run a file, or nil if it is not a script of the engine's.
func (c *checker) backendOf(name string) *compileOnlyBackend {
	if strings.HasSuffix(name, ".d.ts") || c.isWebScript(name) {
		return nil
	}
	for _, backend := range c.backends {
		if slices.Contains(backend.Extensions(), extension(name)) {
			return backend
		}
	}
	return nil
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
func (c *checker) checkEntities(file string) {
	h := c.host
	h.SetPaused(false) // until the frame starts, since the engine warns of a scene that is entered in a pause
	h.Step(0)
	c.removeShadowed()
	c.checkUniforms(file)
	c.checkCameras(file)
	c.checkLabels(file)
	c.checkDrawing(file)
	c.checkReplicatedPrefabs(file)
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
