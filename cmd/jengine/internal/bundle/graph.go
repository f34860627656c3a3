package bundle

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/plaindata"
)

// graph follows what scripts require, by the rules that the backend uses when they run.
type graph struct {
	files   *sources
	backend script.Backend
	used    []string // the files that have been met, in order
	seen    map[string]bool
	notes   []string
}

func (g *graph) add(file string) {
	if !g.seen[file] {
		g.seen[file] = true
		g.used = append(g.used, file)
	}
}

func isInstalled(file string) bool {
	return slices.Contains(strings.Split(file, "/"), js.InstalledFolder)
}

// follow adds all that the files so far lead to. What the project's own files need and lack is an error. Anything else that
// is missing is a note.
func (g *graph) follow(ctx context.Context) error {
	var errs []error
	for i := 0; i < len(g.used) && ctx.Err() == nil; i++ { // the list grows
		from := g.used[i]
		requirements, err := g.requirementsOf(from)
		errs = append(errs, err)
		for _, wanted := range requirements {
			err := g.addRequired(from, wanted.Name)
			switch {
			case err == nil:
			case wanted.Optional || isInstalled(from):
				g.notes = append(g.notes, fmt.Sprintf("%s:%d: %q is left out: %v", from, wanted.Line, wanted.Name, err))
			default:
				errs = append(errs, fmt.Errorf("%s:%d: require %q: %w", from, wanted.Line, wanted.Name, err))
			}
		}
	}
	return errors.Join(append(errs, ctx.Err())...)
}

// addRequired adds the file that a name means. If that name is a folder's, it adds its package.json, whose main may lead out of it.
func (g *graph) addRequired(from, name string) error {
	extensions := g.backend.Extensions()
	file, err := js.Resolve(g.files, extensions, from, name)
	if err != nil {
		return err
	}
	g.add(file)
	manifest, err := js.Resolve(g.files, extensions, from, name+"/package.json")
	if err == nil && path.Base(manifest) == "package.json" {
		g.add(manifest)
	}
	return nil
}

// requirementsOf returns what a file imports or requires. A name that is put together as the file runs is missed.
func (g *graph) requirementsOf(file string) ([]js.Requirement, error) {
	if path.Ext(file) == ".json" {
		return nil, nil
	}
	src, err := plaindata.ReadFile(g.files, file)
	if err != nil {
		return nil, err
	}
	return js.Requirements(g.backend, file, src)
}

// companion matches the files that go with the modules in and below their folder: what finds them, and their licences.
var companion = regexp.MustCompile(`^package\.json$|(?i:^(licen[cs]e|copying|notice)([-_]\w+)*(\.(md|txt))?$)`)

// readUsed returns the packages' files that are used, and their companions, by path.
func (g *graph) readUsed() (map[string][]byte, error) {
	names := slices.DeleteFunc(slices.Clone(g.used), func(file string) bool { return !isInstalled(file) })
	listed := map[string]bool{}
	for _, file := range slices.Clone(names) {
		for folder := path.Dir(file); isInstalled(folder) && !listed[folder]; folder = path.Dir(folder) {
			listed[folder] = true
			entries, err := fs.ReadDir(g.files, folder)
			if err != nil {
				return nil, err
			}
			for _, entry := range entries {
				if !entry.IsDir() && companion.MatchString(entry.Name()) {
					names = append(names, path.Join(folder, entry.Name()))
				}
			}
		}
	}
	copies := map[string][]byte{}
	for _, name := range names {
		data, err := plaindata.ReadFile(g.files, name)
		if err != nil {
			return nil, err
		}
		copies[name] = data
	}
	return copies, nil
}
