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
	host      *pack.Host
	entries   map[string]*entry // by cleaned path
	version   int
	hasFailed bool // a file could not be read, since the last one was saved
}

// entry is what the library holds under one name.
type entry struct {
	image *Image // nil if the name has only frames that the program added
	sheet *sheet // nil until frames are asked for

	// The rest says how those two were made, so that they can be made again when a file is saved.
	files   fileSet // that were read or looked for
	isAdded bool    // the image is the program's, and not a file's
	edits   edits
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
	l := &Library{host: h, entries: map[string]*entry{}}
	pack.Provide(h, l)
	pack.FileSaved.On(h, l.fileSaved)
	l.registerCommands()
	return nil
}

// entryOf returns the entry with a name, which it adds if there is none.
func (l *Library) entryOf(name string) *entry {
	name = plaindata.CleanPath(name)
	if l.entries[name] == nil {
		l.entries[name] = &entry{files: fileSet{}}
	}
	return l.entries[name]
}

// heldImage returns the image with a name if the library has it already, or else nil.
func (l *Library) heldImage(name string) *Image {
	if e := l.entries[plaindata.CleanPath(name)]; e != nil {
		return e.image
	}
	return nil
}

// Add puts an image under a name, which sprites then use as they would a path.
// If it takes the place of another, that one's frames and clips go too. Sprites, meshes and emitters show the new
// image from the next frame that is drawn; a tile map keeps the tiles that it has cut.
func (l *Library) Add(name string, img *Image) {
	l.version++
	e := l.entryOf(name)
	if e.image == img {
		return
	}
	if e.image != nil {
		*e = entry{files: fileSet{}}
	}
	e.image = img
	e.isAdded = img != nil
}

// Version changes whenever a name may have come to mean another image: with each Add, AddFrame and Slice, and when a saved
// file has been read again. Code that keeps what it has looked up compares this to know when to look again.
func (l *Library) Version() int { return l.version }

// Image returns the image with a name, or at a path under the assets folder. For an atlas it is the whole of the first
// page, and for a GIF or an Aseprite file it is the first frame.
func (l *Library) Image(path string) (*Image, error) {
	if img := l.heldImage(path); img != nil {
		return img, nil
	}
	r := newReader(l.host.Assets())
	img, s, err := r.open(path)
	if err != nil {
		l.hasFailed = true
		return nil, err
	}
	l.cache(path, img, s, r.tried)
	return img, nil
}

// cache stores an image and a sheet that were read from some files. The sheet may be nil. What the program has put under that
// path meanwhile is left in place.
func (l *Library) cache(path string, img *Image, s *sheet, files fileSet) {
	e := l.entryOf(path)
	if e.image == nil {
		e.image = img
	}
	if e.sheet == nil {
		e.sheet = s
	}
	e.files.addAll(files)
}

// Preload reads images and their atlases in the background. Before the first scene, it holds that back until
// they are in.
func (l *Library) Preload(paths ...string) {
	if l.host.Rerunning() { // the frame's first run has begun to read them
		return
	}
	for _, path := range paths {
		if l.heldImage(path) != nil {
			continue
		}
		r := newReader(l.host.Assets())
		l.host.Load("an image", func(context.Context) (func() error, error) {
			img, s, err := r.open(path)
			if err == nil && s == nil {
				s, err = r.sheetFor(path, img)
			}
			// Only this part runs on the engine's goroutine, so only it may touch the library.
			finish := func() error {
				l.cache(path, img, s, r.tried)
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
	if img := l.heldImage(path); img != nil {
		img.Texture.Smooth = on
	}
	s.setSmooth(on)
	return nil
}
