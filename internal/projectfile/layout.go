package projectfile

import (
	"path"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// SceneFile returns the file under the assets folder that a scene's name stands for.
func SceneFile(name string) string {
	file := plaindata.CleanPath(name)
	if path.Ext(file) == "" {
		file += ".scene"
		if !strings.Contains(file, "/") {
			file = "scenes/" + file
		}
	}
	return file
}

// Foreign reports whether a file or folder of that name belongs to some other tool, so that a walk over a project
// should skip it.
func Foreign(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }
