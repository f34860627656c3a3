package check

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/server"
	"github.com/jengine-go/jengine/script/plaindata"
)

// prefabUse matches a whole string that code gives as a prefab: to a call that spawns one, or as the field "prefab" of a table,
// as in an entity or its component "replicated". It captures the string with its quotes.
var prefabUse = regexp.MustCompile(`(?:\b(?:Entity\.spawn|entity_spawn|Transform\.spawn_at|transform_spawn_at|SpawnPrefab)\s*\(` +
	`|[{,]\s*["']?[Pp]refab["']?\s*[=:])\s*(` + quotedOnOneLine + `)\s*[,;)}]`)

// checkPrefabsInCode warns of each prefab that a script or Go names and the project lacks, at its first use.
func (c *checker) checkPrefabsInCode(file, source string) {
	code := withoutComments(file, source)
	seen := map[string]bool{}
	line, counted := 1, 0
	for _, match := range prefabUse.FindAllStringSubmatchIndex(code, -1) {
		start, end := match[2], match[3]
		line += strings.Count(code[counted:start], "\n")
		counted = start
		name := unquoted(code[start:end])
		if seen[name] {
			continue
		}
		seen[name] = true
		if err := c.findPrefab(name); err != nil {
			c.addAt(Warning, fmt.Sprintf("%s:%d", file, line), err)
		}
	}
}

// checkReplicatedPrefabs warns of each prefab that a file's entities have clients make them from, and the project lacks.
// That is no fault, since a room never reads it, and the clients may be another project.
func (c *checker) checkReplicatedPrefabs(file string) {
	for e, row := range ecs.NewQuery1[server.Replicated](c.host.World()).All() {
		if err := c.findPrefab(string(row.A.Prefab)); err != nil {
			c.add(Warning, fmt.Errorf("%s: %s: replicated.prefab: %w", file, c.host.Describe(e), err))
		}
	}
}

// findPrefab returns an error if a prefab has no file. It leaves to checkMentions one that is only spelt in the wrong case, or
// is in a package that the project does not list.
func (c *checker) findPrefab(name string) error {
	file := plaindata.CleanPath(name)
	if path.Ext(file) == "" {
		file += ".prefab"
	}
	_, isFound := c.files.spelling(assetsDir + "/" + file)
	owner := mention{text: name}.packageName()
	if name == "" || isFound || owner != "" && !c.lists(owner) {
		return nil
	}
	prefabs := slices.DeleteFunc(slices.Clone(c.assets), func(asset string) bool { return extension(asset) != ".prefab" })
	return fmt.Errorf("there is no prefab %q%s", file, plaindata.Hint(file, prefabs))
}
