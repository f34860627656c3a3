package check

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script/plaindata"
)

// packages returns those that have something to check, and an empty stand-in for each other Go package that the
// project lists.
func (c *checker) packages(files fs.FS) []pack.Package {
	packages := []pack.Package{offlineNet(), realm.New(), scaler.New()}
	var linked []string
	for _, p := range slices.Concat(jengine.Core(), packages) {
		linked = append(linked, p.Meta().Name)
	}
	ours := slices.AppendSeq(slices.Clone(linked), maps.Keys(projectfile.OptIn()))
	for i, listed := range c.project.Packages {
		name := listed.Name
		if _, notCopied := fs.Stat(files, "assets/packages/"+name); notCopied == nil || slices.Contains(linked, name) {
			continue
		}
		linked = append(linked, name)
		packages = append(packages, pack.New(pack.Meta{Name: name}, func(*pack.Host) error { return nil }))
		if slices.Contains(ours, name) {
			continue
		}
		c.foreign = append(c.foreign, name)
		if listed.Source != (projectfile.Source{}) {
			c.add(Warning, c.project.AtPackage(i, fmt.Errorf("the package %q is not in assets/packages: unless it is a Go package, run jengine package resolve", name)))
		} else if strings.HasPrefix(name, "jengine-") {
			c.add(Warning, c.project.AtPackage(i, fmt.Errorf("the package %q is not one of jengine's own%s", name, plaindata.Hint(name, ours))))
		}
	}
	return packages
}
