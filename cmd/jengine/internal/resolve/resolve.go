// Package resolve copies the script and asset packages that a project lists into its assets folder.
package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Options changes how a project is resolved.
type Options struct {
	Force   bool      // replace a copy that has changes of its own
	BuiltIn []string  // packages that a dependency can name without the project listing them
	Log     io.Writer // gets a line for each package
}

// Project resolves every package of the project that path names, as [projectfile.Find] takes it.
// All are fetched, checked and staged before the first is replaced.
func Project(ctx context.Context, path string, o Options) error {
	dir, err := projectfile.Find(path)
	if err != nil {
		return err
	}
	project, err := projectfile.Read(os.DirFS(dir))
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	r := &resolver{project: project, root: root, Options: o}
	defer r.removeStaged()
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
			return err
		}
	}
	_, err = io.WriteString(o.Log, cmp.Or(report.String(), "the project lists no packages\n"))
	return err
}

// resolver is the state of one call of Project.
type resolver struct {
	Options
	project *projectfile.Project
	root    *os.Root // the project's folder
	staged  []target // the packages whose new copies are waiting to be swapped in
}

// removeStaged removes the staging folders. They are gone already, unless something failed.
func (r *resolver) removeStaged() {
	for _, t := range r.staged {
		_ = r.root.RemoveAll(t.stagingDir)
	}
}

// stagePackage fetches and checks the project's i-th package, and stages it if its folder needs replacing.
// It returns what to tell the user about the package.
func (r *resolver) stagePackage(ctx context.Context, i int) (outcome string, err error) {
	listed := r.project.Packages[i]
	if listed.Source == (projectfile.Source{}) {
		return "no source, so nothing to fetch", nil
	}
	if err := CheckName(listed.Name); err != nil {
		return "", err
	}
	// Case is ignored, as it is in the names of folders on some systems.
	sameName := func(other projectfile.Listed) bool { return strings.EqualFold(other.Name, listed.Name) }
	if slices.ContainsFunc(r.project.Packages[:i], sameName) {
		return "", errors.New("it is listed twice")
	}
	t := targetOf(r.root, listed.Name)
	if err := t.restoreBackup(); err != nil {
		return "", err
	}
	if r.sourceIsTarget(listed.Source, t) {
		return "its source is " + t.dir + ", so nothing to copy", nil
	}
	b, err := r.fetch(ctx, listed.Source)
	if err != nil {
		return "", err
	}
	if b.isGo {
		return "a Go package: add it with go get, and pass it to jengine.WithPackages", nil
	}
	if err := r.checkListing(listed, b.manifest); err != nil {
		return "", err
	}
	return r.stageIfChanged(t, b)
}

// stageIfChanged stages a package unless its folder holds it already, and returns what to tell the user.
func (r *resolver) stageIfChanged(t target, b *bundle) (outcome string, err error) {
	upToDate, err := t.isUpToDate(b.record())
	if err != nil && !r.Force {
		return "", fmt.Errorf("%s: %w; move what you need, or replace it with -force", t.dir, err)
	}
	if upToDate {
		return b.Package.Version + " is up to date", nil
	}
	r.staged = append(r.staged, t) // first, so that a folder that is only partly written is removed too
	if err := t.stage(b); err != nil {
		return "", err
	}
	outcome = fmt.Sprintf("%s, %d files in %s", b.Package.Version, len(b.files), t.dir)
	for _, warning := range b.warnings {
		outcome += "\n  note: " + warning
	}
	return outcome, nil
}

// sourceDir returns the folder of a path source. A relative one counts from the project's folder.
func (r *resolver) sourceDir(source projectfile.Source) string {
	dir := filepath.FromSlash(strings.ReplaceAll(source.Path, `\`, "/"))
	if filepath.IsAbs(dir) {
		return dir
	}
	// Join would cancel a ".." against the folder before it, which is wrong if that folder is a link.
	return r.root.Name() + string(filepath.Separator) + dir
}

// sourceIsTarget reports whether a package's source is the very folder that it would be copied to.
func (r *resolver) sourceIsTarget(source projectfile.Source, t target) bool {
	if source.URL != "" {
		return false
	}
	sourceInfo, sourceErr := os.Stat(r.sourceDir(source))
	targetInfo, targetErr := r.root.Stat(t.dir)
	return sourceErr == nil && targetErr == nil && os.SameFile(sourceInfo, targetInfo)
}

// fetch reads a package from its source. A source with no type is a git source if it has a URL, and otherwise a path.
func (r *resolver) fetch(ctx context.Context, source projectfile.Source) (*bundle, error) {
	isGit := source.Type == "git" || (source.Type == "" && source.URL != "")
	if isGit {
		return readFromGit(ctx, r.root.Name(), source)
	}
	if source.Type != "path" && source.Type != "" {
		return nil, fmt.Errorf("unknown source type %q%s", source.Type, plaindata.Hint(source.Type, []string{"path", "git"}))
	}
	hasGitFields := source.URL != "" || source.Tag != "" || source.Rev != ""
	if source.Path == "" || hasGitFields {
		return nil, errors.New("a path source needs a path, and takes no url, tag or rev")
	}
	folder, err := os.OpenRoot(r.sourceDir(source))
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	return collect(folder.FS())
}

// checkListing checks that a package has the name that the project lists it under, and that its dependencies are there.
func (r *resolver) checkListing(listed projectfile.Listed, m *manifest) error {
	if m.Package.Name != listed.Name {
		return fmt.Errorf("its %s names it %q", manifestFile, m.Package.Name)
	}
	for _, needed := range m.Package.Dependencies {
		isListed := slices.ContainsFunc(r.project.Packages, func(other projectfile.Listed) bool { return other.Name == needed })
		if !isListed && !slices.Contains(r.BuiltIn, needed) {
			return fmt.Errorf("it needs the package %q, which the project does not list", needed)
		}
	}
	return nil
}
