package assets

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// gridVersion is the version of the grid file's format.
const gridVersion = 1

// gridFileSheet builds the sheet that a grid file describes, with its clips.
func gridFileSheet(file *plaindata.JSONFile, img *Image) (*sheet, error) {
	// The version is read by itself first, so that a newer file is refused as that and not for its unknown keys.
	header := struct{ Version int }{Version: gridVersion}
	if err := script.DecodeWith(file.Data, &header, script.DecodeOptions{IgnoreUnknown: true}); err != nil {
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
	for _, name := range slices.Sorted(maps.Keys(content.Clips)) {
		if err := s.addClipFromFile(name, content.Clips[name]); err != nil {
			return nil, plaindata.At("clips", plaindata.At(name, err))
		}
	}
	return s, nil
}
