// Package tiled reads the maps of the Tiled editor, in JSON and TMX, with their tilesets and
// templates. It reads no images. Every path that it gives starts at the root of the file system.
package tiled

import (
	"cmp"
	"fmt"
	"io/fs"
	"sort"
	"strconv"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// The limits of one map.
const (
	MaxCells   = 1 << 24 // in all layers; an infinite layer counts the rectangle around its chunks
	MaxLayers  = 1024
	MaxObjects = 100_000

	maxFileBytes = 16 << 20
	maxTilesets  = 1024
	maxTileSide  = 8192 // pixels
)

// Map is a whole map.
type Map struct {
	TileWidth, TileHeight float64
	ParallaxOrigin        Point
	Tilesets              []Tileset // by First
	Layers                []Layer   // from the back, with groups opened out
	Properties            map[string]any

	Width, Height         int    // in cells; an infinite map's layers pay no heed to them
	Orientation           string // isometric, staggered or hexagonal; empty for orthogonal
	StaggerX, StaggerEven bool
	Infinite              bool
	RenderOrder           string // such as right-down; it may be empty
	Background            Color  // zero for none
	HexSide               float64

	IsWorld bool            // its objects are other maps: see [NewWorld]
	Size    Point           // of an LDtk level, which need not be whole cells
	Art     map[string]*Art // of an LDtk level's layers, by name
	Classes []string        // the identifiers of the entities that an LDtk project defines
}

// Point is a position or a size, in pixels.
type Point struct{ X, Y float64 }

// mapFile is a map as Tiled's JSON has it. Its fields, and those of the other types whose names end in File, are
// spelt as Tiled's keys are.
type mapFile struct {
	Type            string
	Orientation     string
	Renderorder     string
	Backgroundcolor optionalColor
	Staggeraxis     string
	Staggerindex    string
	Hexsidelength   int
	Infinite        bool
	Width, Height   int
	Tilewidth       int
	Tileheight      int
	Parallaxoriginx float64
	Parallaxoriginy float64
	Tilesets        []deferred
	Layers          []layerFile
	Properties      properties
}

// deferred holds plain data to decode later, when its context, such as a template or an encoding, is known.
type deferred struct{ data any }

func (r *deferred) UnmarshalData(data any) error {
	r.data = data
	return nil
}

// reader reads one map, and holds what the files that it refers to share.
type reader struct {
	files     fs.FS
	mapPath   string
	out       Map
	tilesets  map[string]Tileset   // by file, so that each is read once
	templates map[string]*template // likewise

	cellCount, layerCount, objectCount, detailCount int // so far, to hold the map to its limits
	decompressor
}

// Read reads a map, and the files that it refers to. Errors give the file and the line.
func Read(files fs.FS, name string) (*Map, error) {
	doc, err := openDocument(files, name)
	if err != nil {
		return nil, err
	}
	r := reader{files: files, mapPath: plaindata.CleanPath(name), tilesets: map[string]Tileset{}, templates: map[string]*template{}}
	defer r.close()
	if err := r.readMap(doc.data); err != nil {
		return nil, doc.locate(err)
	}
	tilesets := r.out.Tilesets
	sort.SliceStable(tilesets, func(i, j int) bool { return tilesets[i].First < tilesets[j].First })
	return &r.out, nil
}

func (r *reader) readMap(data any) error {
	var def mapFile
	if err := script.DecodeWith(data, &def, script.DecodeOptions{IgnoreUnknown: true}); err != nil {
		return err
	}
	if def.Type != "" && def.Type != "map" {
		return plaindata.At("type", fmt.Errorf(`this is a %q, not a "map"`, def.Type))
	}
	r.out = Map{
		TileWidth: float64(def.Tilewidth), TileHeight: float64(def.Tileheight),
		Width: min(max(def.Width, 0), maxCoordinate), Height: min(max(def.Height, 0), maxCoordinate),
		Infinite: def.Infinite, RenderOrder: def.Renderorder, Background: def.Backgroundcolor.value,
		ParallaxOrigin: Point{X: def.Parallaxoriginx, Y: def.Parallaxoriginy}, Properties: def.Properties.resolve(r.mapPath),
	}
	if err := cmp.Or(def.readOrientation(&r.out), checkTileSize(def.Tilewidth, def.Tileheight)); err != nil {
		return err
	}
	for i, entry := range def.Tilesets {
		if err := r.addTileset(entry.data); err != nil {
			return errorAtItem("tilesets", i, err)
		}
	}
	root := NewLayer("") // a group that changes nothing
	return r.addLayers(def.Layers, &root)
}

func checkTileSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxTileSide {
		return plaindata.At("tilewidth", fmt.Errorf("tiles are %d by %d, and must be from 1 to %d a side", width, height, maxTileSide))
	}
	return nil
}

// errorAtItem says that an error is in item i of a list, so that its line can be found.
func errorAtItem(list string, i int, err error) error {
	return plaindata.At(list, plaindata.At(strconv.Itoa(i), err))
}
