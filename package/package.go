package pack

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// Version is the engine's version.
const Version = "0.2.0"

// Package is something that adds to an engine.
type Package interface {
	// Meta returns the package's name and what it needs.
	Meta() Meta
	// Install runs once for each engine, after the packages that it depends on.
	Install(h *Host) error
}

// Meta describes a package.
type Meta struct {
	Name        string
	Version     string
	Description string
	Author      string
	// Engine is the oldest engine version that the package works with. It may be empty.
	Engine string
	// Dependencies must be present, and are installed first. They are never added for you.
	Dependencies []string
	// Optional packages are installed first if they are present.
	Optional []string
}

// New makes a package from its metadata and its install step.
func New(meta Meta, install func(h *Host) error) Package { return describedPackage{meta, install} }

// describedPackage is what New returns.
type describedPackage struct {
	meta    Meta
	install Func
}

func (d describedPackage) Meta() Meta            { return d.meta }
func (d describedPackage) Install(h *Host) error { return d.install(h) }

// Func is a package that needs no metadata. It goes by the name of its Go function.
type Func func(h *Host) error

// Meta returns only a name.
func (f Func) Meta() Meta {
	return Meta{Name: path.Base(runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name())}
}

// Install calls the function.
func (f Func) Install(h *Host) error { return f(h) }

// installOrder puts each package after those that it needs, and otherwise keeps them as given.
func installOrder(packages []Package) ([]Package, error) {
	s := packageSorter{packages: packages, byName: map[string]int{}, placed: make([]bool, len(packages))}
	for i, p := range packages {
		if err := checkMeta(p); err != nil {
			return nil, fmt.Errorf("package %d of %d: %w", i+1, len(packages), err)
		}
		meta := p.Meta()
		first, taken := s.byName[meta.Name]
		_, isFunc := p.(Func) // two closures of one function share a name, which nobody chose
		if taken && !isFunc {
			return nil, fmt.Errorf("two packages are named %s: %q and %q", meta.Name, packages[first].Meta().Description, meta.Description)
		}
		s.byName[meta.Name] = i
	}
	for i := range packages {
		if err := s.place(i, nil); err != nil {
			return nil, err
		}
	}
	return s.sorted, nil
}

// packageSorter sorts packages by their dependencies, depth first.
type packageSorter struct {
	packages []Package
	byName   map[string]int // positions in packages
	placed   []bool         // by position
	sorted   []Package
}

// place adds the i-th package to the sorted ones, after all that it needs. neededBy is the chain that led to it.
func (s *packageSorter) place(i int, neededBy []string) error {
	if s.placed[i] {
		return nil
	}
	meta := s.packages[i].Meta()
	if start := slices.Index(neededBy, meta.Name); start >= 0 {
		return fmt.Errorf("packages depend on each other: %s needs %s", strings.Join(neededBy[start:], " needs "), meta.Name)
	}
	for _, name := range slices.Concat(meta.Dependencies, meta.Optional) {
		position, present := s.byName[name]
		if present {
			if err := s.place(position, append(neededBy, meta.Name)); err != nil {
				return err
			}
		} else if slices.Contains(meta.Dependencies, name) {
			return s.missingError(meta.Name, name)
		}
	}
	s.placed[i] = true
	s.sorted = append(s.sorted, s.packages[i])
	return nil
}

// missingError says that a package lacks a dependency. The manual calls a built-in by its short name, so that is a likely mistake.
func (s *packageSorter) missingError(needer, needed string) error {
	err := fmt.Errorf("package %s needs package %s, which is not among the engine's packages", needer, needed)
	fullName := "jengine-" + strings.ToLower(needed)
	if _, present := s.byName[fullName]; present {
		return fmt.Errorf("%w; did you mean %q?", err, fullName)
	}
	return err
}

func checkMeta(p Package) error {
	if p == nil {
		return errors.New("it is nil")
	}
	meta := p.Meta()
	wanted := "v" + strings.TrimPrefix(meta.Engine, "v")
	switch {
	case meta.Name == "":
		return errors.New("it has no name")
	case meta.Engine == "":
		return nil
	case !semver.IsValid(wanted):
		return fmt.Errorf("%s asks for engine %q, which is not a version like %s", meta.Name, meta.Engine, Version)
	case semver.Compare(wanted, "v"+Version) > 0:
		return fmt.Errorf("%s needs engine %s, and this is %s", meta.Name, meta.Engine, Version)
	}
	return nil
}
