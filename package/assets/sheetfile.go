package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	gridVersion  = 1
	maxAtlasFile = 8 << 20
)

var errNoAtlas = errors.New(`this is no atlas: it has neither "frames" nor "grid"`)

func isJSON(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

func withExtension(name, extension string) string {
	return strings.TrimSuffix(name, path.Ext(name)) + extension
}

// readSibling returns the sheet that the JSON file beside an image describes. With no such file, or one that
// is about something else, such as a Tiled tileset, the sheet is empty.
func readSibling(files fs.FS, name string, img *Image) (*sheet, error) {
	sibling := withExtension(plaindata.CleanPath(name), ".json")
	if !fs.ValidPath(sibling) || path.Ext(name) == "" {
		return newSheet(), nil
	}
	_, s, err := readAtlas(files, sibling, img)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errNoAtlas) {
		return newSheet(), nil
	}
	return s, err
}

// readAtlas reads an atlas or a grid file. If img is nil it also reads the image that the file is about.
func readAtlas(files fs.FS, name string, img *Image) (*Image, *sheet, error) {
	data, err := plaindata.ReadFile(files, name)
	if err != nil {
		return nil, nil, err
	}
	if len(data) > maxAtlasFile {
		return nil, nil, fmt.Errorf("%s: the atlas is over the limit of %d MiB", name, maxAtlasFile>>20)
	}
	file, err := plaindata.ParseJSON(name, data)
	if err != nil {
		return nil, nil, err
	}
	top, _ := file.Data.(map[string]any)
	build := packedSheet
	switch {
	case top["frames"] != nil:
	case top["textures"] != nil:
		return nil, nil, file.Locate(errors.New(`a multipack is not read: export "JSON (Hash)" or "JSON (Array)"`), "textures")
	case top["grid"] != nil && top["tilewidth"] == nil:
		build = gridFileSheet
	default:
		return nil, nil, file.Locate(errNoAtlas)
	}
	if img == nil {
		if img, err = imageOf(files, name, top); err != nil {
			return nil, nil, file.Locate(err, "meta", "image")
		}
	}
	s, err := build(file, img)
	if err != nil {
		return nil, nil, file.Locate(err)
	}
	return img, s, nil
}

// imageOf reads the image that an atlas names, or else the PNG file of its own name. Exporters often record
// a path on the artist's machine, or a name that has since changed.
func imageOf(files fs.FS, name string, top map[string]any) (*Image, error) {
	name = plaindata.CleanPath(name)
	beside := withExtension(name, ".png")
	meta, _ := top["meta"].(map[string]any)
	stated, _ := meta["image"].(string)
	if stated == "" {
		return readImage(files, beside)
	}
	stated = plaindata.CleanPath(stated)
	candidates := []string{path.Join(path.Dir(name), stated), path.Join(path.Dir(name), path.Base(stated)), beside}
	found := slices.IndexFunc(candidates, func(candidate string) bool {
		_, err := fs.Stat(files, candidate)
		return err == nil
	})
	return readImage(files, candidates[max(found, 0)])
}

func gridFileSheet(file *plaindata.JSONFile, img *Image) (*sheet, error) {
	header := struct{ Version int }{gridVersion}
	if err := script.DecodeKnown(file.Data, &header); err != nil {
		return nil, err
	}
	if header.Version != gridVersion {
		return nil, plaindata.At("version", fmt.Errorf("this is version %d, and only version %d is read", header.Version, gridVersion))
	}
	var def struct {
		Version int
		Grid    Grid
		Clips   map[string]Clip
	}
	if err := script.Decode(file.Data, &def); err != nil {
		return nil, err
	}
	s, err := gridSheet(img, def.Grid)
	if err != nil {
		return nil, plaindata.At("grid", err)
	}
	listed := 0
	for _, name := range slices.Sorted(maps.Keys(def.Clips)) {
		if err := s.addFromFile(name, def.Clips[name], &listed); err != nil {
			return nil, plaindata.At("clips", plaindata.At(name, err))
		}
	}
	return s, nil
}

// maxListed bounds the frames in all of a file's clips, since a few bytes can name every frame.
const maxListed = 1 << 20

func (s *sheet) addFromFile(name string, clip Clip, listed *int) (err error) {
	if clip, err = s.resolve(clip); err != nil {
		return err
	}
	if *listed += len(clip.Frames); *listed > maxListed {
		return fmt.Errorf("the clips list more than %d frames", maxListed)
	}
	s.clips[name] = clip
	return nil
}
