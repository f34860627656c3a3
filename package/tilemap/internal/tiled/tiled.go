// Package tiled reads the orthogonal maps of the Tiled editor, in JSON and TMX, with their tilesets and
// templates. It reads no images. Every path that it gives starts at the root of the file system.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// The limits of one map.
const (
	MaxCells   = 1 << 24 // in all layers; an infinite layer counts the rectangle around its chunks
	MaxLayers  = 1024
	MaxObjects = 100_000

	maxFile     = 16 << 20
	maxTilesets = 1024
	maxTileSide = 8192
)

// Map is a whole map.
type Map struct {
	TileWidth, TileHeight float64
	ParallaxOrigin        Point
	Tilesets              []Tileset // by First
	Layers                []Layer   // from the back, with groups opened out
	Properties            map[string]any
}

// Point is a position or a size, in pixels.
type Point struct{ X, Y float64 }

type mapFile struct {
	Type            string
	Orientation     string
	Infinite        bool
	Tilewidth       int
	Tileheight      int
	Parallaxoriginx float64
	Parallaxoriginy float64
	Tilesets        []raw
	Layers          []layerFile
	Properties      properties
}

// raw is data that is decoded later.
type raw struct{ data any }

func (r *raw) UnmarshalData(data any) error {
	r.data = data
	return nil
}

// reader holds what the files of one map share.
type reader struct {
	files     fs.FS
	name      string
	out       Map
	tilesets  map[string]Tileset // by file
	templates map[string]*template

	infinite                        bool
	cells, layers, objects, details int // so far
	inflater
}

// Read reads a map, and the files that it refers to. Errors give the file and the line.
func Read(files fs.FS, name string) (*Map, error) {
	doc, err := open(files, name)
	if err != nil {
		return nil, err
	}
	r := reader{files: files, name: plaindata.CleanPath(name), tilesets: map[string]Tileset{}, templates: map[string]*template{}}
	defer r.close()
	if err := r.read(doc.data); err != nil {
		return nil, doc.locate(err)
	}
	slices.SortStableFunc(r.out.Tilesets, func(a, b Tileset) int { return cmp.Compare(a.First, b.First) })
	return &r.out, nil
}

func (r *reader) read(data any) error {
	var def mapFile
	if err := script.DecodeKnown(data, &def); err != nil {
		return err
	}
	switch {
	case def.Type != "" && def.Type != "map":
		return plaindata.At("type", fmt.Errorf(`this is a %q, not a "map"`, def.Type))
	case def.Orientation == "":
		return errors.New(`this is no Tiled map: it has no "orientation"`)
	case def.Orientation != "orthogonal":
		return plaindata.At("orientation", fmt.Errorf("the map is %s, and only orthogonal maps are read", def.Orientation))
	}
	if err := checkTileSize(def.Tilewidth, def.Tileheight); err != nil {
		return err
	}
	r.infinite = def.Infinite
	r.out = Map{
		TileWidth: float64(def.Tilewidth), TileHeight: float64(def.Tileheight),
		ParallaxOrigin: Point{def.Parallaxoriginx, def.Parallaxoriginy}, Properties: def.Properties.resolve(r.name),
	}
	for i, entry := range def.Tilesets {
		if err := r.addTileset(entry.data); err != nil {
			return at("tilesets", i, err)
		}
	}
	return r.addLayers(def.Layers, &Layer{Tint: white, Parallax: Point{1, 1}})
}

func checkTileSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxTileSide {
		return plaindata.At("tilewidth", fmt.Errorf("tiles are %d by %d, and must be from 1 to %d a side", width, height, maxTileSide))
	}
	return nil
}

// at puts an error under one item of a list.
func at(list string, i int, err error) error {
	return plaindata.At(list, plaindata.At(strconv.Itoa(i), err))
}
