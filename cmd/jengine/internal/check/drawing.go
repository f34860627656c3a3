package check

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/package/render"
)

// checkDrawing warns of a file's masks and shaders that have nothing to work on, unless a script may give them something.
func (c *checker) checkDrawing(file string) {
	h := c.host
	drawsNothing := func(e ecs.Entity) bool {
		unseen := []string{"transform", "style", "clip", "mask", "shader", "viewport", "camera"}
		return !slices.ContainsFunc(h.ComponentsOf(e), func(key string) bool { return !slices.Contains(unseen, key) })
	}
	for e := range ecs.NewQuery1[render.Mask](h.World()).All() {
		if drawsNothing(e) {
			c.add(Warning, fmt.Errorf("%s: %s: its mask has no shape: give the same entity a sprite or a shape", file, h.Describe(e)))
		}
	}
	for e, row := range ecs.NewQuery1[render.Effect](h.World()).All() {
		if row.A.On != render.OnCamera && row.A.On != render.OnFrame && drawsNothing(e) && len(h.Children(e)) == 0 {
			c.add(Warning, fmt.Errorf(`%s: %s: its shader has nothing to draw: "on" can be "camera" or "frame"`, file, h.Describe(e)))
		}
	}
}
