// Package assets loads images from the project's files, and holds those that a program makes.
//
// An image is PNG, JPEG or GIF, of at most 8192 pixels a side. It is read when it is first asked for, and
// kept. [Library.Preload] reads images ahead, off the engine's goroutine, and holds back the first scene.
package assets

import (
	"bytes"
	"context"
	"fmt"
	"image"
	_ "image/gif"  // for image.Decode
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"maps"
	"slices"

	"github.com/jengine-go/jengine/internal/suggest"
	"github.com/jengine-go/jengine/internal/textfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// Name is the package's name.
const Name = "jengine-assets"

const maxSide = 8192

// Library is the package's Go API.
type Library struct {
	host   *pack.Host
	images map[string]*Image
	frames map[string]map[string]*Image
}

// From returns the engine's library, or nil if it has none.
func From(h *pack.Host) *Library { return pack.Get[*Library](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{Name: Name, Version: pack.Version, Description: "Images from files and from memory."}, install)
}

func install(h *pack.Host) error {
	l := &Library{host: h, images: map[string]*Image{}, frames: map[string]map[string]*Image{}}
	pack.Provide(h, l)
	p := h.Commands().Namespace("Assets", "assets_")
	script.Query2(p, "size(image, frame?)", "The size in pixels of an image, or of one of its frames.", func(path, frame string) (pack.Vec, error) {
		img, err := l.Frame(path, frame)
		if err != nil {
			return pack.Vec{}, err
		}
		return img.Size, nil
	})
	script.Command2(p, "set_smooth(image, on)", "Says whether an image is blended, or kept sharp, when it is scaled.", func(path string, on bool) error {
		img, err := l.Image(path)
		if err == nil {
			img.Texture.Smooth = on
		}
		return err
	})
	return nil
}

// Add puts an image under a name, which sprites then use as they would a path.
func (l *Library) Add(name string, img *Image) { l.images[textfile.Clean(name)] = img }

// AddFrame names one frame of an image.
func (l *Library) AddFrame(name, frame string, img *Image) {
	if name = textfile.Clean(name); l.frames[name] == nil {
		l.frames[name] = map[string]*Image{}
	}
	l.frames[name][frame] = img
}

// Image returns the image with a name, or at a path under the assets folder.
func (l *Library) Image(path string) (*Image, error) {
	if img := l.images[textfile.Clean(path)]; img != nil {
		return img, nil
	}
	img, err := l.read(path)
	if err == nil {
		l.Add(path, img)
	}
	return img, err
}

// Frame returns a named frame of an image, or all of the image for "".
func (l *Library) Frame(path, frame string) (*Image, error) {
	frames := l.frames[textfile.Clean(path)]
	if img := frames[frame]; img != nil {
		return img, nil
	}
	img, err := l.Image(path)
	if err != nil || frame == "" {
		return img, err
	}
	return nil, fmt.Errorf("%s: unknown frame %q%s", path, frame, suggest.Hint(frame, slices.Collect(maps.Keys(frames))))
}

// Preload reads images in the background. Before the first scene, it holds that back until they are in.
func (l *Library) Preload(paths ...string) {
	for _, path := range paths {
		l.host.Load("an image", func(context.Context) (func() error, error) {
			img, err := l.read(path)
			return func() error { l.Add(path, img); return nil }, err
		})
	}
}

func (l *Library) read(path string) (*Image, error) {
	data, err := l.host.ReadFile(path)
	if err != nil {
		return nil, err
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: not a PNG, JPEG or GIF image that can be read: %w", path, err)
	}
	if max(header.Width, header.Height) > maxSide {
		return nil, fmt.Errorf("%s: the image is %d by %d, and the limit is %d a side", path, header.Width, header.Height, maxSide)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return NewImage(decoded), nil
}
