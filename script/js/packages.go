package js

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// This file finds a module in the packages that npm has installed.

var errNoPackage = errors.New("no such package is in " + InstalledFolder + " or " + BundledFolder +
	", among the files that scripts can read (jengine bundle copies a project's packages to assets/" + BundledFolder + ")")

// findInPackages finds a name such as "pkg", "@scope/pkg/part" or "#alias". The nearest package of that name decides.
func (r resolver) findInPackages(from, name string) (string, error) {
	if strings.HasPrefix(name, "#") {
		return r.findAlias(from, name)
	}
	packageName, subpath := splitPackageName(name)
	if !fs.ValidPath(packageName) {
		return "", errNoPackage
	}
	for above := range foldersAbove(from) {
		for _, packages := range []string{InstalledFolder, BundledFolder} {
			folder := path.Join(above, packages, packageName)
			if info, err := fs.Stat(r.files, folder); err == nil && info.IsDir() {
				return r.findInPackage(folder, subpath)
			}
			if file, err := r.findFile(folder); err == nil && subpath == "." { // a package may be a lone file
				return file, nil
			}
		}
	}
	return "", errNoPackage
}

// splitPackageName splits "@scope/pkg/part" into "@scope/pkg" and "./part". The subpath of the package itself is ".".
func splitPackageName(name string) (packageName, subpath string) {
	parts := strings.Split(strings.TrimSuffix(name, "/"), "/")
	count := 1
	if strings.HasPrefix(name, "@") {
		count = min(2, len(parts))
	}
	return strings.Join(parts[:count], "/"), strings.Join(append([]string{"."}, parts[count:]...), "/")
}

// foldersAbove yields a file's folder, and then each above it, as far as the root.
func foldersAbove(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		folder := path.Dir(plaindata.CleanPath(file))
		for yield(folder) && folder != path.Dir(folder) {
			folder = path.Dir(folder)
		}
	}
}

// findInPackage finds a subpath of the package in folder. If the package lists its exports, it offers nothing else.
func (r resolver) findInPackage(folder, subpath string) (string, error) {
	m, err := readManifest(r.files, folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if m.hasExports() {
		target := m.exported(subpath)
		if !strings.HasPrefix(target, "./") {
			return "", fmt.Errorf("%w: %s does not list %q in its exports", fs.ErrNotExist, path.Join(folder, manifestName), subpath)
		}
		return r.findFile(path.Join(folder, target))
	}
	if subpath != "." {
		return r.findPath("", path.Join(folder, subpath))
	}
	file, err := r.findMain(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return r.findFile(path.Join(folder, "index"))
	}
	return file, err
}

// findMain finds the file that a folder's package.json names as its main, or else as its module.
func (r resolver) findMain(folder string) (string, error) {
	m, err := readManifest(r.files, folder)
	if err != nil {
		return "", err
	}
	for _, entry := range []string{jsonText(m.Main), jsonText(m.Module)} {
		if entry == "" {
			continue
		}
		file, err := r.findFile(path.Join(folder, entry))
		if !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return "", fs.ErrNotExist
}

// findAlias finds a name that starts with "#" in the imports of the nearest package.json that has any.
func (r resolver) findAlias(from, name string) (string, error) {
	for folder := range foldersAbove(from) {
		m, err := readManifest(r.files, folder)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		if m.Imports == nil {
			continue
		}
		switch target := mapSubpath(membersOf(m.Imports), name); {
		case strings.HasPrefix(target, "./"):
			return r.findFile(path.Join(folder, target))
		case target != "" && !strings.HasPrefix(target, "#"):
			return r.findInPackages(from, target)
		}
		return "", fmt.Errorf("%w: %s does not list %q in its imports", fs.ErrNotExist, path.Join(folder, manifestName), name)
	}
	return "", errNoPackage
}
