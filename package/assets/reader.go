package assets

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// fileSet is a set of cleaned paths.
type fileSet map[string]bool

func (s fileSet) addAll(other fileSet) { maps.Copy(s, other) }

// reader reads one image and its frames. It touches no library, so any goroutine may use one.
type reader struct {
	files fs.FS
	tried fileSet // the missing ones too, since saving one of those can also change the result

	passedOver error // why a file beside the image was not taken as its atlas
}

func newReader(files fs.FS) *reader { return &reader{files: files, tried: fileSet{}} }

func (r *reader) readFile(name string) ([]byte, error) {
	r.tried[plaindata.CleanPath(name)] = true
	return plaindata.ReadFile(r.files, name)
}

// exists reports whether there is a file at a cleaned path.
func (r *reader) exists(name string) bool {
	r.tried[name] = true
	_, err := fs.Stat(r.files, name)
	return err == nil
}

// open reads the image at a path. It returns the sheet too if that comes with the image, as it does from an atlas or from Aseprite.
// Otherwise the sheet is nil, and sheetFor reads it when it is needed.
func (r *reader) open(name string) (*Image, *sheet, error) {
	switch {
	case isAseprite(name):
		return r.readAseprite(name)
	case extension(name) == ".json" || extension(name) == ".xml":
		return r.readAtlas(name)
	default:
		img, err := r.readImage(name)
		return img, nil, err
	}
}

// sheetFor returns the frames of an image file: those of the atlas beside it, or else a GIF's own. A plain image has an empty sheet.
func (r *reader) sheetFor(name string, img *Image) (*sheet, error) {
	fromJSON := func() (*sheet, error) { return r.sheetBeside(name, img, ".json") }
	fromXML := func() (*sheet, error) { return optional(r.sheetBeside(name, img, ".xml")), nil }
	fromGIF := func() (*sheet, error) { return optional(r.readGIFFrames(name)), nil }
	sources := []func() (*sheet, error){fromJSON, fromXML}
	if extension(name) == ".gif" {
		sources = append(sources, fromGIF)
		if r.exists(withExtension(plaindata.CleanPath(name), ".png")) { // an atlas of that name is then the PNG's
			sources = []func() (*sheet, error){fromGIF, fromJSON, fromXML}
		}
	}
	for _, read := range sources {
		if s, err := read(); s != nil || err != nil {
			return s, err
		}
	}
	return r.emptySheet(), nil
}

// emptySheet returns the sheet of an image for which no frames were found.
func (r *reader) emptySheet() *sheet {
	s := newSheet()
	s.passedOver = r.passedOver
	return s
}

// optional marks a sheet as optional. For an error it returns an empty one, which keeps the error for those who ask for frames.
// With neither it returns nil.
func optional(s *sheet, err error) *sheet {
	if err != nil {
		s = newSheet()
		s.fault = err
	}
	if s != nil {
		s.isOptional = true
	}
	return s
}

// extension returns the end of a path, from its dot, in lower case.
func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func withExtension(name, extension string) string {
	return strings.TrimSuffix(name, path.Ext(name)) + extension
}

// inFile starts an error with a file's name. If err is nil, so is the result.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, err)
}
