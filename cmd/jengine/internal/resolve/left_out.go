package resolve

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// ownPath captures a string by which a package's file may name another: a relative path, or one under packages.
var ownPath = regexp.MustCompile("[\"'`]((?:\\.\\.?|packages)/[^\"'`\\n]+)[\"'`]")

// warnOfLeftOut warns of each file that is not copied, though a script, a scene or a prefab that is copied names it.
// Without this, the game would say only that the file does not exist, and perhaps only in the middle of play.
func (b *bundle) warnOfLeftOut(leftOut []string) {
	byName := map[string]string{} // a module, a prefab or a table may be named without its ending
	for _, file := range leftOut {
		byName[file] = file
		byName[withoutEnding(file)] = file
	}
	for file := range b.files {
		delete(byName, withoutEnding(file)) // that name finds the file that is copied
	}
	warned := map[string]bool{}
	for _, file := range slices.Sorted(maps.Keys(b.files)) {
		for _, name := range b.pathsNamedIn(file) {
			missing := byName[name]
			if missing == "" || warned[missing] {
				continue
			}
			warned[missing] = true
			b.warnings = append(b.warnings, fmt.Sprintf("%s names %s, which is not copied: add it to the files in %s", file, missing, manifestFile))
		}
	}
}

// pathsNamedIn returns the paths, from the package's folder, that a script, a scene or a prefab seems to name.
func (b *bundle) pathsNamedIn(file string) (paths []string) {
	base := "." // a scene's or a prefab's relative paths count from the package's folder
	if IsScript(file) {
		base = path.Dir(file)
	} else if ending := strings.ToLower(path.Ext(file)); ending != ".scene" && ending != ".prefab" {
		return nil
	}
	for _, match := range ownPath.FindAllStringSubmatch(string(plaindata.Text(b.files[file])), -1) {
		name, isFromAssets := strings.CutPrefix(match[1], "packages/"+b.Package.Name+"/")
		if !isFromAssets {
			name = path.Join(base, name)
		}
		paths = append(paths, name)
	}
	return paths
}

func withoutEnding(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
