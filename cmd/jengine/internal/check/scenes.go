package check

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

// findSceneFile returns an error unless a scene's file can be read. mayBeInGo says that there is none, and that the name is one
// which Go could give a scene.
func (c *checker) findSceneFile(name string) (mayBeInGo bool, err error) {
	_, err = c.host.ReadFile(projectfile.SceneFile(name))
	if path.Ext(plaindata.CleanPath(name)) == "" && errors.Is(err, fs.ErrNotExist) {
		return true, fmt.Errorf("unless %q is a scene in Go, it needs a file: %w", name, err)
	}
	return false, err
}

// checkStartScene checks that the project's start scene has a file. A missing one with no extension gets only a warning,
// since it may be that of a scene in Go.
func (c *checker) checkStartScene() {
	name := c.project.Engine.StartScene
	if name == "" {
		c.checkDefaultScene()
		return
	}
	mayBeInGo, err := c.findSceneFile(name)
	if err == nil {
		return
	}
	level := Fault
	if mayBeInGo {
		level = Warning
	}
	c.add(level, c.project.Locate(fmt.Errorf("start_scene: %w", err), "settings", "start_scene"))
}

// checkDefaultScene warns of a file that the engine takes for the first scene only on a disk that ignores case.
func (c *checker) checkDefaultScene() {
	const name = "scenes/main.scene"
	if err := c.files.refusal(assetsDir + "/" + name); err != nil {
		c.add(Warning, fmt.Errorf("%s, the default start scene: %w", name, err))
	}
}
