package check

import (
	"bytes"
	"fmt"
	"os"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/script/plaindata"
)

// checkCameras warns of each camera of a file that follows a name which nothing in the project has.
func (c *checker) checkCameras(file string) {
	for e, row := range ecs.NewQuery1[camera.Settings](c.host.World()).All() {
		c.checkFollowed(file, e, "camera", row.A.Follow)
	}
	for e, row := range ecs.NewQuery1[camera.Viewport](c.host.World()).All() {
		c.checkFollowed(file, e, "viewport", row.A.Follow)
	}
}

func (c *checker) checkFollowed(file string, e ecs.Entity, key string, followed pack.Ref) {
	h := c.host
	if followed.Name == "" || followed.Resolve(h) != 0 || c.isQuotedElsewhere(followed.Name, file) {
		return
	}
	var names []string
	for _, other := range h.World().Entities() {
		if name := h.Name(other); name != "" {
			names = append(names, name)
		}
	}
	hint := plaindata.Hint(followed.Name, names)
	c.add(Warning, fmt.Errorf("%s: %s: %s.follow: no entity is named %q%s", file, h.Describe(e), key, followed.Name, hint))
}

// isQuotedElsewhere reports whether a script, a prefab, another scene or the game's Go has a name as a string, and so may
// give it to an entity.
func (c *checker) isQuotedElsewhere(name, file string) bool {
	quotes := func(text []byte) bool {
		return bytes.Contains(text, []byte(`"`+name+`"`)) || bytes.Contains(text, []byte(`'`+name+`'`))
	}
	inAssets := slices.ContainsFunc(c.assets, func(other string) bool {
		if other == file || (c.backendOf(other) == nil && !isEntityFile(other)) {
			return false
		}
		text, _ := c.host.ReadFile(other) // checkFile reports any error
		return quotes(text)
	})
	return inAssets || slices.ContainsFunc(c.program.goFiles, func(goFile string) bool {
		text, _ := os.ReadFile(goFile) // checkMentions reports any error
		return quotes(text)
	})
}
