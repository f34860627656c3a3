package check

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/cmd/jengine/internal/resolve"
	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script/plaindata"
)

// packages returns the opt-in packages that have something to check. For each other Go package that the project lists
// it adds an empty stand-in, without which the engine would not start.
func (c *checker) packages(files fs.FS) []pack.Package {
	packages := []pack.Package{
		light.New(), offlineNet(), online.New(), realm.New(), rigid.New(), rollback.New(), scaler.New(), server.New(), snapshot.New(),
		storage.Use(storage.Memory()), swarm.New(), text.New(), ui.New(),
	}
	packages = append(packages, c.Available...)
	var installed []string
	for _, p := range slices.Concat(jengine.Core(), packages) {
		installed = append(installed, p.Meta().Name)
	}
	ours := slices.AppendSeq(slices.Clone(installed), maps.Keys(catalog.Folders()))
	for i, listed := range c.project.Packages {
		name := listed.Name
		if c.Dir != "" && resolve.IsStale(c.Dir, listed) {
			stale := fmt.Errorf("the package %q has changed in %s since it was copied: run jengine package resolve", name, listed.Source.Path)
			c.add(Warning, c.project.AtPackage(i, stale))
		}
		if isInAssets(files, name) || slices.Contains(installed, name) {
			continue
		}
		installed = append(installed, name)
		packages = append(packages, pack.New(pack.Meta{Name: name}, func(*pack.Host) error { return nil }))
		if slices.Contains(ours, name) {
			continue
		}
		c.unlinked = append(c.unlinked, name)
		if c.Dir != "" && resolve.IsGoPackage(c.Dir, listed.Source) {
			continue
		}
		if warning := unlinkedWarning(listed, ours); warning != nil {
			c.add(Warning, c.project.AtPackage(i, warning))
		}
	}
	return packages
}

// isInAssets reports whether a script or asset package has been copied into the project.
func isInAssets(files fs.FS, name string) bool {
	_, err := fs.Stat(files, "assets/packages/"+name)
	return err == nil
}

// unlinkedWarning says why a listed package that is neither in the assets nor one of ours looks like a mistake.
// It returns nil if nothing suggests that it is other than a Go package of the game's.
func unlinkedWarning(listed projectfile.Listed, ours []string) error {
	name := listed.Name
	switch {
	case listed.Source != (projectfile.Source{}):
		return fmt.Errorf("the package %q is not in assets/packages: unless it is a Go package, run jengine package resolve", name)
	case strings.HasPrefix(name, "jengine-"):
		return fmt.Errorf("the package %q is not one of jengine's own%s", name, plaindata.Hint(name, ours))
	}
	return nil
}
