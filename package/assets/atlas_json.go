package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

func parseAtlasJSON(name string, data []byte) (*plaindata.JSONFile, error) {
	if err := checkAtlasSize(name, data); err != nil {
		return nil, err
	}
	return plaindata.ParseJSON(name, data)
}

// valueAt returns what some keys lead to in nested objects, or nil.
func valueAt(data any, keys ...string) any {
	for _, key := range keys {
		object, _ := data.(map[string]any)
		data = object[key]
	}
	return data
}

// textAt is valueAt for a string. Anything else gives "".
func textAt(data any, keys ...string) string {
	text, _ := valueAt(data, keys...).(string)
	return text
}

// readJSON reads a file of any of the JSON formats.
func (a *atlas) readJSON(name string, data []byte) error {
	file, err := parseAtlasJSON(name, data)
	if err != nil {
		return err
	}
	switch {
	case valueAt(file.Data, "frames") != nil:
		return a.readFrames(file)
	case valueAt(file.Data, "textures") != nil:
		return file.Locate(a.readTextures(file))
	case valueAt(file.Data, "grid") != nil && valueAt(file.Data, "tilewidth") == nil: // a Tiled tileset may have a "grid" too
		page, err := a.ownPage(name, "")
		if err == nil {
			a.sheet, err = gridFileSheet(file, page)
		}
		return file.Locate(err)
	default:
		return file.Locate(fmt.Errorf(`%w: it has no "frames", "textures" or "grid"`, errNoAtlas))
	}
}

// readFrames reads the format that Aseprite and TexturePacker share, in which a file has one page.
func (a *atlas) readFrames(file *plaindata.JSONFile) error {
	page, err := a.ownPage(file.Name, textAt(file.Data, "meta", "image"))
	if err != nil {
		return file.Locate(err, "meta", "image")
	}
	if err := a.addJSONPage(page, file.Data, file.Keys("frames")); err != nil {
		return file.Locate(err)
	}
	related, err := a.readRelatedPages(file)
	if err != nil {
		return err
	}
	// An animation may name the frames of any page. The file's own come last, to take the place of others with their names.
	for _, f := range append(related, file) {
		if err := a.sheet.addAnimations(f.Data); err != nil {
			return f.Locate(err)
		}
	}
	return file.Locate(a.sheet.addAsepriteMeta(file.Data))
}

// readRelatedPages adds the other pages of a multipack for PixiJS, each of which has a file of its own. It returns those files.
func (a *atlas) readRelatedPages(file *plaindata.JSONFile) (related []*plaindata.JSONFile, err error) {
	const key = "related_multi_packs"
	names, _ := valueAt(file.Data, "meta", key).([]any)
	if len(names) >= maxPages {
		return nil, file.Locate(errTooManyPages, "meta", key)
	}
	own := plaindata.CleanPath(file.Name)
	seen := fileSet{own: true}
	for _, listed := range names {
		stated, isText := listed.(string)
		name := path.Join(path.Dir(own), plaindata.CleanPath(stated))
		if !isText || seen[name] {
			continue
		}
		seen[name] = true
		data, err := a.reader.readFile(name)
		if errors.Is(err, fs.ErrNotExist) { // a game may ship only the pages that it uses
			a.sheet.missingPage = name
			continue
		}
		if err != nil {
			return nil, file.Locate(err, "meta", key)
		}
		other, err := a.addRelatedPage(name, data)
		if err != nil {
			return nil, err
		}
		related = append(related, other)
	}
	return related, nil
}

func (a *atlas) addRelatedPage(name string, data []byte) (*plaindata.JSONFile, error) {
	file, err := parseAtlasJSON(name, data)
	if err != nil {
		return nil, err
	}
	page, err := a.readPage(name, textAt(file.Data, "meta", "image"), withExtension(name, ".png"))
	if err != nil {
		return nil, file.Locate(err, "meta", "image")
	}
	return file, file.Locate(a.addJSONPage(page, file.Data, file.Keys("frames")))
}

// readTextures reads the format of Phaser 3, in which one file lists all the pages.
func (a *atlas) readTextures(file *plaindata.JSONFile) error {
	listed := valueAt(file.Data, "textures")
	textures, isList := listed.([]any)
	switch {
	case !isList:
		return plaindata.At("textures", plaindata.Mismatch("a list", listed))
	case len(textures) == 0:
		return plaindata.At("textures", errors.New("there are none"))
	case len(textures) > maxPages:
		return plaindata.At("textures", errTooManyPages)
	}
	for i, texture := range textures {
		position := strconv.Itoa(i)
		page, err := a.texturePage(file.Name, textAt(texture, "image"), len(textures) == 1)
		if err == nil {
			err = a.addJSONPage(page, texture, file.Keys("textures", position, "frames"))
		}
		if err != nil {
			return plaindata.At("textures", plaindata.At(position, err))
		}
	}
	return a.sheet.addAnimations(file.Data)
}

// texturePage returns the image of one of Phaser's textures.
func (a *atlas) texturePage(file, stated string, isOnly bool) (*Image, error) {
	if isOnly {
		return a.ownPage(file, stated)
	}
	page, err := a.readPage(file, stated)
	if a.image == nil {
		a.image = page
	}
	return page, err
}

// addJSONPage adds the "frames" of an object. If they are a hash, keys gives their order.
func (a *atlas) addJSONPage(page *Image, object any, keys []string) error {
	cuts, err := jsonCuts(page, valueAt(object, "frames"), keys)
	if err == nil {
		err = a.addPage(page, cuts)
	}
	return plaindata.At("frames", err)
}

// addAnimations makes a clip of each of the "animations" that TexturePacker writes for PixiJS.
func (s *sheet) addAnimations(data any) error {
	var file struct{ Animations map[string][]string }
	if err := script.DecodeWith(data, &file, script.DecodeOptions{IgnoreUnknown: true}); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(file.Animations)) {
		if err := s.addClipFromFile(name, Clip{Frames: file.Animations[name]}); err != nil {
			return plaindata.At("animations", plaindata.At(name, err))
		}
	}
	return nil
}
