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
	p, err := projectfile.Read(os.DirFS(dir))
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	var changed []target
	defer func() {
		for _, t := range changed {
			_ = root.RemoveAll(t.fresh) // gone already, unless something failed
		}
	}()
	r := resolver{p, root, o}
	var report strings.Builder
	for i, listed := range p.Packages {
		b, outcome, err := r.prepare(ctx, i)
		if b != nil {
			changed = append(changed, targetOf(root, listed.Name))
			err = changed[len(changed)-1].stage(b)
		}
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return p.AtPackage(i, fmt.Errorf("package %q: %w", listed.Name, err))
		}
		fmt.Fprintf(&report, "%s: %s\n", listed.Name, outcome)
	}
	for _, t := range changed {
		if err := t.swap(); err != nil {
			return err
		}
	}
	_, err = io.WriteString(o.Log, cmp.Or(report.String(), "the project lists no packages\n"))
	return err
}

type resolver struct {
	project *projectfile.Project
	root    *os.Root
	Options
}

// prepare returns what to write for the project's i-th package, which is nil if there is nothing to do.
func (r resolver) prepare(ctx context.Context, i int) (b *bundle, outcome string, err error) {
	listed := r.project.Packages[i]
	if listed.Source == (projectfile.Source{}) {
		return nil, "no source, so nothing to fetch", nil
	}
	if err := CheckName(listed.Name); err != nil {
		return nil, "", err
	}
	if slices.ContainsFunc(r.project.Packages[:i], func(other projectfile.Listed) bool { return strings.EqualFold(other.Name, listed.Name) }) {
		return nil, "", errors.New("it is listed twice")
	}
	t := targetOf(r.root, listed.Name)
	if err := t.repair(); err != nil {
		return nil, "", err
	}
	if r.isInPlace(listed.Source, t) {
		return nil, "its source is " + t.dir + ", so nothing to copy", nil
	}
	if b, err = r.fetch(ctx, listed.Source); err != nil {
		return nil, "", err
	}
	if b.isGo {
		return nil, "a Go package: add it with go get, and pass it to jengine.WithPackages", nil
	}
	if err := r.checkListing(listed, b.manifest); err != nil {
		return nil, "", err
	}
	current, err := t.current(b.record())
	if err != nil && !r.Force {
		return nil, "", fmt.Errorf("%s: %w; move what you need, or replace it with -force", t.dir, err)
	}
	if current {
		return nil, b.Package.Version + " is up to date", nil
	}
	outcome = fmt.Sprintf("%s, %d files in %s", b.Package.Version, len(b.files), t.dir)
	return b, strings.Join(append([]string{outcome}, b.warnings...), "\n  note: "), nil
}

func (r resolver) pathOf(s projectfile.Source) string {
	dir := filepath.FromSlash(strings.ReplaceAll(s.Path, `\`, "/"))
	if filepath.IsAbs(dir) {
		return dir
	}
	return r.root.Name() + string(filepath.Separator) + dir // Join would cancel ".." against a link
}

func (r resolver) isInPlace(s projectfile.Source, t target) bool {
	source, sourceErr := os.Stat(r.pathOf(s))
	folder, folderErr := r.root.Stat(t.dir)
	return s.URL == "" && sourceErr == nil && folderErr == nil && os.SameFile(source, folder)
}

func (r resolver) fetch(ctx context.Context, s projectfile.Source) (*bundle, error) {
	switch {
	case s.Type == "git" || s.Type == "" && s.URL != "":
		return fromGit(ctx, r.root.Name(), s)
	case s.Type != "path" && s.Type != "":
		return nil, fmt.Errorf("unknown source type %q%s", s.Type, plaindata.Hint(s.Type, []string{"path", "git"}))
	case s.Path == "" || s.URL+s.Tag+s.Rev != "":
		return nil, errors.New("a path source needs a path, and takes no url, tag or rev")
	}
	source, err := os.OpenRoot(r.pathOf(s))
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	return collect(source.FS())
}

func (r resolver) checkListing(listed projectfile.Listed, m *manifest) error {
	if m.Package.Name != listed.Name {
		return fmt.Errorf("its %s names it %q", manifestFile, m.Package.Name)
	}
	for _, needed := range m.Package.Dependencies {
		if !slices.Contains(r.BuiltIn, needed) && !slices.ContainsFunc(r.project.Packages, func(l projectfile.Listed) bool { return l.Name == needed }) {
			return fmt.Errorf("it needs the package %q, which the project does not list", needed)
		}
	}
	return nil
}
