package render

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/script/plaindata"
)

// imageCache remembers the image that a component's path and frame led to, so that drawing looks nothing up.
type imageCache struct {
	path  pack.Asset
	frame string
	image *assets.Image // nil if the path is empty, or the lookup failed
}

func (c *imageCache) isFor(path pack.Asset, frame string) bool {
	return c.path == path && c.frame == frame
}

// lookUpImage fills a cache, unless it is already for this path and frame. So a missing image gives its error once,
// and after that is just nil.
func (r *Renderer) lookUpImage(cache *imageCache, path pack.Asset, frame string) (err error) {
	if cache.isFor(path, frame) {
		return nil
	}
	*cache = imageCache{path: path, frame: frame}
	if path != "" {
		cache.image, err = r.imageNamed(string(path), frame)
	}
	return err
}

// ImageMissing carries the cleaned name of an image that cannot be found, so that a package which makes images can add it in time.
// The image is then looked for again. That is how a sprite may come before the viewport whose image it shows.
var ImageMissing = pack.NewHook[string]("render.ImageMissing")

// imageNamed returns an image, or a frame of one.
func (r *Renderer) imageNamed(name, frame string) (*assets.Image, error) {
	img, err := r.library.Frame(name, frame)
	if err == nil {
		return img, nil
	}
	before := r.library.Version()
	ImageMissing.Emit(r.host, plaindata.CleanPath(name))
	if r.library.Version() != before {
		return r.library.Frame(name, frame)
	}
	if errors.Is(err, fs.ErrNotExist) && path.Ext(name) == "" && len(r.made) > 0 { // so it was hardly meant as a file
		made := strings.Join(slices.Sorted(maps.Keys(r.made)), ", ")
		return nil, fmt.Errorf("%w; the images that have been made to draw into are %s", err, made)
	}
	return nil, err
}

// imageToDraw is lookUpImage for drawing, where the error can only be reported. It returns the image, or nil.
func (r *Renderer) imageToDraw(e ecs.Entity, cache *imageCache, path pack.Asset, frame string) *assets.Image {
	if cache.isFor(path, frame) {
		return cache.image
	}
	if err := r.lookUpImage(cache, path, frame); err != nil {
		r.reportOf(e, err)
	}
	return cache.image
}

// imageCacheExpirer returns a function that empties every cache if the library has changed since its last call.
func (r *Renderer) imageCacheExpirer() func() {
	sprites := ecs.NewQuery1[Sprite](r.host.World())
	meshes := ecs.NewQuery1[Mesh](r.host.World())
	// The caches go back with a snapshot, and so must the version that they are good for.
	var seen struct {
		version int `keep:"-"`
	}
	pack.Keep(r.host, "image_caches", &seen)
	return func() {
		if seen.version == r.library.Version() {
			return
		}
		seen.version = r.library.Version()
		for _, row := range sprites.All() {
			row.A.cache = imageCache{}
		}
		for _, row := range meshes.All() {
			row.A.cache = imageCache{}
		}
	}
}
