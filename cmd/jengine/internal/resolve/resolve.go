// Package resolve copies the script and asset packages that a project lists into its assets folder.
package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/internal/projectfile"
)

// Options changes how a project is resolved.
type Options struct {
	Force bool      // replace a copy that has changes of its own
	Log   io.Writer // gets a line for each package
}

// Project resolves every package of the project that path names, as [projectfile.Find] takes it.
// All are fetched, checked and staged before the first is replaced. Runs that share an assets folder take turns.
func Project(ctx context.Context, path string, o Options) error {
	dir, err := projectfile.Find(path)
	if err != nil {
		return err
	}
	project, err := projectfile.Read(os.DirFS(dir))
	if err != nil {
		return err
	}
	r := &resolver{project: project, dir: dir, Options: o}
	defer r.close()
	var report strings.Builder
	for i, listed := range project.Packages {
		outcome, err := r.stagePackage(ctx, i)
		if ctx.Err() != nil { // an interrupt explains any other error
			err = ctx.Err()
		}
		if err != nil {
			return project.AtPackage(i, fmt.Errorf("package %q: %w", listed.Name, err))
		}
		fmt.Fprintf(&report, "%s: %s\n", listed.Name, outcome)
	}
	for _, t := range r.staged {
		if err := t.swap(); err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
	}
	_, err = io.WriteString(o.Log, cmp.Or(report.String(), "the project lists no packages\n"))
	return err
}

// resolver is the state of one call of Project.
type resolver struct {
	Options
	project *projectfile.Project
	dir     string          // the project's folder
	folder  *packagesFolder // nil until a package needs it
	staged  []target        // the packages whose new copies are waiting to be swapped in
}

// close removes the staging folders, which are gone already unless something failed, and lets the next run in.
func (r *resolver) close() {
	for _, t := range r.staged {
		_ = t.packages.RemoveAll(t.stagingDir)
	}
	if r.folder != nil {
		r.folder.release()
	}
}

// target returns a package's place in the project, with any run that was killed there undone.
// The first call waits until this run holds the packages folder.
func (r *resolver) target(ctx context.Context, name string) (target, error) {
	if err := CheckName(name); err != nil {
		return target{}, err
	}
	if r.folder == nil {
		folder, err := holdPackagesFolder(ctx, r.dir, r.Log)
		if err != nil {
			return target{}, err
		}
		r.folder = folder
	}
	t := targetOf(r.folder.root, name)
	return t, t.repair()
}

// stagePackage fetches and checks the project's i-th package, and stages it if its folder needs replacing.
// It returns what to tell the user about the package.
func (r *resolver) stagePackage(ctx context.Context, i int) (outcome string, err error) {
	listed := r.project.Packages[i]
	if listed.Source == (projectfile.Source{}) {
		return "no source, so nothing to fetch", nil
	}
	// Case is ignored, as it is in the names of folders on some systems.
	sameName := func(other projectfile.Listed) bool { return strings.EqualFold(other.Name, listed.Name) }
	if slices.ContainsFunc(r.project.Packages[:i], sameName) {
		return "", errors.New("it is listed twice")
	}
	// An earlier copy is seen to before the fetch, which may fail, or may read that very copy.
	if r.hasCopy(listed.Name) {
		t, err := r.target(ctx, listed.Name)
		if err != nil {
			return "", err
		}
		if r.sourceIsTarget(listed.Source, t) {
			return "its source is " + t.String() + ", so nothing to copy", nil
		}
	}
	b, err := fetch(ctx, r.dir, listed.Source)
	if errors.Is(err, errNoFolder) && catalog.IsOurs(listed.Name) {
		return "a Go package that comes with jengine, so it needs no source", nil
	}
	if err != nil {
		return "", err
	}
	if b.isGo {
		return "a Go package: add it with go get, and pass it to jengine.WithPackages", nil
	}
	t, err := r.target(ctx, listed.Name)
	if err != nil {
		return "", err
	}
	if err := r.checkListing(listed, b.manifest); err != nil {
		return "", err
	}
	return r.stageIfChanged(t, b)
}

// hasCopy reports whether the project holds a copy of a package, in its place or where a killed run has left it.
func (r *resolver) hasCopy(name string) bool {
	if CheckName(name) != nil {
		return false
	}
	files := os.DirFS(r.dir)
	return exists(files, packagesDir+"/"+name) || exists(files, packagesDir+"/"+backupName(name))
}

// stageIfChanged stages a package unless its folder holds it already, and returns what to tell the user.
func (r *resolver) stageIfChanged(t target, b *bundle) (outcome string, err error) {
	upToDate, err := t.isUpToDate(b.record())
	if err != nil && !r.Force {
		return "", fmt.Errorf("%s: %w; move what you need, or replace it with -force", t, err)
	}
	if upToDate {
		return b.Package.Version + " is up to date", nil
	}
	r.staged = append(r.staged, t) // first, so that a folder that is only partly written is removed too
	if err := t.stage(b); err != nil {
		return "", fmt.Errorf("%s: %w", t, err)
	}
	outcome = fmt.Sprintf("%s, %d files in %s", b.Package.Version, len(b.files), t)
	for _, warning := range b.warnings {
		outcome += "\n  note: " + warning
	}
	return outcome, nil
}

// sourceIsTarget reports whether a package's source is the very folder that it would be copied to.
func (r *resolver) sourceIsTarget(source projectfile.Source, t target) bool {
	if source.URL != "" {
		return false
	}
	sourceInfo, sourceErr := os.Stat(sourceDir(r.dir, source))
	targetInfo, targetErr := t.packages.Stat(t.dir)
	return sourceErr == nil && targetErr == nil && os.SameFile(sourceInfo, targetInfo)
}

// checkListing checks that a package has the name that the project lists it under, and that its dependencies are there.
func (r *resolver) checkListing(listed projectfile.Listed, m *manifest) error {
	if m.Package.Name != listed.Name {
		return fmt.Errorf("its %s names it %q", manifestFile, m.Package.Name)
	}
	for _, needed := range m.Package.Dependencies {
		isListed := slices.ContainsFunc(r.project.Packages, func(other projectfile.Listed) bool { return other.Name == needed })
		if !isListed && !catalog.IsBuiltIn(needed) {
			return fmt.Errorf("it needs the package %q, which the project does not list", needed)
		}
	}
	return nil
}
