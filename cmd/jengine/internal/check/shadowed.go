package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/internal/gosource"
)

// A game's Go may give a component of its own a key that one of jengine's has: the game does not link that package, or jengine's
// gives way. The check links jengine's and not the game's, so what it makes of such a key means nothing.

// aboutComponent matches the engine's complaint about a component, or about a field of one. It captures the text before that, and
// the key in one of two places.
var aboutComponent = regexp.MustCompile(`^(.*?: )(?:components\.([^.:\s]+)[.:]|component "([^"]*)":)`)

// findShadowedKeys returns the keys of the engine's components that the game's module registers too.
func (c *checker) findShadowedKeys() map[string]bool {
	shadowed := map[string]bool{}
	for _, component := range c.host.Components() {
		registersIt := func(folder gosource.Folder) bool {
			isJengines := strings.HasPrefix(folder.ImportPath, catalog.Module+"/") && folder.Public() // as around the examples
			return !isJengines && slices.Contains(folder.Components, component.Key)
		}
		if !c.lists(component.Package) && slices.ContainsFunc(c.program.module(), registersIt) {
			shadowed[component.Key] = true
		}
	}
	return shadowed
}

// explainShadowed turns a complaint about a shadowed key into a warning, and leaves any other finding as it is.
func (c *checker) explainShadowed(level Level, text string) (Level, string) {
	match := aboutComponent.FindStringSubmatch(text)
	if match == nil {
		return level, text
	}
	place, key := match[1], match[2]+match[3]
	if !c.shadowed[key] {
		return level, text
	}
	return Warning, fmt.Sprintf("%sthe component %q is the game's own, in Go, so the file is not checked further", place, key)
}

// removeShadowed takes off the components that were made from shadowed keys, so that no later check takes them for jengine's.
func (c *checker) removeShadowed() {
	for _, e := range c.host.World().Entities() {
		for _, key := range c.host.ComponentsOf(e) {
			if c.shadowed[key] {
				_ = c.host.RemoveComponent(e, key) // one that another requires stays
			}
		}
	}
}
