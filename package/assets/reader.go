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

// open reads the image at a path. It returns the sheet too if that comes with the image, as it does for the path of an atlas.
// Otherwise the sheet is nil, and sheetFor reads it when it is needed.
func (r *reader) open(name string) (*Image, *sheet, error) {
	if extension(name) == ".json" {
		return r.readAtlas(name, nil)
	}
	img, err := r.readImage(name)
	return img, nil, err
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
