package assets

import (
	"context"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Name is the package's name.
const Name = "jengine-assets"

// Library is the package's Go API.
type Library struct {
	host    *pack.Host
	images  map[string]*Image // by cleaned path
	sheets  map[string]*sheet // by cleaned path
	version int
}

// From returns the engine's library, or nil if it has none.
func From(h *pack.Host) *Library { return pack.Get[*Library](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Images, atlases and grid sheets, from files and from memory.",
	}, install)
}

func install(h *pack.Host) error {
	l := &Library{host: h, images: map[string]*Image{}, sheets: map[string]*sheet{}}
	pack.Provide(h, l)
	l.registerCommands()
	return nil
}

// Add puts an image under a name, which sprites then use as they would a path.
// If it takes the place of another, that one's frames and clips go too. Sprites, meshes and emitters show the new
// image from the next frame that is drawn; a tile map keeps the tiles that it has cut.
func (l *Library) Add(name string, img *Image) {
	name = plaindata.CleanPath(name)
	if old := l.images[name]; old != nil && old != img {
		delete(l.sheets, name)
	}
	l.images[name] = img
	l.version++
}

// Version changes whenever a name may have come to mean another image: with each Add, AddFrame and Slice.
// Code that keeps what it has looked up compares this to know when to look again.
func (l *Library) Version() int { return l.version }

// Image returns the image with a name, or at a path under the assets folder. For an atlas it is the whole picture.
func (l *Library) Image(path string) (*Image, error) {
	if img := l.images[plaindata.CleanPath(path)]; img != nil {
		return img, nil
	}
	if isJSON(path) {
		img, s, err := readAtlas(l.host.Assets(), path, nil)
		l.cache(path, img, s)
		return img, err
	}
	img, err := readImage(l.host.Assets(), path)
	l.cache(path, img, nil)
	return img, err
}

// cache stores an image and a sheet that were read from files. Either may be nil. What the program has put under that
// path meanwhile is left in place.
func (l *Library) cache(path string, img *Image, s *sheet) {
	path = plaindata.CleanPath(path)
	if img != nil && l.images[path] == nil {
		l.images[path] = img
	}
	if s != nil && l.sheets[path] == nil {
		l.sheets[path] = s
	}
}

// Preload reads images and their atlases in the background. Before the first scene, it holds that back until
// they are in.
func (l *Library) Preload(paths ...string) {
	if l.host.Rerunning() { // the frame's first run has begun to read them
		return
	}
	files := l.host.Assets()
	for _, path := range paths {
		if l.images[plaindata.CleanPath(path)] != nil {
			continue
		}
		l.host.Load("an image", func(context.Context) (func() error, error) {
			img, s, err := readImageAndSheet(files, path)
			// Only this part runs on the engine's goroutine, so only it may touch the library.
			finish := func() error {
				l.cache(path, img, s)
				return nil
			}
			return finish, err
		})
	}
}

// SetSmooth says whether an image and its frames are blended, or kept sharp, when they are scaled or turned.
func (l *Library) SetSmooth(path string, on bool) error {
	s, err := l.sheetOf(path)
	if err != nil {
		return err
	}
	if img := l.images[plaindata.CleanPath(path)]; img != nil {
		img.Texture.Smooth = on
	}
	for _, f := range s.frames {
		f.image.Texture.Smooth = on
	}
	return nil
}
