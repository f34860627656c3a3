package check

import (
	"fmt"
	"path"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/server"
	"github.com/jengine-go/jengine/script/plaindata"
)

// checkReplicatedPrefabs warns of each prefab that a file's entities have clients make them from, and the project lacks.
// That is no fault, since a room never reads it, and the clients may be another project.
func (c *checker) checkReplicatedPrefabs(file string) {
	for e, row := range ecs.NewQuery1[server.Replicated](c.host.World()).All() {
		if err := c.findPrefab(string(row.A.Prefab)); err != nil {
			c.add(Warning, fmt.Errorf("%s: %s: replicated.prefab: %w", file, c.host.Describe(e), err))
		}
	}
}

// findPrefab returns an error if a prefab is named and has no file.
func (c *checker) findPrefab(name string) error {
	if name == "" {
		return nil
	}
	file := plaindata.CleanPath(name)
	if path.Ext(file) == "" {
		file += ".prefab"
	}
	return c.findFile("prefab", file)
}
