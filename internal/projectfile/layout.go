package projectfile

import (
	"path"
	"strings"

	"github.com/jengine-go/jengine/internal/textfile"
)

// SceneFile returns the file under the assets folder that a scene's name stands for.
func SceneFile(name string) string {
	file := textfile.Clean(name)
	if path.Ext(file) == "" {
		if file += ".scene"; !strings.Contains(file, "/") {
			file = "scenes/" + file
		}
	}
	return file
}
