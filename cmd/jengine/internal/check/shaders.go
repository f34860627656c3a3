package check

import (
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/window"
)

// checkShader compiles a shader's file.
func (c *checker) checkShader(name string) {
	shader, err := render.From(c.host).Shader(name)
	if err == nil {
		err = window.CheckShader(shader, nil)
	}
	c.addError(err)
}

// checkUniforms checks the uniforms that the entities of a file give their shaders.
func (c *checker) checkUniforms(file string) {
	for e, row := range ecs.NewQuery1[render.Effect](c.host.World()).All() {
		shader, err := render.From(c.host).Shader(row.A.Name)
		if err != nil || window.CheckShader(shader, nil) != nil { // each is reported by itself
			continue
		}
		if err := window.CheckShader(shader, row.A.Uniforms); err != nil {
			c.addError(fmt.Errorf("%s: %s: %w", file, c.host.Describe(e), err))
		}
	}
}

// mayBeAddedInGo reports whether an error is only that there is no shader of some name, in a game whose Go may add one.
func (c *checker) mayBeAddedInGo(err error) bool {
	return errors.Is(err, render.ErrNoShader) && len(c.program.goFiles) > 0
}
