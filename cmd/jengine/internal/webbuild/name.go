package webbuild

import (
	"path/filepath"
	"slices"
	"strings"
)

// programName returns what a game's saves go under if it has no name. It must differ between games and stay the same
// between builds. An import path that starts with its maker's domain does both. One such as "game" or "example.com/game"
// is anybody's, so the name of the main package's folder is added to it.
func programName(importPath, mainDir string) string {
	if first, _, _ := strings.Cut(importPath, "/"); isOwnedDomain(first) {
		return importPath
	}
	return importPath + "@" + filepath.Base(mainDir)
}

// isOwnedDomain reports whether a name is a domain, other than those that tutorials use.
func isOwnedDomain(name string) bool {
	return strings.Contains(name, ".") && !slices.Contains([]string{"example.com", "example.net", "example.org"}, name)
}
