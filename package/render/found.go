package render

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// found remembers what a name led to, so that a frame looks nothing up.
type found struct {
	path  pack.Asset
	frame string
	image *assets.Image
}

func (f *found) is(path pack.Asset, frame string) bool { return f.path == path && f.frame == frame }

// find looks an image up. It gives an error once for each name; after that the image is just nil.
func (r *Renderer) find(f *found, path pack.Asset, frame string) (err error) {
	if !f.is(path, frame) {
		*f = found{path: path, frame: frame}
		if path != "" {
			f.image, err = r.library.Frame(string(path), frame)
		}
	}
	return err
}

// imageOf is find for drawing, where the error can only be reported.
func (r *Renderer) imageOf(e ecs.Entity, f *found, path pack.Asset, frame string) *assets.Image {
	if f.is(path, frame) {
		return f.image
	}
	if err := r.find(f, path, frame); err != nil {
		r.host.Report(fmt.Errorf("%s: %w", r.host.Describe(e), err))
	}
	return f.image
}

// watchLibrary returns a function that has every image looked up again if the library has changed.
func (r *Renderer) watchLibrary() func() {
	sprites, meshes, seen := ecs.NewQuery1[Sprite](r.host.World()), ecs.NewQuery1[Mesh](r.host.World()), 0
	return func() {
		if seen == r.library.Version() {
			return
		}
		seen = r.library.Version()
		for _, row := range sprites.All() {
			row.A.found = found{}
		}
		for _, row := range meshes.All() {
			row.A.found = found{}
		}
	}
}
