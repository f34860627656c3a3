package js

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

// The folders that hold packages. Both are searched, in this order, beside the file that asks and in each folder above it.
const (
	// InstalledFolder is where npm installs packages.
	InstalledFolder = "node_modules"
	// BundledFolder is where "jengine bundle" puts the files of them that a game uses.
	BundledFolder = "bundled_modules"
)

// jsonExtension is that of a module which is data.
const jsonExtension = ".json"

// moduleOnlyExtensions are those of files that can be required, but not run as scripts.
var moduleOnlyExtensions = []string{".cjs", jsonExtension}

// nodeBuiltins are the modules that are a part of Node.
var nodeBuiltins = strings.Fields(`assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram
	diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector module net os path path/posix
	path/win32 perf_hooks process punycode querystring readline readline/promises repl stream stream/consumers stream/promises
	stream/web string_decoder timers timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib`)

var errNodeBuiltin = fmt.Errorf("%w: that module is a part of Node, and scripts do not run in Node: they reach files, processes and "+
	"the network only through the functions that the program gives them", fs.ErrNotExist)

// BundledPath returns where "jengine bundle" puts a file of an installed package. It renames the inner node_modules too,
// since version control is usually told to ignore that name.
func BundledPath(file string) string {
	parts := strings.Split(file, "/")
	for i, part := range parts {
		if part == InstalledFolder {
			parts[i] = BundledFolder
		}
	}
	return strings.Join(parts, "/")
}

// Resolve returns the file that require(name) means in the file from, for a backend that runs those extensions. It runs
// nothing, and is for tools. If there is no such module, the error wraps [fs.ErrNotExist].
func Resolve(files fs.FS, extensions []string, from, name string) (string, error) {
	return resolver{files: files, extensions: extensions}.resolve(from, name)
}

// resolver finds modules, among a project's own files and in its packages.
type resolver struct {
	files      fs.FS // may be nil
	extensions []string
}

// isInPackage reports whether a file is a part of an installed or bundled package.
func isInPackage(file string) bool {
	return slices.ContainsFunc(strings.Split(plaindata.CleanPath(file), "/"), isPackagesFolder)
}

func isPackagesFolder(name string) bool { return name == InstalledFolder || name == BundledFolder }

// resolve returns the file that require(name) means in the file from.
func (r resolver) resolve(from, name string) (string, error) {
	switch {
	case name == "." || name == "..":
		return r.findFolder(from, name)
	case r.files == nil || name == "" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "/"):
		file, err := r.findPathOrBundled(from, name)
		return file, explainBuiltin(name, err)
	case strings.HasPrefix(name, "node:"):
		return "", errNodeBuiltin
	}
	return r.findBareName(from, name)
}

// findBareName prefers the project's own file to a package, unless it is a package that asks: what a package depends on must
// not change with the names of a game's files.
func (r resolver) findBareName(from, name string) (string, error) {
	own, ownErr := r.findPathOrBundled(from, name)
	if !isInPackage(from) && !errors.Is(ownErr, fs.ErrNotExist) {
		return own, ownErr
	}
	packaged, err := r.findInPackages(from, name)
	switch {
	case !errors.Is(err, errNoPackage):
		return packaged, err
	case isNodeBuiltin(name): // a package that tries "util" or "path" does not mean the game's util.js or path.js
		return "", errNodeBuiltin
	case errors.Is(ownErr, fs.ErrNotExist):
		return "", fmt.Errorf("%w; %w", ownErr, err)
	}
	return own, ownErr
}

// findFolder finds "." or "..". In a project's own file, "." is first the root, as any name without "./" starts there.
func (r resolver) findFolder(from, name string) (string, error) {
	if !isInPackage(from) {
		if file, err := r.findPath(from, name); err == nil {
			return file, nil
		}
	}
	return r.findPath(from, name+"/")
}

// explainBuiltin replaces the error for a missing module that is one of Node's own.
func explainBuiltin(name string, err error) error {
	if err != nil && isNodeBuiltin(name) {
		return errNodeBuiltin
	}
	return err
}

func isNodeBuiltin(name string) bool {
	return strings.HasPrefix(name, "node:") || slices.Contains(nodeBuiltins, name)
}

// findPathOrBundled is findPath, in which a path through node_modules also leads to where "jengine bundle" has put its file.
// Packages that were built with Rollup name their dependencies that way.
func (r resolver) findPathOrBundled(from, name string) (string, error) {
	file, err := r.findPath(from, name)
	if bundled := BundledPath(name); bundled != name && errors.Is(err, fs.ErrNotExist) {
		if file, err := r.findPath(from, bundled); err == nil {
			return file, nil
		}
	}
	return file, err
}

// findPath finds a name that is a path, from the root or by "./" from the file from.
func (r resolver) findPath(from, name string) (string, error) {
	file, err := vmkit.FindModule(r.files, r.scriptFiles, from, name)
	if !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	var folder string
	file, dataErr := vmkit.FindModule(r.files, func(fromRoot string) []string {
		folder = fromRoot
		return moduleOnlyFiles(fromRoot)
	}, from, name)
	if dataErr == nil {
		return file, nil
	}
	file, mainErr := r.findMain(folder)
	if errors.Is(mainErr, fs.ErrNotExist) {
		return "", err
	}
	return file, mainErr
}

// findFile finds a path from the root, with or without its extension, or else the index of the folder that it names.
func (r resolver) findFile(name string) (string, error) {
	return vmkit.FindModule(r.files, func(name string) []string {
		return slices.Concat([]string{name}, r.scriptFiles(name), moduleOnlyFiles(name))
	}, "", name)
}

// scriptFiles lists the scripts that a module's name may mean, best first.
func (r resolver) scriptFiles(name string) []string {
	if slices.Contains(r.extensions, path.Ext(name)) {
		// TypeScript names a file by what it would become: "a.js" may mean a.ts, and "a.mjs" a.mts.
		if stem, ok := strings.CutSuffix(name, "js"); ok && slices.Contains(r.extensions, path.Ext(stem+"ts")) {
			return []string{name, stem + "ts"}
		}
		return []string{name}
	}
	return withExtensions(name, r.extensions)
}

// moduleOnlyFiles lists the other files that it may mean.
func moduleOnlyFiles(name string) []string {
	if slices.Contains(moduleOnlyExtensions, path.Ext(name)) {
		return []string{name}
	}
	// A folder's name may end as a file's does, as "bn.js" does.
	return append(withExtensions(name, moduleOnlyExtensions), path.Join(name, "index.js"))
}

func withExtensions(name string, extensions []string) []string {
	var files []string
	for _, stem := range []string{name, path.Join(name, "index")} {
		for _, ext := range extensions {
			files = append(files, stem+ext)
		}
	}
	return files
}
