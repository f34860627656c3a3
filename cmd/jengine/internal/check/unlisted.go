package check

import (
	"fmt"
	"log/slog"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

func (c *checker) lists(name string) bool {
	return slices.ContainsFunc(c.project.Packages, func(listed projectfile.Listed) bool { return listed.Name == name })
}

// isFromUnlisted is the end of a sentence about something that comes from a package which the project does not list.
func isFromUnlisted(name string) string {
	return fmt.Sprintf(`is from the package %q, which the project does not list: add {"name": %[1]q} to "packages" in %s`,
		name, projectfile.Name)
}

// entityKey is a key of an entity's "components" or "custom", which names a component or a bag.
type entityKey struct{ section, key string }

// The sections of an entity.
const (
	componentSection = "components"
	bagSection       = "custom"
)

// unlistedKeys returns, for each component and bag of jengine's opt-in packages that the project does not list, its package.
// The check installs those packages whatever the list says, so the engine does not complain of them.
func (c *checker) unlistedKeys() map[entityKey]string {
	owners := map[entityKey]string{}
	for _, component := range c.host.Components() {
		owners[entityKey{componentSection, component.Key}] = component.Package
	}
	for _, bag := range c.host.Bags() {
		owners[entityKey{bagSection, bag.Name}] = bag.Package
	}
	maps.DeleteFunc(owners, func(key entityKey, owner string) bool {
		return !c.isUnlistedOptIn(owner) || key.section == componentSection && c.shadowed[key.key]
	})
	return owners
}

func (c *checker) isUnlistedOptIn(name string) bool {
	isAvailable := slices.ContainsFunc(c.Available, func(p pack.Package) bool { return p.Meta().Name == name })
	return catalog.IsOptIn(name) && !isAvailable && !c.lists(name)
}

// checkListed reports each opt-in package that a scene or prefab uses and the project does not list, at its first use.
func (c *checker) checkListed(name string) {
	file, err := plaindata.ReadJSON(c.host.Assets(), name)
	if err != nil { // loading it has reported that
		return
	}
	reported := map[string]bool{}
	visitKeys(file.Data, nil, func(key entityKey, entityPath []string) {
		owner := c.unlisted[key]
		if owner == "" || reported[owner] {
			return
		}
		reported[owner] = true
		level, err := c.unlistedFinding(key, owner)
		c.add(level, file.Locate(err, slices.Concat(entityPath, []string{key.section, key.key})...))
	})
}

// unlistedFinding describes the use of a package that is not listed. A game that links the package runs all the same, so
// it is a fault only if the program cannot be linking it. A bag never is one, since any name is allowed for a bag.
func (c *checker) unlistedFinding(key entityKey, owner string) (Level, error) {
	if key.section == bagSection {
		return Warning, fmt.Errorf("the bag %q %s", key.key, isFromUnlisted(owner))
	}
	err := fmt.Errorf("the component %q %s", key.key, isFromUnlisted(owner))
	importPath := catalog.Module + "/" + catalog.Folders()[owner]
	if c.program.lacks(importPath) {
		return Fault, fmt.Errorf("%w, and import %q and pass its New() to jengine.WithPackages", err, importPath)
	}
	return Warning, err
}

// visitKeys calls visit for each component and bag in a scene or an entity, and in all that are below it.
// at is the path in the file to data.
func visitKeys(data any, at []string, visit func(key entityKey, entityPath []string)) {
	fields, _ := data.(map[string]any)
	for _, section := range []string{componentSection, bagSection} {
		values, _ := fields[section].(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(values)) {
			visit(entityKey{section, key}, at)
		}
	}
	for _, list := range []string{"entities", "children"} {
		entities, _ := fields[list].([]any)
		for i, entity := range entities {
			visitKeys(entity, append(slices.Clip(at), list, strconv.Itoa(i)), visit)
		}
	}
}

// unknownComponent matches the engine's complaint about a key that no installed package has. It captures the text up to
// the key's end, and the key.
var unknownComponent = regexp.MustCompile(`^(.*?unknown component "([^"]*)")`)

// missingPackageAdvice says which package a component that is unknown here comes from, and how to get it: a built-in that
// is switched off, or a package in the game's module or in a script that is not listed. It returns "" for any other component.
func (c *checker) missingPackageAdvice(key string) string {
	if owner := c.builtInOwners()[key]; owner != "" {
		return fmt.Sprintf("it is from the package %q, which is switched off: add %q to settings.enabled_packages in %s",
			owner, strings.TrimPrefix(owner, "jengine-"), projectfile.Name)
	}
	owners := c.program.packagesWith(key)
	if len(owners) == 0 {
		return c.unlistedScriptAdvice(key)
	}
	if slices.ContainsFunc(owners, c.lists) {
		return ""
	}
	return "it " + isFromUnlisted(owners[0])
}

// findBuiltInOwners returns the package of each built-in component, by its key. It asks an engine that has no project,
// in which no built-in is switched off.
func findBuiltInOwners() map[string]string {
	eng, err := jengine.New(
		jengine.WithLogger(slog.New(slog.DiscardHandler)),
		jengine.WithScene(emptyScene, func(*pack.Host) error { return nil }),
	)
	if err != nil { // the engine's own complaint then stands, with no advice
		return nil
	}
	defer eng.Close()
	owners := map[string]string{}
	for _, component := range eng.Host().Components() {
		owners[component.Key] = component.Package
	}
	return owners
}
