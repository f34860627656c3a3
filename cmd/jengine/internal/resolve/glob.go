package resolve

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxChoices limits the alternatives that one pattern's braces can make, since a match may try them all.
const maxChoices = 1000

// parseGlob checks one of a manifest's file patterns, and returns it clean and with forward slashes.
func parseGlob(pattern string) (string, error) {
	glob := strings.ReplaceAll(pattern, `\`, "/")
	if leadsOut(glob) {
		return "", fmt.Errorf("the pattern %q leads out of the package", pattern)
	}
	if !doublestar.ValidatePattern(glob) {
		return "", fmt.Errorf("the pattern %q has a bracket or brace that is not closed", pattern)
	}
	if tooManyChoices(glob) {
		return "", fmt.Errorf("the braces of the pattern %q make more than %d choices", pattern, maxChoices)
	}
	return path.Clean(glob), nil
}

// leadsOut reports whether a path or a pattern, with forward slashes, can name something outside the package's folder.
func leadsOut(name string) bool {
	isAbsolute := path.IsAbs(name) || strings.Contains(name, ":") // as in C:/games
	return isAbsolute || slices.Contains(strings.Split(name, "/"), "..")
}

// characterClass matches a part of a pattern such as [a-z], inside which braces and commas are plain characters.
var characterClass = regexp.MustCompile(`\[[^\]]*\]`)

// tooManyChoices reports whether the sizes of a pattern's groups, such as {png,jpg}, multiply to more than maxChoices.
func tooManyChoices(glob string) bool {
	choices := 1
	// A stack of the size so far of each open group. The first entry counts commas outside any group, and is not used.
	groupSizes := []int{1}
	for _, c := range characterClass.ReplaceAllString(glob, "?") {
		innermost := len(groupSizes) - 1
		switch {
		case c == '{':
			groupSizes = append(groupSizes, 1)
		case c == ',':
			groupSizes[innermost]++
		case c == '}' && innermost > 0:
			choices *= groupSizes[innermost]
			groupSizes = groupSizes[:innermost]
		}
		if choices > maxChoices {
			return true
		}
	}
	return false
}

// includes reports whether a file is part of the package, and adds the patterns that match it to usedGlobs.
func (m *manifest) includes(file string, usedGlobs map[string]bool) bool {
	matched := slices.Contains(m.Scripts.Plugins, file)
	for _, glob := range m.globs {
		if doublestar.MatchUnvalidated(glob, file) {
			matched = true
			usedGlobs[glob] = true
		}
	}
	// If include_prefabs is given, false leaves out every prefab, and true adds those in the folder prefabs.
	if includePrefabs := m.Assets.IncludePrefabs; includePrefabs != nil && path.Ext(file) == ".prefab" {
		return *includePrefabs && (matched || strings.HasPrefix(file, "prefabs/"))
	}
	return matched
}
