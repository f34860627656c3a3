package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	gridVersion   = 1 // of the grid file's format
	maxAtlasBytes = 8 << 20
)

var errNoAtlas = errors.New(`this is no atlas: it has neither "frames" nor "grid"`)

// sheetFor returns the sheet that the JSON file beside an image describes. With no such file, or one that
// is about something else, such as a Tiled tileset, the sheet is empty.
func (r *reader) sheetFor(name string, img *Image) (*sheet, error) {
	sibling := withExtension(plaindata.CleanPath(name), ".json")
	if !fs.ValidPath(sibling) || path.Ext(name) == "" {
		return newSheet(), nil
	}
	_, s, err := r.readAtlas(sibling, img)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errNoAtlas) {
		return newSheet(), nil
	}
	return s, err
}

// readAtlas reads an atlas or a grid file. If img is nil it also reads the image that the file is about.
func (r *reader) readAtlas(name string, img *Image) (*Image, *sheet, error) {
	data, err := r.readFile(name)
	if err != nil {
		return nil, nil, err
	}
	if len(data) > maxAtlasBytes {
		return nil, nil, fmt.Errorf("%s: the atlas is over the limit of %d MiB", name, maxAtlasBytes>>20)
	}
	file, err := plaindata.ParseJSON(name, data)
	if err != nil {
		return nil, nil, err
	}
	top, _ := file.Data.(map[string]any)
	var build func(*plaindata.JSONFile, *Image) (*sheet, error)
	switch {
	case top["frames"] != nil:
		build = atlasSheet
	case top["textures"] != nil:
		return nil, nil, file.Locate(errors.New(`a multipack is not read: export "JSON (Hash)" or "JSON (Array)"`), "textures")
	case top["grid"] != nil && top["tilewidth"] == nil: // a Tiled tileset may have a "grid" too
		build = gridFileSheet
	default:
		return nil, nil, file.Locate(errNoAtlas)
	}
	if img == nil {
		img, err = r.readAtlasImage(name, top)
		if err != nil {
			return nil, nil, file.Locate(err, "meta", "image")
		}
	}
	s, err := build(file, img)
	if err != nil {
		return nil, nil, file.Locate(err)
	}
	return img, s, nil
}

// readAtlasImage reads the image that an atlas names, or else the PNG file of its own name. Exporters often record
// a path on the artist's machine, or a name that has since changed.
func (r *reader) readAtlasImage(name string, top map[string]any) (*Image, error) {
	name = plaindata.CleanPath(name)
	beside := withExtension(name, ".png")
	meta, _ := top["meta"].(map[string]any)
	stated, _ := meta["image"].(string)
	if stated == "" {
		return r.readImage(beside)
	}
	stated = plaindata.CleanPath(stated)
	candidates := []string{path.Join(path.Dir(name), stated), path.Join(path.Dir(name), path.Base(stated)), beside}
	found := slices.IndexFunc(candidates, r.exists)
	// If none exists, reading the first gives an error about the file that the atlas names.
	return r.readImage(candidates[max(found, 0)])
}

// gridFileSheet builds the sheet that a grid file describes, with its clips.
func gridFileSheet(file *plaindata.JSONFile, img *Image) (*sheet, error) {
	// The version is read by itself first, so that a newer file is refused as that and not for its unknown keys.
	header := struct{ Version int }{Version: gridVersion}
	if err := script.DecodeKnown(file.Data, &header); err != nil {
		return nil, err
	}
	if header.Version != gridVersion {
		return nil, plaindata.At("version", fmt.Errorf("this is version %d, and only version %d is read", header.Version, gridVersion))
	}
	var content struct {
		Version int
		Grid    Grid
		Clips   map[string]Clip
	}
	if err := script.Decode(file.Data, &content); err != nil {
		return nil, err
	}
	s, err := gridSheet(img, content.Grid)
	if err != nil {
		return nil, plaindata.At("grid", err)
	}
	framesListed := 0
	for _, name := range slices.Sorted(maps.Keys(content.Clips)) {
		if err := s.addClipFromFile(name, content.Clips[name], &framesListed); err != nil {
			return nil, plaindata.At("clips", plaindata.At(name, err))
		}
	}
	return s, nil
}

// maxFramesListed bounds the frames in all of a file's clips, since a few bytes can name every frame.
const maxFramesListed = 1 << 20

// addClipFromFile resolves a clip and stores it. framesListed is the running count of frames in that file's clips.
func (s *sheet) addClipFromFile(name string, clip Clip, framesListed *int) error {
	resolved, err := s.resolveClip(clip)
	if err != nil {
		return err
	}
	*framesListed += len(resolved.Frames)
	if *framesListed > maxFramesListed {
		return fmt.Errorf("the clips list more than %d frames", maxFramesListed)
	}
	s.clips[name] = resolved
	return nil
}
