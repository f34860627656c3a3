package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	maxAtlasBytes = 8 << 20
	maxPages      = 64
	// maxPagePixels bounds the pages of a multipack together. Each counts as its own pixels or its frames', whichever are more.
	maxPagePixels = 2 * maxPixels
)

var errTooManyPages = fmt.Errorf("the atlas has more than %d pages", maxPages)

// errNoAtlas is about a file that is of some other kind, such as a Tiled tileset or a font.
var errNoAtlas = errors.New("this is no atlas")

// readAtlas reads an atlas or a grid file, with the image that it is about.
func (r *reader) readAtlas(name string) (*Image, *sheet, error) {
	data, err := r.readFile(name)
	if err != nil {
		return nil, nil, err
	}
	return r.parseAtlas(name, data, nil)
}

// sheetBeside returns the sheet that the file beside an image describes, which has the image's name and another ending.
// If there is no such file, or it is no atlas, it returns nil.
func (r *reader) sheetBeside(name string, img *Image, ending string) (*sheet, error) {
	sibling := withExtension(plaindata.CleanPath(name), ending)
	if !fs.ValidPath(sibling) || path.Ext(name) == "" {
		return nil, nil
	}
	data, err := r.readFile(sibling)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	_, s, err := r.parseAtlas(sibling, data, img)
	if errors.Is(err, errNoAtlas) {
		r.passedOver = err
		return nil, nil
	}
	return s, err
}

// parseAtlas builds the sheet that a file describes. If img is nil it also reads the image that the file is about.
func (r *reader) parseAtlas(name string, data []byte, img *Image) (*Image, *sheet, error) {
	a := &atlas{reader: r, image: img, sheet: newSheet()}
	read := a.readJSON
	if extension(name) == ".xml" {
		read = a.readXML
	}
	if err := read(name, data); err != nil {
		return nil, nil, err
	}
	return a.image, a.sheet, nil
}

// atlas is a sheet that is being read from an atlas's files.
type atlas struct {
	reader *reader
	image  *Image // the one that the atlas was found beside, or else its first page
	sheet  *sheet
	pages  int
	pixels int64 // of the pages so far
}

func checkAtlasSize(name string, data []byte) error {
	if len(data) > maxAtlasBytes {
		return fmt.Errorf("%s: the atlas is over the limit of %d MiB", name, maxAtlasBytes>>20)
	}
	return nil
}

// ownPage returns the image of an atlas file that has just one. stated is the path that the file gives for it.
func (a *atlas) ownPage(file, stated string) (page *Image, err error) {
	if a.image == nil {
		a.image, err = a.readPage(file, stated, withExtension(plaindata.CleanPath(file), ".png"))
	}
	return a.image, err
}

// readPage reads the image that an atlas file names, or else the first that exists of some others. Exporters often record
// a path on the artist's machine, or a name that has since changed.
func (a *atlas) readPage(file, stated string, others ...string) (*Image, error) {
	var candidates []string
	if stated != "" {
		folder := path.Dir(plaindata.CleanPath(file))
		stated = plaindata.CleanPath(stated)
		candidates = []string{path.Join(folder, stated), path.Join(folder, path.Base(stated))}
	}
	candidates = append(candidates, others...)
	if len(candidates) == 0 {
		return nil, errors.New("the page names no image")
	}
	// If none exists, reading the first gives an error about the file that the atlas names.
	found := slices.IndexFunc(candidates, a.reader.exists)
	return a.reader.readImage(candidates[max(found, 0)])
}

// addPage adds the frames that are cut from one image.
func (a *atlas) addPage(page *Image, cuts []cut) error {
	regions := map[region]bool{}
	var covered int64
	for _, c := range cuts {
		if !regions[c.region] {
			regions[c.region] = true
			covered += areaOf(c.region.size())
		}
	}
	a.pages++
	a.pixels += max(areaOf(page.Source.Size()), covered)
	if a.pages > 1 && a.pixels > maxPagePixels {
		return fmt.Errorf("the pages are over the limit of %d pixels between them", maxPagePixels)
	}
	return a.sheet.addCuts(cuts)
}
