package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// backgroundLayer is the name of the layer that shows a level's colour and image, behind the others.
const backgroundLayer = "__background"

// levelReader reads one level.
type levelReader struct {
	*Project
	out    *tiled.Map
	ids    tiled.IDs
	used   map[uint32]*tileset // by first number
	values map[uint32]bool     // that its integer layers have

	cellCount, entityCount int
}

// Read reads a level that [Project.Find] has given.
func (p *Project) Read(files fs.FS, place Place) (*tiled.Map, error) {
	var def levelFile
	var err error
	if place.File != "" {
		err = readJSON(files, place.File, &def)
	} else {
		err = decode(place.raw, &def)
	}
	r := levelReader{Project: p, ids: tiled.IDs{}, used: map[uint32]*tileset{}, values: map[uint32]bool{}}
	if err == nil {
		err = r.readLevel(place, &def)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: level %q: %w", p.path, place.Name, err)
	}
	return r.out, nil
}

func (r *levelReader) readLevel(place Place, def *levelFile) error {
	if def.LayerInstances == nil {
		return errors.New(`it has no "layerInstances"`)
	}
	if min(place.Size.X, place.Size.Y) < 1 {
		return fmt.Errorf("it is %v by %v, and must be at least a pixel", place.Size.X, place.Size.Y)
	}
	if len(def.LayerInstances) > tiled.MaxLayers {
		return fmt.Errorf("it has more than %d layers", tiled.MaxLayers)
	}
	background, err := tiled.ParseColor(def.BgColor)
	if err != nil {
		return fmt.Errorf("__bgColor: %w", err)
	}
	m := &tiled.Map{Size: place.Size, Layers: []tiled.Layer{tiled.NewLayer(backgroundLayer)}}
	m.Art = map[string]*tiled.Art{backgroundLayer: {Scale: 1, Fill: background, Backdrop: r.backdrop(def, place.Size)}}
	m.Properties = r.properties(def.FieldInstances, fieldSpace{cell: float64(r.defaultGrid)})
	for _, entity := range r.entities {
		m.Classes = append(m.Classes, entity.Identifier)
	}
	slices.Sort(m.Classes)
	r.out = m

	var integerGrid, anyGrid int
	for _, raw := range slices.Backward(def.LayerInstances) {
		layer := layerFile{Visible: true, Opacity: 1}
		err := decode(raw, &layer)
		if err == nil {
			err = r.addLayer(&layer)
		}
		if err != nil {
			return fmt.Errorf("layer %q: %w", layer.Identifier, err)
		}
		if layer.Type == "IntGrid" {
			integerGrid = layer.GridSize
		} else if layer.Type != "Entities" {
			anyGrid = layer.GridSize
		}
	}
	// The map's grid is that of its foremost integer layer, since those are what a game asks about.
	m.TileWidth = float64(cmp.Or(integerGrid, anyGrid, max(r.defaultGrid, 1)))
	m.TileHeight = m.TileWidth
	for i := range m.Layers {
		if m.Layers[i].TileSize.X == m.TileWidth {
			m.Layers[i].TileSize = tiled.Point{}
		}
	}
	return r.addTilesets()
}

// backdrop returns where a level's image is, or nil if it has none. The crop need not be whole pixels of the image.
func (r *levelReader) backdrop(def *levelFile, levelSize tiled.Point) *tiled.Backdrop {
	if def.BgPos == nil || def.BgRelPath == "" {
		return nil
	}
	corner, crop, scale := def.BgPos.TopLeftPx, def.BgPos.CropRect, def.BgPos.Scale
	backdrop := &tiled.Backdrop{
		Path:     tiled.ResolvePath(r.path, def.BgRelPath),
		Position: tiled.Point{X: corner[0], Y: corner[1]},
		Size:     tiled.Point{X: crop[2] * scale[0], Y: crop[3] * scale[1]},
		Scale:    tiled.Point{X: scale[0], Y: scale[1]},
		Offset:   tiled.Point{X: float64(-crop[0] * scale[0]), Y: float64(-crop[1] * scale[1])},
	}
	if def.BgMode == "Repeat" {
		backdrop.Offset = tiled.Point{X: backdrop.Offset.X + corner[0], Y: backdrop.Offset.Y + corner[1]}
		backdrop.Position = tiled.Point{}
		backdrop.Size = levelSize
	}
	return backdrop
}

// addTilesets gives the map the tilesets that its layers use, after one that stands for the values of integer layers.
func (r *levelReader) addTilesets() error {
	values := tiled.Tileset{Name: "integer values", First: 1, Tiles: map[uint32]*tiled.Tile{}}
	for value := range r.values {
		values.Tiles[value-1] = &tiled.Tile{}
	}
	r.out.Tilesets = []tiled.Tileset{values}
	for _, first := range slices.Sorted(maps.Keys(r.used)) {
		set, err := r.used[first].convert(r.path)
		if err != nil {
			return err
		}
		r.out.Tilesets = append(r.out.Tilesets, set)
	}
	return nil
}
